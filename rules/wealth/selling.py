"""Selling: whoever seeks out the deal has the worse of it."""

from msgspec.structs import replace

from rules.economy.inventory import Quantity
from rules.engine import Action, Books, Character, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.text.amounts import dollars
from rules.text.names import match_key
from rules.text.words import plural, show_modifiers, signed
from rules.wealth.boxes import uncounted
from rules.wealth.market import RestrictionName, regional_shift
from rules.wealth.possessions import POSSESSIONS, Possession, found_goods
from rules.wealth.scale import Pdc, cents, show_bonus, show_worth
from rules.wealth.sheet import WealthSheet, exchange_purses, spend_hours

# What is added to the PDC to give the WB that a sale brings.
SEEKING_A_BUYER = -23
SOUGHT_BY_A_BUYER = -20


class Sell(Action, frozen=True, tag="wealth.sell"):
    """Sells a possession, or loot, for a new WB."""

    policy = Policy("player", "sales")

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
        seller = turn.acting(self.character)
        own = None if self.loot else POSSESSIONS.find(turn.books, seller, self.item or "")
        sheet = WealthSheet.of(turn.books, seller)
        goods = self._goods(turn.books, seller, own)
        shift = regional_shift(turn.books, sheet, goods.name, goods.category)
        regional = (shift.by, f"in {shift.region}") if shift else (0, "")
        modifiers = [regional, *self._bargain(goods)]
        each = goods.pdc + sum(number for number, _ in modifiers)
        gained = cents(each) * goods.quantity
        if not gained:
            raise Refusal(f"{goods.name} would bring less than a cent. /wealth discard it instead.")
        hours = 0 if self.buyer_came else max(1, goods.pdc + regional[0])
        declared = " (declared)" if self.pdc is not None else ""
        lines = [
            f"{goods.counted} for {show_worth(gained)}",
            f"PDC {goods.pdc}{declared}{show_modifiers(*modifiers)} = WB {signed(each)}",
        ]
        if hours:
            lines.append(f"{plural(hours, 'hour')} spent finding a buyer.")
        else:
            lines.append("The buyer came asking.")
        if self.restriction not in (None, goods.restriction):
            lines.append(f"Its own restriction stands: {goods.restriction}.")
        asked = Report(f"{seller.name} asks to sell", lines)
        new_wb = f"a new WB of {show_bonus(gained)}"
        deal = [f"for {goods.counted}, as {new_wb}"]
        shown = Report(asked.title, deal, figure=dollars(gained), working=lines[1:])
        terms = Terms(shown, (gained,))
        self._allow(turn, terms, cents(each), goods, own)
        turn.confirm_sale(terms)
        exchange_purses(turn.books, sheet, gained=[gained])
        spend_hours(turn.books, seller, hours)
        return replace(
            shown, title=f"{seller.name} sold {goods.counted}", lines=[new_wb], tone="good"
        )

    def _goods(self, books: Books, seller: Character, stack: Possession | None) -> Possession:
        if self.loot:
            goods = found_goods(books, self.item, self.pdc, self.quantity)
            if self._may_declare_restriction(goods):
                return found_goods(books, self.item, self.pdc, self.quantity, self.restriction)
            if match_key(self.item or "") == match_key(uncounted(goods.name)):
                # A request from database version 1 is approved by its wording, which had no count.
                return replace(goods, name=uncounted(goods.name))
            return goods
        if stack is None:
            raise Refusal(f"{seller.name} no longer has that to sell.")
        POSSESSIONS.refuse_passing(stack)
        goods = POSSESSIONS.remove(books, stack, self.quantity)
        if self.pdc is not None:
            goods = replace(goods, pdc=self.pdc)
        if self._may_declare_restriction(goods):
            return replace(goods, restriction=self.restriction or goods.restriction)
        return goods

    def _may_declare_restriction(self, goods: Possession) -> bool:
        return not goods.rating and not goods.category

    def _bargain(self, goods: Possession) -> list[tuple[int, str]]:
        stolen = self.stolen or goods.stolen
        rating = goods.rating if stolen or goods.unlicensed else 0
        why = "stolen" if stolen else "unlicensed"
        if self.buyer_came:
            return [(SOUGHT_BY_A_BUYER, ""), (rating, why)]
        return [(SEEKING_A_BUYER, ""), (-rating, why)]

    def _allow(
        self, turn: Turn, terms: Terms, each: int, goods: Possession, own: Possession | None
    ) -> None:
        if self.buyer_came:
            turn.ask_gm("only they can say that a buyer came", terms)
        elif own is None:
            turn.ask_gm("it is loot, not a possession", terms)
        elif self.pdc is not None and self.pdc > own.pdc:
            turn.ask_gm(f"its own PDC is {own.pdc}", terms)
        elif each * (goods.quantity - goods.granted) > goods.paid:
            turn.ask_gm(f"it brings more than the {dollars(goods.paid)} paid for it", terms)
        else:
            turn.ask_gm_if_strict(terms)
