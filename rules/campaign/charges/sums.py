"""Lists of amounts, as a command gives them and as a spreadsheet's cell holds them."""

from collections.abc import Iterable, Sequence

from rules.core import Books, Refusal
from rules.core.fields import is_none
from rules.core.money import Money, currency_called, read_moneys
from rules.core.registry import require_system


def show_sums(books: Books, sums: Iterable[Money]) -> str:
    return "; ".join(money.text(books) for money in sums)


def read_sums(books: Books, text: str, now: Sequence[Money]) -> tuple[Money, ...]:
    """Read a cell. One that is as it was exported stands, even if its system is now off."""
    if is_none(text) or text == "0":
        return ()
    if text == show_sums(books, now):
        return tuple(now)
    return tuple(read_moneys(books, text))


def require_payable(books: Books, sums: Iterable[Money]) -> None:
    for money in sums:
        currency = currency_called(books, money.currency)
        require_system(books, currency.system)
        if not money.units or money.units % currency.step:
            step = currency.show(books, currency.step)
            raise Refusal(f"An amount must be {step}, or a multiple of that.")
