"""A character's one sheet in a system."""

from typing import ClassVar, Self

from rules.characters.character import Character
from rules.records.books import Books
from rules.records.records import Record
from rules.text.refusal import Refusal


class Sheet(Record, frozen=True, kw_only=True):
    """The record by which a character takes part in a system."""

    has_setup: ClassVar[bool] = True
    """Whether its system has a `setup` command. Without one, having no sheet is having nothing."""

    set_up: bool = True
    """False on a sheet that an award or a gift made, whose set-up is still to come."""

    @classmethod
    def of(cls, books: Books, character: Character) -> Self:
        sheet = books.find(cls, character.id)
        if sheet is None:
            raise cls.missing(character)
        return sheet

    @classmethod
    def missing(cls, character: Character) -> Refusal:
        system = cls.group().title()
        steps = cls.first_steps()
        return Refusal(
            f"{character.name} has no {system} sheet yet.", for_typists=f"Start with {steps}."
        )

    @classmethod
    def first_steps(cls) -> str:
        """Name the commands that set it up, in order."""
        return f"/{cls.group()} setup"

    @classmethod
    def opened(cls, books: Books, character: Character) -> Self:
        """Find the sheet, or start one that still has its set-up to come."""
        return books.find(cls, character.id) or cls(owner=character.id, set_up=False)

    def blank(self) -> Self:
        return type(self)(owner=self.owner, set_up=False)
