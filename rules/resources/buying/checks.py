"""The Resources check, with its Overspend, and what it offers after a failure."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from rules.economy.cards import SECRET_AND_DECLARED, walk_away
from rules.economy.shops.buying import PURCHASE
from rules.engine import Button, Check, Id, Refusal, Report, Terms, Turn, Who
from rules.engine.checks import (
    FROM_THE_GM,
    Attempt,
    EarlierTries,
    add_try,
    attempt,
    retry_label,
    with_tries,
)
from rules.resources import book
from rules.resources.account import Account, drawn_on
from rules.resources.buying.paying import BuyAnyway, as_listed, deliver, require_purchases
from rules.resources.cards import buying as cards
from rules.resources.economy import BALANCE
from rules.resources.purchase import (
    Purchase,
    ResourcesRoll,
    StandingDie,
    Tries,
    dice_stand,
    haggle_won,
    haggles_over,
    keep_die,
    standing_die,
)
from rules.resources.readers import OVERSPEND
from rules.text.icons import Icon


class ResourcesCheck(Check, frozen=True, tag="resources.check"):
    """Rolls Resources against a purchase's DC. A success buys it."""

    policy = PURCHASE
    icon = Icon.ROLL

    character: Id
    purchase: Purchase
    take: Literal[10, 20] | None = None
    haggled: bool = False
    """The player declares a haggle that was won in play, which a GM must confirm."""
    overspend: Annotated[int, OVERSPEND.bounds] = 0
    """A bonus on this check, which is paid for in Balance."""
    organisation: Id | None = None
    """With one, its skill and Balance are used instead of the character's."""
    earlier: EarlierTries = ()

    def run(self, turn: Turn) -> Report:
        payer = drawn_on(turn, self.character, self.organisation)
        check = replace(self, purchase=as_listed(turn.books, self.purchase))
        check.require_allowed(turn, payer)
        check.ask_approval(turn, payer)
        roll = check.make(turn, payer)
        tries = add_try(self.earlier, turn.entry, cards.public_working(roll))
        if not roll.tried.succeeded:
            turn.offer(*check.next_steps(roll, tries))
        return with_tries(cards.checked(roll), tries, turn.entry)

    def require_allowed(self, turn: Turn, payer: Account) -> None:
        require_purchases(payer)
        if self.take not in (None, book.TAKE_TEN):
            raise Refusal("Resources allows taking 10, but not 20.")
        if self.overspend not in book.overspends_allowed(payer.skill):
            raise Refusal(cards.overspend_limit(payer))
        die = standing_die(turn.books, payer.agent, self.purchase)
        if die and self.take:
            raise Refusal(f"{cards.die_stands(die)} So you cannot take 10: roll, to use it again.")

    def ask_approval(self, turn: Turn, payer: Account) -> None:
        terms = Terms(cards.asks(payer, self.purchase), (self.purchase.total,))
        if self.haggled and not haggle_won(turn.books, payer.agent, self.purchase):
            if haggles_over(turn.books, payer.agent, self.purchase):
                raise Refusal(
                    "The haggle over this purchase was lost or is used up, or was at another cost."
                    " Roll without it."
                )
            turn.ask_gm("a haggle that was won in play needs confirming", terms)
        if turn.secret and not (self.purchase.listed or self.earlier):
            turn.ask_gm(SECRET_AND_DECLARED, terms)
        allow_purchase(turn, payer, terms)

    def make(self, turn: Turn, payer: Account) -> ResourcesRoll:
        """Make the check, once it is allowed, charge its Overspend, and deliver what it buys."""
        books = turn.books
        books.rely_on(payer.sheet)
        tried = self._attempt(turn, payer)
        if penalty := book.overspend_penalty(self.overspend, succeeded=tried.succeeded):
            BALANCE.change(books, payer.holder, -penalty)
        tries = _count_try(turn, payer, tried.dc)
        if tried.succeeded:
            deliver(books, payer.agent, self.purchase)
        die = standing_die(books, payer.agent, self.purchase)
        return ResourcesRoll(payer.refreshed(books), self.purchase, tried, penalty, tries, die)

    def next_steps(self, roll: ResourcesRoll, tries: EarlierTries) -> list[Button]:
        """Where the figures are confidential, the buttons must not depend on them."""
        is_open = not roll.payer.is_confidential
        if roll.payer.stopped and is_open:
            return []
        again = replace(self, take=None, haggled=False, overspend=0, modifier=0, earlier=tries)
        anyway = BuyAnyway(self.character, self.purchase, roll.hopeless, self.organisation, tries)
        buttons = [] if roll.die else list(_retry_buttons(again, roll))
        buttons.append(
            Button(cards.BUY_ANYWAY, Who((self.character,)), anyway, done="Bought anyway")
        )
        if roll.die and roll.hopeless and is_open:
            buttons += _overspend_button(again, roll.payer, roll.die)
        first, *others = buttons
        return [replace(first, style="primary"), *others, walk_away(self.character)]

    def _attempt(self, turn: Turn, payer: Account) -> Attempt:
        """The die and the haggle are the agent's, so they follow them to an organisation."""
        books, buyer, dc = turn.books, payer.agent, self.purchase.dc
        if haggle := haggle_won(books, buyer, self.purchase):
            books.put(haggle, bonus_left=False)
        bonus = payer.bonus(self.overspend, haggled=bool(haggle) or self.haggled)
        modifiers = [
            *cards.modifiers(bonus, haggle_declared=not haggle),
            (self.modifier, FROM_THE_GM),
        ]
        if die := standing_die(books, buyer, self.purchase):
            return self._repeat(die, Attempt(die.face, False, modifiers, dc))
        tried = attempt(turn, buyer, self.take, dc, modifiers)
        if not (tried.succeeded or tried.taken) and dice_stand(books):
            keep_die(turn, buyer, self.purchase, tried.face)
        return tried

    def _repeat(self, die: StandingDie, tried: Attempt) -> Attempt:
        # A GM who judges a check again is changing a result, not placing a bet.
        if book.is_overspend_wasted(self.overspend, tried.total, tried.dc) and not self.modifier:
            advice = f"This Overspend would only reach {tried.total}, so leave it out."
            raise Refusal(f"{cards.die_stands(die)} {advice}")
        return tried


