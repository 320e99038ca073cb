"""Cells that were edited in an export, and have changed in play too."""

from msgspec.structs import replace

from rules.engine import Action, Button, Refusal, Report, Turn
from rules.engine.offers import GMS
from rules.features.registers import Cells
from rules.imports.kinds import AS_EXPORTED, kinds_in
from rules.imports.notes import changed_since, marks_of
from rules.imports.table import FileRow, OnClash, Table
from rules.text.amounts import read_choice
from rules.text.names import quoted
from rules.text.words import plural


class Clashes:
    """Holds each edited row against its export, and asks the GM which value stands."""

    def __init__(self, turn: Turn, table: Table) -> None:
        self.exported = dict(table.edits.exported)
        """The marks of each edited row's cells, by its number."""
        self._turn = turn
        self._table = table
        kinds = kinds_in(turn.books.registry)
        self.kind = kinds[read_choice(table.holds, tuple(kinds))]
        self._lines: list[str] = []

    def cells_to_write(self, row: FileRow, now: Cells) -> dict[str, str]:
        """Give an edited row's cells, less any that is to stay as play left it."""
        names = self.kind.identified_by
        edits = {column: text for column, text in row.cells.items() if column not in names}
        standing = marks_of(self.kind, {column: now.get(column, "") for column in edits})
        played = changed_since(self.exported[row.number], standing)
        differing = changed_since(standing, marks_of(self.kind, edits))
        for column in (each for each in played if each in differing):
            if self._table.on_clash == "keep":
                del edits[column]
            elif self._table.on_clash == "ask":
                name = ", ".join(now[each] for each in names if now.get(each))
                clash = _clash(column, now.get(column, ""), edits[column])
                self._lines.append(f"Row {row.number}, {name}: {clash}")
        return edits

    def ask(self) -> None:
        if not self._lines:
            return
        title = f"{plural(len(self._lines), 'edited cell')} changed in play too"
        lines = [*self._lines, "Which should stand? The whole preview comes next."]
        self._turn.wait(
            Report(title, lines, tone="waiting"),
            self._answer("Keep what is there now", "keep"),
            self._answer("Use the file's", "overwrite"),
            Button("Cancel", self._turn.caller, done="Cancelled"),
            private=True,
        )

    def _answer(self, label: str, on_clash: OnClash) -> Button:
        table = replace(self._table, on_clash=on_clash)
        action = self._turn.action
        assert isinstance(action, Action)
        return Button(label, GMS, replace(action, table=table))


def gone_since_export() -> Refusal:
    advice = f"Delete the row, or empty its {AS_EXPORTED} to make it again."
    return Refusal(f"It has been removed or renamed since the export. {advice}")


def _clash(column: str, now: str, typed: str) -> str:
    if column == "player":  # Only their numbers are known here.
        return "player has changed since, and the file names another."
    return f"{column} is now {quoted(now) if now else 'empty'}, and the file has {quoted(typed)}."
