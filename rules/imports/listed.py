"""A roster's cells that lean on a catalogue, such as `Ranger 5`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.economy.catalogue import Catalogue
from rules.engine import Books
from rules.features.columns import Column
from rules.imports.table import Choices, FileRow, Unlisted
from rules.text.names import match_key, quoted


@dataclass
class ListedCells:
    """Applies a GM's answers about unlisted names, and finds those still to be asked about."""

    books: Books
    choices: Choices
    unanswered: dict[tuple[str, str], Unlisted] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def settle(self, rows: list[FileRow]) -> None:
        for addition in self.choices.additions:
            catalogue = self.books.declared(Catalogue)[addition.catalogue]
            self.notes.append(f"{addition.name} is added to the {catalogue.title}.")
        columns = [each for each in self.books.declared(Column).values() if each.listed_in]
        for column in columns:
            for row in rows:
                if column.name in row.cells:
                    self._fill_implied(row, column)
                    self._settle_names(row, column)

    def _fill_implied(self, row: FileRow, column: Column) -> None:
        text = row.cells[column.name]
        for name, value in column.implies(self.books, text).items():
            given = row.cells.setdefault(name, value)
            if given != value:
                self.notes.append(
                    f"Row {row.number}: {quoted(text)} makes {name} {value}, "
                    f"but its own column has {quoted(given)}, which is used."
                )

    def _settle_names(self, row: FileRow, column: Column) -> None:
        for name in self._still_unlisted(column, row.cells[column.name]):
            stand_in = self._stand_in(column.listed_in, name)
            if stand_in is None:
                key = (column.listed_in, match_key(name))
                self.unanswered.setdefault(key, Unlisted(column.listed_in, name))
            elif stand_in:
                whole_name = re.compile(rf"(?<![^\W\d]){re.escape(name)}(?![^\W\d])")
                row.cells[column.name] = stand_in.join(whole_name.split(row.cells[column.name]))
                self.notes.append(f"Row {row.number}: {quoted(name)} is read as {stand_in}.")
            else:
                skipped = row.cells.pop(column.name)
                self.notes.append(f"Row {row.number}: {column.name} {quoted(skipped)} is skipped.")
                return

    def _still_unlisted(self, column: Column, text: str) -> Iterator[str]:
        added = {(each.catalogue, match_key(each.name)) for each in self.choices.additions}
        for name in column.unlisted(self.books, text):
            if (column.listed_in, match_key(name)) not in added:
                yield name

    def _stand_in(self, catalogue: str, name: str) -> str | None:
        for unlisted, stand_in in self.choices.stand_ins:
            if unlisted.catalogue == catalogue and match_key(unlisted.name) == match_key(name):
                return stand_in
        return "" if self.choices.skips_unlisted else None