def allow_purchase(turn: Turn, payer: Account, terms: Terms) -> None:
    if not (payer.sheet.set_up or payer.agent.approved):
        # Half a level that no GM has seen is in the skill.
        turn.ask_gm(f"{payer.agent.name} is not approved yet", terms, kind="setups")
    turn.ask_gm_if_strict(terms)


def _count_try(turn: Turn, payer: Account, dc: int) -> int:
    """Count tries for the GM who lets each be rolled afresh. The count is public."""
    if turn.secret or payer.agent.is_private or payer.holder.hidden:
        return 0
    tries = turn.books.get(Tries, payer.holder.id, str(dc))
    return turn.books.put(tries, count=tries.count + 1).count


def _retry_buttons(again: ResourcesCheck, roll: ResourcesRoll) -> Iterator[Button]:
    """Offer each try that could succeed or, with no figures to go by, that has not just failed."""
    for take in (book.TAKE_TEN, None):
        odds = None if roll.payer.is_confidential else roll.payer.chance(roll.tried.dc, take)
        is_futile = odds == 0 or (odds is None and take and roll.tried.taken)
        if not is_futile:
            label = retry_label(take, odds, "free")
            yield Button(
                label, Who((again.character,)), replace(again, take=take), done="Tried again"
            )


def _overspend_button(again: ResourcesCheck, payer: Account, die: StandingDie) -> list[Button]:
    """Offer the least Overspend that lifts the standing die to the DC.

    It never costs less than buying anyway, so it is of use only where that would need a GM.
    """
    for overspend in book.overspends_allowed(payer.skill)[1:]:
        if odds := payer.chance(again.purchase.dc, die.face, overspend):
            retry = replace(again, overspend=overspend)
            label = cards.check_label(None, overspend, odds)
            return [Button(label, Who((again.character,)), retry, done="Overspent")]
    return []
