"""Wealth's money, items and prices, as the shared commands use them."""

import re
from fractions import Fraction

from msgspec.structs import replace

from rules.economy.cards import bought, not_bought
from rules.economy.inventory import Item as Owned
from rules.economy.market import Market, Order, Quote, Receipt, Ware
from rules.economy.money import Currency
from rules.engine import Books, Character, Refusal, Turn
from rules.engine.checks import chance
from rules.text.amounts import dollars
from rules.text.lists import read_marked
from rules.text.names import match_key, quoted, read_name
from rules.wealth.bills import Bill, ways_to_pay, why_cheaper
from rules.wealth.goods import Goods, Wanted, deliver_goods, needs_black_market, quote_goods
from rules.wealth.market import ITEMS, LICENCE, Item
from rules.wealth.possessions import POSSESSIONS, Possession, found_goods
from rules.wealth.purses import draw_from, read_sum, show_shrinking
from rules.wealth.scale import LOWEST_PDC, label, pdc_of, price, read_pdc, show_sum
from rules.wealth.selling import Sell
from rules.wealth.sheet import MOST_PURSES, WealthSettings, WealthSheet, exchange_purses
from rules.wealth.shopping import cannot_afford, find_seller

_MARKED = re.compile(r"wb.*|\+ ?\d+|.*\$.*")


class Dollars(Currency):
    """Cents, which a character holds as WBs."""

    name = system = "wealth"
    spendable = False

    def example(self, books: Books) -> str:
        return "$200"

    def is_marked(self, books: Books, text: str) -> bool:
        return bool(_MARKED.fullmatch(match_key(text)))

    def read(self, books: Books, text: str) -> int:
        if (bare := text.strip()).isdecimal():
            raise Refusal(f"{quoted(bare)} could be a WB or dollars. Write +{bare} or ${bare}.")
        if not self.is_marked(books, text):
            raise Refusal(f"{quoted(text)} could be a WB or dollars. Write +17, WB -5 or $200.")
        return read_sum(text).cents

    def read_payment(self, books: Books, payer: Character, text: str) -> int:
        """`+17` is the payer's own WB of that size, to the cent. From them, `−3` is no fine."""
        if text.strip().isdecimal():
            return self.read(books, text)
        named = read_sum(text)
        return next(filter(named.fits, WealthSheet.opened(books, payer).purses), named.cents)

    def show(self, books: Books, units: int) -> str:
        return dollars(units)

    def held(self, books: Books, character: Character) -> int:
        return sum(WealthSheet.opened(books, character).purses)

    def change(self, books: Books, character: Character, by: int) -> str:
        sheet = WealthSheet.opened(books, character)
        if by < 0:
            # The smallest purse that covers it is broken, to spare the best one.
            covering = [purse for purse in sheet.purses if purse >= -by]
            opened, change = draw_from(covering[-1:] or sheet.purses, -by)
        elif len(sheet.purses) < MOST_PURSES:
            exchange_purses(books, sheet, gained=[by])
            return f"Gains {show_sum(by)}"
        else:
            opened = [sheet.purses[-1]]
            change = opened[0] + by
        exchange_purses(books, sheet, opened, [change])
        return f"WB {show_shrinking(opened, change)}"


DOLLARS = Dollars()


