"""Haggling: Persuasion against the seller's attitude, once for each purchase."""

from typing import Annotated, Literal

from rules.economy.shops.buying import PURCHASE
from rules.engine import Check, Id, Refusal, Report, Terms, Turn
from rules.engine.checks import attempt
from rules.resources import book
from rules.resources.account import drawn_on
from rules.resources.buying.paying import as_listed
from rules.resources.cards import buying as cards
from rules.resources.purchase import Haggle, Purchase, haggles_over
from rules.resources.readers import PERSUASION, Attitude
from rules.text.icons import Icon
from rules.text.names import match_key


class RollHaggle(Check, frozen=True, tag="resources.roll_haggle"):
    """Rolls Persuasion, for a bonus on the next check for one purchase."""

    policy = PURCHASE
    icon = Icon.ROLL

    character: Id
    purchase: Purchase
    persuasion: Annotated[int, PERSUASION.bounds]
    attitude: Attitude
    """The seller's, which sets the DC."""
    take: Literal[10, 20] | None = None

    def run(self, turn: Turn) -> Report:
        account = drawn_on(turn, self.character)
        buyer = account.holder
        purchase = as_listed(turn.books, self.purchase)
        if self.take not in (None, book.TAKE_TEN):
            raise Refusal("Haggling is tried once for each purchase, so you cannot take 20.")
        if haggles_over(turn.books, buyer, purchase):
            raise Refusal(
                f"{buyer.name} has haggled over this already, or at its DC. Use /resources check."
            )
        best = book.skill(buyer.level, account.sheet.charisma, trained=True, focus=True)
        if self.persuasion > best:
            terms = Terms(cards.asks_to_haggle(account, purchase, self.persuasion))
            turn.ask_gm("that is more Persuasion than level and Charisma give", terms)
        modifiers = [(self.persuasion, "Persuasion (declared)"), (self.modifier, "from the GM")]
        tried = attempt(turn, buyer, self.take, book.HAGGLE_DCS[self.attitude], modifiers)
        item = match_key(purchase.item or "")
        haggle = Haggle(item, purchase.total, bonus_left=tried.succeeded)
        turn.books.put(haggle, owner=buyer.id, key=f"{purchase.total} {item}")
        return cards.haggled(account, purchase, tried, self.attitude)
