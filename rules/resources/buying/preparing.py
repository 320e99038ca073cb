"""Before the check: comparing the odds, and haggling. Each leads to the other, and to the check."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules.economy.shops.buying import PURCHASE
from rules.engine import (
    ENQUIRY,
    Action,
    Button,
    Check,
    Id,
    Menu,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
    Who,
)
from rules.engine.checks import FROM_THE_GM, attempt, chance
from rules.resources import book
from rules.resources.account import Account, drawn_on
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.paying import Outfit, as_listed, require_purchases
from rules.resources.cards import buying as cards
from rules.resources.cards.figures import show_starting_credits
from rules.resources.purchase import Haggle, Purchase, haggle_won, haggles_over, standing_die
from rules.resources.readers import PERSUASION, Attitude
from rules.text.icons import Icon
from rules.text.names import match_key
from rules.text.words import signed
from rules.values.reader import Choice

ATTITUDES: dict[str, Attitude] = {each: each for each in get_args(Attitude)}
_PERSUASIONS_LISTED = 20

Picked = Annotated[tuple[Typed, ...], Meta(min_length=1, max_length=1)]
"""What is picked in a menu that takes one option."""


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
                f"{buyer.name} has haggled over this already, or over something as dear."
                " Each purchase gets one try, so roll for it now."
            )
        if self.persuasion > _best_persuasion(account):
            terms = Terms(cards.asks_to_haggle(account, purchase, self.persuasion))
            turn.ask_gm("that is more Persuasion than level and Charisma give", terms)
        modifiers = [
            (self.persuasion, "Persuasion (player's own figure)"),
            (self.modifier, FROM_THE_GM),
        ]
        tried = attempt(turn, buyer, self.take, book.HAGGLE_DCS[self.attitude], modifiers)
        item = match_key(purchase.item or "")
        haggle = Haggle(item, purchase.total, tried.succeeded, purchase)
        turn.books.put(haggle, owner=buyer.id, key=f"{purchase.total} {item}")
        turn.offer(*self._next_steps(purchase))
        return cards.haggled(account, purchase, tried, self.attitude)

    def _next_steps(self, purchase: Purchase) -> list[Button]:
        """The card is public, so its buttons show no chance."""
        who = Who((self.character,))
        return [
            Button(
                "Roll to buy", who, ResourcesCheck(self.character, purchase), "primary", "Rolled"
            ),
            Button("Compare first", who, ResourcesOdds(self.character, purchase), done="Compared"),
        ]


class PrepareHaggle(Action, frozen=True, tag="resources.prepare_haggle"):
    """Asks for what a haggle needs besides its purchase, and shows its chance."""

    policy = ENQUIRY
    icon = Icon.DEAL

    character: Id
    purchase: Purchase
    persuasion: Picked
    attitude: Picked

    def run(self, turn: Turn) -> Report:
        best = _best_persuasion(drawn_on(turn, self.character))
        persuasion = PERSUASION.read(turn.books, self.persuasion[0])
        attitude = ATTITUDES.get(self.attitude[0], "indifferent")
        figures = sorted({persuasion, *range(best, best - _PERSUASIONS_LISTED, -1)}, reverse=True)
        persuasions = [Choice(f"Persuasion {signed(each)}", str(each)) for each in figures]
        attitudes = [Choice(f"The seller is {each}", each) for each in ATTITUDES]
        who = Who((self.character,))
        haggle = RollHaggle(self.character, self.purchase, persuasion, attitude)
        turn.wait(
            cards.about_to_haggle(self.purchase, persuasion, attitude),
            Menu("Your Persuasion", who, self, "persuasion", persuasions, self.persuasion, least=1),
            Menu("The seller's attitude", who, self, "attitude", attitudes, self.attitude, least=1),
            Button("Haggle", who, haggle, "primary", "Haggled"),
            private=True,
            live=True,
        )


class ResourcesOdds(Action, frozen=True, tag="resources.odds"):
    """Gives the chance of a purchase, with a button for each sensible way to go on."""

    policy = ENQUIRY

    character: Id
    purchase: Purchase
    persuasion: Annotated[int, PERSUASION.bounds] | None = None
    """With it, the chance of haggling is shown too."""
    attitude: Attitude = "indifferent"
    organisation: Id | None = None
    in_full: bool = False
    """Show every Overspend, with and without a haggle."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        payer = drawn_on(turn, self.character, self.organisation)
        purchase = as_listed(books, self.purchase)
        require_purchases(payer)
        die = standing_die(books, payer.agent, purchase)
        face = die.face if die else None
        won = bool(haggle_won(books, payer.agent, purchase))
        may_haggle = not haggles_over(books, payer.agent, purchase)
        checks = list(_sensible_checks(payer, purchase, face, haggled=won))
        _, free = checks[0]
        if not free:
            checks.reverse()  # It only leads to buying anyway, so an Overspend comes first.
        outfit = [] if free == 1 else self._outfit_button(payer, purchase)
        buttons = [*outfit, *map(self._check_button, checks)]
        if may_haggle and free < 1 and not self.organisation:
            buttons.append(self._haggle_button(payer, purchase))
        if self.in_full:
            haggles = [False, True] if may_haggle else [won]
            card = cards.every_way(payer, purchase, face, haggles)
        else:
            card = cards.advice(payer, purchase, free, die, haggled=won)
            if outfit:
                card = replace(card, working=[*card.working, *cards.or_outfit(purchase)])
            if free < 1:
                buttons.append(self._button("Compare all ways", replace(self, in_full=True)))
        if may_haggle and self.persuasion is not None:
            haggling = self._haggling(payer, purchase.dc, face, self.persuasion)
            card = replace(card, sections=[*card.sections, haggling])
        first, *others = buttons
        turn.wait(card, replace(first, style="primary"), *others, private=True)

    def _button(self, label: str, action: Action) -> Button:
        return Button(label, Who((self.character,)), action, done="Chosen")

    def _outfit_button(self, payer: Account, purchase: Purchase) -> list[Button]:
        cost = purchase.outfitting_cost
        if self.organisation or cost > payer.sheet.credits:
            return []
        label = f"Spend {show_starting_credits(cost)}"
        return [self._button(label, Outfit(self.character, purchase))]

    def _check_button(self, way: tuple[ResourcesCheck, Fraction]) -> Button:
        check, odds = way
        label = cards.check_label(check.take, check.overspend, odds)
        return self._button(label, replace(check, organisation=self.organisation))

    def _haggle_button(self, buyer: Account, purchase: Purchase) -> Button:
        haggle = begin_haggle(buyer, purchase, self.persuasion, self.attitude)
        return self._button("Haggle first", haggle)

    def _haggling(self, payer: Account, dc: int, face: int | None, persuasion: int) -> Section:
        wins = chance(persuasion, book.HAGGLE_DCS[self.attitude])
        buys = wins * payer.chance(dc, face, haggled=True) + (1 - wins) * payer.chance(dc, face)
        return cards.odds_of_haggling(self.attitude, wins, buys)


