"""From a file's grid and a GM's choices to a table, with an account of how it was read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.characters.naming import find_character
from rules.economy.catalogue import Catalogue, Listing
from rules.economy.money import currencies_of, currencies_on
from rules.economy.particulars import WEIGHT
from rules.economy.shops.pricing import other_money
from rules.economy.shops.records import find_shop, find_stock
from rules.economy.shops.register import STOCK
from rules.engine import Books
from rules.imports.cells import rows_of
from rules.imports.edits import EditedRows
from rules.imports.evidence import Evidence, has_coins_beside, takes
from rules.imports.figures import with_unit, without_thousands_points
from rules.imports.footnotes import without_daggers
from rules.imports.guessing import chief_unit, guess, purses_in
from rules.imports.kinds import AS_EXPORTED, NAME, PRICE, Kind
from rules.imports.listed import ListedCells
from rules.imports.particulars import row_numbers, settle_particulars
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
from rules.imports.titles import MONEY_WORDS
from rules.text.lists import NONE
from rules.text.names import LONGEST_NAME, loose_key, quoted
from rules.text.words import join_words, plural

_QUOTE_IT = "Quote any cell that holds the separator."


class Sought(NamedTuple):
    """A meaning that could be that of several columns."""

    meaning: str
    places: list[int]


@dataclass
class Interpretation:
    """One way to read a file."""

    grid: Grid
    kind: Kind
    meanings: list[str]
    """The column that each of the file's own is read as."""
    columns: list[Evidence]
    rivals: list[Kind] = field(default_factory=list)
    """What else the file could hold."""
    question: str = ""
    """What a GM must say before there can be a preview."""
    is_settled: bool = True
    """False while the question is what the file holds."""
    units: dict[int, str] = field(default_factory=dict)
    """The money that each column's bare numbers are taken to be in, by its place."""
    rows: list[FileRow] = field(default_factory=list)
    skipped: Skipped = field(default_factory=Skipped)
    unlisted: list[Unlisted] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    edits: Edits = field(default_factory=Edits)
    problems: list[str] = field(default_factory=list)
    coins_at: int | None = None
    """The place of a column that gives each price's coin."""
    sought: Sought | None = None
    """What the question is about, if one of the columns is its answer."""

    @property
    def table(self) -> Table:
        overfull = (
            f"Row {number}: it has more cells than the header. {_QUOTE_IT}"
            for number in self.grid.overfull[:MOST_PROBLEMS]
        )
        problems = [*overfull, *self.grid.problems, *self._repeated_columns()]
        problems += self.problems[:MOST_PROBLEMS]
        sheet = self.grid.sheet if self.kind.is_linked else ""
        ignored = list(self._ignored())
        return Table(self.kind.name, self.rows, ignored, problems, self.edits, sheet=sheet)

    def _ignored(self) -> Iterator[str]:
        """Name the unread columns, but for those with neither a title nor a value."""
        for index, title in enumerate(self.grid.titles):
            is_read = self.meanings[index] or index == self.coins_at
            if not is_read and (title.strip() or self.grid.sample(index, 1)):
                yield self.grid.title(index)

    def _repeated_columns(self) -> Iterator[str]:
        for name in self.kind.columns:
            places = [index for index, each in enumerate(self.meanings) if each == name]
            if len(places) > 1 and not self.units.keys() >= set(places):
                yield f"The header has the column {name} twice. Choose below which to ignore."


def interpret(books: Books, grid: Grid, choices: Choices, campaign: int) -> Interpretation:
    reading = _read_header(books, grid, choices)
    if reading.kind.priced_by:
        _skip_overfull(reading)
    reading.units = dict(_purse_units(books, reading, choices))
    prices = [each for each in reading.columns if reading.meanings[each.index] == PRICE]
    if len(prices) > 1 and all(each.is_coin(books) for each in prices):
        reading.units = {each.index: _price_unit(books, each, None) for each in prices}
    rows = list(rows_of(reading.grid, reading.kind, reading.meanings, reading.units))
    noted = {row.number: row.cells.pop(AS_EXPORTED, "") for row in rows}
    reading.rows = [row for row in rows if row.cells]
    if reading.kind.priced_by:
        _read_price_list(books, reading, choices)
    if reading.kind.is_linked:
        empty = dict.fromkeys(filter(None, reading.meanings), "")
        reading.rows = [FileRow(row.number, empty | row.cells) for row in reading.rows]
    elif WEIGHT.name in reading.kind.columns:
        titles = dict(zip(reading.meanings, reading.grid.titles, strict=False))
        catalogue = _price_catalogue(books, reading.kind, choices.system)
        unit = catalogue.weight_unit(books) if catalogue else "lb"
        reading.notes += settle_particulars(books, reading.rows, titles, unit)
    _cut_down_to_edits(reading, noted, campaign)
    if reading.kind.name == ROSTER:
        _drop_daggers(books, reading.rows)
        listed = ListedCells(books, choices)
        listed.settle(reading.rows)
        reading.unlisted = list(listed.unanswered.values())
        reading.notes += listed.notes
    if reading.is_settled:
        _ask(books, reading, choices)
    return reading


