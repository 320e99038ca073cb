"""Telling what a file holds.

Each column is scored for each meaning that it could have in the games that are on: so much for its
title, and up to 1 for the share of its cells that bear that out. The best total wins.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.campaign.columns import other_column_names
from rules.characters.naming import find_character
from rules.economy.catalogue import Catalogue, catalogues_of
from rules.economy.money import Currency, currencies_of, currencies_on
from rules.engine import Books
from rules.features.columns import Column
from rules.features.registers import Register
from rules.imports.evidence import EVEN, Evidence, evidence_in, has_coins_beside, takes
from rules.imports.figures import has_unit, is_figure, with_unit
from rules.imports.kinds import AS_EXPORTED, NAME, PRICE, Kind, kinds_on
from rules.imports.notes import columns_noted
from rules.imports.table import IGNORED, ROSTER, Choices, Grid
from rules.imports.titles import (
    MONEY_WORDS,
    PRICE_WORDS,
    is_known,
    linked_kind,
    other_titles,
    plain_key,
    title_sets,
)
from rules.text.names import loose_key
from rules.values.readers import OneOf

# What a title is worth.
_OUTRIGHT = 3.0
_TELLING = 2.5  # A coin's name, or one of a set beside another
_SYNONYM = 2.0
_PARTLY = 1.0  # `Sane Price`, `Spell name`
_HINT = 0.5

_MARKED = 2.0
"""For sums that carry the very unit that the meaning wants."""
_PRICED = 1.0
"""For a price, since wares have levels and classes more often than characters have prices."""
_UNLIKELY = 1.0
"""Against a list of the campaign's own, and a catalogue that could make no row from the file."""
_FURTHER_RIGHT = 0.02
_SPELT_OUT = 0.1
_ABBREVIATED = 2
_CLOSE = 1.0
_CLOSE_FOR_COINS = 2.5
"""Coins are as likely to be a purse as a price, and one more column is too little to say which."""
_FEWEST_FOR_A_REGISTER = 3
"""A roster may well have a `party` column, which alone does not make it a list of funds."""


class Fit(NamedTuple):
    """The best way to read a file as one kind."""

    total: float
    kind: Kind
    meanings: list[str]


class Guess(NamedTuple):
    """The best reading of a file."""

    grid: Grid
    """With its first row among the others, if that is no header."""
    columns: list[Evidence]
    best: Fit
    rivals: list[Kind]
    """Those that come close."""


def guess(books: Books, grid: Grid, choices: Choices) -> Guess:
    """Find the best reading that agrees with what a GM has said of the file as a whole."""
    found = _best_of(books, grid.without_header() if choices.has_header is False else grid)
    if choices.has_header is None and any(map(is_figure, grid.titles)):
        headless = _best_of(books, grid.without_header())
        if found.best.total - headless.best.total < _HINT:  # Its titles told nothing.
            found = headless
    linked = linked_kind(books.registry, found.grid.titles)
    for kind in kinds_on(books):
        if kind.name == choices.holds or (kind == linked and not choices.holds):
            fit = _Scorer(books, kind, found.columns, is_given=True).fit()
            return found._replace(best=fit, rivals=[])
    return found


def purses_in(books: Books, kind: Kind) -> dict[str, Currency]:
    """Give a roster's columns of plain money, by their names. Balance and Assets are not that."""
    currencies = currencies_on(books) if kind.name == ROSTER else []
    named = (each for each in currencies if each.name in kind.columns)
    return {each.name: each for each in named if chief_unit(books, each)}


def chief_unit(books: Books, currency: Currency) -> str:
    """Give what a bare number is in, as its game's price lists have it."""
    units = (each.price_unit(books) for each in catalogues_of(books, currency.system))
    return next(filter(None, units), "")


