"""What Profession has paid, and taking it back when a figure is lowered."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.engine import Books, Character, Record, Refusal, Terms, Turn
from rules.text.facts import BOOKKEEPING
from rules.text.refusal import require_range
from rules.wealth.book import HIGHEST_WB, LOWEST_WB, cents, left_after
from rules.wealth.sheet import Figure, Figures, WealthSheet, exchange_purses


class Payslip(Record, frozen=True, tag="wealth.payslip"):
    """One WB that Profession paid, kept so that a correction knows what each figure brought."""

    called = BOOKKEEPING

    figures: dict[Figure, Annotated[int, Meta(ge=LOWEST_WB, le=300)]]
    """The parts of the modifier that was paid."""

    def validate(self) -> None:
        if not LOWEST_WB <= sum(self.figures.values()) <= HIGHEST_WB:
            raise Refusal("Profession cannot have paid a WB that is off the scale.")


class Clawback(NamedTuple):
    """What lowering some figures takes back."""

    owed: int = 0
    """In cents."""
    is_there: bool = True
    is_recorded: bool = True

    def allow(self, turn: Turn, terms: Terms) -> None:
        if not self.is_recorded:
            turn.ask_gm("there is no record of what the higher figure paid", terms)
        if not self.is_there:
            turn.ask_gm("what the higher figure paid has been spent", terms)
        turn.ask_gm_if_strict(terms)


def income(figures: Figures) -> int:
    return cents(require_range(sum(figures.values()), LOWEST_WB, HIGHEST_WB, "Profession"))


def pay_profession(turn: Turn, character: Character, figures: Figures) -> int:
    purse = income(figures)
    exchange_purses(turn.books, WealthSheet.of(turn.books, character), gained=[purse])
    turn.books.put(Payslip(dict(figures), owner=character.id, key=str(turn.new_id())))
    return purse


def take_back_pay(books: Books, character: Character, old: Figures, new: Figures) -> Clawback:
    """Take what each lowered figure paid, or as much of it as is left."""
    lowered = {name: new[name] for name in new if new[name] < old[name]}
    sheet = WealthSheet.opened(books, character)
    if not lowered or not sheet.set_up:
        return Clawback()
    payslips = books.owned(Payslip, character.id)
    changes = [_correct_payslip(books, payslip, lowered) for payslip in payslips]
    if owed := sum(paid - due for paid, due in changes):
        _collect(books, sheet, changes)
    # A sheet from a roster or from database version 1 has payslips only for what it earned since.
    is_recorded = len(payslips) >= character.level + sheet.windfalls
    return Clawback(owed, owed <= sum(sheet.purses), is_recorded)


def _correct_payslip(books: Books, payslip: Payslip, lowered: Figures) -> tuple[int, int]:
    """Give the cents that it paid, and those that it should have."""
    figures = {name: min(paid, lowered.get(name, paid)) for name, paid in payslip.figures.items()}
    books.put(payslip, figures=figures)
    return income(payslip.figures), income(figures)


def _collect(books: Books, sheet: WealthSheet, changes: list[tuple[int, int]]) -> None:
    """Shrink the very WBs that were paid. For those that are gone, draw on the smallest."""
    untouched = list(sheet.purses)
    shrunk = []
    owed = 0
    for paid, due in changes:
        if paid in untouched:
            untouched.remove(paid)
            shrunk.append(due)
        else:
            owed += paid - due
    exchange_purses(books, sheet, sheet.purses, left_after([*untouched, *shrunk], owed))
