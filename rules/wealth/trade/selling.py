"""Selling a possession, or loot, on the open market."""

from msgspec.structs import replace

from rules.economy.inventory import Quantity
from rules.engine import Action, Books, Character, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.text.amounts import dollars
from rules.text.icons import Icon
from rules.wealth import book
from rules.wealth.book import RestrictionName
from rules.wealth.cards import prices as cards
from rules.wealth.catalogue import regional_shift
from rules.wealth.possessions import POSSESSIONS, Possession, found_goods
from rules.wealth.readers import Pdc
from rules.wealth.sheet import WealthSheet, exchange_purses, spend_hours


class WealthSell(Action, frozen=True, tag="wealth.sell"):
    """Sells something for a new WB."""

    policy = Policy("player", "sales")
    icon = Icon.SALE

    character: Id
    item: Typed | None
    pdc: Pdc | None = None
    quantity: Quantity = 1
    buyer_came: bool = False
    """The buyer sought out the seller."""
    stolen: bool = False
    restriction: RestrictionName | None = None
    """For an item that has none of its own, and that the catalogue lacks."""
    loot: bool = False
    """Settled when it is asked, so that a possession sold meanwhile does not turn into loot."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        seller = turn.acting(self.character)
        sheet = WealthSheet.of(books, seller)
        held = self._take(books, seller)
        goods = self._as_declared(held)
        shift = regional_shift(books, sheet, goods.name, goods.category)
        local_pdc = goods.pdc + (shift.by if shift else 0)
        rating = goods.rating if goods.stolen or goods.unlicensed else 0
        bargain = book.bargain(local_pdc, rating, buyer_came=self.buyer_came)
        gained = book.cents(bargain.wb) * goods.quantity // goods.per
        if not gained:
            raise Refusal(
                f"{goods.name} would bring less than a cent.",
                for_typists="/wealth discard it instead.",
            )
        working = cards.sale_working(goods, bargain, shift, self.pdc, self.restriction)
        terms = Terms(cards.asks_to_sell(seller.name, goods, gained, working), (gained,))
        self._allow(turn, terms, held, gained)
        exchange_purses(books, sheet, gained=[gained])
        spend_hours(books, seller, bargain.hours)
        return cards.sold(seller.name, goods, gained, working)

    def _take(self, books: Books, seller: Character) -> Possession:
        if self.loot:
            return found_goods(books, self.item, self.pdc, self.quantity)
        stack = POSSESSIONS.find(books, seller, self.item or "")
        if stack is None:
            raise Refusal(f"{seller.name} no longer has that to sell.")
        return POSSESSIONS.pass_on(books, stack, self.quantity)

    def _as_declared(self, goods: Possession) -> Possession:
        """A seller can add a restriction to what the catalogue lacks, but declare none away."""
        if self.pdc is not None:
            goods = replace(goods, pdc=self.pdc)
        if self.restriction and not (goods.rating or goods.category):
            unlicensed = goods.unlicensed or self.loot
            goods = replace(goods, restriction=self.restriction, unlicensed=unlicensed)
        return replace(goods, stolen=goods.stolen or self.stolen)

    def _allow(self, turn: Turn, terms: Terms, held: Possession, gained: int) -> None:
        if self.buyer_came:
            turn.ask_gm("only they can say that a buyer came", terms)
        elif self.loot:
            turn.ask_gm("it is loot, which is not on their sheet", terms)
        elif self.pdc is not None and self.pdc > held.pdc:
            turn.ask_gm(f"its own price is {held.price}", terms)
        elif held.profits_from(gained):
            turn.ask_gm(f"it brings more than the {dollars(held.paid)} paid for it", terms)
        turn.ask_gm_if_strict(terms)
        turn.confirm_sale(terms, f"Sell {held.counted} at this price?")
