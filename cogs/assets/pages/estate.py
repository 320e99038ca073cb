"""A character's Assets and Property."""

from functools import partial
from typing import Literal

from cogs.assets.pages.setup import RolesForm
from cogs.assets.pages.vehicles import VehiclePage, Vehicles
from cogs.ui.forms import Answers, Form
from cogs.ui.menus import name_box, number_box, with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View, short_id
from cogs.ui.paging import Start, paged_menu
from rules.assets.catalogues import MOST_ASSETS, Holding, Model, for_sale
from rules.assets.property import Buy, Sell, is_second_holding, what_it_gives, why_not_saleable
from rules.assets.refunds import describe_refund
from rules.assets.setup import Backstory
from rules.assets.sheet import AssetsSheet, Property, Refund
from rules.assets.vehicles import Rider, Scenario, Vehicle
from rules.engine import Section
from rules.text.words import plural

Kind = Literal["Holdings", "Vehicles"]

_ABOUT = "Assets come with levels, and buy Property: a Holding such as a Smithy, or a Vehicle."
_PRICE_HINT = "Change it only if the GM has agreed to another."


def home_rows(view: View) -> list[Row]:
    books = view.books
    rows = [_assets_row(view)]
    for vehicle in books.having(Vehicle, books.get(Rider, view.character.id).vehicle):
        state = f"HP {vehicle.hp}/{vehicle.model.hp}, EP {vehicle.ep}/{vehicle.model.ep}"
        link = Link("Vehicle", VehiclePage(vehicle.key))
        rows.append(Row(f"Aboard {vehicle.name}", state, link=link))
    return rows


def _assets_row(view: View) -> Row:
    unspent = _sheet(view).unspent
    row = Row(plural(unspent, "Asset"), "to spend", link=Link("Property", Estate()))
    if owned := view.books.count(Property, view.character.id):
        return row._replace(text=f"to spend, and {plural(owned, 'piece')} of Property")
    return row if unspent else row._replace(note="A GM awards them, and each level brings more.")


