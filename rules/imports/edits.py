"""Cutting an export down to what was edited in it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rules.engine import Refusal
from rules.imports.kinds import AS_EXPORTED, Kind
from rules.imports.notes import PERSON, ExportNote, read_note
from rules.imports.table import Edits, FileRow
from rules.text.words import plural


@dataclass
class EditedRows:
    """Sorts a file's rows into the untouched, the edited, and those that are set whole."""

    campaign: int
    kind: Kind
    columns: Collection[str]
    """Those that the file still has."""
    rows: list[FileRow] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    _exported: list[FileRow] = field(default_factory=list)
    _copied: list[FileRow] = field(default_factory=list)
    _untouched: int = 0

    def add(self, row: FileRow, noted: str) -> None:
        if not noted:
            self.rows.append(row)
            return
        try:
            note = read_note(self.campaign, self.kind, noted)
        except Refusal as refusal:
            self.problems.append(f"Row {row.number}, column {AS_EXPORTED}: {refusal}")
            return
        edits = note.edits(self.kind, row.cells)
        if not note.is_from_here or self._names_another(row, note):
            self.rows.append(row)
            self._copied.append(FileRow(row.number, note.values_of(edits)))
        elif edits:
            self._add_edited(row, note, edits)
        else:
            self._untouched += 1

    @property
    def edits(self) -> Edits:
        return Edits(tuple(self._exported), tuple(self._copied), self._untouched)

    @property
    def remarks(self) -> list[str]:
        if not self._copied:
            return []
        why = "copied, or exported by another campaign or an earlier version"
        return [f"Every cell is set in {plural(len(self._copied), 'row')}: {why}."]

    def _names_another(self, row: FileRow, note: ExportNote) -> bool:
        names = {
            column: row.cells.get(column, "")
            for column in self.kind.identified_by
            if column in self.columns or column in row.cells
        }
        return bool(note.edits(self.kind, names))

    def _add_edited(self, row: FileRow, note: ExportNote, edits: dict[str, str]) -> None:
        names = {each: row.cells[each] for each in self.kind.identified_by if each in row.cells}
        self.rows.append(FileRow(row.number, names | edits))
        # The ledger keeps these marks, so nothing made from a user's name or id stays in them.
        marks = dict(note.marks)
        marks.pop("player", None)
        if PERSON in marks:
            marks["player"] = marks.pop(PERSON)
        self._exported.append(FileRow(row.number, marks))