def _skip_overfull(reading: Interpretation) -> None:
    """A stray comma moves a row's price, so that row is left out of a list that is mostly sound."""
    grid = reading.grid
    if grid.overfull and 2 * len(grid.overfull) < len(grid.lines):
        reading.grid = grid.without_overfull()
        rows = row_numbers(grid.overfull)
        reading.notes.append(f"Skipped, for having more cells than the header: {rows}. {_QUOTE_IT}")


def _cut_down_to_edits(reading: Interpretation, noted: dict[int, str], campaign: int) -> None:
    edited = EditedRows(campaign, reading.kind, reading.meanings)
    for row in reading.rows:
        edited.add(row, noted[row.number])
    reading.rows = edited.rows
    reading.edits = edited.edits
    reading.problems = edited.problems
    reading.notes += edited.remarks


def _read_header(books: Books, grid: Grid, choices: Choices) -> Interpretation:
    grid, columns, best, rivals = guess(books, grid, choices)
    kind = best.kind
    reading = Interpretation(grid, kind, [], columns, rivals)
    if rivals and any(each.priced_by for each in (kind, *rivals)):
        readings = join_words((each.title for each in (kind, *rivals)), "or")
        reading.question = f"This could be {readings}. What is it for?"
        reading.is_settled = False
    chosen = set(choices.meanings.values()) - purses_in(books, kind).keys()
    if chosen & {PRICE, kind.priced_by} - {IGNORED}:
        chosen |= {PRICE, kind.priced_by}
    for index, guessed in enumerate(best.meanings):
        meaning = choices.meanings.get(index, IGNORED if guessed in chosen else guessed)
        reading.meanings.append(meaning if meaning in kind.columns else IGNORED)
    return reading


def _purse_units(
    books: Books, reading: Interpretation, choices: Choices
) -> Iterator[tuple[int, str]]:
    """A bare number is in the coin of its title, or else in the game's chief one."""
    purses = purses_in(books, reading.kind)
    for column, meaning in zip(reading.columns, reading.meanings, strict=True):
        if meaning not in purses:
            continue
        if column.key == loose_key(meaning) and column.index not in choices.meanings:
            continue  # Our own column is read as the same words would be in a command.
        currency = purses[meaning]
        unit = column.unit(books, currency)
        chief = chief_unit(books, currency)
        # Under any other title, a Wealth Bonus must not become dollars.
        if not unit and (chief[0].isalpha() or (MONEY_WORDS - {meaning}) & set(column.words)):
            unit = chief
        if unit:
            yield column.index, unit


def _drop_daggers(books: Books, rows: list[FileRow]) -> None:
    for row in rows:
        name = row.cells.get(NAME, "")
        if (bare := without_daggers(name)) != name and not find_character(books, name):
            row.cells[NAME] = bare


def _unread_money(books: Books, reading: Interpretation, choices: Choices) -> Iterator[str]:
    """Name the columns of money that no one has said to ignore.

    A list's other prices are only other opinions, unless one could be the rest of the sum.
    """
    if AS_EXPORTED in reading.meanings:
        return
    is_priced = bool({PRICE, reading.kind.priced_by} & set(reading.meanings) - {IGNORED})
    for column, meaning in zip(reading.columns, reading.meanings, strict=True):
        if meaning or column.index in choices.meanings:
            continue
        if is_priced:
            is_money = PRICE in reading.meanings and column.names_money(books)
        else:
            is_money = column.is_plainly_money(books)
        if is_money:
            yield quoted(reading.grid.title(column.index))


def _possible_prices(books: Books, reading: Interpretation, choices: Choices) -> list[int]:
    """Give the column that is read as the price, with any that have as good a claim."""
    if PRICE not in reading.meanings or PRICE in choices.meanings.values():
        return []
    taken = reading.columns[reading.meanings.index(PRICE)]
    is_plain = taken.is_coin(books) or has_coins_beside(books, reading.columns, taken)
    if taken.key == reading.kind.priced_by or is_plain:
        return []
    free = (
        each
        for each in reading.columns
        if not (reading.meanings[each.index] or each.index in choices.meanings)
    )
    return sorted([taken.index, *(each.index for each in free if each.rivals_as_price(taken))])


