"""The pages of Points: buying them, converting and spending them, and the equipment they buy."""

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View, short_id
from cogs.ui.paging import Paging, Start, page_links, paged_menu_of
from cogs.ui.payments import Payment
from rules.economy.market import Order
from rules.points.actions import BuyEquipment, ConvertPoints, PointsSetUp
from rules.points.book import LEVELS, RATIO, Points, exchange_rate, xp_cost
from rules.points.cards import equipment_prices, level_prices, show_modifier, why_idle
from rules.points.economy import EQUIPMENT_MARKET, POINTS, version_ware
from rules.points.equipment import (
    EQUIPMENT,
    Bonus,
    Equipment,
    idle_among,
    known_actions,
    modifier_for,
    modifiers_for,
)
from rules.points.notation import (
    EXCHANGE,
    NOTATION,
    POINT_COUNT,
    XP,
    dollar_band,
    show_points,
    what_points_buy,
    write_count,
)
from rules.points.sheet import PointLevel, PointsSettings, PointsSheet
from rules.text.icons import Icon
from rules.text.words import signed
from rules.values.reader import Choice

_LEVELS_ON_A_PAGE = 8
_PRICES_ON_A_PAGE = 2
_XP = Box(
    "xp", "XP to spend on points", XP, "Points are your money. XP buys them only at creation."
)


