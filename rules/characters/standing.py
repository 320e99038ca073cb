"""Whether a character is a player's first, and whether `everyone` means them."""

from typing import ClassVar

from rules.characters.character import Character, InUse, active_characters, played_by
from rules.characters.sheets import Sheet
from rules.records.books import Books
from rules.records.records import Record


class Institution(Record, frozen=True):
    """Marks its owner as something other than a person, whom `everyone` never means."""

    noun: ClassVar[str]


def characters_with_sheets(books: Books, person: int) -> set[int]:
    """Find those that a person plays or has had in use, and that have a sheet in any system."""
    had = [*played_by(books, person), *books.having(InUse, str(person))]
    sheets = books.registry.tagged(Sheet).values()
    return {each.owner for each in had if any(books.find(sheet, each.owner) for sheet in sheets)}


def is_first_character(books: Books, person: int, character: Character) -> bool:
    """Neither retiring a character nor having one handed on makes the next a first."""
    played = played_by(books, person)
    handed_on = characters_with_sheets(books, person) - {each.id for each in played}
    return played[:1] == [character] and not handed_on


def stands_for(books: Books, character: Character) -> str | None:
    """Name what a character is, if a system has made it something other than a person."""
    kinds = books.registry.tagged(Institution).values()
    return next((kind.noun for kind in kinds if books.find(kind, character.id)), None)


def everyone(books: Books) -> list[Character]:
    """List those whom the word `everyone` means."""
    return [each for each in active_characters(books) if counts_in_everyone(books, each)]


def counts_in_everyone(books: Books, character: Character) -> bool:
    """Tell whether `everyone` means this character, or would if they were active."""
    return not (character.is_private or stands_for(books, character) or _is_extra(books, character))


def _is_extra(books: Books, character: Character) -> bool:
    """A spare counts once it is set up, which takes a GM, or if its player has no other in play."""
    if not (character.spare and character.player) or _is_set_up(books, character):
        return False
    played = played_by(books, character.player)
    in_play = [each for each in played if each.status == "active" or each.id == character.id]
    return character.id != in_play[0].id or any(_is_set_up(books, each) for each in in_play)


def _is_set_up(books: Books, character: Character) -> bool:
    sheets = (books.find(kind, character.id) for kind in books.registry.tagged(Sheet).values())
    return any(sheet.set_up for sheet in sheets if sheet)
