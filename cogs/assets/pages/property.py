"""A character's Assets, Property and Roles."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from cogs.assets.pages.vehicles import VehiclePage, VehiclesPage
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import name_box, one_of, with_short_id
from cogs.ui.pages import (
    SHELF,
    Choose,
    Do,
    FormPage,
    Link,
    Option,
    Page,
    Row,
    Screen,
    View,
    page_tagged,
    short_id,
)
from cogs.ui.paging import MOST_OPTIONS, Start, paged_menu_of
from rules.assets import cards
from rules.assets.cards import assets
from rules.assets.catalogues import HOLDINGS, PRICE, PropertyKind, for_sale
from rules.assets.property import BuyProperty, SellProperty
from rules.assets.setup import AssetsSetUp, Backstory
from rules.assets.sheet import MOST_ROLES, AssetsSheet, Property, Refund
from rules.assets.titles import require_saleable
from rules.assets.vehicles.cards import condition
from rules.assets.vehicles.records import Scenario, Vehicle
from rules.engine import Refusal
from rules.text.icons import Icon
from rules.text.lists import read_list, show_list
from rules.text.words import join_first, plural
from rules.values.reader import Choice

_FILED_UNDER = {"Holdings": "holding", "Vehicles": "vehicle"}
_NAMED_AT_A_GLANCE = 3
_PRICE = Box(
    "price", "Price in Assets (property points)", PRICE, "Leave empty for the usual price."
)


class PropertyPage(Page, frozen=True, tag="assets.estate"):
    """The first page of Assets."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        books = view.books
        sheet = _sheet(view)
        titles = books.owned(Property, view.character.id)
        links = [
            Link("See Holdings", shelf_of("Holdings"), "primary"),
            Link("See Vehicles", shelf_of("Vehicles")),
        ]
        if books.has_any(Vehicle) or books.find(Scenario):
            links.append(Link("Ride", VehiclesPage()))
        more = [
            Option("Before you buy", CataloguePage(), "What to know about Holdings and vehicles"),
            Option("Buy on your own terms", BuyPropertyForm(), "Name it, or pay an agreed price"),
            Option("Backstory", BackstoryPage(), "Property that is only part of your story"),
            Option("My Roles", RolesForm(), "Your classes, which decide what a Holding gives"),
        ]
        option = partial(_owned_option, sheet)
        owned = paged_menu_of("Open your Property…", titles, option, self.start, PropertyPage)
        return Screen(
            f"{assets(sheet.unspent)} to spend",
            "Earned by level, for vehicles and Holdings (businesses).",
            list(_estate_lines(titles, sheet)),
            [cards.refunds_listed(books.owned(Refund, view.character.id))],
            menus=[owned, Choose("More…", more)],
            links=links,
            icon=Icon.PROPERTY,
        )


class CataloguePage(Page, frozen=True, tag="assets.catalogue"):
    """Says what the two kinds of Property are, and leads to the market's shelf of each."""

    def open(self, view: View) -> Screen:
        rows = [
            Row(kind, note=about, link=Link(f"See {kind}", shelf_of(kind)))
            for kind, about in cards.ABOUT_EACH_KIND.items()
        ]
        return Screen("Property for sale", cards.ABOUT_BUYING, rows=rows, icon=Icon.PROPERTY)