class StartingPointsForm(FormPage, frozen=True, tag="points.start"):
    """Asks how much XP goes on points."""

    def form(self, view: View) -> Form:
        first = PointsSheet.opened(view.books, view.character).starting_points
        xp = xp_cost(first) or view.books.get(PointsSettings).starting_xp
        hint = f"Leave it empty to get the most for your XP. {NOTATION}"
        questions = [
            _XP.ask(view, xp),
            Question("points", "The points you want", Typing(example="2xR3", required=False), hint),
        ]
        return Form("Starting points", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        xp = _XP.read(view, answers)
        set_up = PointsSetUp(view.character.id, xp, answers.text("points") or None)
        corrects = PointsSheet.opened(view.books, view.character).set_up
        return Do(set_up, PointsPage() if corrects else None)


class PointsPage(Page, frozen=True, tag="points.holdings"):
    """The first page of Points."""

    def open(self, view: View) -> Screen:
        sheet = PointsSheet.opened(view.books, view.character)
        points = sheet.points
        conversions = [
            Option(show_points(Points({level: count})), ConvertPointsForm(level), _worth(level))
            for level, count in reversed(sheet.counts)
            if _conversions(level, count)
        ]
        links = [
            Link("Buy equipment", EquipmentPage(), "primary"),
            Link("My bonuses", BonusesPage()),
        ]
        if points:
            links.append(Link("Pay for something", SpendPointsForm(POINTS.name)))
        links.append(Link("Prices", PricesPage()))
        if sheet.starting is not None:
            links.append(Link("Change starting points", StartingPointsForm()))
        return Screen(
            "Your points",
            lines=[] if points else ["They are your money. A GM awards them."],
            figure=_you_have(view),
            working=[what_points_buy(points), EXCHANGE],
            menus=[Choose("Convert to another size…", conversions)],
            links=links,
            icon=Icon.MONEY,
        )


class PricesPage(Page, frozen=True, tag="points.prices"):
    """What a point of each level stands for, and then what equipment costs."""

    bulk = True
    only_reads = True

    page: int = 0

    def open(self, view: View) -> Screen:
        levels = level_prices()
        prices = equipment_prices(EQUIPMENT.on_sale(view.books))
        of_levels = Paging(len(levels), _LEVELS_ON_A_PAGE, self.page)
        of_prices = Paging(len(prices), _PRICES_ON_A_PAGE, self.page - of_levels.pages)
        paging = Paging(of_levels.pages + (of_prices.pages if prices else 0), 1, self.page)
        if paging.number < of_levels.pages:
            screen = Screen("What a point buys", lines=of_levels.cut(levels))
            screen.working = ["Points are money. A new character can buy each for the XP shown."]
        else:
            screen = Screen("What equipment costs", sections=of_prices.cut(prices))
        screen.subtitle = paging.caption
        screen.links = page_links(paging, PricesPage)
        return screen


class ConvertPointsForm(FormPage, frozen=True, tag="points.convert"):
    """Converts some of the points of one level."""

    level: PointLevel

    def form(self, view: View) -> Form:
        held = points_held(view)[self.level]
        choices = _conversions(self.level, held) or _conversions(self.level, RATIO)
        questions = [
            self._count(view).ask(view, held - held % RATIO or held),
            Question("to", "Into which size?", Picking(choices, [choices[0].value])),
        ]
        return Form("Convert points", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        given = write_count(self._count(view).read(view, answers), self.level)
        return Do(ConvertPoints(view.character.id, given, answers.text("to")), PointsPage())

    def _count(self, view: View) -> Box[int]:
        held = points_held(view)[self.level]
        return Box(
            "count", f"How many points of size {self.level}?", POINT_COUNT, f"You have {held:,}"
        )


class SpendPointsForm(Payment, frozen=True, tag="points.spend"):
    """Pays for something that is not equipment."""

    def fallback(self) -> Page:
        return PointsPage()


class EquipmentPage(Page, frozen=True, tag="points.catalogue"):
    """Picks a kind of equipment."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        rows = EQUIPMENT.on_sale(view.books)
        line = "Each piece adds to one kind of roll. You pay in points, which are your money."
        return Screen(
            "Equipment",
            _you_have(view),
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
        return Screen(
            row.name,
            _you_have(view),
            [f"Adds to {row.action} rolls, where your equipment gives {signed(now.total)} so far."],
            rows=[each._replace(link=None) for each in rows],
            links=[each.link for each in rows if each.link],
            back=EquipmentPage(),
            working=[EXCHANGE],
        )

    def _version(self, view: View, row: Equipment, bonus: int) -> Row:
        price = f"for {show_points(row.cost(bonus))}"
        order = Order(version_ware(row, bonus))
        if EQUIPMENT_MARKET.quote(view.books, view.character, order).obstacle:
            return Row(signed(bonus), price, "More than you have")
        link = Link(f"Buy {signed(bonus)}", VersionsPage(self.equipment, bonus))
        idle = idle_among(view.books, view.character, [row.gear(bonus)])
        return Row(signed(bonus), price, f"Adds nothing: {why_idle(idle[0])}" if idle else "", link)


class BonusesPage(Page, frozen=True, tag="points.bonuses"):
    """What equipment, or the lack of tools, does to each action."""

    def open(self, view: View) -> Screen:
        actions = known_actions(view.books, view.character)
        modifiers = modifiers_for(view.books, view.character, actions)
        modifiers.sort(key=lambda each: each.total, reverse=True)
        return Screen(
            "Your equipment bonuses",
            "They add to your rolls. A penalty means that you lack the tools.",
            [show_modifier(each) for each in modifiers if each.total] or ["None yet."],
            links=[Link("Buy equipment", EquipmentPage(), "primary")],
            back=PointsPage(),
        )


def points_held(view: View) -> Points:
    return PointsSheet.opened(view.books, view.character).points


def _you_have(view: View) -> str:
    return f"You have {show_points(points_held(view))}"


def _worth(level: int) -> str:
    return f"{dollar_band(level)} each"


def _equipment_option(row: Equipment) -> Option:
    summary = f"{row.action} +1 for {show_points(row.cost())}"
    return Option(row.name, VersionsPage(short_id(row.key)), summary)


def _conversions(level: int, held: int) -> list[Choice]:
    """List the levels that these points are enough to make, nearest first."""
    choices = []
    for other in sorted(LEVELS.keys() - {level}, key=lambda each: abs(each - level)):
        rate = exchange_rate(level, other)
        if other < level and rate <= POINT_COUNT.high:
            choices.append(Choice(f"Size {other}", f"R{other}", f"Each of yours makes {rate:,}"))
        elif other > level and rate <= held:
            choices.append(Choice(f"Size {other}", f"R{other}", f"{rate:,} of yours make one"))
    return choices
