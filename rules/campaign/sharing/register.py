"""Every fund and stash as a spreadsheet: a row for each currency and each kind of item."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.campaign.sharing.funds import (
    COMMON_FUND,
    Fund,
    all_funds,
    change_fund,
    fund_named,
    holdings,
    stash,
    stashed,
    units_in,
)
from rules.campaign.sharing.lots import address, find_among
from rules.campaign.sharing.passing import passable_currency
from rules.campaign.sharing.payouts import inventory_for
from rules.core import Books, Refusal, Turn
from rules.core.amounts import read_whole
from rules.core.inventory import MOST_ALIKE, Item
from rules.core.money import Money, currency_called, read_money
from rules.core.registers import Cells, Register
from rules.core.words import match_key


def _rows(books: Books) -> Iterator[Cells]:
    for fund in all_funds(books):
        money, items = holdings(books, fund)
        for each in money:
            yield {"party": fund.name, "name": each.currency, "amount": each.text(books)}
        for item in items:
            yield {
                "party": fund.name,
                "name": item.title,
                "quantity": str(item.quantity),
                "system": item.group(),
                "id": address(item),
            }


def _write(turn: Turn, cells: Cells) -> str:
    books = turn.books
    fund = fund_named(books, cells["party"]) if cells.get("party") else COMMON_FUND
    if bool(cells.get("amount")) == bool(cells.get("quantity")):
        raise Refusal("Give an amount for money, or a quantity for an item.")
    if cells.get("amount"):
        return f"{_write_money(books, fund, cells).text(books)} in {fund.title}"
    return f"{_write_item(books, fund, cells)} in {fund.stash_title}"


def _write_money(books: Books, fund: Fund, cells: Cells) -> Money:
    currency = currency_called(books, match_key(cells["name"]))
    money = Money(currency.name, 0)
    if cells["amount"] != "0":
        money = read_money(books, cells["amount"], [currency])
        passable_currency(books, money)
    change_fund(books, fund, currency.name, money.units - units_in(books, fund, currency.name))
    return money


def _write_item(books: Books, fund: Fund, cells: Cells) -> Item:
    quantity = read_whole(cells["quantity"], 0, MOST_ALIKE, "The quantity")
    system = match_key(cells.get("system", "")) or None
    stacks = [each for each in stashed(books, fund) if system in (None, each.group())]
    held = find_among(stacks, cells.get("id") or cells["name"])
    inventory = inventory_for(books, cells["name"], held.group() if held else system)
    if held is None:
        item = inventory.make(books, cells["name"], max(1, quantity))
        if cells.get("id") and address(item) != cells["id"]:
            raise Refusal("The stash has no item with that id. Empty the id to add a plain one.")
        if quantity:
            stash(books, fund, item)
        return replace(item, quantity=quantity)
    if quantity < held.quantity:
        inventory.remove(books, held, held.quantity - quantity)
    else:
        books.put(held, quantity=quantity)
    return replace(held, quantity=quantity)


FUNDS = Register(
    "funds",
    "Party funds and stashes",
    ("party", "name", "amount", "quantity", "system", "id"),
    ("party", "name", "system", "id"),
    _rows,
    _write,
)
