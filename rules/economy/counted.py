"""A currency that is a plain count."""

from rules.economy.money import MOST_UNITS, Currency
from rules.engine import Books, Character, Refusal, Sheet
from rules.text.names import match_key
from rules.text.words import plural
from rules.values.readers import NumberOf


class PlainCount(Currency):
    """One whole number on a sheet, written with its noun, as in `3 Shells`.

    Unless it is given a `name`, it takes that of its field.
    """

    def __init__(
        self, sheet: type[Sheet], field: str, noun: str, most: int = MOST_UNITS, name: str = ""
    ) -> None:
        self.name = name or field
        self.system = sheet.group()
        self._sheet = sheet
        self._field = field
        self._noun = noun
        self._most = most

    def example(self, books: Books) -> str:
        return self.show(books, 3)

    def is_marked(self, books: Books, text: str) -> bool:
        return match_key(self._noun) in match_key(text)

    def read(self, books: Books, text: str) -> int:
        return NumberOf(f"{self._noun}s", 1, self._most, self._noun).read(books, text)

    def show(self, books: Books, units: int) -> str:
        return plural(units, self._noun)

    def held(self, books: Books, character: Character) -> int:
        return int(getattr(self._sheet.opened(books, character), self._field))

    def change(self, books: Books, character: Character, by: int) -> str:
        before = self.held(books, character)
        if before + by > self._most:
            raise Refusal(f"{character.name} can hold {self.show(books, self._most)} at most.")
        books.put(self._sheet.opened(books, character), **{self._field: before + by})
        return f"{before:,} → {self.show(books, before + by)}"
