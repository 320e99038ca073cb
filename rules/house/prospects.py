"""What an activity is likely to bring: exact, unless that would be slow."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from rules.formulas.odds import Chances, Reckoner, SteadyDice, TooSlow
from rules.formulas.parsing import MOST_SIDES, read_formula
from rules.house.amounts import Thing, WrittenAmount, read_amounts
from rules.house.gains import roll_amounts
from rules.house.records import RollTable, TableRow
from rules.house.situation import ROLL, Situation, band_reached, table_called

_FEWEST_TRIALS = 20
_MOST_TRIALS = 1000
_MOST_WORK_IN_TRIALS = 10_000
_D100 = {Fraction(face): Fraction(1, MOST_SIDES) for face in range(1, MOST_SIDES + 1)}


class Spread(NamedTuple):
    """The least, the average and the greatest of something."""

    least: Fraction = Fraction(0)
    mean: Fraction = Fraction(0)
    greatest: Fraction = Fraction(0)

    @classmethod
    def of(cls, chances: Iterable[tuple[Fraction | int, Fraction]]) -> "Spread":
        results, weights = zip(*chances, strict=True)
        mean = sum(result * weight for result, weight in zip(results, weights, strict=True))
        return cls(Fraction(min(results)), Fraction(mean), Fraction(max(results)))

    def plus(self, other: "Spread") -> "Spread":
        return Spread(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))

    def times(self, count: "Spread") -> "Spread":
        """Give the total of so many tries at this."""
        least = min(self.least * count.least, self.least * count.greatest)
        greatest = max(self.greatest * count.least, self.greatest * count.greatest)
        return Spread(least, self.mean * count.mean, greatest)


Spreads = Mapping[Thing, Spread]
Weighed = Sequence[tuple[Fraction, Spreads]]
"""Ways that it can go, each with its chance."""


class RowChance(NamedTuple):
    """One row of a table that an activity draws from, and what it gives when it comes up."""

    row: TableRow
    chance: Fraction
    gives: Spreads


class Prospect(NamedTuple):
    """How a list of amounts can come out. Its `rows` are those of its first table, in order."""

    gives: Spreads
    rows: Sequence[RowChance] = ()
    roll: Spread | None = None
    is_exact: bool = True


def prospect_of(amounts: str, situation: Situation, roll: str = "") -> Prospect:
    try:
        return _Exact(situation).prospect(amounts, roll)
    except TooSlow:
        return _estimate(amounts, situation, roll)


def _either(ways: Weighed) -> Spreads:
    """Merge ways that exclude each other. Their chances need not add up to one."""
    total = sum(chance for chance, _ in ways)
    merged = {}
    for thing in dict.fromkeys(thing for _, spreads in ways for thing in spreads):
        each = [(chance, spreads.get(thing, Spread())) for chance, spreads in ways]
        merged[thing] = Spread(
            min(spread.least for _, spread in each),
            sum((chance * spread.mean for chance, spread in each), Fraction(0)) / total,
            max(spread.greatest for _, spread in each),
        )
    return merged


def _row_chances(drawn: Mapping[TableRow, Weighed]) -> list[RowChance]:
    rows = [
        RowChance(row, sum((chance for chance, _ in ways), Fraction(0)), _either(ways))
        for row, ways in drawn.items()
    ]
    return sorted(rows, key=lambda each: each.row.reached or 0)


class _Exact:
    """Goes through every roll and every row, until its reckoner runs out of steps."""

    def __init__(self, situation: Situation) -> None:
        self._start = situation
        self._reckoner = Reckoner()
        self._read = cache(partial(read_amounts, situation.books))

    def prospect(self, text: str, roll: str) -> Prospect:
        ways = [(Fraction(1), self._start)]
        rolls = self._reckoner.chances(read_formula(roll), self._start) if roll else None
        if rolls:
            ways = [(chance, self._start.knowing(ROLL, each)) for each, chance in rolls.items()]
        gives = _either([(chance, self._spreads(text, each)) for chance, each in ways])
        rows = self._rows_of_first_table(text, ways)
        return Prospect(gives, rows, Spread.of(rolls.items()) if rolls else None)

    def _rows_of_first_table(
        self, text: str, ways: Iterable[tuple[Fraction, Situation]]
    ) -> list[RowChance]:
        draws = [each for each in self._read(text) if each.thing.kind == "table"]
        drawn: defaultdict[TableRow, list[tuple[Fraction, Spreads]]] = defaultdict(list)
        for chance, situation in ways if draws else ():
            for row, share, spreads in self._draw(draws[0], situation):
                drawn[row].append((chance * share, spreads))
        return _row_chances(drawn)

    def _spreads(self, text: str, situation: Situation) -> Spreads:
        totals: defaultdict[Thing, Spread] = defaultdict(Spread)
        for amount in self._read(text):
            chances = self._reckoner.chances(amount.formula, situation)
            self._reckoner.spend(len(chances))
            count = Spread.of((amount.whole(each), chance) for each, chance in chances.items())
            if amount.thing.kind == "table":
                one = _either([(share, each) for _, share, each in self._draw(amount, situation)])
                gained = {thing: spread.times(count) for thing, spread in one.items()}
            else:
                gained = {amount.thing.meant_in(situation): count}
            for thing, spread in gained.items():
                totals[thing] = totals[thing].plus(spread)
        return totals

    def _draw(self, amount: WrittenAmount, situation: Situation) -> list[RowChance]:
        table = table_called(situation.books, amount.thing.name)
        self._reckoner.spend(len(table.rows) // 10 + 1)
        inner = situation.within_a_table()
        return [
            RowChance(row, chance, self._spreads(row.gives, inner))
            for row, chance in _chances_of_rows(table, situation).items()
        ]


def _chances_of_rows(table: RollTable, situation: Situation) -> Mapping[TableRow, Fraction]:
    """A blank row stands for a draw that finds none."""
    rows = situation.rows_that_count(table)
    chances: defaultdict[TableRow, Fraction] = defaultdict(Fraction)
    if table.has_bands:
        roll = situation.values.get(ROLL)
        rolls: Chances = _D100 if roll is None else {roll: Fraction(1)}
        for each, chance in rolls.items():
            chances[band_reached(rows, each) or TableRow()] += chance
        return chances
    rows = rows or [TableRow()]
    total = sum(row.weight for row in rows)
    for row in rows:
        chances[row] += Fraction(row.weight, total)
    return chances


def _estimate(amounts: str, start: Situation, roll: str) -> Prospect:
    """Try it many times, with dice that make a screen show the same figures each time."""
    dice = SteadyDice()
    trials: list[Counter[Thing]] = []
    rolls = []
    work = 0
    while len(trials) < _FEWEST_TRIALS or (
        dice.thrown + work < _MOST_WORK_IN_TRIALS and len(trials) < _MOST_TRIALS
    ):
        situation = start.knowing(ROLL, start.work_out(roll, dice)) if roll else start
        gains = roll_amounts(amounts, situation, dice)
        rolls.append(situation.values.get(ROLL, Fraction(0)))
        trials.append(gains.totals)
        work += 10 * (1 + gains.draws)
    share = Fraction(1, len(trials))
    things = dict.fromkeys(thing for totals in trials for thing in totals)
    gives = {thing: Spread.of((totals[thing], share) for totals in trials) for thing in things}
    return Prospect(gives, (), Spread.of((each, share) for each in rolls) if roll else None, False)
