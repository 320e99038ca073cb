"""The exact chance of each result of a formula, within a bound on the work."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from hashlib import blake2s
from itertools import accumulate, product
from math import comb, prod

from rules.formulas.rolling import Names, how_many
from rules.formulas.syntax import OPERATIONS, Formula, Named, Number, Operation, Throw

Chances = Mapping[Fraction, Fraction]
"""The chance of each result."""

MOST_STEPS = 10_000


class TooSlow(Exception):
    """The exact odds would take more than `MOST_STEPS`."""


class SteadyDice:
    """Dice for an estimate or a preview. Each face comes of a hash, so they always roll alike."""

    def __init__(self) -> None:
        self.thrown = 0

    def __call__(self, sides: int) -> int:
        self.thrown += 1
        return 1 + int.from_bytes(blake2s(self.thrown.to_bytes(4)).digest()) % sides


class Reckoner:
    """Works out exact chances, and counts its steps across all that it is asked."""

    def __init__(self) -> None:
        self._steps = 0

    def chances(self, formula: Formula, names: Names) -> Chances:
        match formula:
            case Number(value):
                return {value: Fraction(1)}
            case Named(name, argument=argument):
                if argument is None:
                    return {Fraction(names.value(name)): Fraction(1)}
                return self._combined(lambda key: names.look_up(name, key), [argument], names)
            case Operation(sign, operands):
                return self._combined(OPERATIONS[sign], operands, names)
            case Throw():
                return self._thrown(formula, names)

    def _combined(
        self, function: Callable[..., Fraction | int], operands: Iterable[Formula], names: Names
    ) -> Chances:
        """No die stands in two places, so the operands are independent."""
        each = [self.chances(operand, names).items() for operand in operands]
        self.spend(prod(map(len, each)))
        results: defaultdict[Fraction, Fraction] = defaultdict(Fraction)
        for pairs in product(*each):
            values, chances = zip(*pairs, strict=True)
            results[Fraction(function(*values))] += prod(chances)
        return results

    def _thrown(self, throw: Throw, names: Names) -> Chances:
        results: dict[int, Fraction] = {}
        for value, chance in self.chances(throw.count, names).items():
            count = how_many(value)
            keeps_all = throw.kept is None or throw.kept >= count
            ways = self._totals(count, throw.sides) if keeps_all else self._kept(count, throw)
            self.spend(len(ways))
            over, under = chance.as_integer_ratio()
            for total, times in ways.items():
                share = Fraction(over * times, under * throw.sides**count)
                results[total] = results[total] + share if total in results else share
        return {Fraction(total): chance for total, chance in results.items()}

    def _totals(self, count: int, sides: int) -> dict[int, int]:
        """Count the ways to each total. One more die gives a sliding sum over its sides."""
        self.spend(count * count * sides // 20)
        ways = [1]
        for _ in range(count):
            sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = [later - earlier for earlier, later in zip(sums, sums[sides:], strict=False)]
        return dict(enumerate(ways, start=count))

    def _kept(self, count: int, throw: Throw) -> dict[int, int]:
        """Count the ways to each total, deciding how many dice show each face, the best first."""
        assert throw.kept is not None
        ways = Counter({(0, 0): 1})  # By how many dice are placed, and the total kept of them.
        for face in sorted(range(1, throw.sides + 1), reverse=throw.keeps_highest):
            self.spend(len(ways) * count // 4)
            before, ways = ways, Counter()
            for (placed, total), times in before.items():
                for showing in range(count - placed + 1):
                    kept = min(showing, max(0, throw.kept - placed))
                    orders = comb(count - placed, showing)
                    ways[placed + showing, total + kept * face] += times * orders
        return {total: times for (placed, total), times in ways.items() if placed == count}

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TooSlow
