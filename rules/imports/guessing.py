"""Telling what a file holds, from its titles and its first few values."""

from typing import NamedTuple

from rules.economy.catalogue import Catalogue
from rules.engine import Books, Refusal
from rules.features.columns import Column
from rules.features.registers import Register
from rules.imports.kinds import NAME, PRICE, Kind, kinds_in
from rules.imports.table import ROSTER, Grid
from rules.imports.titles import is_bare, meanings_of, title_key, unit_in, with_point, with_unit
from rules.text.names import loose_key
from rules.values.fields import Field

_FEWEST_FOR_A_REGISTER = 3
"""A roster may well have a `party` column, which alone does not make it a list of funds."""


class Fit(NamedTuple):
    """How well a file fits one kind. The earlier fields count first."""

    known: int
    """How many of its columns the kind has."""
    readable: int
    """How many of those hold values that the kind could take."""
    named_outright: int


class Guess(NamedTuple):
    """The kind that fits best."""

    kind: Kind
    rivals: list[Kind]
    """Those that fit as well."""
    lacks_unit: bool
    """It is a price list that does not say what money it is in."""


def guess_kind(books: Books, grid: Grid) -> Guess:
    kinds = kinds_in(books.registry)
    fits = {name: _fit(books, kind, grid) for name, kind in kinds.items()}
    best = kinds[max(fits, key=fits.__getitem__)]
    equals = [kinds[name] for name, fit in fits.items() if fit == fits[best.name]]
    rivals = equals[1:] if fits[best.name].known > 1 else []
    meanings = meanings_of(books.registry, best, grid)
    lacks_unit = False
    if PRICE in meanings and best.name in books.declared(Catalogue):
        lacks_unit = not _marked_prices(grid, meanings.index(PRICE))
    return Guess(best, rivals, lacks_unit)


def _fit(books: Books, kind: Kind, grid: Grid) -> Fit:
    meanings = meanings_of(books.registry, kind, grid)
    places = {meaning: index for index, meaning in enumerate(meanings) if meaning}
    register = books.declared(Register).get(kind.name)
    fewest = min(_FEWEST_FOR_A_REGISTER, len(register.columns)) if register else 1
    if NAME not in places or len(places) < fewest:
        return Fit(0, 0, 0)
    readable = [_is_readable(books, kind, name, grid, index) for name, index in places.items()]
    outright = [title_key(grid.titles[index]) == loose_key(name) for name, index in places.items()]
    return Fit(len(places), sum(readable), sum(outright))


def _is_readable(books: Books, kind: Kind, name: str, grid: Grid, index: int) -> bool:
    values = grid.sample(index)
    if name == NAME or not values:
        return True
    if kind.name == ROSTER:
        column = books.declared(Column).get(name)
        return column is None or not all(column.unlisted(books, each) for each in values)
    catalogue = books.declared(Catalogue).get(kind.name)
    if catalogue is None:
        return name != PRICE  # A shop takes any money, so its prices say nothing for it.
    fields = {each.name: each for each in catalogue.fields}
    if name == PRICE:
        return any(
            _takes(books, fields[kind.priced_by], each) for each in _marked_prices(grid, index)
        )
    return any(_takes(books, fields[name], each) for each in values)


def _marked_prices(grid: Grid, index: int) -> list[str]:
    unit = unit_in(grid.titles[index])
    prices = [with_unit(with_point(each), unit) for each in grid.sample(index)]
    return [each for each in prices if any(map(str.isdigit, each)) and not is_bare(each)]


def _takes(books: Books, field: Field, text: str) -> bool:
    try:
        field.reader.read(books, text)
    except Refusal:
        return False
    return True