def begin_haggle(
    buyer: Account,
    purchase: Purchase,
    persuasion: int | None = None,
    attitude: Attitude = "indifferent",
) -> PrepareHaggle:
    """With no Persuasion given, suggest that of someone untrained."""
    if persuasion is None:
        level, charisma = buyer.holder.level, buyer.sheet.charisma
        persuasion = book.skill(level, charisma, trained=False, focus=False)
    return PrepareHaggle(buyer.holder.id, purchase, (str(persuasion),), (attitude,))


def _sensible_checks(
    payer: Account, purchase: Purchase, face: int | None, *, haggled: bool
) -> Iterator[tuple[ResourcesCheck, Fraction]]:
    """Give the best check that costs nothing, and then the least Overspend that does the most."""

    def best_with(overspend: int) -> tuple[ResourcesCheck, Fraction]:
        check = ResourcesCheck(payer.agent.id, purchase, overspend=overspend)
        if face is None and payer.chance(purchase.dc, book.TAKE_TEN, overspend, haggled=haggled):
            return replace(check, take=book.TAKE_TEN), Fraction(1)
        return check, payer.chance(purchase.dc, face, overspend, haggled=haggled)

    ways = [best_with(each) for each in book.overspends_allowed(payer.skill)]
    yield ways[0]
    likeliest = max(ways, key=lambda way: way[1])
    if likeliest is not ways[0]:
        yield likeliest


def _best_persuasion(buyer: Account) -> int:
    return book.skill(buyer.holder.level, buyer.sheet.charisma, trained=True, focus=True)
