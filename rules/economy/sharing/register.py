"""Every fund and stash as a spreadsheet: a row for each currency and each kind of item."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import replace

from rules.characters.character import Party
from rules.characters.groups import Group, removed_party, show_party
from rules.characters.naming import find_character, read_group
from rules.characters.players import Players
from rules.economy.charges.orders import show_group
from rules.economy.inventory import QUANTITY, Inventory, Item
from rules.economy.lots import address, inventory_of
from rules.economy.money import Currency, Money, currency_called, passable_currency, read_money
from rules.economy.placing import Placing
from rules.economy.sharing.funds import (
    COMMON_FUND,
    Fund,
    all_funds,
    change_fund,
    fund_named,
    fund_shared_by,
    holdings,
    stash,
    stashed,
    units_in,
)
from rules.engine import Books, Refusal, Turn
from rules.features.registers import Cells, Register
from rules.text.names import get_named, match_key, quoted
from rules.text.words import join_words
from rules.values.readers import Whole

_QUANTITY_LEFT = Whole(QUANTITY.what, 0, QUANTITY.high)
"""0 takes an item out of the stash."""


def _rows(books: Books) -> Iterator[Cells]:
    for fund in all_funds(books):
        party = _show_fund(books, fund)
        money, items = holdings(books, fund)
        for each in money:
            name = currency_called(books, each.currency).title.lower()
            yield {"party": party, "name": name, "amount": each.cell(books)}
        for item in items:
            yield {
                "party": party,
                "name": inventory_of(books, item).write(item),
                "quantity": str(item.quantity),
                "system": item.group(),
            }


def _write(turn: Turn, cells: Cells) -> str:
    books = turn.books
    fund = _read_fund(books, cells.get("party", COMMON_FUND.name))
    if "name" not in cells:
        raise Refusal("Each row needs the name of a currency or an item.")
    if bool(cells.get("amount")) == bool(cells.get("quantity")):
        raise Refusal("Give an amount for money, or a quantity for an item.")
    if cells.get("amount"):
        return f"{_write_money(books, fund, cells).text(books)} in {fund.title}"
    return f"{_write_item(books, fund, cells)} in {fund.stash_title}"


def _show_fund(books: Books, fund: Fund) -> str:
    if fund.sharers:
        return show_group(books, Group(tuple(fund.sharers)))
    return fund.name if fund == COMMON_FUND else show_party(books, fund.key)


def _read_fund(books: Books, text: str) -> Fund:
    if key := removed_party(books, text):
        return Fund(key, key)
    is_a_party = books.find(Party, key=match_key(text))
    if not is_a_party and (";" in text or find_character(books, text)):
        return fund_shared_by(books, read_group(books, text, Players()))
    return fund_named(books, text)


def _write_money(books: Books, fund: Fund, cells: Cells) -> Money:
    currencies = list(books.declared(Currency).values())
    currency = get_named("currency called", cells["name"], currencies, attrgetter("title"))
    money = Money(currency.name, 0)
    if cells["amount"] != "0":
        money = read_money(books, cells["amount"], [currency])
        passable_currency(books, money)
    change_fund(books, fund, currency.name, money.units - units_in(books, fund, currency.name))
    return money


def _write_item(books: Books, fund: Fund, cells: Cells) -> Item:
    quantity = _QUANTITY_LEFT.read(books, cells["quantity"])
    system = match_key(cells.get("system", "")) or None
    stacks = [each for each in stashed(books, fund) if system in (None, each.group())]
    for held in stacks:
        if inventory_of(books, held).write(held) == cells["name"]:
            return _recount(books, held, quantity)
    item = _read_item(books, cells["name"], system, max(1, quantity))
    for held in stacks:
        if address(held) == address(item):
            books.drop(held)
    if quantity:
        stash(books, fund, item)
    return replace(item, quantity=quantity)


def _read_item(books: Books, name: str, system: str | None, quantity: int) -> Item:
    systems = Placing.of(books, system, stashed=True).systems_for(name)
    if len(systems) > 1:
        raise Refusal(f"Say which game {quoted(name)} belongs to: {join_words(systems, 'or')}.")
    item: Item = books.declared(Inventory)[systems[0]].read(books, name, quantity)
    return item


def _recount(books: Books, held: Item, quantity: int) -> Item:
    if quantity < held.quantity:
        inventory_of(books, held).remove(books, held, held.quantity - quantity)
    else:
        books.put(held, quantity=quantity)
    return replace(held, quantity=quantity)


FUNDS = Register(
    "funds",
    "Party funds and stashes",
    ("party", "name", "amount", "quantity", "system"),
    ("party", "name", "system"),
    _rows,
    _write,
)
