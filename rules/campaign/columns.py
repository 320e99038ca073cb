"""Every value of a character, by name: the roster's columns, which `/gm set` also takes."""

from typing import ClassVar

from rules.core import Action, Books, Character, Refusal, Report, Turn
from rules.core.characters import TOP_LEVEL, character_by_id, claim_name
from rules.core.fields import NONE, Column, choice, columns_of, number, switch
from rules.core.words import match_key, read_name, unknown_name
from rules.systems import SYSTEMS, systems_on


def _rename(turn: Turn, character: Character, text: str) -> None:
    claim_name(turn.books, read_name(text), character)
    turn.books.put(character, name=read_name(text))


NAME = Column("name", "The character's name", lambda _, character: character.name, _rename)
_OWN = (
    *columns_of(
        Character,
        number("level", "Level, with nothing paid for it", 1, TOP_LEVEL),
        choice("status", "active, paused or retired", "active", "paused", "retired"),
        switch("npc", "Whether everyone leaves them out"),
        switch("organisation", "Whether others can draw on their Resources"),
    ),
)
# In the order in which they are written: a later column may build on an earlier one.
COLUMNS = {each.name: each for each in (*_OWN, *(c for system in SYSTEMS for c in system.columns))}


class SetValue(Action, frozen=True, tag="gm.set"):
    gm_only: ClassVar[bool] = True

    character: int
    column: str
    value: str

    def run(self, turn: Turn) -> Report:
        character, column = turn.character(self.character, retired=True), column_called(self.column)
        change = write(turn, character.id, column, self.value)
        if change is None:
            raise Refusal(f"That is {character.name}'s {column.name} already.")
        return Report(f"The GM corrects {character.name}", [change])


def heading(text: str) -> str:
    return "_".join(match_key(text.replace("_", " ").replace("-", " ")).split())


def column_called(name: str) -> Column:
    if found := (COLUMNS | {NAME.name: NAME}).get(heading(name)):
        return found
    raise unknown_name(
        "field called", name, COLUMNS, "Pick a suggestion; for the player, use /gm assign."
    )


def columns_in_use(books: Books) -> list[Column]:
    """List the columns of each system that is on, or that still holds sheets."""
    on = systems_on(books)
    return [*_OWN, *(c for s in SYSTEMS if s in on or books.every(s.sheet) for c in s.columns)]


def write(turn: Turn, character: int, column: Column, text: str) -> str | None:
    """Set one value, and word the change. Text that means the same as before writes nothing."""
    books, mark = turn.books, turn.books.mark()
    before = column.text(books, character_by_id(books, character))
    if text == before:
        return None
    try:
        column.write(turn, character_by_id(books, character), text)
    except Refusal:
        books.rewind(mark)
        raise
    after = column.text(books, character_by_id(books, character))
    if after == before:
        books.rewind(mark)
        return None
    return f"{column.name}: {before} → {after or NONE}" if before else f"{column.name}: {after}"
