"""What the cards of charges, arrears and standing orders say."""

from collections.abc import Mapping, Sequence

from rules.economy.money import SUMS, Currency, Money
from rules.engine import Books, Character, Report, Section
from rules.records.report import whisper
from rules.text.words import join_words, plural, true_phrases

HOW_ARREARS_ARE_PAID = "Arrears are taken at each cycle's end, and can be paid sooner."
EACH_CYCLE = "at the end of each cycle of game time"
_MOST_ORDERS_NAMED = 3


# Charges and arrears


def some_cannot_pay(amount: str, short: int) -> Report:
    return Report(f"Charge {amount}?", [f"{plural(short, 'character')} cannot pay it all now."])


def private_figures(changes: Mapping[Character, Sequence[str]]) -> list[Section]:
    return [Section(each.name, lines, each.id, private=True) for each, lines in changes.items()]


def charged(
    amount: str,
    changes: Mapping[Character, Sequence[str]],
    retired: Sequence[Character],
    currencies: Sequence[Currency],
) -> Report:
    skipped = [Section(f"Skipped {each.name}:", ["Retired."], each.id) for each in retired]
    sections = [*skipped, *private_figures(changes)]
    note = _if_short(currencies)
    if len(changes) == 1:
        (payer,) = changes
        return Report(f"{payer.name} is charged", [amount, note], sections)
    title = f"{plural(len(changes), 'character')} are charged"
    return Report(title, [f"{amount} each", note], sections)


def _if_short(currencies: Sequence[Currency]) -> str:
    never_owed = [each.title for each in currencies if not each.can_be_owed]
    notes = {
        "Whatever cannot be paid now becomes a debt.": len(never_owed) < len(currencies),
        f"No one goes into debt for {join_words(never_owed, 'or')}.": never_owed,
    }
    return " ".join(true_phrases(notes))


def let_off(short: str) -> str:
    return f"{short} short, which is not owed"


def fell_short(short: str, owed: str) -> str:
    return f"{short} short, so the debt is {owed}"


def arrears_taken(amount: str, still_owed: str) -> str:
    rest = f"{still_owed} still owed" if still_owed else "all clear"
    return f"{amount} goes to unpaid charges; {rest}"


def paid_arrears(payer: Character, lines: Sequence[str]) -> Report:
    """What moved is either all that was held or all that was owed, so it is private too."""
    return Report(
        f"{payer.name} pays towards unpaid charges",
        ["The amount is shown in private."],
        [whisper(payer.name, lines, payer.id)],
        "good",
    )


# Standing orders


def order_amounts(books: Books, pay: Sequence[Money], charge: Sequence[Money]) -> str:
    amounts = {"gets": pay, "pays": charge}
    phrases = (f"{verb} {SUMS.show(books, sums)}" for verb, sums in amounts.items() if sums)
    return f"Each {' and '.join(phrases)}"


def orders_pay(books: Books, orders: Sequence[str], money: Money) -> str:
    return f"{money.text(books)} from {_named(orders)}"


def orders_take(books: Books, orders: Sequence[str], money: Money) -> str:
    verb = "takes" if len(orders) == 1 else "take"
    return f"{_named(orders)} {verb} {money.text(books)}"


def orders_cannot_pay(books: Books, orders: Sequence[str], money: Money, why: str) -> str:
    return f"{_named(orders)} cannot pay {money.text(books)}: {why}"


def _named(orders: Sequence[str]) -> str:
    """Many are only counted, since a digest says this for everyone. A sheet lists them all."""
    if len(orders) > _MOST_ORDERS_NAMED:
        return f"{len(orders)} regular payments"
    return join_words(sorted(orders))


def order_saved(name: str, amounts: str, whom: str, *, is_new: bool) -> Report:
    title = f"Regular payment added: {name}" if is_new else f"Regular payment changed: {name}"
    return Report(title, order_terms(amounts, whom))


def order_terms(amounts: str, whom: str) -> list[str]:
    return [f"{amounts} {EACH_CYCLE}.", f"For {whom}"]


def order_removed(name: str) -> Report:
    return Report(
        f"Regular payment removed: {name}", ["It stops now. Any debt that it left is still owed."]
    )


def orders_settled(paid: int, charged: int) -> list[str]:
    """Word a cycle's standing orders for the table, from how many they pay and charge."""
    lines = {
        f"Wages are paid to {plural(paid, 'character')}.": paid,
        f"Rent is taken from {plural(charged, 'character')}.": charged,
    }
    return true_phrases(lines)
