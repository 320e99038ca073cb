"""Reading a catalogue: a page of its rows, and one row in full."""

from itertools import accumulate

from msgspec.structs import replace

from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.lists import ask_search, read_search
from cogs.ui.menus import with_short_id
from cogs.ui.pages import DeskForm, DeskPage, Do, Link, Row, Screen, View, short_id
from cogs.ui.paging import Paging, page_links
from rules.economy.catalogue import IS_OFF_MARKET, Catalogue, ItemListing, Listing, is_on_sale
from rules.economy.enlisting import NO_FIGURES, Enlist, catalogue_called, phrases_for
from rules.economy.particulars import DESCRIPTION, LONGEST_DESCRIPTION, PARTICULARS
from rules.engine import Books, Refusal
from rules.text.lists import NONE
from rules.text.names import LONGEST_NAME, quoted
from rules.text.words import dotted

_ROWS_ON_A_PAGE = 5
_LONGEST_NOTE = 60


class CataloguePage(DeskPage, frozen=True, tag="d.catalogue"):
    """A page of a catalogue. What the campaign has changed comes first."""

    bulk = True

    catalogue: str
    search: str = ""
    page: int = 0

    def open(self, view: View) -> Screen:
        books = view.books
        catalogue = catalogue_called(books, self.catalogue)
        listed = (
            list(catalogue.search(books, self.search)) if self.search else catalogue.rows(books)
        )
        listed.sort(key=lambda row: (not _is_changed(books, row), row.key))
        paging = Paging(len(listed), _ROWS_ON_A_PAGE, self.page)
        count = f"{len(listed):,} " + (
            f"found for {quoted(self.search)}" if self.search else "in all"
        )
        links = page_links(paging, lambda page: replace(self, page=page))
        if paging.pages > 1 or self.search:
            links.append(Link("Search", SearchCatalogueForm(catalogue.name)))
        return Screen(
            f"The {catalogue.title}",
            dotted(count, paging.caption),
            rows=[_row(books, catalogue, row) for row in paging.cut(listed)],
            links=links,
            back=CataloguePage(catalogue.name) if self.search else None,
            working=_legend(catalogue),
            row_menu="Open one…",
        )


class SearchCatalogueForm(DeskForm, frozen=True, tag="d.seek_listing"):
    """Asks for part of a name."""

    catalogue: str

    def form(self, view: View) -> Form:
        return Form("Search the catalogue", [ask_search("Part of a name")])

    def submit(self, view: View, answers: Answers) -> CataloguePage:
        return CataloguePage(self.catalogue, read_search(answers))


class ListingPage(DeskPage, frozen=True, tag="d.listing"):
    """All of one row's figures."""

    bulk = True

    catalogue: str
    row: str

    def open(self, view: View) -> Screen:
        books = view.books
        catalogue = catalogue_called(books, self.catalogue)
        row = _row_at(books, catalogue, self.row)
        subtitle = dotted(f"In the {catalogue.title}", _standing(books, row))
        lines = [" · ".join(_phrases(books, catalogue, row))]
        back = CataloguePage(catalogue.name)
        screen = Screen(row.name, subtitle, lines, back=back, working=_legend(catalogue))
        if isinstance(row, ItemListing):
            switch = "Take off the market" if is_on_sale(books, row) else "Put on the market"
            screen.working = list(filter(None, [row.description, *screen.working]))
            screen.links = [
                Link("Edit details", DescribeListingForm(self.catalogue, self.row), "primary"),
                Link(switch, SwitchListing(self.catalogue, self.row, is_on_sale(books, row))),
            ]
        return screen


class SwitchListing(DeskPage, frozen=True, tag="d.switch_listing"):
    """Puts an item on the open market, or takes it off."""

    bulk = True

    catalogue: str
    row: str
    off: bool

    def open(self, view: View) -> Do:
        row = _row_at(view.books, catalogue_called(view.books, self.catalogue), self.row)
        cells = {IS_OFF_MARKET.name: IS_OFF_MARKET.reader.show(view.books, self.off)}
        return Do(Enlist(self.catalogue, row.name, cells), ListingPage(self.catalogue, self.row))


class DescribeListingForm(DeskForm, frozen=True, tag="d.describe_listing"):
    """Changes an item's rarity, weight and description."""

    bulk = True
    edits = True

    catalogue: str
    row: str

    def form(self, view: View) -> Form:
        row = self._listing(view)
        questions = []
        for field in PARTICULARS:
            longest = LONGEST_DESCRIPTION if field == DESCRIPTION else LONGEST_NAME
            box = Typing(field.text(view.books, row), field.about, required=False, longest=longest)
            questions.append(Question(field.name, field.name.capitalize(), box))
        return Form(row.name, questions)

    def submit(self, view: View, answers: Answers) -> Do:
        cells = {field.name: answers.text(field.name) or NONE for field in PARTICULARS}
        change = Enlist(self.catalogue, self._listing(view).name, cells)
        return Do(change, ListingPage(self.catalogue, self.row))

    def _listing(self, view: View) -> Listing:
        row = _row_at(view.books, catalogue_called(view.books, self.catalogue), self.row)
        if not isinstance(row, ItemListing):
            raise Refusal(f"{row.name} is not an item, so it has no description.")
        return row


def _row_at(books: Books, catalogue: Catalogue[Listing], address: str) -> Listing:
    gone = "That is no longer in the catalogue."
    return with_short_id(address, catalogue.rows(books), lambda each: each.key, gone)


def _row(books: Books, catalogue: Catalogue[Listing], row: Listing) -> Row:
    standing = _standing(books, row)
    first, *rest = _phrases(books, catalogue, row)
    notes = accumulate(rest, lambda note, phrase: f"{note} · {phrase}", initial=first)
    note = max((each for each in notes if len(each) <= _LONGEST_NOTE), key=len, default=first)
    link = Link("Open", ListingPage(catalogue.name, short_id(row.key)))
    return Row(row.name, standing and f"({standing})", note, link)


def _phrases(books: Books, catalogue: Catalogue[Listing], row: Listing) -> list[str]:
    """Leave out whether it is on the market, which its standing tells."""
    phrases = phrases_for(books, catalogue, row)
    return [phrases[name] for name in phrases if name != IS_OFF_MARKET.name] or [NO_FIGURES]


def _legend(catalogue: Catalogue[Listing]) -> list[str]:
    return [catalogue.kind.legend] if catalogue.kind.legend else []


def _standing(books: Books, row: Listing) -> str:
    if not is_on_sale(books, row):
        return "off the market"
    return "set by a GM" if books.at(row.ref) else ""


def _is_changed(books: Books, row: Listing) -> bool:
    return books.at(row.ref) is not None or row.is_shelved != is_on_sale(books, row)
