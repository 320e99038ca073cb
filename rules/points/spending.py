"""Starting points, converting, paying and giving."""

from msgspec.structs import replace

from rules.engine import UNCHECKED, Action, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.points.points import (
    RATIO,
    Points,
    best_for,
    point_worth,
    read_level,
    read_points,
    show_points,
    total_worth,
    xp_cost,
)
from rules.points.sheet import (
    PointsSettings,
    PointsSheet,
    Xp,
    set_points,
)


class SetUp(Action, frozen=True, tag="points.setup"):
    """Buys starting points with XP, once."""

    policy = Policy("player", "setups")

    character: Id
    xp: Xp | None = None
    points: Typed | None = None
    """The points wanted. With none, the XP buys the best that it can."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = PointsSheet.opened(turn.books, character)
        if sheet.set_up:
            raise Refusal(f"XP buys points only at creation, and {character.name} is past that.")
        points = self._points()
        figure = show_points(points)
        paid = f"for {xp_cost(points):,} XP (declared)"
        advice = self._advice(points)
        card = Report(f"{character.name} asks to set up Points", [f"{figure} {paid}", *advice])
        shown = Report(card.title, [paid], figure=figure, working=advice)
        terms = Terms(shown)
        most = turn.books.get(PointsSettings).starting_xp
        if most is not None and xp_cost(points) > most:
            turn.ask_gm(f"characters here start with {most:,} XP at most", terms)
        else:
            turn.allow_setup(character, terms)
        set_points(turn.books, replace(sheet, set_up=True), sheet.points + points)
        return replace(shown, title=f"{character.name} is set up for Points", tone="good")

    def _points(self) -> Points:
        if self.points is None:
            if self.xp is None:
                raise Refusal("Give the xp to spend, or name the points, such as 2xR3.")
            return best_for(self.xp)
        points = read_points(self.points)
        if self.xp is not None and xp_cost(points) > self.xp:
            raise Refusal(
                f"{show_points(points)} costs {xp_cost(points):,} XP, more than {self.xp:,}."
            )
        return points

    def _advice(self, points: Points) -> list[str]:
        best = best_for(xp_cost(points))
        if total_worth(best) > total_worth(points):
            return [f"The same XP could have bought {show_points(best)}."]
        return []


class Convert(Action, frozen=True, tag="points.convert"):
    """Turns points into those of another level, at the same worth."""

    policy = UNCHECKED

    character: Id
    points: Typed
    to: Typed
    """The level that they become."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = PointsSheet.of(turn.books, character)
        given = read_points(self.points)
        level = read_level(self.to)
        if not given <= sheet.points:
            held = show_points(sheet.points)
            raise Refusal(f"{character.name} does not hold {show_points(given)}, only {held}.")
        count, odd = divmod(total_worth(given), point_worth(level))
        if odd or set(given) == {level}:
            rule = f"{RATIO} points of one level make one of the next"
            raise Refusal(f"{show_points(given)} makes no whole number of new R{level}: {rule}.")
        got = Points({level: count})
        change = set_points(turn.books, sheet, sheet.points - given + got)
        figure = f"{show_points(given)} to {show_points(got)}"
        return Report(f"{character.name} converted points", figure=figure, working=[change])
