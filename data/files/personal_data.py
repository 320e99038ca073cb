"""All that a campaign holds about one person, with no one else's id or name."""

import io
from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from data import slow_work
from data.analysis.replay import Replay, story_of
from data.files import exports
from data.store import news
from data.store.campaign import Campaign
from data.tables.ledger import Ledger
from rules.characters.character import played_by
from rules.engine import Books, Character
from rules.engine.audience import report_for_viewer
from rules.engine.entries import Entry, Part
from rules.ledger.differences import describe_changes
from rules.ledger.history import dice, timestamp
from rules.records.actors import Actor
from rules.records.records import Change, Ref

JsonObject = dict[str, object]

_LEVELS_ABOVE_AN_ENTRY = 3
"""The campaigns, the parts of each, and a part's list."""


async def personal_data(campaign: Campaign, user_id: int) -> JsonObject:
    """Give what `/privacy export` sends, which is empty if the campaign does not know the user."""
    await campaign.ready()
    person = campaign.people.stored_number(user_id)
    if person is None:
        return {}
    sheets = await campaign.read_books(Actor(person), lambda books: exports.sheets(books, person))
    books = campaign.books_for(Actor(person))
    characters = {each.id: each.name for each in played_by(books, person)}
    requests = await campaign.offers.requests_by(person)
    return {
        "user id": str(user_id),
        "user name": campaign.people.name(person),
        "characters": sheets,
        "waiting requests": [each.offer.request for each in requests],
        "entries last looked at": await news.last_looks(campaign, person),
        **await campaign.read_ledger(lambda ledger: _from_the_ledger(books, ledger, characters)),
    }


def as_json(held: Mapping[str, object]) -> bytes:
    """Encode a piece at a time, as one long call into C would stop the event loop too."""
    content = io.BytesIO()
    for piece in _json_pieces(held, b"\n", _LEVELS_ABOVE_AN_ENTRY):
        content.write(piece)
        slow_work.give_way()
    return content.getvalue()


def _json_pieces(value: object, newline: bytes, levels: int) -> Iterator[bytes]:
    """Take this many levels apart, and lay them out as `msgspec.json.format` does."""
    if not (levels and value and isinstance(value, dict | list)):
        yield msgspec.json.format(msgspec.json.encode(value)).replace(b"\n", newline)
        return
    if isinstance(value, dict):
        before, end = b"{", b"}"
        members = ((msgspec.json.encode(key) + b": ", each) for key, each in value.items())
    else:
        before, end = b"[", b"]"
        members = ((b"", each) for each in value)
    indented = newline + b"  "
    for label, each in members:
        yield before + indented + label
        yield from _json_pieces(each, indented, levels - 1)
        before = b","
    yield newline + end


def _from_the_ledger(books: Books, ledger: Ledger, characters: dict[int, str]) -> JsonObject:
    ever_played = ledger.perhaps_played_by(books.viewer.person)
    former = [each for each in ever_played if each not in characters]
    return {
        "entries made or allowed": _entries_made_or_allowed(books, ledger),
        "what happened to your characters": [
            _describe(books, ledger, name, part, changes)
            for owner, name in characters.items()
            for part, changes in story_of(ledger, owner)
        ],
        "what happened to characters while you played them": [
            event for owner in former for event in _while_played(books, ledger, owner)
        ],
    }


def _entries_made_or_allowed(books: Books, ledger: Ledger) -> list[Entry]:
    """Give each card as a player sees it, so that no one reads an NPC's figures this way."""
    person = books.viewer.person
    entries = []
    for whole in ledger.entries():
        if person not in (whole.person, whole.approver):
            continue
        entry = replace(whole, report=report_for_viewer(books, whole.report))
        if entry.person == person:
            entries.append(entry)
        else:
            entries.append(replace(entry, reason=""))
    return entries


def _while_played(books: Books, ledger: Ledger, owner: int) -> Iterator[JsonObject]:
    """Keep to the viewer's time with a character, under the name of that time."""
    replay = Replay()
    name = ""
    for part in ledger.story(owner):
        changes = replay.apply(part)
        character = replay.records.get(Ref(Character.tag(), owner, ""))
        if isinstance(character, Character) and character.player == books.viewer.person:
            name = character.name
            yield _describe(books, ledger, name, part, changes)
        elif name:
            # The entry that took them away may also have made them a GM's secret.
            yield _stamp(books, _entry_of(ledger, part), name) | {"what": "No longer yours"}
            name = ""


def _describe(
    books: Books, ledger: Ledger, name: str, part: Part, changes: list[Change]
) -> JsonObject:
    """Leave out the reason: it is its author's own words, and may name anyone."""
    entry = _entry_of(ledger, part)
    return _stamp(books, entry, name) | {
        "what": entry.report.title,
        "summary": part.summary,
        "dice": dice(part.rolls),
        "changes": describe_changes(books, changes),
    }


def _stamp(books: Books, entry: Entry, name: str) -> JsonObject:
    return {
        "character": name,
        "entry": entry.number,
        "time": timestamp(entry.time),
        "by": "you" if entry.person == books.viewer.person else "someone else",
    }


def _entry_of(ledger: Ledger, part: Part) -> Entry:
    entry = ledger.entry(part.entry)
    assert entry is not None
    return entry
