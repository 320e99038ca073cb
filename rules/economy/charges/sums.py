"""Lists of amounts, as a command gives them and as a spreadsheet's cell holds them."""

from collections.abc import Iterable, Sequence

from rules.economy.money import Money, read_moneys
from rules.economy.passing import currency_in_play
from rules.engine import Books
from rules.text.lists import is_none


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
        currency_in_play(books, money)
