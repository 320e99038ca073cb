"""From a file's grid and a GM's choices to a table, with an account of how it was read."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.economy.catalogue import Catalogue, Listing
from rules.economy.particulars import WEIGHT
from rules.economy.shops.records import find_shop, find_stock
from rules.economy.shops.register import STOCK
from rules.engine import Books
from rules.imports.edits import EditedRows
from rules.imports.guessing import guess_kind
from rules.imports.kinds import AS_EXPORTED, NAME, PRICE, Kind, kinds_in
from rules.imports.listed import ListedCells
from rules.imports.particulars import settle_particulars
from rules.imports.published import DASH, PrintedList, Skipped
from rules.imports.table import (
    IGNORED,
    MOST_PROBLEMS,
    ROSTER,
    Choices,
    Edits,
    FileRow,
    Grid,
    Table,
    Unlisted,
)
from rules.imports.titles import meanings_of, unit_in, with_point, with_unit
from rules.text.lists import NONE
from rules.text.names import LONGEST_NAME, quoted
from rules.text.words import plural


@dataclass
class Interpretation:
    """One way to read a file."""

    grid: Grid
    kind: Kind
    meanings: list[str]
    """The column that each of the file's own is read as."""
    rivals: list[Kind] = field(default_factory=list)
    """What else the file could hold."""
    question: str = ""
    """What a GM must say before there can be a preview."""
    is_settled: bool = True
    """False while the question is what the file holds."""
    unit: str = ""
    """The money that a bare price is taken to be in."""
    rows: list[FileRow] = field(default_factory=list)
    skipped: Skipped = field(default_factory=Skipped)
    unlisted: list[Unlisted] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    edits: Edits = field(default_factory=Edits)
    problems: list[str] = field(default_factory=list)

    @property
    def table(self) -> Table:
        problems = [*self.grid.problems, *self._repeated_columns(), *self.problems[:MOST_PROBLEMS]]
        return Table(self.kind.name, self.rows, list(self._ignored()), problems, self.edits)

    def _ignored(self) -> Iterator[str]:
        """Name the unread columns, but for those with neither a title nor a value."""
        for index, title in enumerate(self.grid.titles):
            if not self.meanings[index] and (title.strip() or self.grid.sample(index, 1)):
                yield self.grid.title(index)

    def _repeated_columns(self) -> Iterator[str]:
        for name in self.kind.columns:
            if self.meanings.count(name) > 1:
                yield f"The header has the column {name} twice. Choose below which to ignore."


def interpret(books: Books, grid: Grid, choices: Choices, campaign: int) -> Interpretation:
    reading = _read_header(books, grid, choices)
    rows = list(_rows(reading))
    noted = {row.number: row.cells.pop(AS_EXPORTED, "") for row in rows}
    reading.rows = [row for row in rows if row.cells]
    if reading.kind.priced_by:
        _read_price_list(books, reading, choices)
    if WEIGHT.name in reading.kind.columns:
        titles = dict(zip(reading.meanings, grid.titles, strict=False))
        reading.notes += settle_particulars(books, reading.rows, titles)
    _cut_down_to_edits(reading, noted, campaign)
    if reading.kind.name == ROSTER:
        listed = ListedCells(books, choices)
        listed.settle(reading.rows)
        reading.unlisted = list(listed.unanswered.values())
        reading.notes += listed.notes
    reading.question = reading.question or _question(reading, choices)
    return reading


def _cut_down_to_edits(reading: Interpretation, noted: dict[int, str], campaign: int) -> None:
    edited = EditedRows(campaign, reading.kind, reading.meanings)
    for row in reading.rows:
        edited.add(row, noted[row.number])
    reading.rows = edited.rows
    reading.edits = edited.edits
    reading.problems = edited.problems
    reading.notes += edited.remarks


