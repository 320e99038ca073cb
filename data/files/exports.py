"""The roster, the campaign's lists and the ledger as rows, and one person's sheets."""

from collections.abc import Iterator, Sequence

from data.analysis.replay import Replay
from data.tables.ledger import Ledger
from data.tables.people import People
from rules.campaign.columns import columns_in_use
from rules.characters.character import played_by
from rules.economy.catalogue import Catalogue, Listing
from rules.economy.enlisting import cells_of
from rules.engine import Books, Character
from rules.engine.entries import Entry, Part
from rules.features.columns import Column
from rules.features.feature import Feature
from rules.features.registers import Register
from rules.imports.kinds import AS_EXPORTED, kinds_in
from rules.imports.notes import PERSON, write_note
from rules.imports.table import ROSTER
from rules.ledger.differences import describe_changes
from rules.ledger.history import dice, timestamp
from rules.records.records import CAMPAIGN

_LEDGER_HEADER = (
    "entry",
    "time_utc",
    "by",
    "allowed_by",
    "what",
    "character",
    "working",
    "dice",
    "changes",
    "reason",
)


def roster(books: Books, people: People, campaign: int) -> Iterator[Sequence[str]]:
    kind = kinds_in(books.registry)[ROSTER]
    columns = _roster_columns(books)
    yield [*_roster_header(columns), AS_EXPORTED]
    for character in books.every(Character):
        cells = {"name": character.name, "player": _player(people, character)}
        cells |= {column.name: column.text(books, character) for column in columns}
        note = write_note(campaign, kind, cells | {PERSON: str(character.player or "")})
        yield [*cells.values(), note]


def templates(books: Books) -> dict[str, Sequence[str]]:
    """Give the header of each kind of spreadsheet that can be imported."""
    headers = {ROSTER: _roster_header(_roster_columns(books))}
    for name, catalogue in books.declared(Catalogue).items():
        headers[name] = _catalogue_header(catalogue)
    return headers | {name: each.columns for name, each in books.declared(Register).items()}


def _roster_columns(books: Books) -> list[Column]:
    leading = [name for each in books.declared(Feature).values() for name in each.leading_columns]
    return sorted(columns_in_use(books), key=lambda column: column.name not in leading)


def _roster_header(columns: list[Column]) -> Sequence[str]:
    return ["name", "player", *(column.name for column in columns)]


def _catalogue_header(catalogue: Catalogue[Listing]) -> Sequence[str]:
    return ["name", *(field.name for field in catalogue.fields)]


def register(books: Books, register: Register, campaign: int) -> Iterator[Sequence[str]]:
    kind = kinds_in(books.registry)[register.name]
    yield list(kind.columns)
    for cells in register.rows(books):
        row = [cells.get(column, "") for column in register.columns]
        yield row if register.linked else [*row, write_note(campaign, kind, cells)]


def catalogue(
    books: Books, catalogue: Catalogue[Listing], campaign: int
) -> Iterator[Sequence[str]]:
    kind = kinds_in(books.registry)[catalogue.name]
    yield [*_catalogue_header(catalogue), AS_EXPORTED]
    for row in catalogue.rows(books):
        cells = cells_of(books, catalogue, row)
        yield [*cells.values(), write_note(campaign, kind, cells)]


def ledger(books: Books, people: People, past: Ledger) -> Iterator[Sequence[object]]:
    """Give a row for each character in each entry."""
    yield _LEDGER_HEADER
    replay = Replay()
    names: dict[int, str] = {}  # As they were then: a character may since be renamed, or undone.
    for entry in past.entries():
        for part in past.parts(entry.number) or [Part(entry.number, CAMPAIGN, "")]:
            changes = replay.apply(part)
            for change in changes:
                if isinstance(change.record, Character):
                    names[part.owner] = change.record.name
            yield (
                *_stamp(people, entry),
                names.get(part.owner, ""),
                _working(entry, part),
                dice(part.rolls),
                " | ".join(describe_changes(books, changes)),
                entry.reason,
            )


def sheets(books: Books, person: int) -> dict[str, dict[str, str]]:
    columns = columns_in_use(books)
    found = {}
    for character in played_by(books, person):
        cells = {column.name: column.text(books, character) for column in columns}
        found[character.name] = {name: text for name, text in cells.items() if text}
    return found


def _stamp(people: People, entry: Entry) -> tuple[object, ...]:
    approver = people.name(entry.approver) if entry.approver else ""
    by = people.name(entry.person)
    return entry.number, timestamp(entry.time), by, approver, entry.report.title


def _working(entry: Entry, part: Part) -> str:
    """Give the part's own summary or, where that is only the card's first line, all its lines."""
    lines = [*entry.report.opening, *entry.report.working]
    if part.summary and part.summary not in lines[:1]:
        return part.summary
    return " | ".join(lines)


def _player(people: People, character: Character) -> str:
    """Write the id as a mention: a spreadsheet would round so long a number."""
    if character.player and (user := people.user(character.player)):
        return f"{people.name(character.player)} <@{user}>"
    return ""