class BuyPropertyForm(FormPage, frozen=True, tag="assets.agreed"):
    """Asks to buy Property on terms that a shelf does not offer."""

    def form(self, view: View) -> Form:
        names = [row.name for row in for_sale(view.books)]
        questions = [
            Question("what", "Which vehicle or business?", one_of(names)),
            name_box("name", "Your own name for it", required=False),
            _PRICE.ask(view, required=False),
        ]
        return Form("Buy Property", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        price = _PRICE.read_if_filled(view, answers)
        name = answers.text("name") or None
        return Do(BuyProperty(view.character.id, answers.text("what"), price, name), PropertyPage())


class OwnedPropertyPage(Page, frozen=True, tag="assets.owned"):
    """One piece of a character's Property."""

    title: str

    def open(self, view: View) -> Screen:
        title = _title(view, self.title)
        lines = [cards.benefit(title.row, _sheet(view))]
        working = []
        links = []
        state = ""
        for vehicle in view.books.having(Vehicle, title.key):
            state = condition(vehicle, view.books.find(Scenario))
            links.append(Link("Ride or repair", VehiclePage(title.key), "primary"))
        try:
            require_saleable(view.books, view.character, title)
        except Refusal as refusal:
            working.append(str(refusal))
        else:
            links.append(Link("Ask to sell it", SellPropertyForm(self.title)))
        worth = f"Worth {cards.glossed(title.paid)}"
        return Screen(
            title.name,
            worth,
            lines,
            figure=state,
            working=working,
            links=links,
            back=PropertyPage(),
        )


class SellPropertyForm(FormPage, frozen=True, tag="assets.sell"):
    """Asks to sell Property."""

    title: str

    def form(self, view: View) -> Form:
        return Form(f"Sell {_title(view, self.title).name}", [_PRICE.ask(view, required=False)])

    def submit(self, view: View, answers: Answers) -> Do:
        title = _title(view, self.title)
        price = _PRICE.read_if_filled(view, answers)
        return Do(SellProperty(view.character.id, title.name, price), PropertyPage())


class BackstoryPage(Page, frozen=True, tag="assets.backstory"):
    """Lists Property from a character's past, and strikes out the one chosen."""

    struck: str = ""

    def open(self, view: View) -> Screen | Do:
        notes = _sheet(view).backstory
        if self.struck:
            note = with_short_id(self.struck, notes)
            return Do(Backstory(view.character.id, note, remove=True), BackstoryPage())
        options = [Option(note, BackstoryPage(short_id(note))) for note in notes]
        return Screen(
            "Backstory Property",
            cards.ABOUT_BACKSTORY,
            notes or ["None noted yet."],
            menus=[Choose("Remove one…", options)],
            links=[Link("Add to the list", BackstoryForm(), "primary")],
            back=PropertyPage(),
        )


class BackstoryForm(FormPage, frozen=True, tag="assets.note"):
    """Notes Property from a character's past."""

    def form(self, view: View) -> Form:
        return Form(
            "Backstory Property",
            [name_box("note", "What do you own, just for the story?", "The family farm")],
        )

    def submit(self, view: View, answers: Answers) -> Do:
        return Do(Backstory(view.character.id, answers.text("note")), BackstoryPage())


class RolesForm(FormPage, frozen=True, tag="assets.roles"):
    """Asks for the Roles that decide what each Holding gives."""

    edits = True

    def form(self, view: View) -> Form:
        held = _sheet(view).roles
        known = sorted({row.role for row in HOLDINGS.rows(view.books) if row.role} - {*held})
        choices = [Choice(role, role) for role in [*held, *known][:MOST_OPTIONS]]
        picking = Picking(choices, held, least=0, most=MOST_ROLES)
        hint = "A business that you buy adds a class, or a skill if you have that class."
        questions = [
            Question("roles", f"Which {cards.ROLES_GLOSSED} do you have?", picking, hint),
            Question("others", "Others, not in that list", Typing(required=False)),
        ]
        return Form("Your Roles", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        roles = [*answers.values("roles"), *read_list(answers.text("others"))]
        return Do(AssetsSetUp(view.character.id, show_list(dict.fromkeys(roles))))


def shelf_of(kind: PropertyKind) -> Page:
    return replace(page_tagged(SHELF)(), search=_FILED_UNDER[kind])


def _owned_option(sheet: AssetsSheet, title: Property) -> Option:
    page = OwnedPropertyPage(short_id(title.key))
    return Option(title.name, page, cards.benefit(title.row, sheet))


def _estate_lines(titles: Sequence[Property], sheet: AssetsSheet) -> Iterator[str]:
    names = join_first([each.name for each in titles], _NAMED_AT_A_GLANCE)
    yield f"You own {names}." if titles else "You own no Property yet."
    if sheet.valuables:
        yield f"{plural(sheet.valuables, 'Valuable')} to pay for repairs"


def _sheet(view: View) -> AssetsSheet:
    return AssetsSheet.opened(view.books, view.character)


def _title(view: View, address: str) -> Property:
    owned = view.books.owned(Property, view.character.id)
    return with_short_id(address, owned, lambda title: title.key)
