"""Buying starting points, converting them, and buying equipment."""

from msgspec.structs import replace

from rules.campaign.admission import allow_setup
from rules.economy.catalogue import require_on_sale
from rules.economy.shops.browsing import Offering
from rules.economy.shops.buying import PURCHASE, buy_lines
from rules.economy.shops.lines import line_for
from rules.engine import UNCHECKED, Action, Books, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.points import book, cards
from rules.points.book import Points
from rules.points.economy import EQUIPMENT_MARKET, version_ware
from rules.points.equipment import EQUIPMENT, Bonus, Equipment, read_version
from rules.points.notation import read_level, read_points, show_points
from rules.points.sheet import PointsSettings, PointsSheet, Xp, set_points, set_starting_points
from rules.text.icons import Icon


class PointsSetUp(Action, frozen=True, tag="points.setup"):
    """Buys starting points with XP, or corrects what was bought."""

    policy = Policy("player", "setups")
    icon = Icon.CHARACTER

    character: Id
    xp: Xp | None = None
    points: Typed | None = None
    """The points wanted. With none, the XP buys the best that it can."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = PointsSheet.opened(turn.books, character)
        if sheet.set_up and sheet.starting is None:
            problem = f"XP buys points only at creation, and {character.name}'s are not on record"
            raise Refusal(f"{problem}. Ask a GM to correct them.")
        points = self._points()
        terms = Terms(cards.asks_to_set_up(character.name, points))
        most = turn.books.get(PointsSettings).starting_xp
        if most is not None and book.xp_cost(points) > most:
            turn.ask_gm(f"characters here start with {most:,} XP at most", terms)
        if not sheet.set_up:
            sheet = replace(sheet, starting=None)
        elif book.xp_cost(points) > book.xp_cost(sheet.starting_points):
            turn.ask_gm("it spends more XP than the first set-up did", terms)
        allow_setup(turn, character, terms)
        set_starting_points(turn.books, sheet, points)
        return cards.set_up(character.name, points, corrects=sheet.set_up)

    def _points(self) -> Points:
        if self.points is None:
            if self.xp is None:
                raise Refusal("Give the xp to spend, or name the points, such as 2xR3.")
            return book.best_for(self.xp)
        points = read_points(self.points)
        cost = book.xp_cost(points)
        if self.xp is not None and cost > self.xp:
            raise Refusal(f"{show_points(points)} costs {cost:,} XP, more than {self.xp:,}.")
        return points


class ConvertPoints(Action, frozen=True, tag="points.convert"):
    """Turns points into those of another level, at the same worth."""

    policy = UNCHECKED
    icon = Icon.RESHAPED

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
        got = book.converted(given, level)
        if got is None or got == given:
            rule = f"{book.RATIO} points of one size make one of the next"
            raise Refusal(
                f"{show_points(given)} makes no whole number of new points of size {level}: {rule}."
            )
        set_points(turn.books, sheet, sheet.points - given + got)
        return cards.converted(character.name, given, got)


class BuyEquipment(Action, frozen=True, tag="points.buy"):
    """Buys one piece of equipment on the open market, at the day's price."""

    policy = PURCHASE
    icon = Icon.PURCHASE

    character: Id
    item: Typed
    """Its name, or the action that it helps."""
    bonus: Bonus = book.LISTED_BONUS
    """A bonus written after the name wins over this one."""

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        row, bonus = self._version(turn.books)
        require_on_sale(turn.books, row)
        offering = Offering(EQUIPMENT_MARKET, version_ware(row, bonus))
        return buy_lines(turn, buyer, [line_for(offering)])

    def _version(self, books: Books) -> tuple[Equipment, int]:
        if row := EQUIPMENT.find(books, self.item):
            return row, self.bonus
        return read_version(books, self.item, self.bonus)
