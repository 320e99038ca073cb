"""Wealth's prices and purchases, as the shelf and the basket use them."""

from msgspec.structs import replace

from rules.economy.inventory import Item
from rules.economy.market import Market, NextStep, Order, Quote, Receipt, Ware
from rules.engine import Books, Character, Refusal, Turn
from rules.text.lists import read_marked
from rules.text.names import read_name
from rules.wealth.book import LOWEST_PDC, Take, WayToPay, pdc_of, price
from rules.wealth.cards import buying as cards
from rules.wealth.catalogue import ITEMS, WealthItem
from rules.wealth.goods import PricedGoods, Wanted
from rules.wealth.possessions import POSSESSIONS, found_goods
from rules.wealth.purses import DOLLARS
from rules.wealth.readers import PDC, PRICE
from rules.wealth.sheet import WealthSettings, WealthSheet
from rules.wealth.trade import purchase
from rules.wealth.trade.selling import WealthSell


class WealthMarket(Market):
    """The check is for finding a seller, so the open market needs one and a shop does not.

    On the open market, the best WB checks. The smallest that is enough pays, unless the table is
    cheaper.
    """

    system = "wealth"
    currency = DOLLARS
    fine_print = "PDC is the roll needed to find a seller. Your largest purse adds to it."

    def ware_of(self, books: Books, row: WealthItem, buyer: Character | None) -> Ware:
        cost = price(row.pdc)
        if buyer and books.find(WealthSheet, buyer.id):
            cost = purchase.quote_listed(books, buyer, row, Wanted())[0].cost
        restriction = "" if row.restriction == "none" else f", {row.restriction}"
        return Ware(row.name, cost, row.category, f"PDC {pdc_of(cost)}{restriction}")

    def largest_coin(self, books: Books) -> int:
        return DOLLARS.read(books, "$1")

    def recognises(self, books: Books, name: str) -> bool:
        _, marks = read_marked(name, "pdc")
        return bool(marks) or super().recognises(books, name)

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        ware = super().shop_ware(books, name, price)
        return ware._replace(note="")  # The catalogue's PDC says nothing of a shop's price.

    def read_price(self, books: Books, text: str) -> int:
        return PRICE.read(books, text) if PDC.is_marked(text) else super().read_price(books, text)

    def quote(self, books: Books, buyer: Character, order: Order) -> Quote:
        purses = WealthSheet.opened(books, buyer).purses
        if order.shop or not purses:
            return super().quote(books, buyer, order)
        goods, payment = _cheapest_way(books, buyer, order)
        odds = goods.chance(purses[0], _take(goods, purses[0]))
        if payment and odds:
            return Quote(payment.cost, odds)
        return self.out_of_reach(books, buyer, order)

    def buy(self, turn: Turn, buyer: Character, order: Order) -> Receipt:
        if order.shop:
            return super().buy(turn, buyer, order)
        purses = WealthSheet.of(turn.books, buyer).purses
        goods, payment = _cheapest_way(turn.books, buyer, order)
        if payment is None:
            raise Refusal(cards.cannot_afford(goods))
        tried, working = purchase.find_seller(
            turn, buyer, goods, purses[0], _take(goods, purses[0])
        )
        if not tried.succeeded:
            card = cards.searched(buyer.name, goods, tried, [working], [])
            return Receipt(
                card, next_steps=[NextStep("Roll again", "again")], gist=f"{working}: not found"
            )
        purchase.pay_for(turn.books, goods, (buyer, payment))
        card = cards.bought(buyer.name, goods, payment, [working])
        gist = working if payment.cost < goods.cost else f"{working}, {cards.paid(goods, payment)}"
        return Receipt(card, payment.cost, cards.why_cheaper(goods, payment), gist=gist)

    def deliver(self, turn: Turn, buyer: Character, order: Order) -> None:
        listed = ITEMS.meant_by(turn.books, order.ware.name)
        pdc = listed.pdc if listed else max(LOWEST_PDC, pdc_of(order.ware.price))
        name = listed.name if listed else read_name(order.ware.name)
        thing = found_goods(turn.books, name, pdc, order.quantity)
        thing = replace(thing, worth=POSSESSIONS.worth_in(turn.books, name))
        purchase.deliver(
            turn.books, buyer, purchase.as_sold_to(turn.books, buyer, thing), order.total
        )

    def open_sale(self, seller: Character, stack: Item, quantity: int) -> WealthSell:
        return WealthSell(seller.id, stack.key, quantity=quantity)


def _cheapest_way(
    books: Books, buyer: Character, order: Order
) -> tuple[PricedGoods, WayToPay | None]:
    purses = WealthSheet.of(books, buyer).purses
    goods, _ = purchase.quote_goods(books, buyer, Wanted(order.ware.name, quantity=order.quantity))
    ways = books.get(WealthSettings).every_way_to_pay(goods.cost, purses[:1], purses)
    return goods, min(ways, key=lambda each: each.cost, default=None)


def _take(goods: PricedGoods, purse: int) -> Take:
    """Take 10 if that finds it. Take 20 only where tries cost no hours, and otherwise roll."""
    if goods.chance(purse, 10):
        return 10
    return None if goods.uncommon else 20
