"""Replaying a ledger, to check it against itself and against the records."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import asdict

from data.tables import records
from data.tables.ledger import Ledger
from rules.engine import Character, Record, Refusal
from rules.engine.entries import Part
from rules.records.patches import Mismatch, Patch
from rules.records.records import CAMPAIGN, Change, Ref
from rules.systems import REGISTRY


class Replay:
    """Builds the records up from nothing, one entry at a time, and notes each fault."""

    def __init__(self) -> None:
        self.records: dict[Ref, Record] = {}
        self.faults: list[str] = []
        self.entries = 0

    def add_entry(self, number: int, parts: Iterable[Part]) -> None:
        if number != self.entries + 1:
            self.faults.append(f"entry {number} follows entry {self.entries}")
        self.entries = number
        for part in parts:
            self.apply(part)

    def apply(self, part: Part) -> list[Change]:
        """Apply one part, and give the whole of each record that it changed."""
        changes = []
        for patch in part.patches:
            ref = patch.ref(part.owner)
            before = self.records.get(ref)
            try:
                after = patch.apply(REGISTRY, part.owner, before)
            except Refusal as refusal:
                self._note_fault(part, patch, refusal)
                continue
            if after:
                self.records[ref] = after
            else:
                self.records.pop(ref, None)
            if before != after:
                changes.append(Change(before, after))
        return changes

    def differences(self, stored: Iterable[Record]) -> Iterator[str]:
        """Compare one stored record at a time, so that they are never all in memory twice."""
        unseen = set(self.records)
        for record in stored:
            replayed = self.records.get(record.ref)
            if record != replayed:
                yield self._difference(Change(replayed, record))
            elif record.ref not in unseen:
                yield f"{self._name_of(record.owner)}'s {record.tag()} is listed twice"
            unseen.discard(record.ref)
        for ref in sorted(unseen):
            yield self._difference(Change(self.records[ref], None))

    def _difference(self, gap: Change) -> str:
        return f"ledger → sheet, {self._name_of(gap.record.owner)}: {_stored_difference(gap)}"

    def _note_fault(self, part: Part, patch: Patch, refusal: Refusal) -> None:
        where = f"{self._name_of(part.owner)}'s {patch.kind}"
        if isinstance(refusal, Mismatch):
            self.faults.append(f"entry {part.entry} has another past. {where}: {refusal}")
        else:
            self.faults.append(f"entry {part.entry}, {where}: {refusal}")

    def _name_of(self, owner: int) -> str:
        if owner == CAMPAIGN:
            return "Campaign"
        character = self.records.get(Ref(Character.tag(), owner, ""))
        return character.name if isinstance(character, Character) else f"Character {owner}"


def story_of(past: Ledger, owner: int) -> Iterator[tuple[Part, list[Change]]]:
    """Give each part that a character has in any entry, with the whole records that it changed."""
    replay = Replay()
    return ((part, replay.apply(part)) for part in past.story(owner))


def verify(past: Ledger) -> Replay:
    """Read everything that a campaign has stored, as the bot would."""
    replay = Replay()
    try:
        for entry in past.entries():
            past.action(entry.number)
            replay.add_entry(entry.number, past.parts(entry.number))
        replay.faults += replay.differences(records.load(past))
        list(past.open_offers())
    except (Refusal, msgspec.DecodeError) as error:
        replay.faults.append(f"what follows entry {replay.entries} cannot be read: {error}")
    return replay


def _stored_difference(gap: Change) -> str:
    """Name every field that differs as it is stored, since a host must find it in the database."""
    kind = gap.record.tag().replace(".", " ").capitalize()
    if gap.before is None or gap.after is None:
        return f"{kind}, {'new' if gap.after else 'removed'}"
    old = asdict(gap.before)
    new = asdict(gap.after)
    fields = [f"{name} {old[name]} → {new[name]}" for name in old if old[name] != new[name]]
    return f"{kind}: {'; '.join(fields)}"
