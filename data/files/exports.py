"""The roster and the ledger as rows, and one person's sheets."""

from collections.abc import Iterator, Sequence

from data.tables.ledger import Ledger
from data.tables.people import People
from rules.campaign.columns import columns_in_use
from rules.campaign.history import dice, difference, timestamp
from rules.core import Books, Character
from rules.core.characters import played_by
from rules.core.entries import Part

# The columns that most GMs keep come first.
_LEADING = (
    "level",
    "wealth",
    "resources_skill",
    "balance",
    "investment",
    "points",
    "assets",
    "property",
    "xp",
)
_LEDGER = (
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


def roster(books: Books, people: People) -> Iterator[Sequence[str]]:
    rank = {name: place for place, name in enumerate(_LEADING)}
    columns = sorted(columns_in_use(books), key=lambda each: rank.get(each.name, len(rank)))
    yield ["name", "player", *(column.name for column in columns)]
    for character in books.every(Character):
        cells = (column.text(books, character) for column in columns)
        yield [character.name, _player(people, character), *cells]


def ledger(people: People, past: Ledger) -> Iterator[Sequence[object]]:
    """Give a row for each character in each entry."""
    yield _LEDGER
    names: dict[int, str] = {}  # As they were then: a character may since be renamed, or undone.
    for entry in past.entries():
        approver = people.name(entry.approver) if entry.approver else ""
        stamp = (
            entry.number,
            timestamp(entry.time),
            people.name(entry.person),
            approver,
            entry.report.title,
        )
        working = " | ".join(entry.report.lines)
        for part in past.parts(entry.number) or [Part(entry.number, 0, working)]:
            told = part.summary if part.summary not in entry.report.lines[:1] else working
            changes = " | ".join(filter(None, map(difference, part.changes)))
            names |= {
                c.record.id: c.record.name for c in part.changes if isinstance(c.record, Character)
            }
            yield (*stamp, names.get(part.owner, ""), told, dice(part.rolls), changes, entry.reason)


def sheets(books: Books, person: int) -> dict[str, dict[str, str]]:
    columns, mine = columns_in_use(books), played_by(books, person)
    return {
        who.name: {c.name: text for c in columns if (text := c.text(books, who))} for who in mine
    }


def _player(people: People, character: Character) -> str:
    """Write the id as a mention: a spreadsheet would round so long a number."""
    user = people.user(character.player) if character.player else None
    return f"{people.name(character.player or 0)} <@{user}>" if user else ""
