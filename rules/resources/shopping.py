"""The Resources check, Overspend, and buying anyway."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import public_name
from rules.engine import (
    Action,
    Books,
    Button,
    Character,
    Check,
    Id,
    Policy,
    Refusal,
    Report,
    Terms,
    Turn,
    Who,
)
from rules.engine.checks import Attempt, Modifiers, attempt, chance, total
from rules.engine.tries import EarlierTries, add_try, retry_label, with_tries
from rules.resources.agents import is_confidential, with_figures
from rules.resources.balance import BALANCE
from rules.resources.chart import show_cost
from rules.resources.haggling import HAGGLE_BONUS
from rules.resources.purchases import Purchase, haggle_won, haggles_over
from rules.resources.sheet import (
    JEDI_PENALTY,
    STEP,
    Account,
    FailedDie,
    ResourcesSettings,
    Tries,
    account_of,
    adjust_balance,
    drawn_on,
)
from rules.text.words import ordinal, signed

BUYING_ANYWAY = 5
MOST_OVERSPEND = 200


class ResourcesCheck(Check, frozen=True, tag="resources.check"):
    """Rolls Resources against a purchase's DC. A success buys it."""

    policy = Policy("player", "purchases")

    character: Id
    purchase: Purchase
    take: Literal[10, 20] | None = None
    haggled: bool = False
    """The player declares a haggle that was won in play, which a GM must confirm."""
    overspend: Annotated[int, Meta(ge=0, le=MOST_OVERSPEND)] = 0
    """A bonus on this check, paid from Balance, and doubly on a failure."""
    organisation: Id | None = None
    """With one, its skill and Balance are used instead of the character's."""
    earlier: EarlierTries = ()

    def validate(self) -> None:
        self.purchase.validate()

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        return replace(self, purchase=self.purchase.as_listed(turn.books)).shop(turn, buyer)

    def shop(self, turn: Turn, buyer: Character) -> Report:
        """Ask for what the check needs, make it, and offer what follows a failure."""
        payer = drawn_on(turn, buyer, self.organisation)
        self._require_allowed(payer)
        BALANCE.guard_arrears(turn, payer.holder, 2 * self.overspend)  # A failure doubles it.
        die = standing_die(turn.books, buyer, self.purchase.dc)
        if die and self.take:
            raise Refusal(f"{die_stands(die)} Leave take out, to use it with today's modifiers.")
        self._ask_approval(turn, buyer, payer)
        tried, (working, *lines) = self.resolve(turn, buyer, payer)
        if is_confidential(buyer, payer):
            lines.insert(0, working)
            working = _verdict(tried)
        tries = add_try(self.earlier, turn.entry, working)
        if not tried.succeeded:
            payer = account_of(turn.books, payer.holder)
            lines += self._offer_next(turn, buyer, payer, tried, tries)
        via = f" for {public_name(turn.books, payer.holder.id)}" if payer.holder != buyer else ""
        verb = "bought" if tried.succeeded else "could not get"
        report = _purchase_report(f"{buyer.name} {verb} {self.purchase.called}{via}", self.purchase)
        report = with_figures(report, buyer, payer, lines)
        return with_tries(replace(report, tone=tried.tone), tries, turn.entry)

    def resolve(self, turn: Turn, buyer: Character, payer: Account) -> tuple[Attempt, list[str]]:
        """Make the check, once it is allowed, and deliver what it buys. The working is first."""
        die = standing_die(turn.books, buyer, self.purchase.dc)
        turn.books.rely_on(payer.sheet)
        haggling = self._haggling(turn.books, buyer)
        extras = [haggling, (self.overspend, "Overspend"), (self.modifier, "from the GM")]
        modifiers = [*standing_modifiers(payer), *extras]
        tried = self._repeat(die, modifiers) if die else self._roll(turn, buyer, modifiers)
        lines = [f"{tried} against {_verdict(tried)}"]
        lines += self._charge(turn.books, payer, tried)
        # The count is public, on later cards and in the cycle's digest.
        if not (turn.secret or buyer.is_private or payer.holder.hidden):
            lines += _count_try(turn.books, payer, tried)
        if tried.succeeded:
            self.purchase.deliver(turn.books, buyer)
        elif die := standing_die(turn.books, buyer, tried.dc):
            lines.append(die_stands(die))
        return tried, lines

    def _require_allowed(self, payer: Account) -> None:
        require_purchases(payer)
        if self.take == 20:
            raise Refusal("Resources allows taking 10, but not 20.")
        if self.overspend not in range(0, payer.cap + 1, STEP):
            limit = "nothing: it takes a skill of 10"
            if payer.cap:
                limit = f"up to {payer.cap}, in fives"
            raise Refusal(f"With skill {signed(payer.skill)}, {payer.name} can Overspend {limit}.")

    def _ask_approval(self, turn: Turn, buyer: Character, payer: Account) -> None:
        card = Report(f"{buyer.name} asks to buy", [str(self.purchase)])
        terms = Terms(card.led_by_first_line(), (self.purchase.total,))
        if self.haggled and not haggle_won(turn.books, buyer, self.purchase):
            if haggles_over(turn.books, buyer, self.purchase):
                raise Refusal(
                    "The haggle over this purchase was lost or is used up, or was at another cost."
                    " Leave haggled out."
                )
            turn.ask_gm("a haggle that was won in play needs confirming", terms)
        if payer.sheet.set_up:
            turn.ask_gm_if_strict(terms)
        else:
            turn.allow_setup(buyer, terms)  # Half a level that no GM has seen is in the skill.

    def _haggling(self, books: Books, buyer: Character) -> tuple[int, str]:
        """Use up a haggle that was rolled, which overrules what the player declares."""
        if haggle := haggle_won(books, buyer, self.purchase):
            books.put(haggle, bonus_left=False)
            return HAGGLE_BONUS, "haggling"
        return HAGGLE_BONUS * self.haggled, "haggling (declared)"

    def _roll(self, turn: Turn, buyer: Character, modifiers: Modifiers) -> Attempt:
        """The die is the buyer's, so that it follows them to an organisation's Balance."""
        tried = attempt(turn, buyer, self.take, self.purchase.dc, modifiers)
        if not (tried.succeeded or tried.taken) and _dice_stand(turn.books):
            turn.books.put(FailedDie(tried.face, owner=buyer.id, key=str(tried.dc)))
        return tried

    def _repeat(self, die: FailedDie, modifiers: Modifiers) -> Attempt:
        tried = Attempt(die.face, False, modifiers, self.purchase.dc)
        # A GM who judges a check again is changing a result, not placing a bet.
        if self.overspend and not (tried.succeeded or self.modifier):
            raise Refusal(
                f"{die_stands(die)} This Overspend would only reach {tried.total}, so leave it out."
            )
        return tried

    def _charge(self, books: Books, payer: Account, tried: Attempt) -> Iterator[str]:
        if self.overspend and tried.succeeded:
            yield f"Overspend: {adjust_balance(books, payer, -self.overspend)}"
        elif self.overspend:
            yield f"Overspend, doubled: {adjust_balance(books, payer, -2 * self.overspend)}"

    def _offer_next(
        self, turn: Turn, buyer: Character, payer: Account, tried: Attempt, tries: EarlierTries
    ) -> list[str]:
        """Where the figures are confidential, the buttons must not depend on them."""
        is_open = not is_confidential(buyer, payer)
        if payer.stopped and is_open:
            return [_why_stopped(payer)]
        hopeless = not chance(total(tried.modifiers), tried.dc)
        anyway = BuyAnyway(buyer.id, self.purchase, hopeless, self.organisation, tries)
        who = Who((buyer.id,))
        again = replace(self, take=None, haggled=False, overspend=0, modifier=0, earlier=tries)
        die = standing_die(turn.books, buyer, tried.dc)
        buttons = [] if die else _retry_buttons(again, payer if is_open else None, self.take)
        label = f"Buy anyway (−{BUYING_ANYWAY} Balance)"
        buttons.append(Button(label, who, anyway, done="Bought anyway"))
        if die and hopeless and is_open:
            buttons += _overspend_button(again, payer, die)
        first, *others = buttons
        walk_away = Button("Walk away", who, done="Walked away")
        turn.offer(replace(first, style="primary"), *others, walk_away)
        if payer.stopped:
            return [_why_stopped(payer)]
        if hopeless:
            return ["Even a 20 would have failed, so buying anyway is up to a GM."]
        return []


