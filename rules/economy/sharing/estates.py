"""Estates: all that a retiring character has, and owes, passes to an heir."""

from collections.abc import Iterator

from rules.characters.character import refuse_same
from rules.economy.inventory import Inventory, Item
from rules.economy.money import Currency, currencies_of
from rules.economy.sharing import cards
from rules.engine import Action, Books, Character, Id, Policy, Refusal, Report, Terms, Turn
from rules.features.feature import Bequest
from rules.features.system import System, shared_features
from rules.records.report import Confidential
from rules.text.icons import Icon


class Bequeath(Action, frozen=True, tag="character.bequeath"):
    """Retires a character, once their heir has accepted the estate and a GM has agreed."""

    policy = Policy("player", "transfers")
    bulk = True
    icon = Icon.CHARACTER

    character: Id
    heir: Id

    def run(self, turn: Turn) -> Report:
        giver = turn.acting(self.character, retired=True)
        heir = turn.character(self.heir)
        refuse_same(giver, heir)
        estate = list(_pass_estate(turn, giver, heir))
        proposed = [Bequest(each.proposed, passed=()) if each.proposed else each for each in estate]
        if not any(each.passes for each in proposed) and giver.status == "retired":
            raise Refusal(f"{giver.name} has retired already, and has nothing left to pass on.")
        card = cards.asks_to_retire(giver, heir, proposed)
        terms = Terms(card, tuple(each.passed for each in estate if each.passes))
        turn.ask_consent([heir], terms)
        for kind in {self.policy.approval, *(each.approval for each in estate)}:
            turn.ask_gm("all that they own would go to an heir", terms, kind=kind)
        turn.books.put(giver, status="retired", approved=False)  # So a return takes a GM.
        return cards.inherited(giver, heir, estate)


def _pass_estate(turn: Turn, giver: Character, heir: Character) -> Iterator[Bequest]:
    """Systems that are off count too, or their debts would be left behind."""
    books = turn.books
    for system in books.declared(System).values():
        if not books.find(system.sheet, giver.id):
            continue
        for currency in currencies_of(books, system.name):
            yield from _pass_money(books, currency, giver, heir)
        if inventory := books.declared(Inventory).get(system.name):
            yield from _pass_items(books, inventory, giver, heir)
        yield from system.bequeath(turn, giver, heir)
    for feature in shared_features(books):
        for currency in currencies_of(books, feature.name):
            yield from _pass_money(books, currency, giver, heir)
        yield from feature.bequeath(turn, giver, heir)


def _pass_money(
    books: Books, currency: Currency, giver: Character, heir: Character
) -> Iterator[Bequest]:
    units = currency.held(books, giver)
    if not units:
        return
    if currency.transferable:
        currency.change(books, giver, -units)
        currency.receive(books, heir, units)
        yield Bequest(Confidential(currency.show(books, units)), (currency.name, units))
    else:
        yield Bequest(Confidential(currency.show(books, units)))


def _pass_items(
    books: Books, inventory: Inventory[Item], giver: Character, heir: Character
) -> Iterator[Bequest]:
    for stack in inventory.owned_by(books, giver):
        if stack.why_personal:
            yield Bequest(f"{stack.counted}. {stack.why_personal}")
        else:
            inventory.add(books, heir, inventory.remove(books, stack, stack.quantity))
            yield Bequest(str(stack), stack)
