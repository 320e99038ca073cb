"""A GM's charge, and paying off or forgiving what it left owing."""

from rules.characters.character import character_by_id
from rules.economy.arrears import MOST_OWED, owed_by, set_arrears
from rules.economy.charges import cards
from rules.economy.charges.collecting import collect, money_owed, settle_arrears
from rules.economy.charges.sums import SUMS, require_payable
from rules.economy.money import Money, currency_called
from rules.engine import (
    GM_ONLY,
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Refusal,
    Report,
    Terms,
    Turn,
)
from rules.features.columns import Column


class Charge(Action, frozen=True, tag="gm.charge"):
    """Takes the same amounts from each character. Anyone who has retired is skipped."""

    policy = GM_ONLY
    bulk = True
    separable = True

    characters: tuple[Id, ...]
    amounts: tuple[Money, ...]

    def run(self, turn: Turn) -> Report:
        books = turn.books
        if not self.amounts:
            raise Refusal("Say how much to charge, with its unit.")
        require_payable(books, self.amounts)
        named = [character_by_id(books, each) for each in dict.fromkeys(self.characters)]
        payers = [each for each in named if each.status != "retired"]
        if not payers:
            raise Refusal("Name someone to charge who has not retired.")
        amount = SUMS.show(books, self.amounts)
        short = tuple(each.id for each in payers if self._is_short(books, each))
        changes = {each: self._collect(books, each) for each in payers}
        if short:  # The public card cannot say who falls short, so the GM hears of it first.
            terms = Terms(cards.some_cannot_pay(amount, len(short)), short)
            turn.confirm("Charge", terms, cards.private_figures(changes))
        return cards.charged(amount, changes, [each for each in named if each.status == "retired"])

    def _is_short(self, books: Books, payer: Character) -> bool:
        return any(
            currency_called(books, money.currency).held(books, payer) < money.units
            for money in self.amounts
        )

    def _collect(self, books: Books, payer: Character) -> list[str]:
        lines = []
        for money in self.amounts:
            if owed_by(books, payer, money.currency) + money.units > MOST_OWED:
                raise Refusal(f"{payer.name} cannot owe so much. Lower their arrears: /gm set.")
            lines.append(collect(books, payer, money))
        return lines


class PayArrears(Action, frozen=True, tag="character.pay_arrears"):
    """Pays as much of a character's arrears as they can, ahead of the cycle's end."""

    policy = UNCHECKED

    character: Id

    def run(self, turn: Turn) -> Report:
        payer = turn.acting(self.character, retired=True)
        owed = money_owed(turn.books, payer)
        if not owed:
            raise Refusal(f"{payer.name} has no arrears.")
        lines = list(settle_arrears(turn.books, payer))
        if not lines:
            debt = SUMS.show(turn.books, owed)
            raise Refusal(f"{payer.name} owes {debt}, but has nothing in play to pay it with yet.")
        return cards.paid_arrears(payer, lines)


def show_arrears(books: Books, character: Character) -> str:
    return SUMS.show(books, money_owed(books, character))


def _write_arrears(turn: Turn, character: Character, text: str) -> None:
    before = money_owed(turn.books, character)
    owed = {money.currency: 0 for money in before}
    owed |= {money.currency: money.units for money in SUMS.read_cell(turn.books, text, before)}
    for currency, units in owed.items():
        set_arrears(turn.books, character, currency, units)


ARREARS = Column(
    "arrears", "Unpaid charges, such as $50; none forgives them", show_arrears, _write_arrears
)
