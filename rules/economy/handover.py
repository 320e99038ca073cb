"""Giving, spending and discarding, in any game's money and items."""

import re
from collections.abc import Callable, Iterable

from rules.characters.character import refuse_same
from rules.economy.inventory import Inventory, Item, Quantity
from rules.economy.lots import part_with
from rules.economy.money import Currency, Money, currency_in_play, passable_currency, read_money
from rules.engine import (
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Name,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
)
from rules.text.icons import Icon
from rules.text.names import quoted, read_name
from rules.values.settings import require_system


class GiveMoney(Action, frozen=True, tag="economy.give"):
    """Gives money to another character."""

    policy = Policy("player", "transfers")
    icon = Icon.DEAL

    character: Id
    to: Id
    money: Money

    def run(self, turn: Turn) -> Report:
        return give_money(turn, turn.acting(self.character), turn.character(self.to), self.money)


class Spend(Action, frozen=True, tag="economy.spend"):
    """Pays for something that leaves no item."""

    policy = Policy("player", "purchases")
    icon = Icon.PURCHASE

    character: Id
    money: Money
    on: Typed | None = None
    """What it pays for."""
    typed: Typed = ""
    """The sum as the payer wrote it."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        payer = turn.acting(self.character)
        currency = currency_in_play(books, self.money)
        if not currency.spendable:
            raise Refusal("That money is only spent in shops.")
        purpose = read_name(self.on) if self.on else ""
        currency.guard_arrears(turn, payer, self.money.units)
        amount, working = currency.spend(books, payer, self.money.units, self.typed)
        asked = f"{amount} on {purpose}" if purpose else amount
        request = Report(f"{payer.name} asks to spend", figure=asked, working=working)
        turn.ask_gm_if_strict(Terms(request))
        purpose = re.sub(r"^(A|An|The) (?=[a-z])", lambda article: article[0].lower(), purpose)
        title = f"{payer.name} paid for {purpose}" if purpose else f"{payer.name} made a payment"
        return Report(title, figure=amount, working=[*working, *currency.explain()])


class GiveItem(Action, frozen=True, tag="economy.give_item"):
    """Gives items to another character."""

    policy = Policy("player", "transfers")
    icon = Icon.DEAL

    character: Id
    to: Id
    system: Name
    item: Typed
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        books = turn.books
        giver = turn.acting(self.character)
        taker = turn.character(self.to)
        inventory = _inventory_in_play(books, self.system)
        stack = inventory.get(books, giver, self.item)
        gift = part_with(turn, giver, stack, self.quantity)
        turn.allow_transfer(giver, taker, Terms(_asks(giver, taker, str(gift)), (gift.key,)))
        inventory.add(books, taker, gift)
        return Report(f"{giver.as_subject} gave {gift.counted} to {taker.public_name}", tone="good")


class Discard(Action, frozen=True, tag="economy.discard"):
    """Throws items away, or uses them up."""

    policy = UNCHECKED
    icon = Icon.THINGS

    character: Id
    system: Name
    item: Typed
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        books = turn.books
        owner = turn.acting(self.character)
        inventory = _inventory_in_play(books, self.system)
        gone = inventory.remove(books, inventory.get(books, owner, self.item), self.quantity)
        line = "It is used up or thrown away, and you get nothing for it."
        card = Report(f"Discard {gone.counted}?", [line])
        turn.confirm("Discard", Terms(card, (gone.key,)))
        return Report(f"{owner.name} discarded {gone.counted}")


def read_gift(
    books: Books,
    currency: Currency,
    giver: Character,
    to: int,
    amount: str | None,
    item: str | None = None,
    quantity: int = 1,
) -> Action:
    """Read a game's `give` command or form, which names money or an item."""
    if item and not amount:
        return GiveItem(giver.id, to, currency.system, item, quantity)
    if amount and not item and quantity == 1:
        return GiveMoney(giver.id, to, read_money(books, amount, [currency], giver))
    raise Refusal("Give either an amount, or an item and its quantity.")


def read_spending(
    books: Books, currency: Currency, payer: Character, amount: str, on: str | None
) -> Spend:
    return Spend(payer.id, read_money(books, amount, [currency], payer), on, amount)


def give_money(turn: Turn, giver: Character, taker: Character, money: Money) -> Report:
    currency = passable_currency(turn.books, money)
    amount = money.text(turn.books)
    terms = Terms(_asks(giver, taker, amount))
    pass_money(turn, currency, giver, taker, money.units, terms)
    title = f"{giver.as_subject} gave {taker.public_name} {amount}"
    return Report(title, tone="good", working=currency.explain())


def pass_money(
    turn: Turn, currency: Currency, giver: Character, taker: Character, units: int, terms: Terms
) -> None:
    refuse_same(giver, taker)
    currency.pass_on(turn, giver, units, terms)
    turn.allow_transfer(giver, taker, terms)
    currency.receive(turn.books, taker, units)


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
        return Report(f"The GM's gift to {given[0].heading}", tone="good", figure=gift)
    return Report(f"The GM's gift to {len(given):,} characters", [], given, "good", gift)


def _inventory_in_play(books: Books, system: str) -> Inventory[Item]:
    require_system(books, system)
    if inventory := books.declared(Inventory).get(system):
        return inventory
    raise Refusal(f"{quoted(system)} is no game that has items.")


def _asks(giver: Character, taker: Character, gift: str) -> Report:
    return Report(f"{giver.as_subject} asks to give", [f"to {taker.public_name}"], figure=gift)