class Estate(Page, frozen=True, tag="assets.estate"):
    """The first page of Assets."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        books = view.books
        sheet = _sheet(view)
        owned = [
            Option(each.name, Owned(short_id(each.key)), _benefit(view, each.row))
            for each in books.owned(Property, view.character.id)
        ]
        refunds = [describe_refund(each) for each in books.owned(Refund, view.character.id)]
        links = [
            Link("See Holdings", ForSale("Holdings"), "primary"),
            Link("See Vehicles", ForSale("Vehicles")),
        ]
        if books.has_any(Vehicle) or books.find(Scenario):
            links.append(Link("Ride", Vehicles()))
        links += [Link("Backstory", BackstoryPage()), Link("My Roles", RolesForm())]
        return Screen(
            f"{plural(sheet.unspent, 'Asset')} to spend",
            _ABOUT,
            [f"{plural(sheet.valuables, 'Valuable')}, for repairs"] if sheet.valuables else [],
            [Section("Refunds due", refunds)],
            menus=[paged_menu("Your Property", owned, self.start, Estate)],
            links=links,
        )


class ForSale(Page, frozen=True, tag="assets.for_sale"):
    """Picks a Holding or a Vehicle, cheapest first."""

    kind: Kind
    start: Start = 0

    def open(self, view: View) -> Screen:
        rows = [row for row in for_sale(view.books) if _kind(row) == self.kind]
        options = [
            Option(f"{row.name} · {plural(row.assets, 'Asset')}", _listed(row), _benefit(view, row))
            for row in sorted(rows, key=lambda row: row.assets)
        ]
        line = "Buying takes a GM's approval. Property sells again for what was paid."
        return Screen(
            self.kind,
            f"You have {plural(_sheet(view).unspent, 'Asset')} to spend",
            [line if options else "None is for sale here. Ask a GM."],
            menus=[paged_menu("Look at one", options, self.start, partial(ForSale, self.kind))],
            back=Estate(),
        )


class Listed(Page, frozen=True, tag="assets.listed"):
    """One thing for sale."""

    row: str

    def open(self, view: View) -> Screen:
        row = _row(view, self.row)
        unspent = _sheet(view).unspent
        owned = view.books.owned(Property, view.character.id)
        lines = [_benefit(view, row)]
        links = [Link("Ask to buy it", BuyForm(self.row), "primary")]
        if is_second_holding(row, owned):
            lines.append("You have one already, and a second would give nothing.")
            links = []
        elif row.assets > unspent:
            lines.append(f"You have {plural(unspent, 'Asset')}. Levels bring more.")
            links = [Link("The GM agreed a lower price", BuyForm(self.row))]
        back = ForSale(_kind(row))
        return Screen(row.name, plural(row.assets, "Asset"), lines, links=links, back=back)


class BuyForm(FormPage, frozen=True, tag="assets.buy"):
    """Asks to buy Property."""

    row: str

    def form(self, view: View) -> Form:
        row = _row(view, self.row)
        name = name_box("name", "A name of its own", row.name, required=False)
        price = number_box("price", "Its price in Assets", row.assets, _PRICE_HINT)
        return Form(f"Buy {row.name}", [name, price])

    def submit(self, view: View, answers: Answers) -> Do:
        row = _row(view, self.row)
        price = _changed_price(answers, row.assets)
        return Do(Buy(view.character.id, row.name, price, answers.text("name") or None), Estate())


class Owned(Page, frozen=True, tag="assets.owned"):
    """One piece of a character's Property."""

    title: str

    def open(self, view: View) -> Screen:
        title = _title(view, self.title)
        lines = [_benefit(view, title.row)]
        links = []
        if isinstance(title.row, Model):
            links.append(Link("Ride or repair", VehiclePage(title.key), "primary"))
        if why_not := why_not_saleable(view.books, view.character, title):
            lines.append(why_not)
        else:
            links.append(Link("Ask to sell it", SellForm(self.title)))
        worth = f"Worth {plural(title.paid, 'Asset')}"
        return Screen(title.name, worth, lines, links=links, back=Estate())


class SellForm(FormPage, frozen=True, tag="assets.sell"):
    """Asks to sell Property."""

    title: str

    def form(self, view: View) -> Form:
        title = _title(view, self.title)
        price = number_box("price", "Its price in Assets", title.paid, _PRICE_HINT)
        return Form(f"Sell {title.name}", [price])

    def submit(self, view: View, answers: Answers) -> Do:
        title = _title(view, self.title)
        price = _changed_price(answers, title.paid)
        return Do(Sell(view.character.id, title.name, price), Estate())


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
            back=Estate(),
        )


class BackstoryForm(FormPage, frozen=True, tag="assets.note"):
    """Notes Property from a character's past."""

    def form(self, view: View) -> Form:
        return Form("Backstory Property", [name_box("note", "What is it?", "The family farm")])

    def submit(self, view: View, answers: Answers) -> Do:
        return Do(Backstory(view.character.id, answers.text("note")), BackstoryPage())


def _sheet(view: View) -> AssetsSheet:
    return AssetsSheet.opened(view.books, view.character)


def _benefit(view: View, row: Holding | Model) -> str:
    return what_it_gives(view.books, view.character, row)


def _kind(row: Holding | Model) -> Kind:
    return "Holdings" if isinstance(row, Holding) else "Vehicles"


def _listed(row: Holding | Model) -> Listed:
    return Listed(short_id(row.name))


def _row(view: View, address: str) -> Holding | Model:
    return with_short_id(address, for_sale(view.books), lambda row: row.name)


def _title(view: View, address: str) -> Property:
    owned = view.books.owned(Property, view.character.id)
    return with_short_id(address, owned, lambda title: title.key)


def _changed_price(answers: Answers, usual: int) -> int | None:
    if answers.text("price") == str(usual):
        return None
    return answers.whole("price", 0, MOST_ASSETS, "The price")