class WealthMarket(Market):
    """The check is for finding a seller, so the open market needs one and a shop does not."""

    system = "wealth"
    currency = DOLLARS
    inventory = POSSESSIONS

    def ware_of(self, books: Books, row: Item, buyer: Character | None) -> Ware:
        return _ware(books, buyer, row)

    def recognises(self, books: Books, name: str) -> bool:
        _, marks = read_marked(name, "pdc")
        return bool(marks) or super().recognises(books, name)

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        ware = super().shop_ware(books, name, price)
        return ware._replace(note="")  # The catalogue's PDC says nothing of a shop's price.

    def read_price(self, books: Books, text: str) -> int:
        before, _, pdc = match_key(text).partition("pdc")
        if pdc and not before:
            return price(read_pdc(pdc))
        return super().read_price(books, text)

    def quote(self, books: Books, buyer: Character, order: Order) -> Quote:
        if odds := self.chance(books, buyer, order):
            return Quote(self.cost(books, buyer, order), odds)
        return self.out_of_reach(books, buyer, order)

    def chance(self, books: Books, buyer: Character, order: Order) -> Fraction:
        purses = WealthSheet.opened(books, buyer).purses
        if order.shop or not purses:
            return super().quote(books, buyer, order).chance
        goods = _on_the_open_market(books, buyer, order)
        if _cheapest_bill(books, goods, purses) is None:
            return Fraction(0)
        return chance(label(purses[0]), goods.pdc, _take(goods, purses[0]))

    def cost(self, books: Books, buyer: Character, order: Order) -> int:
        if order.shop:
            return order.total
        purses = WealthSheet.opened(books, buyer).purses
        bill = _cheapest_bill(books, _on_the_open_market(books, buyer, order), purses)
        return bill.cost if bill else order.total

    def buy(self, turn: Turn, buyer: Character, order: Order) -> Receipt:
        if order.shop:
            return super().buy(turn, buyer, order)
        books = turn.books
        sheet = WealthSheet.of(books, buyer)
        goods = _on_the_open_market(books, buyer, order)
        bill = _cheapest_bill(books, goods, sheet.purses)
        if bill is None:
            raise Refusal(cannot_afford(goods, sheet.purses))
        best = sheet.purses[0]
        tried, working = find_seller(turn, buyer, goods, best, _take(goods, best), 0)
        if not tried.succeeded:
            return Receipt(
                not_bought(buyer.name, goods.called, dollars(goods.cost), working=[working])
            )
        exchange_purses(books, sheet, bill.opened, [bill.change])
        deliver_goods(books, buyer, goods, bill.cost)
        saving = why_cheaper(bill, goods)
        card = bought(
            buyer.name,
            goods.called,
            dollars(bill.cost),
            "",
            [saving] if saving else [],
            [f"{working}, paid {bill.way}"],
        )
        return Receipt(card, bill.cost, saving)

    def is_profit(self, goods: Owned, proceeds: int, lowest_price: int) -> bool:
        """Go by what was really paid: the table, a region or a declared price can make it less."""
        assert isinstance(goods, Possession)
        return proceeds * (goods.quantity - goods.granted) > goods.paid * goods.quantity

    def open_sale(self, seller: Character, stack: Owned, quantity: int) -> Sell:
        return Sell(seller.id, stack.key, quantity=quantity)

    def deliver(self, turn: Turn, buyer: Character, order: Order) -> None:
        listed = ITEMS.meant_by(turn.books, order.ware.name)
        pdc = listed.pdc if listed else max(LOWEST_PDC, pdc_of(order.ware.price))
        thing = found_goods(turn.books, read_name(order.ware.name), pdc, order.quantity)
        unlicensed = thing.category != LICENCE and needs_black_market(turn.books, buyer, thing)
        goods = Goods(thing.counted, order.total, replace(thing, unlicensed=unlicensed))
        deliver_goods(turn.books, buyer, goods, order.total)


def _ware(books: Books, buyer: Character | None, item: Item) -> Ware:
    cents = price(item.pdc)
    if buyer and books.find(WealthSheet, buyer.id):
        cents = quote_goods(books, buyer, Wanted(item.name))[0].cost
    restriction = "" if item.restriction == "none" else f", {item.restriction}"
    return Ware(item.name, cents, item.category, f"PDC {pdc_of(cents)}{restriction}")


def _on_the_open_market(books: Books, buyer: Character, order: Order) -> Goods:
    goods, _ = quote_goods(books, buyer, Wanted(order.ware.name, quantity=order.quantity))
    return goods


def _take(goods: Goods, purse: int) -> int | None:
    """Take 10 if that finds it. Take 20 only where tries cost no hours, and otherwise roll."""
    if chance(label(purse), goods.pdc, 10):
        return 10
    return None if goods.uncommon else 20


def _cheapest_bill(books: Books, goods: Goods, purses: tuple[int, ...]) -> Bill | None:
    if not purses:
        return None
    bills = ways_to_pay(books.get(WealthSettings), goods, purses[0], purses)
    return min(bills, key=lambda bill: bill.cost, default=None)
