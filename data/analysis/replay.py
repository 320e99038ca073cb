"""Replaying a ledger, to check it against itself and against the records."""

from collections.abc import Iterable

import msgspec

from data.tables import records
from data.tables.ledger import Ledger
from rules.campaign.history import difference
from rules.core import Character, Record
from rules.core.entries import Part
from rules.core.records import CAMPAIGN, Change, Ref


class Replay:
    def __init__(self) -> None:
        self.records: dict[Ref, Record] = {}
        self.faults: list[str] = []
        self.entries = 0

    def add(self, number: int, parts: Iterable[Part]) -> None:
        if number != self.entries + 1:
            self.faults.append(f"entry {number} follows entry {self.entries}")
        self.entries = number
        for change in (change for part in parts for change in part.changes):
            ref = change.record.ref
            if (held := self.records.pop(ref, None)) != change.before:
                self.faults.append(
                    f"entry {number} has another past. {self._gap(held, change.before)}"
                )
            if change.after:
                self.records[ref] = change.after

    def compare(self, stored: Iterable[Record]) -> None:
        sheets = {record.ref: record for record in stored}
        for ref in sorted(sheets.keys() | self.records.keys()):
            if sheets.get(ref) != self.records.get(ref):
                self.faults.append(
                    f"ledger → sheet, {self._gap(self.records.get(ref), sheets.get(ref))}"
                )

    def _gap(self, expected: Record | None, found: Record | None) -> str:
        change = Change(expected, found)
        owner = change.record.owner
        character = self.records.get(Ref(Character.tag(), owner, ""))
        name = character.name if isinstance(character, Character) else f"Character {owner}"
        whose = "Campaign" if owner == CAMPAIGN else name
        return f"{whose}: {difference(change) or change.record.tag()}"


def verify(past: Ledger) -> Replay:
    replay = Replay()
    try:
        for (number,) in past.select("SELECT number FROM entries WHERE campaign = ? ORDER BY 1"):
            replay.add(number, past.parts(number))
        replay.compare(records.load(past))
    except msgspec.DecodeError as error:
        replay.faults.append(f"what follows entry {replay.entries} cannot be read: {error}")
    return replay