def _best_of(books: Books, grid: Grid) -> Guess:
    columns = evidence_in(grid)
    fits = [_Scorer(books, kind, columns).fit() for kind in kinds_on(books)]
    best, *others = sorted(fits, key=lambda each: -each.total)
    close = [each for each in others if _is_close(books, best, each)]
    # Names alone fit anything, and so are a rival only to a price that has no title.
    rivals = [
        each.kind
        for each in close
        if len(set(each.meanings) - {IGNORED, NAME}) or (best.kind.priced_by and each is fits[0])
    ]
    return Guess(grid, columns, best, rivals)


def _is_close(books: Books, best: Fit, other: Fit) -> bool:
    is_unpriced = best.kind.priced_by and best.kind.price_meanings.isdisjoint(best.meanings)
    if is_unpriced and other.kind.name == ROSTER and IGNORED in best.meanings:
        return True  # Characters have descriptions and types too, among other things.
    has_purse = not purses_in(books, other.kind).keys().isdisjoint(other.meanings)
    return round(best.total - other.total, 6) < (_CLOSE_FOR_COINS if has_purse else _CLOSE)


class _Claim(NamedTuple):
    """How well one column bears out one meaning."""

    score: float
    meaning: str
    column: Evidence


class _Scorer:
    """Scores a file's columns as those of one kind."""

    def __init__(
        self, books: Books, kind: Kind, columns: list[Evidence], *, is_given: bool = False
    ) -> None:
        self._books = books
        self._kind = kind
        self._columns = columns
        self._is_given = is_given
        self._keys = {each.key for each in columns}
        self._is_export = loose_key(AS_EXPORTED) in self._keys
        self._own = {loose_key(name): name for name in kind.columns}
        self._purses = purses_in(books, kind)
        self._catalogue = books.declared(Catalogue).get(kind.name)
        fields = self._catalogue.fields if self._catalogue else ()
        self._readers = {each.name: each.reader for each in fields}
        if kind.name == ROSTER:
            declared = books.declared(Column).values()
            self._readers = {each.name: each.reader for each in declared if each.reader}
            self._own |= {loose_key(also): name for also, name in other_column_names(books).items()}

    def fit(self) -> Fit:
        """Give each meaning to the column with the best claim, and of equals to the leftmost."""
        claims = [claim for each in self._columns for claim in self._claims(each)]
        claims.sort(key=lambda claim: -claim.score)
        fit = self._share_out(claims)
        if NAME in fit.meanings or not self._kind.priced_by:
            return fit
        # Wares must be called something, so with no other names a `Description` gives them.
        return self._share_out(sorted(claims, key=lambda claim: claim.meaning != NAME))

    def _share_out(self, claims: list[_Claim]) -> Fit:
        meanings = [IGNORED] * len(self._columns)
        taken: dict[str, Evidence] = {}
        total = 0.0
        for score, meaning, column in claims:
            place = self._kind.priced_by if meaning == PRICE else meaning
            holder = taken.get(place)
            if not meanings[column.index] and (not holder or self._join(meaning, holder, column)):
                meanings[column.index] = meaning
                taken[place] = column
                total += 0 if holder else score  # A sum counts once, in however many coins.
        if taken.keys() == {NAME} and not self._title_as_names(taken[NAME]):
            meanings = [IGNORED] * len(meanings)  # Any table has a column of words.
        return Fit(total - self._doubt(set(taken), total), self._kind, meanings)

    def _join(self, meaning: str, *columns: Evidence) -> bool:
        """Coins add up. Two columns of one title both count too, so that the GM is asked."""
        is_sum = meaning in self._purses or (meaning == PRICE and bool(self._catalogue))
        if is_sum and all(each.is_coin(self._books) for each in columns):
            # Beside `Gold`, `PP` is as likely to be passive Perception.
            return len({len(each.key) <= _ABBREVIATED for each in columns}) == 1
        return all(self._own.get(each.key) == meaning for each in columns)

    def _doubt(self, found: set[str], total: float) -> float:
        if register := self._books.declared(Register).get(self._kind.name):
            is_enough = len(found) >= min(_FEWEST_FOR_A_REGISTER, len(register.columns))
            return _UNLIKELY if is_enough and self._kind.named_by in found else total + _UNLIKELY
        if NAME not in found:
            return total / 2
        required = self._catalogue.required if self._catalogue else []
        return _UNLIKELY * any(each.name not in found for each in required)

    def _claims(self, column: Evidence) -> Iterator[_Claim]:
        if column.key not in self._own and self._would_mislead(column):
            return
        for meaning in self._kind.columns:
            if score := self._score(column, meaning):
                yield _Claim(score, meaning, column)

    def _would_mislead(self, column: Evidence) -> bool:
        if self._is_export:
            return True  # Its other titles are those of games that are off.
        if column.holds_code:
            return not column.is_titled_price  # A price is claimed, so that its fault is named.
        return self._is_lone_abbreviation(column)

    def _is_lone_abbreviation(self, column: Evidence) -> bool:
        """With no other coin beside it, `SP` is as likely to be spell points."""
        books = self._books
        if len(column.key) > _ABBREVIATED or not column.is_coin(books):
            return False
        is_chief = any(column.key == chief_unit(books, each) for each in currencies_on(books))
        others = (each for each in self._columns if each is not column)
        return not is_chief and not any(each.is_coin(books) for each in others)

    def _score(self, column: Evidence, meaning: str) -> float:
        if meaning == NAME:
            return self._as_names(column)
        if meaning in self._purses:
            return self._as_purse(column, self._purses[meaning])
        if self._kind.priced_by and meaning in self._kind.price_meanings:
            return self._as_price(column, meaning)
        title = self._title_score(column, meaning)
        cells = self._readable(column, meaning) if title else 0
        if title == _OUTRIGHT and not self._is_a_namesake(column, meaning):
            return title + cells  # Whatever its cells hold, so that their faults are named.
        return title + cells if cells >= EVEN and title != _OUTRIGHT else 0

    def _is_a_namesake(self, column: Evidence, meaning: str) -> bool:
        """Tell a column that has only its title in common with ours, as `Status: Alive` has."""
        if meaning == AS_EXPORTED and self._catalogue:
            return not column.share(lambda note: columns_noted(note) <= self._kind.columns.keys())
        if self._kind.name != ROSTER or self._is_export:
            return False
        is_one_of_a_few = isinstance(self._readers.get(meaning), OneOf)
        may_be_the_names = NAME not in self._keys and self._title_as_names(column) == _PARTLY
        return (is_one_of_a_few or may_be_the_names) and not self._readable(column, meaning)

    def _title_score(self, column: Evidence, meaning: str) -> float:
        is_own = self._own.get(column.key) == meaning
        for together in title_sets(self._books.registry):
            if column.key not in together.columns:
                continue
            # Only a roster has both scores and modifiers, and needs the cells to tell them apart.
            suits = together.suits(column.values) or (self._is_given and bool(self._catalogue))
            has_company = len(self._keys & together.columns.keys()) > 1
            if suits and together.columns[column.key] == meaning:
                return _TELLING if has_company else _SYNONYM
            if suits and has_company and is_own:
                return _SYNONYM
        if is_own:
            return _OUTRIGHT
        others = other_titles(self._books.registry, self._kind.name).get(meaning, ())
        short = plain_key(column.title)
        is_other = column.key in others or short in others or self._own.get(short) == meaning
        return _SYNONYM if is_other else 0

    def _readable(self, column: Evidence, meaning: str, unit: str = "") -> float:
        books = self._books
        if reader := self._readers.get(meaning):
            return column.share(lambda text: takes(books, reader, with_unit(text, unit)))
        if self._kind.name == ROSTER and (declared := books.declared(Column).get(meaning)):
            return max(EVEN, column.share(lambda text: not declared.unlisted(books, text)))
        return column.share(bool)

    def _as_names(self, column: Evidence) -> float:
        title = self._title_as_names(column)
        if title == _OUTRIGHT:
            return title + 1
        if not column.like_names:
            return 0
        cells = column.like_names / (1 + _FURTHER_RIGHT * column.index)
        if column.like_names <= EVEN and title <= _PARTLY:
            return 0
        if title:
            return title + cells
        if is_known(self._books.registry, column.title):
            return cells * _HINT if self._kind.priced_by else 0  # Books have `Equipment, Cost`.
        return cells * (1 + column.share(self._is_listed)) if not column.key else cells

    def _title_as_names(self, column: Evidence) -> float:
        title = self._title_score(column, NAME)
        if title and self._own.get(column.key, NAME) != NAME:
            return _PARTLY  # `NPC` is also a column of our own.
        return title or _PARTLY * (NAME in column.words)

    def _is_listed(self, name: str) -> bool:
        if self._catalogue:
            return bool(self._catalogue.find(self._books, name))
        return self._kind.name == ROSTER and bool(find_character(self._books, name))

    def _as_purse(self, column: Evidence, currency: Currency) -> float:
        marked = column.marked(self._books, currency)
        title = self._title_score(column, currency.name)
        if title == _OUTRIGHT:
            return title + 1 + _MARKED * marked
        if column.is_coin(self._books) and column.unit(self._books, currency):
            title = _TELLING + _SPELT_OUT * (len(column.key) > _ABBREVIATED)
        elif MONEY_WORDS.intersection(column.words) and (marked or len(self._purses) == 1):
            title = _SYNONYM
        elif column.unit(self._books, currency) and PRICE_WORDS.isdisjoint(column.words):
            title = _PARTLY
        cells = column.share(is_figure) if title else 0
        return title + cells + _MARKED * marked if cells >= EVEN else 0

    def _as_price(self, column: Evidence, meaning: str) -> float:
        books, priced_by = self._books, self._kind.priced_by
        title = self._title_score(column, meaning)
        if meaning != PRICE and not title:
            return 0
        if meaning == PRICE != priced_by and loose_key(priced_by) in self._keys:
            return 0  # The game's own figure stands.
        unit, marked, cells = "", 0.0, column.share(is_figure)
        if self._catalogue:  # A shop takes any money, so its prices say nothing for it.
            currency = currencies_of(books, self._catalogue.kind.group())[0]
            unit = column.unit(books, currency)
            if cells or title:
                reader = self._readers[priced_by]
                marked = column.share(lambda text: has_unit(text) and takes(books, reader, text))
                cells = self._readable(column, priced_by, unit or self._catalogue.price_unit(books))
        if not title and PRICE_WORDS.intersection(column.words):
            title = _SYNONYM if len(column.words) == 1 + bool(unit) else _PARTLY
        if title >= _SYNONYM or (title and cells >= EVEN):
            return title + cells + _PRICED + _MARKED * (1 if unit else marked)
        if cells < EVEN or not column.values:
            return 0
        is_in_money = unit or (not self._catalogue and self._names_a_coin(column))
        if is_in_money and MONEY_WORDS.isdisjoint(column.words):
            return _HINT + cells + _PRICED + _MARKED * marked
        if marked > EVEN and not is_known(books.registry, column.title):
            return cells + _MARKED * marked
        return self._as_untitled_price(column) if column.is_unexplained else 0

    def _as_untitled_price(self, column: Evidence) -> float:
        if has_coins_beside(self._books, self._columns, column):
            return 1 + _MARKED
        return _HINT / (1 + _FURTHER_RIGHT * column.index)

    def _names_a_coin(self, column: Evidence) -> bool:
        """Tell a shop's prices by their money, once a GM has said that the file is for a shop."""
        books = self._books
        is_marked = any(column.marked(books, each) > EVEN for each in currencies_on(books))
        return self._is_given and (is_marked or column.names_money(books))
