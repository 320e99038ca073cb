"""What rests on a counter or a table, and rewriting it all for a counter's new name."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.economy.charges.orders import StandingOrder
from rules.economy.sharing.funds import funds_holding, units_in
from rules.economy.shops.records import ROLLED_PRICE, Shop, Stock
from rules.engine import Books, Character, Record, Refusal
from rules.formulas.parsing import LONGEST_FORMULA, as_name, read_start
from rules.formulas.syntax import names_in
from rules.house.activities.costs import is_condition
from rules.house.amounts.reading import read_amount
from rules.house.counters import CounterCurrency
from rules.house.levels import gives_levels
from rules.house.records import LONGEST_WRITTEN, Activity, Counter, RollTable, TableRow
from rules.house.sheets.uses import References, Rule, Uses
from rules.house.shops.wares import split_price
from rules.text.names import quoted

R = TypeVar("R", Counter, Activity, TableRow)

_NAME = re.compile(r"\w+")
_PIECE = re.compile(r"[^;\s](?:[^;]*[^;\s])?")
_NO_ONES_NAME = "_"
_KINDS = {Counter: "counter", Activity: "activity", RollTable: "table", Shop: "shop"}


class Rewritten(NamedTuple):
    """A record as it reads with a counter's new name."""

    record: Record
    within: Rule | Shop
    """What a GM knows it by. For a ware, that is its shop."""


def rewritten(books: Books, counter: Counter, name: str) -> list[Rewritten]:
    """List all that names a counter, as it would read with another name. Nothing is changed."""
    renamed = _Renaming(books, counter, name).all()
    return [each for each in renamed if each.record != books.at(each.record.ref)]


def resting_on_counter(books: Books, counter: Counter) -> list[str]:
    """Name the rules that would stop working without it."""
    currency = CounterCurrency(counter).name
    naming = [each.within for each in rewritten(books, counter, _NO_ONES_NAME)]
    pricing = {str(each.shop) for each in books.every(Stock) if each.currency == currency}
    naming += [each for each in books.owned(Shop) if each.key in pricing]
    orders = [
        f"the standing order {order.name}"
        for order in books.owned(StandingOrder)
        if any(money.currency == currency for money in (*order.pay, *order.charge))
    ]
    return [*dict.fromkeys(_called(each) for each in naming if each.ref != counter.ref), *orders]


def holders_of(books: Books, counter: Counter) -> list[str]:
    """Word what each character and each fund has of it."""
    currency = CounterCurrency(counter)
    cast = books.every(Character)
    counts = [(each.name, currency.count(books, each)) for each in cast]
    funds = funds_holding(books, currency.name)
    counts += [(fund.title, units_in(books, fund, currency.name)) for fund in funds]
    return [f"{holder} has {currency.show(books, count)}" for holder, count in counts if count]


def resting_on_table(books: Books, table: RollTable) -> list[str]:
    references = References(books)
    rules: list[Rule] = [*books.owned(Activity), *books.owned(RollTable), *books.owned(Counter)]
    users: list[Rule | Shop] = [
        each for each in rules if table.key in references.in_rule(each).tables
    ]
    users += [each for each in books.owned(Shop) if table.key in _tables_of(books, each)]
    names = [_called(each) for each in users]
    if gives_levels(books, table):
        names.append("the setting Levels")
    return names


def _called(rule: Rule | Shop) -> str:
    return f"the {_KINDS[type(rule)]} {rule.name}"


def _tables_of(books: Books, shop: Shop) -> Iterator[str]:
    prices = [each.formula for each in books.having(Stock, ROLLED_PRICE) if each.shop == shop.id]
    for draw in shop.draws:
        prices.append(draw.price)
        if draw.is_from_a_table:
            yield as_name(draw.key.removeprefix("table "))
    for price in prices:
        with suppress(Refusal):
            formula, _ = split_price(price)
            yield from Uses.of(formula).tables


class _Renaming:
    """Goes by how each text is read, so an item or a lookup of the same name stays as it is."""

    def __init__(self, books: Books, counter: Counter, name: str) -> None:
        self._books = books
        self._currency = CounterCurrency(counter)
        self._old = as_name(counter.name)
        self._name = name
        self._references = References(books)

    def all(self) -> Iterator[Rewritten]:
        books = self._books
        for activity in books.owned(Activity):
            yield Rewritten(self._activity(activity), activity)
        for table in books.owned(RollTable):
            rows = tuple(self._row(table, row) for row in table.rows)
            yield Rewritten(replace(table, rows=rows), table)
        for counter in books.owned(Counter):
            yield Rewritten(_in_cells(counter, each_cycle=self._formula), counter)
        for shop in books.owned(Shop):
            draws = tuple(replace(each, price=self._price(each.price)) for each in shop.draws)
            yield Rewritten(replace(shop, draws=draws), shop)
        for stock in books.having(Stock, ROLLED_PRICE):
            if seller := books.find(Shop, key=str(stock.shop)):
                yield Rewritten(replace(stock, formula=self._price(stock.formula)), seller)

    def _activity(self, activity: Activity) -> Activity:
        return _in_cells(
            activity,
            needs=self._need,
            cost=self._amount,
            roll=self._formula,
            goal=self._formula,
            upfront=self._amount,
            gives=self._amount,
        )

    def _row(self, table: RollTable, row: TableRow) -> TableRow:
        gives = self._formula if self._references.is_lookup(table.key) else self._amount
        return _in_cells(row, when=self._formula, gives=gives)

    def _need(self, text: str) -> str:
        return self._formula(text) if is_condition(text) else self._amount(text)

    def _amount(self, text: str) -> str:
        try:
            amount = read_amount(self._books, text)
        except Refusal:
            return text
        if text.startswith("$"):
            return f"${self._formula(text[1:])}"
        if amount.thing == ("money", self._currency.name):
            _, unit = read_start(text)
            return self._formula(text).removesuffix(unit) + self._name
        return self._formula(text) if names_in(amount.formula) else text

    def _price(self, text: str) -> str:
        """No character stands behind a price, so a counter can only be its unit."""
        with suppress(Refusal):
            _, unit = split_price(text)
            if self._currency.is_marked(self._books, f"1 {unit}"):
                return text.rstrip().removesuffix(unit) + self._name
        return text

    def _formula(self, text: str) -> str:
        """Whatever follows the formula is left alone."""
        try:
            formula, _ = read_start(text)
        except Refusal:
            return text
        values = (each for each in names_in(formula) if not each.argument)
        starts = [each.place - 1 for each in values if each.name == self._old]
        for start in sorted(starts, reverse=True):
            text = text[:start] + _NAME.sub(as_name(self._name), text[start:], count=1)
        return text


def _in_cells(row: R, **rewrites: Callable[[str], str]) -> R:
    """A lone formula is a list of one."""
    cells = {column: _in_list(getattr(row, column), each) for column, each in rewrites.items()}
    return replace(row, **cells)


def _in_list(text: str, rewrite: Callable[[str], str]) -> str:
    """Keep the GM's own spacing."""

    def in_piece(found: re.Match[str]) -> str:
        new = rewrite(found[0])
        return new if new == found[0] else _fitting(new)

    return _fitting(_PIECE.sub(in_piece, text), LONGEST_WRITTEN)


def _fitting(text: str, longest: int = LONGEST_FORMULA) -> str:
    if len(text) > longest:
        raise Refusal(f"That name would make {quoted(text)} too long. Choose a shorter one.")
    return text
