"""Lists of amounts, such as `$50; 2 gp`."""

from collections.abc import Iterable, Sequence

from rules.economy.money import Money, currencies_on, read_moneys
from rules.economy.passing import currency_in_play
from rules.engine import Books
from rules.text.lists import is_none
from rules.values.reader import Reader


class Moneys(Reader[tuple[Money, ...]]):
    """Amounts in any of the currencies in play, or `none`."""

    def read(self, books: Books, text: str) -> tuple[Money, ...]:
        return () if is_none(text) or text == "0" else tuple(read_moneys(books, text))

    def read_cell(self, books: Books, text: str, now: Sequence[Money]) -> tuple[Money, ...]:
        """A cell that is as it was exported stands, even if its system is now off."""
        return tuple(now) if text == self.show(books, now) else self.read(books, text)

    def show(self, books: Books, sums: Iterable[Money]) -> str:
        return "; ".join(money.text(books) for money in sums)

    def examples(self, books: Books) -> Sequence[str]:
        return [each.example(books) for each in currencies_on(books)]


SUMS = Moneys()


def require_payable(books: Books, sums: Iterable[Money]) -> None:
    for money in sums:
        currency_in_play(books, money)
