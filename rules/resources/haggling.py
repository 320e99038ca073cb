"""Haggling: Persuasion against the seller's attitude, once for each purchase."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.engine import Check, Id, Policy, Refusal, Report, Terms, Turn
from rules.engine.checks import attempt
from rules.resources.purchases import Haggle, Purchase, haggles_over
from rules.resources.sheet import FOCUS_BONUS, TRAINED_BONUS, Account, account_of
from rules.text.names import match_key
from rules.text.words import signed

HAGGLE_BONUS = 5
HAGGLE_DCS = {"unfriendly": 30, "indifferent": 25, "friendly": 20, "helpful": 15}
PERSUASION = (-10, 100)

Attitude = Literal["unfriendly", "indifferent", "friendly", "helpful"]
Persuasion = Annotated[int, Meta(ge=PERSUASION[0], le=PERSUASION[1])]


class RollHaggle(Check, frozen=True, tag="resources.roll_haggle"):
    """Rolls Persuasion, for a bonus on the next check for one purchase."""

    policy = Policy("player", "purchases")

    character: Id
    purchase: Purchase
    persuasion: Persuasion
    attitude: Attitude
    """The seller's, which sets the DC."""
    take: Literal[10, 20] | None = None

    def validate(self) -> None:
        self.purchase.validate()

    def run(self, turn: Turn) -> Report:
        account = account_of(turn.books, turn.acting(self.character))
        buyer = account.holder
        purchase = self.purchase.as_listed(turn.books)
        if self.take == 20:
            raise Refusal("Haggling is tried once for each purchase, so you cannot take 20.")
        if haggles_over(turn.books, buyer, purchase):
            raise Refusal(
                f"{buyer.name} has haggled over this already, or at its DC. Use /resources check."
            )
        if self.persuasion > _best_persuasion(account):
            claim = f"Persuasion {signed(self.persuasion)} (declared)"
            card = Report(f"{buyer.name} asks to haggle", [str(purchase), claim])
            terms = Terms(Report(card.title, figure=claim, working=[str(purchase)]))
            turn.ask_gm("that is more Persuasion than level and Charisma give", terms)
        modifiers = [(self.persuasion, "Persuasion (declared)"), (self.modifier, "from the GM")]
        tried = attempt(turn, buyer, self.take, HAGGLE_DCS[self.attitude], modifiers)
        item = match_key(purchase.item or "")
        haggle = Haggle(item, purchase.total, bonus_left=tried.succeeded)
        turn.books.put(haggle, owner=buyer.id, key=f"{purchase.total} {item}")
        working = [f"{tried} against DC {tried.dc} ({self.attitude} seller)", str(purchase)]
        verb = "won" if tried.succeeded else "lost"
        return Report(
            f"{buyer.name} {verb} a haggle over {purchase.called}",
            ["on the next check for it"],
            tone=tried.tone,
            figure=signed(HAGGLE_BONUS) if tried.succeeded else "No bonus",
            working=working,
        )


def _best_persuasion(account: Account) -> int:
    return account.holder.level // 2 + account.sheet.charisma + TRAINED_BONUS + FOCUS_BONUS
