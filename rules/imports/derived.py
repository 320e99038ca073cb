"""Roster columns that are worked out from others, as the Resources skill is from the level.

A cell alone cannot tell whether it was edited or left behind, and nor can the sheet, which the
last import changed. So an export notes in each row what such cells held, and what they came from.
"""

from collections.abc import Iterable, Mapping

from rules.campaign.columns import write_cell
from rules.characters.character import character_by_id
from rules.engine import Books, Character, Refusal, Turn
from rules.features.columns import Column

AS_EXPORTED = "as_exported"
"""The column of that note, such as `xp=1000 generic_imp=10`."""

_EDITED_NOTE = "It is not as /gm export wrote it. Empty the cell."


def export_note(columns: Iterable[Column], cells: Mapping[str, str]) -> str:
    derived = [each for each in columns if each.follows and cells[each.name]]
    return " ".join(f"{name}={cells[name]}" for each in derived for name in _noted_for(each))


def followed_cells(turn: Turn, character: Character, cells: Mapping[str, str]) -> dict[str, str]:
    """Give the new value of each derived cell that is as exported, once the row's edits count."""
    noted = _read_note(cells.get(AS_EXPORTED, ""))
    followed = {}
    for column in turn.books.declared(Column).values():
        if column.follows and column.name in cells and column.name in noted:
            mark = turn.books.mark()
            try:
                if value := _replay_edits(turn, character, column, noted, cells):
                    followed[column.name] = value
            finally:
                turn.books.rewind(mark)
    return followed


def _replay_edits(
    turn: Turn,
    character: Character,
    column: Column,
    noted: Mapping[str, str],
    cells: Mapping[str, str],
) -> str:
    """Go back to the export, and make the edits again. Give nothing if the cell is one of them."""
    columns = turn.books.declared(Column)
    sources = {
        name: cells.get(name) or _text(turn.books, character, columns[name]) or noted.get(name, "")
        for name in column.follows
    }
    try:
        for name in _noted_for(column):
            write_cell(turn, character.id, columns[name], noted[name])
    except (KeyError, Refusal):
        raise Refusal(_EDITED_NOTE) from None
    try:
        if write_cell(turn, character.id, column, cells[column.name]):
            return ""
        for name, text in sources.items():
            write_cell(turn, character.id, columns[name], text)
    except Refusal:
        return ""  # The import names the problem when it comes to that cell.
    return _text(turn.books, character, column)


def _noted_for(column: Column) -> tuple[str, ...]:
    return (*column.follows, column.name)


def _read_note(text: str) -> dict[str, str]:
    pairs = [each.partition("=") for each in text.split()]
    if not all(value for _, _, value in pairs):
        raise Refusal(_EDITED_NOTE)
    return {name: value for name, _, value in pairs}


def _text(books: Books, character: Character, column: Column) -> str:
    return column.text(books, character_by_id(books, character.id))
