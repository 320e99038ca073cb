"""A GM's charge, and paying off or forgiving what it left owing."""

from rules.characters.character import character_by_id
from rules.economy.arrears import MOST_OWED, owed_by, set_arrears
from rules.economy.charges.collecting import collect, money_owed, settle_arrears
from rules.economy.charges.sums import read_sums, require_payable, show_sums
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
    Section,
    Terms,
    Turn,
)
from rules.features.columns import Column
from rules.text.words import plural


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
        short = [each.id for each in payers if self._is_short(books, each)]
        sections = [self._charge(books, each) for each in payers]
        if short:
            self._confirm(turn, short, sections)
        retired = [each for each in named if each.status == "retired"]
        skipped = [Section(f"Skipped {each.name}:", ["Retired."], each.id) for each in retired]
        amount = show_sums(books, self.amounts)
        note = "Whatever cannot be paid now becomes arrears."
        if len(payers) == 1:
            return Report(f"{payers[0].name} is charged", [amount, note], [*skipped, *sections])
        title = f"{plural(len(payers), 'character')} are charged"
        return Report(title, [f"{amount} each", note], [*skipped, *sections])

    def _is_short(self, books: Books, payer: Character) -> bool:
        return any(
            currency_called(books, money.currency).held(books, payer) < money.units
            for money in self.amounts
        )

    def _confirm(self, turn: Turn, short: list[int], figures: list[Section]) -> None:
        """The public card cannot say who falls short, so the GM hears of it first."""
        title = f"Charge {show_sums(turn.books, self.amounts)}?"
        card = Report(title, [f"{plural(len(short), 'character')} cannot pay it all now."])
        turn.confirm("Charge", Terms(card, tuple(short)), figures)

    def _charge(self, books: Books, payer: Character) -> Section:
        lines = []
        for money in self.amounts:
            if owed_by(books, payer, money.currency) + money.units > MOST_OWED:
                raise Refusal(f"{payer.name} cannot owe so much. Lower their arrears: /gm set.")
            lines.append(collect(books, payer, money))
        return Section(payer.name, lines, payer.id, private=True)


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
            debt = show_sums(turn.books, owed)
            raise Refusal(f"{payer.name} owes {debt}, but has nothing in play to pay it with yet.")
        figures = Section(payer.name, lines, payer.id)
        return Report(f"{payer.name} pays arrears", [], [figures], "good")


def show_arrears(books: Books, character: Character) -> str:
    return show_sums(books, money_owed(books, character))


def _write_arrears(turn: Turn, character: Character, text: str) -> None:
    before = money_owed(turn.books, character)
    owed = {money.currency: 0 for money in before}
    owed |= {money.currency: money.units for money in read_sums(turn.books, text, before)}
    for currency, units in owed.items():
        set_arrears(turn.books, character, currency, units)


ARREARS = Column(
    "arrears", "Unpaid charges, such as $50; none forgives them", show_arrears, _write_arrears
)
