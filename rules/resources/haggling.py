"""Haggling: Persuasion against the seller's attitude, once for each purchase."""

from rules.core import UNCHECKED, Check, Refusal, Report, Turn
from rules.core.checks import attempt
from rules.core.refusal import require_range
from rules.core.words import match_key
from rules.resources.purchases import Haggle, Purchase, haggle_over
from rules.resources.sheet import account_of

HAGGLE_BONUS = 5
HAGGLE_DCS = {"unfriendly": 30, "indifferent": 25, "friendly": 20, "helpful": 15}
PERSUASION = (-10, 100)


class RollHaggle(Check, frozen=True, tag="resources.roll_haggle"):
    policy = UNCHECKED

    character: int
    purchase: Purchase
    persuasion: int
    attitude: str
    take: int | None = None

    def run(self, turn: Turn) -> Report:
        buyer, purchase = account_of(turn.books, turn.acting(self.character)).holder, self.purchase
        if self.take == 20:
            raise Refusal("Haggling is tried once for each purchase, so you cannot take 20.")
        if haggle_over(turn.books, buyer, purchase):
            raise Refusal(f"{buyer.name} has haggled over this already. Use /resources check.")
        skill = (require_range(self.persuasion, *PERSUASION, "Persuasion"), "Persuasion (declared)")
        modifiers = [skill, (self.modifier, "from the GM")]
        tried = attempt(turn, buyer, self.take, HAGGLE_DCS[self.attitude], modifiers)
        item = match_key(purchase.item or "")
        turn.books.put(
            Haggle(
                item,
                purchase.total,
                tried.succeeded,
                owner=buyer.id,
                key=f"{purchase.total} {item}",
            )
        )
        verdict = f"+{HAGGLE_BONUS} on the next check for it" if tried.succeeded else "no bonus"
        lines = [
            f"{tried} against DC {tried.dc} ({self.attitude} seller): {verdict}",
            str(purchase),
        ]
        return Report(f"{buyer.name} haggles", lines, tone=tried.tone)
