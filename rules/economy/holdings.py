"""The award and the roster columns that plain money and plain items need."""

from rules.characters.character import Character
from rules.characters.sheets import Sheet
from rules.economy.inventory import Inventory, Item
from rules.economy.money import Currency, read_money
from rules.engine.turn import Turn
from rules.features.awards import Award
from rules.features.columns import Column
from rules.records.books import Books
from rules.text.fields import is_none, read_counted
from rules.text.words import show_list


def money_award(currency: Currency, about: str) -> Award:
    def give(turn: Turn, character: Character, text: str) -> str:
        units = read_money(turn.books, text, [currency]).units
        return f"{currency.name.title()}: {currency.change(turn.books, character, units)}"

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
        return show_list(map(_listed, inventory.owned_by(books, character)))

    def write(turn: Turn, character: Character, text: str) -> None:
        turn.books.drop_all(inventory.kind, character.id)
        for quantity, part in read_counted(text):
            inventory.add(turn.books, character, inventory.make(turn.books, part, quantity))

    return Column(name, about, text, write)


def _listed(item: Item) -> str:
    """Count even one of a thing whose name, like `2 x 4 plank`, would be read as something else."""
    if item.title[0].isdigit() or is_none(item.title):
        return f"{item.quantity:,} × {item.title}"
    return item.counted
