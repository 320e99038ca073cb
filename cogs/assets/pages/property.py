"""A character's Assets, Property and Roles."""

from functools import partial

from cogs.assets.pages.vehicles import VehiclePage, VehiclesPage
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import name_box, with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Screen, View, short_id
from cogs.ui.paging import MOST_OPTIONS, Start, paged_menu
from rules.assets import cards
from rules.assets.cards import assets
from rules.assets.catalogues import (
    CATALOGUES,
    HOLDINGS,
    PRICE,
    Model,
    PropertyKind,
    PropertyRow,
    for_sale,
)
from rules.assets.property import BuyProperty, SellProperty
from rules.assets.setup import AssetsSetUp, Backstory
from rules.assets.sheet import MOST_ROLES, AssetsSheet, Property, Refund
from rules.assets.titles import require_saleable
from rules.assets.vehicles.records import Scenario, Vehicle
from rules.engine import Refusal
from rules.text.lists import read_list, show_list
from rules.text.words import plural
from rules.values.reader import Choice

_ABOUT = "Assets come with levels, and buy Property: a Holding such as a Smithy, or a Vehicle."
_PRICE = Box(
    "price", "Its price in Assets", PRICE, "Change it only if the GM has agreed to another."
)


class PropertyPage(Page, frozen=True, tag="assets.estate"):
    """The first page of Assets."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        books = view.books
        sheet = _sheet(view)
        owned = [
            Option(each.name, OwnedPropertyPage(short_id(each.key)), _benefit(view, each.row))
            for each in books.owned(Property, view.character.id)
        ]
        links = [
            Link("See Holdings", PropertyForSalePage("Holdings"), "primary"),
            Link("See Vehicles", PropertyForSalePage("Vehicles")),
        ]
        if books.has_any(Vehicle) or books.find(Scenario):
            links.append(Link("Ride", VehiclesPage()))
        links += [Link("Backstory", BackstoryPage()), Link("My Roles", RolesForm())]
        return Screen(
            f"{assets(sheet.unspent)} to spend",
            _ABOUT,
            [f"{plural(sheet.valuables, 'Valuable')}, for repairs"] if sheet.valuables else [],
            [cards.refunds_listed(books.owned(Refund, view.character.id))],
            menus=[paged_menu("Your Property", owned, self.start, PropertyPage)],
            links=links,
        )


class PropertyForSalePage(Page, frozen=True, tag="assets.for_sale"):
    """Picks a Holding or a Vehicle, cheapest first."""

    kind: PropertyKind
    start: Start = 0

    def open(self, view: View) -> Screen:
        options = []
        for row in sorted(CATALOGUES[self.kind].on_sale(view.books), key=lambda row: row.assets):
            label = f"{row.name} · {assets(row.assets)}"
            page = ListedPropertyPage(short_id(row.name))
            options.append(Option(label, page, _benefit(view, row)))
        line = "Buying takes a GM's approval. Property sells again for what was paid."
        turn_to = partial(PropertyForSalePage, self.kind)
        return Screen(
            self.kind,
            f"You have {assets(_sheet(view).unspent)} to spend",
            [line if options else "None is for sale here. Ask a GM."],
            menus=[paged_menu("Look at one", options, self.start, turn_to)],
            back=PropertyPage(),
        )


class ListedPropertyPage(Page, frozen=True, tag="assets.listed"):
    """One thing for sale."""

    row: str

    def open(self, view: View) -> Screen:
        row = _row(view, self.row)
        unspent = _sheet(view).unspent
        owned = view.books.owned(Property, view.character.id)
        lines = [_benefit(view, row)]
        links = [Link("Ask to buy it", BuyPropertyForm(self.row), "primary")]
        if any(each.is_same_holding(row) for each in owned):
            lines.append("You have one already, and a second would give nothing.")
            links = []
        elif row.assets > unspent:
            lines.append(f"You have {assets(unspent)}. Levels bring more.")
            links = [Link("The GM agreed a lower price", BuyPropertyForm(self.row))]
        back = PropertyForSalePage("Vehicles" if isinstance(row, Model) else "Holdings")
        return Screen(row.name, assets(row.assets), lines, links=links, back=back)


class BuyPropertyForm(FormPage, frozen=True, tag="assets.buy"):
    """Asks to buy Property."""

    row: str

    def form(self, view: View) -> Form:
        row = _row(view, self.row)
        name = name_box("name", "A name of its own", row.name, required=False)
        return Form(f"Buy {row.name}", [name, _PRICE.ask(view, row.assets)])

    def submit(self, view: View, answers: Answers) -> Do:
        row = _row(view, self.row)
        price = _changed_price(view, answers, row.assets)
        name = answers.text("name") or None
        return Do(BuyProperty(view.character.id, row.name, price, name), PropertyPage())


class OwnedPropertyPage(Page, frozen=True, tag="assets.owned"):
    """One piece of a character's Property."""

    title: str

    def open(self, view: View) -> Screen:
        title = _title(view, self.title)
        lines = [_benefit(view, title.row)]
        links = []
        if isinstance(title.row, Model):
            links.append(Link("Ride or repair", VehiclePage(title.key), "primary"))
        try:
            require_saleable(view.books, view.character, title)
        except Refusal as refusal:
            lines.append(str(refusal))
        else:
            links.append(Link("Ask to sell it", SellPropertyForm(self.title)))
        worth = f"Worth {assets(title.paid)}"
        return Screen(title.name, worth, lines, links=links, back=PropertyPage())


class SellPropertyForm(FormPage, frozen=True, tag="assets.sell"):
    """Asks to sell Property."""

    title: str

    def form(self, view: View) -> Form:
        title = _title(view, self.title)
        return Form(f"Sell {title.name}", [_PRICE.ask(view, title.paid)])

    def submit(self, view: View, answers: Answers) -> Do:
        title = _title(view, self.title)
        price = _changed_price(view, answers, title.paid)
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
            "It is part of your story, and has no value and no benefit.",
            notes or ["None noted yet."],
            menus=[Choose("Strike one out", options)],
            links=[Link("Note some", BackstoryForm(), "primary")],
            back=PropertyPage(),
        )


class BackstoryForm(FormPage, frozen=True, tag="assets.note"):
    """Notes Property from a character's past."""

    def form(self, view: View) -> Form:
        return Form("Backstory Property", [name_box("note", "What is it?", "The family farm")])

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
        hint = "A Holding gives you its Role or, if you have that already, a Training."
        questions = [
            Question("roles", "The Roles that you have", picking, hint),
            Question("others", "Any that are not listed", Typing(required=False)),
        ]
        return Form("Your Roles", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        roles = [*answers.values("roles"), *read_list(answers.text("others"))]
        return Do(AssetsSetUp(view.character.id, show_list(dict.fromkeys(roles))))


def _sheet(view: View) -> AssetsSheet:
    return AssetsSheet.opened(view.books, view.character)


def _benefit(view: View, row: PropertyRow) -> str:
    return cards.benefit(row, _sheet(view))


def _row(view: View, address: str) -> PropertyRow:
    return with_short_id(address, for_sale(view.books), lambda row: row.name)


def _title(view: View, address: str) -> Property:
    owned = view.books.owned(Property, view.character.id)
    return with_short_id(address, owned, lambda title: title.key)


def _changed_price(view: View, answers: Answers, usual: int) -> int | None:
    if answers.text(_PRICE.name) == str(usual):
        return None
    return _PRICE.read(view, answers)
