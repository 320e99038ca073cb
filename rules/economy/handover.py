"""Giving and discarding, which every system's own commands are a few lines over."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from rules.characters.character import Character, refuse_same
from rules.economy.inventory import Inventory, Item, Quantity
from rules.economy.money import Currency
from rules.engine.action import Action
from rules.engine.policy import UNCHECKED, Policy
from rules.engine.terms import Terms
from rules.engine.turn import Turn
from rules.records.report import Report, Section
from rules.records.stored import Id, Typed
from rules.text.refusal import Refusal
from rules.text.words import read_name


def pass_money(
    turn: Turn, currency: Currency, giver: Character, taker: Character, units: int, terms: Terms
) -> list[Section]:
    """Move an amount between two characters, and give each one's figures."""
    refuse_same(giver, taker)
    paid = currency.pass_on(turn, giver, units, terms)
    turn.allow_transfer(giver, taker, terms)
    received = currency.receive(turn.books, taker, units)
    return both_sides(giver, paid, taker, received)


def both_sides(giver: Character, paid: str, taker: Character, received: str) -> list[Section]:
    """The taker did not act, so their figures are private, or a small gift would read them."""
    return [
        Section(giver.name, [paid], giver.id),
        Section(taker.name, [received], taker.id, private=True),
    ]


def give_money(
    turn: Turn,
    currency: Currency,
    giver: Character,
    taker: Character,
    units: int,
    asked: str = "",
    figure: str = "",
) -> Report:
    """Give an amount. Where the currency's own wording will not do, pass the game's.

    `asked` is how a stored request words it, and `figure` how a card does if that differs.
    """
    asked = asked or currency.show(turn.books, units)
    card = Report(f"{giver.name} asks to give", [f"{asked} to {taker.name}"])
    shown = Report(card.title, [f"to {taker.name}"], figure=figure or asked)
    figures = pass_money(turn, currency, giver, taker, units, Terms(card, (units,), shown))
    return Report(f"{giver.name} gave {taker.name} {shown.figure}", [], figures, "good")


def spend_money(
    turn: Turn, currency: Currency, payer: Character, units: int, on: str | None
) -> Report:
    amount = currency.show(turn.books, units)
    what = f"{amount} on {read_name(on)}" if on else amount
    currency.guard_arrears(turn, payer, units)
    change = currency.take(turn.books, payer, units)
    card = Report(f"{payer.name} asks to spend", [what])
    turn.ask_gm_if_strict(Terms(card, (), card.led_by_first_line()))
    figures = [Section(payer.name, [change], payer.id)]
    return Report(spending_title(payer, on), [], figures, figure=amount)


def spending_title(payer: Character, on: str | None) -> str:
    return f"{payer.name} paid for {read_name(on)}" if on else f"{payer.name} made a payment"


def give_item(
    turn: Turn,
    inventory: Inventory[Item],
    giver: Character,
    taker: Character,
    name: str,
    quantity: int,
) -> Report:
    stack = inventory.get(turn.books, giver, name)
    inventory.refuse_passing(stack)
    gift = inventory.remove(turn.books, stack, quantity)
    card = Report(f"{giver.name} asks to give", [f"{gift.counted} to {taker.name}"])
    shown = Report(card.title, [f"to {taker.name}"], figure=gift.counted)
    turn.allow_transfer(giver, taker, Terms(card, (gift.key,), shown))
    inventory.add(turn.books, taker, gift)
    return Report(f"{giver.name} gave {taker.name} {gift.counted}", tone="good")


def discard_item(
    turn: Turn, inventory: Inventory[Item], owner: Character, name: str, quantity: int, money: str
) -> Report:
    """`money` is the game's word for what a sale would have brought."""
    gone = inventory.remove(turn.books, inventory.get(turn.books, owner, name), quantity)
    card = Report(f"Discard {gone.counted}?", [f"It brings no {money}."])
    turn.confirm("Discard", Terms(card, (gone.key,)))
    return Report(f"{owner.name} discarded something", figure=str(gone))


class ItemGift(Action, frozen=True):
    """Gives items to another character. A system's own class adds its tag and its inventory."""

    policy = Policy("player", "transfers")
    inventory: ClassVar[Inventory[Any]]

    character: Id
    to: Id
    item: Typed
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        giver = turn.acting(self.character)
        taker = turn.character(self.to)
        return give_item(turn, self.inventory, giver, taker, self.item, self.quantity)


class ItemDiscard(Action, frozen=True):
    """Throws items away, or uses them up. A system's own class adds its tag and its inventory."""

    policy = UNCHECKED
    inventory: ClassVar[Inventory[Any]]
    money: ClassVar[str] = "money"

    character: Id
    item: Typed
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        owner = turn.acting(self.character)
        return discard_item(turn, self.inventory, owner, self.item, self.quantity, self.money)


def grant_to_each(
    turn: Turn, characters: Iterable[int], grant: Callable[[Character], str]
) -> Report:
    """Report a GM's gift to everyone named. `grant` makes it to one, and says what it was."""
    takers = [turn.character(each) for each in dict.fromkeys(characters)]
    given = [Section(taker.name, [grant(taker)], taker.id) for taker in takers]
    if not given:
        raise Refusal("Say who gets it.")
    (gift,) = given[0].lines
    if len(given) == 1:
        return Report(f"{given[0].heading} received a grant", tone="good", figure=gift)
    return Report(f"{len(given):,} characters received a grant", [], given, "good", gift)
