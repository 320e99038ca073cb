"""A character's points: converting them, spending them, and the equipment that they buy."""

from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View, short_id
from cogs.ui.paging import Start, paged_menu
from cogs.ui.payments import Payment
from rules.points.economy import POINTS
from rules.points.equipment import (
    EQUIPMENT,
    Bonus,
    Buy,
    Equipment,
    bonuses_sold,
    equipment_modifier,
    equipment_price,
    known_actions,
)
from rules.points.points import (
    LEVELS,
    MOST_IN_ONE_SUM,
    RATIO,
    PointLevel,
    Points,
    dollar_band,
    show_count,
    show_points,
    total_worth,
)
from rules.points.sheet import PointsSheet
from rules.points.spending import Convert
from rules.text.words import signed
from rules.values.reader import Choice

_ABOUT = f"Points are your money. {RATIO} of one level (R1, R2…) make one of the next."


def home_row(view: View) -> Row:
    points = _points(view)
    lead = show_points(points) if points else "No points"
    return Row(lead, "in resource points" if points else "", link=Link("Points", Holdings()))


class Holdings(Page, frozen=True, tag="points.holdings"):
    """The first page of Points."""

    def open(self, view: View) -> Screen:
        points = _points(view)
        levels = sorted(points, reverse=True)
        rows = [Row(show_count(points[each], each), f"{dollar_band(each)} each") for each in levels]
        conversions = [
            Option(show_count(points[level], level), ConvertForm(level))
            for level in levels
            if _conversions(level, points[level])
        ]
        links = [Link("Equipment", Catalogue(), "primary")]
        if points:
            links.append(Link("Pay for something else", SpendForm(POINTS.name)))
        links.append(Link("My bonuses", Bonuses()))
        return Screen(
            "Points",
            _ABOUT,
            [] if points else ["You hold none. A GM awards them."],
            rows=rows,
            menus=[Choose("Convert to another level", conversions)],
            links=links,
        )


class ConvertForm(FormPage, frozen=True, tag="points.convert"):
    """Converts some of the points of one level."""

    level: PointLevel

    def form(self, view: View) -> Form:
        held = _points(view)[self.level]
        choices = _conversions(self.level, held) or _conversions(self.level, RATIO)
        count = Typing(str(held - held % RATIO or held))
        questions = [
            Question("count", f"How many of your {show_count(held, self.level)}?", count),
            Question("to", "Into which level?", Picking(choices), "Their worth stays the same."),
        ]
        return Form("Convert points", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        count = answers.whole("count", 1, MOST_IN_ONE_SUM, "The number of points")
        given = show_count(count, self.level)
        return Do(Convert(view.character.id, given, answers.text("to")), Holdings())


class SpendForm(Payment, frozen=True, tag="points.spend"):
    """Pays for something that is not equipment."""

    def fallback(self) -> Page:
        return Holdings()


class Catalogue(Page, frozen=True, tag="points.catalogue"):
    """Picks a kind of equipment."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        options = [
            Option(row.name, Versions(short_id(row.key)), _summary(row))
            for row in EQUIPMENT.on_sale(view.books)
        ]
        line = "Each piece gives a bonus to one kind of action."
        return Screen(
            "Equipment",
            f"You hold {show_points(_points(view))}",
            [line if options else "None is for sale here. Ask a GM."],
            menus=[paged_menu("Which equipment?", options, self.start, Catalogue)],
            back=Holdings(),
        )


class Versions(Page, frozen=True, tag="points.versions"):
    """Prices each version of a piece of equipment, and buys the one chosen."""

    equipment: str
    bought: Bonus | None = None

    def open(self, view: View) -> Screen | Do:
        row = with_short_id(self.equipment, EQUIPMENT.on_sale(view.books), lambda each: each.key)
        if self.bought is not None:
            return Do(Buy(view.character.id, row.name, self.bought), Holdings())
        now = equipment_modifier(view.books, view.character, row.action)
        rows = [self._version(view, row, bonus) for bonus in bonuses_sold(row)]
        subtitle = f"For {row.action}, where you have {signed(now)} now"
        return Screen(row.name, subtitle, rows=rows, back=Catalogue())

    def _version(self, view: View, row: Equipment, bonus: int) -> Row:
        cost = equipment_price(row, bonus)
        version = Row(signed(bonus), f"for {show_points(cost)}")
        if total_worth(cost) > total_worth(_points(view)):
            return version._replace(note="More than you hold")
        return version._replace(link=Link(f"Buy {signed(bonus)}", Versions(self.equipment, bonus)))


class Bonuses(Page, frozen=True, tag="points.bonuses"):
    """What equipment, or the lack of tools, does to each action."""

    def open(self, view: View) -> Screen:
        modifiers = {
            action: equipment_modifier(view.books, view.character, action)
            for action in known_actions(view.books, view.character)
        }
        best_first = sorted(modifiers, key=modifiers.__getitem__, reverse=True)
        lines = [f"{each} {signed(modifiers[each])}" for each in best_first if modifiers[each]]
        return Screen(
            "Your equipment bonuses",
            "A penalty means that you lack the tools. A boost stands in for them.",
            lines or ["None yet."],
            links=[Link("Equipment", Catalogue(), "primary")],
            back=Holdings(),
        )


def _points(view: View) -> Points:
    return PointsSheet.opened(view.books, view.character).points


def _summary(row: Equipment) -> str:
    return f"{row.action} +1 for {show_points(equipment_price(row, 1))}"


def _conversions(level: int, held: int) -> list[Choice]:
    """List the levels that these points are enough to make, nearest first."""
    choices = []
    for other in sorted(LEVELS.keys() - {level}, key=lambda each: abs(each - level)):
        ratio = RATIO ** abs(other - level)
        if other < level and ratio <= MOST_IN_ONE_SUM:
            choices.append(Choice(f"R{other}", f"R{other}", f"Each makes {ratio:,}"))
        elif other > level and ratio <= held:
            choices.append(Choice(f"R{other}", f"R{other}", f"{ratio:,} make one"))
    return choices
