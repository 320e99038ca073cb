"""Whom the word `everyone` means."""

from typing import ClassVar

from rules.characters.character import Character, active_characters
from rules.records.books import Books
from rules.records.records import Record


class Institution(Record, frozen=True):
    """Marks its owner as something other than a person, whom `everyone` never means."""

    noun: ClassVar[str]


def stands_for(books: Books, character: Character) -> str | None:
    """Name what a character is, if a system has made it something other than a person."""
    kinds = books.registry.tagged(Institution).values()
    return next((kind.noun for kind in kinds if books.find(kind, character.id)), None)


def everyone(books: Books) -> list[Character]:
    """List those whom the word `everyone` means."""
    return [each for each in active_characters(books) if counts_in_everyone(books, each)]


def counts_in_everyone(books: Books, character: Character) -> bool:
    """Tell whether `everyone` means this character, or would if they were active."""
    return character.approved and not (character.is_private or stands_for(books, character))
