"""The chance of each result of a formula: exact, unless that would be slow."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from hashlib import blake2s
from itertools import accumulate, product
from math import comb, prod
from typing import NamedTuple

from rules.formulas.rolling import Names, how_many, work_out
from rules.formulas.syntax import OPERATIONS, Formula, Named, Number, Operation, Throw

Chances = Mapping[Fraction, Fraction]
"""The chance of each result."""

MOST_STEPS = 10_000
"""Of exact work, before an estimate takes over, and then of that."""
_FEWEST_TRIALS = 20
_MOST_TRIALS = 2000


class Odds(NamedTuple):
    """How a formula can come out."""

    chances: Chances
    is_exact: bool = True

    @property
    def mean(self) -> Fraction:
        return sum((result * chance for result, chance in self.chances.items()), Fraction(0))


class _TooSlow(Exception):
    """The exact odds would take more than `MOST_STEPS`."""


def odds_of(formula: Formula, names: Names) -> Odds:
    try:
        return Odds(_Reckoner(names).chances(formula))
    except _TooSlow:
        return Odds(_estimate(formula, names), is_exact=False)


def _estimate(formula: Formula, names: Names) -> Chances:
    """Each face comes of a hash, so that a screen shows the same figures each time."""
    thrown = 0

    def die(sides: int) -> int:
        nonlocal thrown
        thrown += 1
        return 1 + int.from_bytes(blake2s(thrown.to_bytes(4)).digest()) % sides

    results: list[Fraction] = []
    while len(results) < _FEWEST_TRIALS or (thrown < MOST_STEPS and len(results) < _MOST_TRIALS):
        results.append(work_out(formula, names, die))
    return {result: Fraction(times, len(results)) for result, times in Counter(results).items()}


class _Reckoner:
    """Works out exact chances, and counts its steps."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._steps = 0

    def chances(self, formula: Formula) -> Chances:
        match formula:
            case Number(value):
                return {value: Fraction(1)}
            case Named(name, argument=argument):
                if argument is None:
                    return {Fraction(self._names.value(name)): Fraction(1)}
                return self._combined(lambda key: self._names.look_up(name, key), [argument])
            case Operation(sign, operands):
                return self._combined(OPERATIONS[sign], operands)
            case Throw():
                return self._thrown(formula)

    def _combined(
        self, function: Callable[..., Fraction | int], operands: Iterable[Formula]
    ) -> Chances:
        """No die stands in two places, so the operands are independent."""
        each = [self.chances(operand).items() for operand in operands]
        self._spend(prod(map(len, each)))
        results: defaultdict[Fraction, Fraction] = defaultdict(Fraction)
        for pairs in product(*each):
            values, chances = zip(*pairs, strict=True)
            results[Fraction(function(*values))] += prod(chances)
        return results

    def _thrown(self, throw: Throw) -> Chances:
        results: defaultdict[Fraction, Fraction] = defaultdict(Fraction)
        for value, chance in self.chances(throw.count).items():
            count = how_many(value)
            keeps_all = throw.kept is None or throw.kept >= count
            ways = self._totals(count, throw.sides) if keeps_all else self._kept(count, throw)
            self._spend(len(ways))
            for total, times in ways.items():
                results[Fraction(total)] += chance * Fraction(times, throw.sides**count)
        return results

    def _totals(self, count: int, sides: int) -> dict[int, int]:
        """Count the ways to each total. One more die gives a sliding sum over its sides."""
        self._spend(count * count * sides // 20)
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
            self._spend(len(ways) * count // 4)
            before, ways = ways, Counter()
            for (placed, total), times in before.items():
                for showing in range(count - placed + 1):
                    kept = min(showing, max(0, throw.kept - placed))
                    orders = comb(count - placed, showing)
                    ways[placed + showing, total + kept * face] += times * orders
        return {total: times for (placed, total), times in ways.items() if placed == count}

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise _TooSlow