class BuyAnyway(Action, frozen=True, tag="resources.buy_anyway"):
    """Takes a purchase after a failed check, at a cost in Balance."""

    policy = Policy("player", "purchases")

    character: Id
    purchase: Purchase
    hopeless: bool
    """Even a 20 would have failed, so it is up to a GM."""
    organisation: Id | None = None
    """With one, its skill and Balance are used instead of the character's."""
    earlier: EarlierTries = ()

    def validate(self) -> None:
        self.purchase.validate()

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        payer = drawn_on(turn, buyer, self.organisation)
        require_purchases(payer)
        if self.purchase.as_listed(turn.books).cost != self.purchase.cost:
            raise Refusal("Its price has changed since that check. Use /resources check again.")
        BALANCE.guard_arrears(turn, payer.holder, BUYING_ANYWAY)
        if self.hopeless:
            cost = f"It costs {public_name(turn.books, payer.holder.id)} {BUYING_ANYWAY} Balance."
            card = Report(f"{buyer.name} asks to buy anyway", [str(self.purchase), cost])
            turn.ask_gm("even a natural 20 would have failed", Terms(card))
        whose = f"{public_name(turn.books, payer.holder.id)}: " if payer.holder != buyer else ""
        lines = [whose + adjust_balance(turn.books, payer, -BUYING_ANYWAY)]
        self.purchase.deliver(turn.books, buyer)
        payer = account_of(turn.books, payer.holder)
        if payer.stopped:
            lines.append(_why_stopped(payer))
        title = f"{buyer.name} bought {self.purchase.called} anyway"
        report = with_figures(_purchase_report(title, self.purchase), buyer, payer, lines)
        return with_tries(report, self.earlier, turn.entry)


