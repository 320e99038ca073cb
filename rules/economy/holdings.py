"""What a game with plain money or plain items needs: a count, its award and its columns."""

from msgspec.structs import replace

from rules.economy.inventory import Inventory, Item, Merchandise
from rules.economy.lots import carried_name
from rules.economy.market import Market
from rules.economy.money import MOST_UNITS, Currency, read_money
from rules.engine import Books, Character, Refusal, Sheet, Turn
from rules.features.columns import Column
from rules.features.feature import Award
from rules.text.counts import Lookup, read_counted, show_counted
from rules.text.lists import is_none, show_list
from rules.text.names import match_key
from rules.text.words import plural
from rules.values.readers import NumberOf


def money_award(currency: Currency, about: str) -> Award:
    def give(turn: Turn, character: Character, text: str) -> str:
        units = read_money(turn.books, text, [currency]).units
        return currency.change(turn.books, character, units)

    return Award(currency.name, about, give)


def money_column(currency: Currency, sheet: type[Sheet], about: str) -> Column:
    def text(books: Books, character: Character) -> str:
        if books.find(sheet, character.id) is None:
            return ""
        return currency.show(books, currency.held(books, character))

    def write(turn: Turn, character: Character, text: str) -> None:
        is_empty = is_none(text) or text.strip() == "0"
        units = 0 if is_empty else currency.read(turn.books, text)
        currency.change(turn.books, character, units - currency.held(turn.books, character))

    return Column(currency.name, about, text, write)


def items_column(inventory: Inventory[Item], name: str, about: str) -> Column:
    def text(books: Books, character: Character) -> str:
        stacks = inventory.owned_by(books, character)
        return show_list(show_counted(each.quantity, inventory.write(each)) for each in stacks)

    def write(turn: Turn, character: Character, text: str) -> None:
        books = turn.books
        counted = read_counted(text, names_known(books, inventory, character))
        books.put(inventory.sheet.opened(books, character))
        before = inventory.owned_by(books, character)
        held = {inventory.write(each): each for each in before}
        books.drop_all(inventory.kind, character.id)
        for quantity, part in counted:
            if part in held:  # It is the same thing, whatever its name would mean today.
                item = replace(held[part], quantity=quantity)
            else:
                item = inventory.read(books, part, quantity)
            inventory.add(books, character, item)
        for stack in before:
            _keep_outlay(books, stack)

    return Column(name, about, text, write)


def _keep_outlay(books: Books, before: Item) -> None:
    """A cell does not say what was paid for merchandise, so rewriting it must not forget that."""
    now = books.at(before.ref)
    if isinstance(now, Merchandise):
        books.put(now.with_outlay(before.outlay.on(now.quantity)))


def names_known(books: Books, inventory: Inventory[Item], character: Character) -> Lookup:
    """Know what the character has, which may be in no catalogue, and what the game lists."""
    held = {match_key(each.title): each.title for each in inventory.owned_by(books, character)}
    markets = [each for each in books.declared(Market).values() if each.system == inventory.system]
    return lambda text: held.get(match_key(text)) or carried_name(books, markets, text)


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

    def adjust(self, books: Books, character: Character, by: int) -> None:
        before = self.held(books, character)
        if before + by > self._most:
            raise Refusal(f"{character.name} can hold {self.show(books, self._most)} at most.")
        books.put(self._sheet.opened(books, character), **{self._field: before + by})
