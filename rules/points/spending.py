"""Starting points, converting, paying and giving."""

from msgspec.structs import replace

from rules.core import UNCHECKED, Action, Policy, Refusal, Report, Terms, Turn
from rules.core.words import read_name
from rules.points.points import (
    RATIO,
    Points,
    best_for,
    read_level,
    read_points,
    show,
    unit,
    units,
    xp_cost,
)
from rules.points.sheet import PointsSettings, PointsSheet, charge, credit, hold

MOST_XP = 1_000_000


class SetUp(Action, frozen=True, tag="points.setup"):
    policy = Policy("player", "setups")

    character: int
    xp: int | None = None
    points: str | None = None

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = PointsSheet.opened(turn.books, character)
        if sheet.set_up:
            raise Refusal(f"XP buys points only at creation, and {character.name} is past that.")
        points = self._points()
        lines = [f"{show(points)} for {xp_cost(points):,} XP (declared)", *self._advice(points)]
        terms = Terms(Report(f"{character.name} asks to set up Points", lines), ())
        most = turn.books.get(PointsSettings).starting_xp
        if most is not None and xp_cost(points) > most:
            turn.ask_gm(f"characters here start with {most:,} XP at most", terms)
        else:
            turn.allow_setup(character, terms)
        hold(turn.books, replace(sheet, set_up=True), sheet.points + points)
        return Report(f"{character.name} is set up for Points", lines, tone="good")

    def _points(self) -> Points:
        if self.points is None:
            if self.xp is None:
                raise Refusal("Give the xp to spend, or name the points, such as 2xR3.")
            return best_for(self.xp)
        points = read_points(self.points)
        if self.xp is not None and xp_cost(points) > self.xp:
            raise Refusal(f"{show(points)} costs {xp_cost(points):,} XP, more than {self.xp:,}.")
        return points

    def _advice(self, points: Points) -> list[str]:
        best = best_for(xp_cost(points))
        return (
            [f"The same XP could have bought {show(best)}."] if units(best) > units(points) else []
        )


class Convert(Action, frozen=True, tag="points.convert"):
    policy = UNCHECKED

    character: int
    points: str
    to: str

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet, given, level = (
            PointsSheet.of(turn.books, character),
            read_points(self.points),
            read_level(self.to),
        )
        if not given <= sheet.points:
            raise Refusal(
                f"{character.name} does not hold {show(given)}, only {show(sheet.points)}."
            )
        count, odd = divmod(units(given), unit(level))
        if odd or set(given) == {level}:
            rule = f"{RATIO} points of one level make one of the next"
            raise Refusal(f"{show(given)} makes no whole number of new R{level}: {rule}.")
        got = Points({level: count})
        change = hold(turn.books, sheet, sheet.points - given + got)
        return Report(f"{character.name} converts {show(given)} to {show(got)}", [change])


class Spend(Action, frozen=True, tag="points.spend"):
    policy = Policy("player", "purchases")

    character: int
    cost: str
    on: str | None = None

    def run(self, turn: Turn) -> Report:
        payer, cost = turn.acting(self.character), read_points(self.cost)
        reading = f"{self.cost.strip()} counts as " if "$" in self.cost else ""
        line = f"{reading}{show(cost)} (declared)" + (
            f" on {read_name(self.on)}" if self.on else ""
        )
        change = charge(turn.books, payer, cost)
        turn.ask_gm_if_strict(Terms(Report(f"{payer.name} asks to spend", [line]), ()))
        return Report(f"{payer.name} spends", [line, change])


class Give(Action, frozen=True, tag="points.give"):
    policy = Policy("player", "transfers")

    character: int
    to: int
    amount: str

    def run(self, turn: Turn) -> Report:
        giver, taker, gift = (
            turn.acting(self.character),
            turn.character(self.to),
            read_points(self.amount),
        )
        lines = [f"{show(gift)} to {taker.name}"]
        paid, got = charge(turn.books, giver, gift), credit(turn.books, taker, gift)
        turn.allow_transfer(giver, taker, Terms(Report(f"{giver.name} asks to give", lines), ()))
        return Report(
            f"{giver.name} gives", [*lines, f"{giver.name}: {paid}", f"{taker.name}: {got}"]
        )