def _purchase_report(title: str, purchase: Purchase) -> Report:
    return Report(title, [purchase.source], figure=show_cost(purchase.total))


def _verdict(tried: Attempt) -> str:
    return f"DC {tried.dc}: {'bought' if tried.succeeded else 'failed'}"


def _retry_buttons(again: ResourcesCheck, payer: Account | None, taken: int | None) -> list[Button]:
    """Offer each try that could succeed. With no payer to go by, no chance is shown."""
    takes: list[Literal[10] | None] = [None] if taken and not payer else [10, None]
    buttons = []
    for take in takes:
        odds = chance(total(standing_modifiers(payer)), again.purchase.dc, take) if payer else None
        if odds != 0:
            retry = replace(again, take=take)
            label = retry_label(take, odds, "free")
            buttons.append(Button(label, Who((again.character,)), retry, done="Tried again"))
    return buttons


def standing_modifiers(payer: Account) -> Modifiers:
    jedi = -JEDI_PENALTY * payer.ascetic
    return [(payer.skill, "skill"), (payer.sheet.balance, "Balance"), (jedi, "Jedi")]


def standing_die(books: Books, buyer: Character, dc: int) -> FailedDie | None:
    return books.find(FailedDie, buyer.id, str(dc)) if _dice_stand(books) else None


def die_stands(die: FailedDie) -> str:
    until = "until a purchase at that DC or above, or the cycle's end"
    return f"The {die.face} that was rolled stands for DC {die.key} {until}."


def _dice_stand(books: Books) -> bool:
    return books.get(ResourcesSettings).retries == "same die"


def require_purchases(payer: Account) -> None:
    if payer.stopped:
        raise Refusal(f"{_why_stopped(payer)} A cycle's end, an award or a gift can lift that.")


def _why_stopped(payer: Account) -> str:
    figures = f"Balance {signed(payer.sheet.balance)} outweighs skill {signed(payer.skill)}"
    return f"{payer.name} can make no more purchases: {figures}."


def _count_try(books: Books, payer: Account, tried: Attempt) -> Iterator[str]:
    """Count retries in the open, for the GM who lets each be rolled afresh."""
    tries = books.get(Tries, payer.holder.id, str(tried.dc))
    tries = books.put(tries, count=tries.count + 1)
    if tries.count > 1:
        yield f"This is the {ordinal(tries.count)} try at DC {tried.dc} this cycle."


def _overspend_button(again: ResourcesCheck, payer: Account, die: FailedDie) -> list[Button]:
    """Offer the least Overspend that lifts the standing die to the DC.

    It never costs less than buying anyway, so it is of use only where that would need a GM.
    """
    short_by = again.purchase.dc - die.face - total(standing_modifiers(payer))
    for overspend in range(STEP, payer.cap + 1, STEP):
        if overspend >= short_by:
            retry = replace(again, overspend=overspend)
            label = f"Overspend to succeed (−{overspend} Balance)"
            return [Button(label, Who((again.character,)), retry, done="Overspent")]
    return []
