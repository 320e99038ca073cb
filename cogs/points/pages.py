"""The pages of Points: buying them, converting and spending them, and the equipment they buy."""

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View, short_id
from cogs.ui.paging import Start, paged_menu_of
from cogs.ui.payments import Payment
from rules.economy.market import Order
from rules.points.actions import BuyEquipment, ConvertPoints, PointsSetUp
from rules.points.book import LEVELS, RATIO, Points, exchange_rate
from rules.points.cards import show_modifier
from rules.points.economy import EQUIPMENT_MARKET, POINTS, version_ware
from rules.points.equipment import (
    EQUIPMENT,
    Bonus,
    Equipment,
    known_actions,
    modifier_for,
    modifiers_for,
)
from rules.points.notation import POINT_COUNT, XP, dollar_band, show_count, show_points
from rules.points.sheet import PointLevel, PointsSettings, PointsSheet
from rules.text.words import signed
from rules.values.reader import Choice

_XP = Box(
    "xp", "XP to spend on points", XP, "Points are your money. XP buys them only now, at creation."
)


class StartingPointsForm(FormPage, frozen=True, tag="points.start"):
    """Asks how much XP goes on points."""

    def form(self, view: View) -> Form:
        wanted = Typing(example="2xR3", required=False)
        questions = [
            _XP.ask(view, view.books.get(PointsSettings).starting_xp),
            Question("points", "The points you want", wanted, "Leave it empty for the best buy."),
        ]
        return Form("Your starting points", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        xp = _XP.read(view, answers)
        return Do(PointsSetUp(view.character.id, xp, answers.text("points") or None))


class PointsPage(Page, frozen=True, tag="points.holdings"):
    """The first page of Points."""

    def open(self, view: View) -> Screen:
        points = points_held(view)
        levels = sorted(points, reverse=True)
        rows = [Row(show_count(points[each], each), f"{dollar_band(each)} each") for each in levels]
        conversions = [
            Option(show_count(points[level], level), ConvertPointsForm(level))
            for level in levels
            if _conversions(level, points[level])
        ]
        links = [Link("Equipment", EquipmentPage(), "primary")]
        if points:
            links.append(Link("Pay for something else", SpendPointsForm(POINTS.name)))
        links.append(Link("My bonuses", BonusesPage()))
        return Screen(
            "Points",
            f"Points are your money. {RATIO} of one level (R1, R2…) make one of the next.",
            [] if points else ["You hold none. A GM awards them."],
            rows=rows,
            menus=[Choose("Convert to another level", conversions)],
            links=links,
        )


class ConvertPointsForm(FormPage, frozen=True, tag="points.convert"):
    """Converts some of the points of one level."""

    level: PointLevel

    def form(self, view: View) -> Form:
        held = points_held(view)[self.level]
        choices = _conversions(self.level, held) or _conversions(self.level, RATIO)
        questions = [
            self._count(view).ask(view, held - held % RATIO or held),
            Question("to", "Into which level?", Picking(choices), "Their worth stays the same."),
        ]
        return Form("Convert points", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        given = show_count(self._count(view).read(view, answers), self.level)
        return Do(ConvertPoints(view.character.id, given, answers.text("to")), PointsPage())

    def _count(self, view: View) -> Box[int]:
        held = show_count(points_held(view)[self.level], self.level)
        return Box("count", f"How many of your {held}?", POINT_COUNT)


class SpendPointsForm(Payment, frozen=True, tag="points.spend"):
    """Pays for something that is not equipment."""

    def fallback(self) -> Page:
        return PointsPage()


class EquipmentPage(Page, frozen=True, tag="points.catalogue"):
    """Picks a kind of equipment."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        rows = EQUIPMENT.on_sale(view.books)
        line = "Each piece gives a bonus to one kind of action."
        return Screen(
            "Equipment",
            f"You hold {show_points(points_held(view))}",
            [line if rows else "None is for sale here. Ask a GM."],
            menus=[
                paged_menu_of(
                    "Which equipment?", rows, _equipment_option, self.start, EquipmentPage
                )
            ],
            back=PointsPage(),
        )


class VersionsPage(Page, frozen=True, tag="points.versions"):
    """Prices each version of a piece of equipment, and buys the one chosen."""

    equipment: str
    bought: Bonus | None = None

    def open(self, view: View) -> Screen | Do:
        row = with_short_id(self.equipment, EQUIPMENT.on_sale(view.books), lambda each: each.key)
        if self.bought is not None:
            return Do(BuyEquipment(view.character.id, row.name, self.bought), PointsPage())
        now = modifier_for(view.books, view.character, row.action)
        rows = [self._version(view, row, bonus) for bonus in row.bonuses_sold()]
        subtitle = f"For {row.action}, where you have {signed(now.total)} now"
        return Screen(row.name, subtitle, rows=rows, back=EquipmentPage())

    def _version(self, view: View, row: Equipment, bonus: int) -> Row:
        price = f"for {show_points(row.cost(bonus))}"
        order = Order(version_ware(row, bonus))
        if EQUIPMENT_MARKET.quote(view.books, view.character, order).obstacle:
            return Row(signed(bonus), price, "More than you hold")
        link = Link(f"Buy {signed(bonus)}", VersionsPage(self.equipment, bonus))
        return Row(signed(bonus), price, link=link)


class BonusesPage(Page, frozen=True, tag="points.bonuses"):
    """What equipment, or the lack of tools, does to each action."""

    def open(self, view: View) -> Screen:
        actions = known_actions(view.books, view.character)
        modifiers = modifiers_for(view.books, view.character, actions)
        modifiers.sort(key=lambda each: each.total, reverse=True)
        return Screen(
            "Your equipment bonuses",
            "A penalty means that you lack the tools. A boost stands in for them.",
            [show_modifier(each) for each in modifiers if each.total] or ["None yet."],
            links=[Link("Equipment", EquipmentPage(), "primary")],
            back=PointsPage(),
        )


def points_held(view: View) -> Points:
    return PointsSheet.opened(view.books, view.character).points


def _equipment_option(row: Equipment) -> Option:
    summary = f"{row.action} +1 for {show_points(row.cost())}"
    return Option(row.name, VersionsPage(short_id(row.key)), summary)


def _conversions(level: int, held: int) -> list[Choice]:
    """List the levels that these points are enough to make, nearest first."""
    choices = []
    for other in sorted(LEVELS.keys() - {level}, key=lambda each: abs(each - level)):
        rate = exchange_rate(level, other)
        if other < level and rate <= POINT_COUNT.high:
            choices.append(Choice(f"R{other}", f"R{other}", f"Each makes {rate:,}"))
        elif other > level and rate <= held:
            choices.append(Choice(f"R{other}", f"R{other}", f"{rate:,} make one"))
    return choices
