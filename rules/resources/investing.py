"""Investment: one pot, gambled against the house at each cycle's end."""

from collections import Counter
from fractions import Fraction

from rules.engine import UNCHECKED, Action, Books, Id, Policy, Refusal, Report, Terms, Turn
from rules.engine.checks import Modifiers, attempt, total
from rules.resources import book
from rules.resources.account import Account, drawn_on
from rules.resources.cards import balance as cards
from rules.resources.economy import BALANCE
from rules.resources.readers import MOST_BALANCE, Steps
from rules.resources.sheet import ResourcesSettings, ResourcesSheet
from rules.text.icons import Icon
from rules.text.words import signed


class PotMove(Action, frozen=True):
    """Moves an amount between a Balance and its pot."""

    character: Id
    amount: Steps
    organisation: Id | None = None
    """With one, its Balance is used instead of the character's."""


class Invest(PotMove, frozen=True, tag="resources.invest"):
    """Moves Balance into the pot, once a cycle."""

    policy = Policy("player", "investments")
    icon = Icon.MONEY

    def run(self, turn: Turn) -> Report:
        investor = drawn_on(turn, self.character, self.organisation)
        if why_not := why_not_invest(investor, self.amount):
            raise Refusal(why_not)
        pot = investor.sheet.pot + self.amount
        chances = pot_chances(turn.books, investor.sheet, self.amount)
        outlook = cards.pot_to_come(investor, self.amount, chances)
        terms = Terms(cards.asks_to_invest(investor, self.amount))
        turn.ask_gm("the story must offer a chance to invest", terms, [outlook])
        turn.books.put(investor.sheet, pot=pot, invested_this_cycle=True)
        BALANCE.change(turn.books, investor.holder, -self.amount)
        return cards.invested(investor, self.amount, outlook)


class WithdrawFromPot(PotMove, frozen=True, tag="resources.withdraw"):
    """Moves some of the pot back to Balance."""

    policy = UNCHECKED
    icon = Icon.MONEY

    def run(self, turn: Turn) -> Report:
        investor = drawn_on(turn, self.character, self.organisation)
        pot = investor.sheet.pot
        if self.amount > pot:
            raise Refusal(
                f"{investor.name} has {pot:,} Balance invested, so cannot withdraw {self.amount:,}."
            )
        turn.books.put(investor.sheet, pot=pot - self.amount)
        BALANCE.change(turn.books, investor.holder, self.amount)
        return cards.withdrew(investor, self.amount)


def why_not_invest(investor: Account, amount: int) -> str | None:
    name, sheet = investor.name, investor.sheet
    most = book.most_investment(investor.skill)
    if not sheet.trained:
        return f"Only those trained in Resources can invest, and {name} is not."
    if sheet.invested_this_cycle:
        return f"{name} may invest once a cycle, so not again until the next."
    if sheet.balance < book.LEAST_BALANCE_TO_INVEST:
        return f"Investing takes a Balance of 0 or more; {name}'s is {signed(sheet.balance)}."
    if amount > most:
        return f"With skill {signed(investor.skill)}, {name} can invest {most} at most."
    if sheet.pot + amount > MOST_BALANCE:
        return f"A pot holds {MOST_BALANCE:,} at most."
    return None


def gamble_pot(turn: Turn, investor: Account) -> str:
    rolled = attempt(turn, investor.holder, None, 0, _luck(investor.sheet))
    pot = _pot_after(turn.books, investor.sheet.pot, rolled.total)
    turn.books.put(investor.sheet, pot=pot)
    return cards.gambled(investor.sheet.pot, pot, rolled)


def pass_pot(books: Books, sheet: ResourcesSheet, heirs: ResourcesSheet) -> None:
    if heirs.pot + sheet.pot > MOST_BALANCE:
        raise Refusal(f"A pot holds {MOST_BALANCE:,} at most. Withdraw some first.")
    books.put(heirs, pot=heirs.pot + sheet.pot)
    books.put(sheet, pot=0)


def pot_chances(books: Books, sheet: ResourcesSheet, pot: int) -> dict[int, Fraction]:
    """Give each size that a pot could have after its roll, with its chance."""
    luck = total(_luck(sheet))
    results = Counter(_pot_after(books, pot, face + luck) for face in range(1, 21))
    return {result: Fraction(faces, 20) for result, faces in results.items()}


def _pot_after(books: Books, pot: int, result: int) -> int:
    table = books.get(ResourcesSettings).gambling_table
    return min(MOST_BALANCE, book.pot_after(pot, result, table))


def _luck(sheet: ResourcesSheet) -> Modifiers:
    return [(sheet.wisdom, "Wisdom"), (book.GAMBLER_BONUS * sheet.gambler, "Gambler")]