def _read_header(books: Books, grid: Grid, choices: Choices) -> Interpretation:
    if choices.holds:
        reading = Interpretation(grid, kinds_in(books.registry)[choices.holds], [])
    else:
        guess = guess_kind(books, grid)
        reading = Interpretation(grid, guess.kind, [], guess.rivals)
        if guess.lacks_unit:
            reading.question = "This is a price list, but it names no money. What is it for?"
            reading.is_settled = False
    chosen = set(choices.meanings.values())
    if chosen & {PRICE, reading.kind.priced_by} - {IGNORED}:
        chosen |= {PRICE, reading.kind.priced_by}
    # Only a roster has both scores and modifiers, and so needs the values to tell them apart.
    by_title = reading.kind.name != ROSTER
    guesses = meanings_of(books.registry, reading.kind, grid, by_title=by_title)
    for index, guessed in enumerate(guesses):
        unless_taken = IGNORED if guessed in chosen else guessed
        reading.meanings.append(choices.meanings.get(index, unless_taken))
    return reading


def _rows(reading: Interpretation) -> Iterator[FileRow]:
    columns = [reading.kind.priced_by if each == PRICE else each for each in reading.meanings]
    for number, cells in reading.grid.lines:
        pairs = zip(columns, cells, strict=False)
        yield FileRow(number, {column: cell for column, cell in pairs if column and cell})


def _question(reading: Interpretation, choices: Choices) -> str:
    if NAME not in reading.meanings:
        return "Which column holds the names? Pick it below, and say that it is the name."
    if reading.kind.name == STOCK.name and not (choices.shop or "shop" in reading.meanings):
        return "This is a price list. Which shop or catalogue is it for?"
    if reading.unlisted:
        first, *others = reading.unlisted
        lack = f"There is no {first.catalogue} called {quoted(first.name)}."
        rest = f" {plural(len(others), 'other name')} to go." if others else ""
        return f"{lack} Add it, skip it, or pick the one that is meant.{rest}"
    return ""


def _read_price_list(books: Books, reading: Interpretation, choices: Choices) -> None:
    priced_by = reading.kind.priced_by
    catalogue = _price_catalogue(books, reading.kind, choices.system)
    places = [index for index, each in enumerate(reading.meanings) if each in (PRICE, priced_by)]
    if places and "shop" not in reading.meanings:
        printed = PrintedList(
            reading.grid, places[0], lambda name: _is_listed(books, catalogue, choices.shop, name)
        )
        with_categories = choices.headings_are_categories
        reading.rows = printed.wares(reading.rows, priced_by, with_categories=with_categories)
        reading.skipped = printed.skipped
        reading.notes += printed.doubts(reading.rows, priced_by)
    if PRICE in reading.meanings:
        reading.unit = unit_in(reading.grid.titles[reading.meanings.index(PRICE)])
        if catalogue and not reading.unit:
            reading.unit = catalogue.price_unit(books)
    for row in reading.rows:
        _read_dashes(books, row, catalogue)
    reading.rows = [row for row in reading.rows if row.cells]
    for row in reading.rows:
        if priced_by in row.cells:
            row.cells[priced_by] = with_unit(with_point(row.cells[priced_by]), reading.unit)
        if choices.shop:
            row.cells.update(shop=choices.shop, system=choices.system)


def _price_catalogue(books: Books, kind: Kind, system: str) -> Catalogue[Listing] | None:
    """Find the catalogue that is being filled, or the one whose money a shop deals in."""
    for each in books.declared(Catalogue).values():
        if each.name == kind.name or (each.priced_by and each.kind.group() == system):
            return each
    return None


def _is_listed(books: Books, catalogue: Catalogue[Listing] | None, shop: str, name: str) -> bool:
    if not 0 < len(name) <= LONGEST_NAME:
        return False
    if shop and (open_shop := find_shop(books, shop)) and find_stock(books, open_shop, name):
        return True
    return bool(catalogue and catalogue.find(books, name))


def _read_dashes(books: Books, row: FileRow, catalogue: Catalogue[Listing] | None) -> None:
    """Take a dash for `none` where a value can be that, and elsewhere for an empty cell."""
    fields = catalogue.fields if catalogue else ()
    for column, text in list(row.cells.items()):
        if DASH.fullmatch(text):
            del row.cells[column]
            if any(each.name == column and NONE in each.reader.examples(books) for each in fields):
                row.cells[column] = NONE