def _ask(books: Books, reading: Interpretation, choices: Choices) -> None:
    """Put the first question that is still open, if any is."""
    if reading.kind.named_by not in reading.meanings:
        reading.question = "Which column holds the names?"
        reading.sought = Sought(reading.kind.named_by, [each.index for each in reading.columns])
    elif reading.kind.name == STOCK.name and not (choices.shop or "shop" in reading.meanings):
        reading.question = "This is a price list. Which shop or catalogue is it for?"
    elif money := next(_unread_money(books, reading, choices), ""):
        advice = "What is it? Pick it under Change a column, where you can also ignore it."
        reading.question = f"The column {money} looks like money. {advice}"
    elif len(prices := _possible_prices(books, reading, choices)) > 1:
        reading.question = f"{len(prices)} columns could hold prices. Which do you charge?"
        reading.sought = Sought(PRICE, prices)
    elif reading.unlisted:
        first, *others = reading.unlisted
        lack = f"There is no {first.catalogue} called {quoted(first.name)}."
        rest = f" {plural(len(others), 'other name')} to go." if others else ""
        reading.question = f"{lack} Add it, skip it, or pick the one that is meant.{rest}"


def _read_price_list(books: Books, reading: Interpretation, choices: Choices) -> None:
    priced_by = reading.kind.priced_by
    catalogue = _price_catalogue(books, reading.kind, choices.system)
    places = [index for index, each in enumerate(reading.meanings) if each in (PRICE, priced_by)]
    _read_thousands(reading.rows, priced_by)
    if places:
        _join_coins(books, reading, places[0], choices)
    unit = ""
    if PRICE in reading.meanings and reading.coins_at is None:
        column = reading.columns[reading.meanings.index(PRICE)]
        unit = reading.units[column.index] = _price_unit(books, column, catalogue)
    if places and "shop" not in reading.meanings:
        printed = PrintedList(
            reading.grid,
            places[0],
            lambda name: _is_listed(books, catalogue, choices.shop, name),
            lambda price: _is_price(books, catalogue, choices.shop, with_unit(price, unit)),
        )
        with_categories = choices.headings_are_categories
        reading.rows = printed.wares(reading.rows, priced_by, with_categories=with_categories)
        reading.skipped = printed.skipped
        reading.notes += printed.doubts(reading.rows, priced_by)
    for row in reading.rows:
        _read_dashes(books, row, catalogue)
    reading.rows = [row for row in reading.rows if row.cells]
    for row in reading.rows:
        if priced_by in row.cells:
            row.cells[priced_by] = with_unit(row.cells[priced_by], unit)
        if choices.shop:
            row.cells.update(shop=choices.shop, system=choices.system)


def _is_price(books: Books, catalogue: Catalogue[Listing] | None, shop: str, text: str) -> bool:
    """A shop can also ask for a counter, which a catalogue cannot."""
    if shop and any(each.is_marked(books, text) for each in other_money(books)):
        return True
    readers = {each.name: each.reader for each in catalogue.fields} if catalogue else {}
    reader = readers.get(catalogue.priced_by) if catalogue else None
    return reader is None or takes(books, reader, text)


def _read_thousands(rows: list[FileRow], column: str) -> None:
    priced = [row.cells for row in rows if column in row.cells]
    prices = without_thousands_points([cells[column] for cells in priced])
    for cells, price in zip(priced, prices, strict=True):
        cells[column] = price


def _join_coins(books: Books, reading: Interpretation, price_at: int, choices: Choices) -> None:
    """Give each bare price the coin that another column has for it."""
    unread = (each for each in reading.columns if not reading.meanings[each.index])
    found = (each.index for each in unread if each.holds_units(books))
    reading.coins_at = at = next((each for each in found if each not in choices.meanings), None)
    if at is None:
        return
    coins = {number: "".join(cells[at : at + 1]) for number, cells in reading.grid.lines}
    for row in reading.rows:
        if price := row.cells.get(reading.kind.priced_by):
            row.cells[reading.kind.priced_by] = with_unit(price, coins[row.number])
    titles = [quoted(reading.grid.title(each)) for each in (at, price_at)]
    reading.notes.append(f"{titles[0]} gives the coin for {titles[1]}.")


def _price_unit(books: Books, column: Evidence, catalogue: Catalogue[Listing] | None) -> str:
    currencies = currencies_of(books, catalogue.kind.group()) if catalogue else currencies_on(books)
    named = (column.unit(books, each) for each in currencies)
    return next(filter(None, named), catalogue.price_unit(books) if catalogue else "")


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
