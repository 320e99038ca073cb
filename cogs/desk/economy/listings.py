"""Reading a catalogue: a page of its rows, and one row in full."""

from msgspec.structs import replace

from cogs.render.markup import shortened
from cogs.ui.forms import Answers, Form
from cogs.ui.lists import ask_search, read_search
from cogs.ui.menus import with_short_id
from cogs.ui.pages import DeskForm, DeskPage, Link, Row, Screen, View, short_id
from cogs.ui.paging import Paging, page_links
from rules.economy.catalogue import Catalogue, Listing, is_on_sale
from rules.economy.enlisting import catalogue_called, figures
from rules.engine import Books
from rules.text.names import quoted
from rules.text.words import capitalised, plural

_ROWS_ON_A_PAGE = 5
_LONGEST_NOTE = 70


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
        listed.sort(key=lambda row: (not _standing(books, row), row.key))
        paging = Paging(len(listed), _ROWS_ON_A_PAGE, self.page)
        count = plural(len(listed), "row") + (f" for {quoted(self.search)}" if self.search else "")
        links = page_links(paging, lambda page: replace(self, page=page))
        if paging.pages > 1 or self.search:
            links.append(Link("Search", SearchCatalogueForm(catalogue.name)))
        return Screen(
            f"The {catalogue.name} catalogue",
            " · ".join(filter(None, [count, paging.caption])),
            rows=[_row(books, catalogue, row) for row in paging.cut(listed)],
            links=links,
            back=CataloguePage(catalogue.name) if self.search else None,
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
        gone = "That is no longer in the catalogue."
        row = with_short_id(self.row, catalogue.rows(books), lambda each: each.key, gone)
        lines = [figures(books, catalogue, row)]
        back = CataloguePage(catalogue.name)
        return Screen(row.name, capitalised(_standing(books, row)), lines, back=back)


def _row(books: Books, catalogue: Catalogue[Listing], row: Listing) -> Row:
    standing = _standing(books, row)
    note = shortened(figures(books, catalogue, row), _LONGEST_NOTE)
    link = Link("Open", ListingPage(catalogue.name, short_id(row.key)))
    return Row(row.name, standing and f"({standing})", note, link)


def _standing(books: Books, row: Listing) -> str:
    if not is_on_sale(books, row):
        return "off the market"
    return "your own" if books.at(row.ref) else ""
