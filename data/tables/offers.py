"""Stored offers: what waits behind a card's buttons."""

import itertools
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import aiosqlite

from data.formats import codec
from data.sqlite.writer import SqlRow
from data.tables.people import User, UsersByNumber
from rules.engine import Refusal, Report
from rules.engine.offers import Offer
from rules.engine.terms import digest_of

SAVE = """
    INSERT OR REPLACE INTO offers (
        id, campaign, time, channel, person, follows,
        request, offer, holds_upload, wish, pending_people
    ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
CLOSE = "UPDATE offers SET offer = NULL, pending_people = NULL, done = ? WHERE id = ?"
WITHDRAW = """
    UPDATE offers SET offer = NULL, done = 'A GM has taken back the entry that this card came from.'
    WHERE campaign = ? AND follows = ? AND done IS NULL
"""
IN_SLOT = "campaign = ? AND json_extract(offer, '$.slot') = ?"
VACATE = f"""
    UPDATE offers SET offer = NULL, done = 'A newer card has replaced that one. Use that instead.'
    WHERE {IN_SLOT} AND id <> ?
"""
RESTATE = "UPDATE offers SET offer = ? WHERE id = ? AND done IS NULL"
DELETE = "DELETE FROM offers WHERE id = ?"
SET_PENDING_PEOPLE = "UPDATE offers SET pending_people = ? WHERE id = ?"
PENDING_PEOPLE = """
    SELECT id, pending_people FROM offers WHERE campaign = ? AND pending_people IS NOT NULL
"""
WAITING = "campaign = ? AND request AND done IS NULL"

_PROPOSED = "campaign = ? AND json_extract(offer, '$.proposal') IS NOT NULL"
_MAY_ACCEPT = """EXISTS (
    SELECT 1 FROM json_each(offer, '$.controls[0].who.characters')
    WHERE value IN (SELECT value FROM json_each(?))
)"""
# A card with no way to walk away only suggests a next step, and nothing is owed to a failed check.
_FINDS = """
    campaign = ? AND json_extract(offer, '$.controls[0].who.characters[0]') = ?
    AND follows IS NOT NULL AND done IS NULL
    AND json_extract(offer, '$.asker') IS NULL AND json_extract(offer, '$.live') IS NULL
    AND EXISTS (
        SELECT 1 FROM json_each(offer, '$.controls') WHERE json_extract(value, '$.action') IS NULL
    )
    AND EXISTS (
        SELECT 1 FROM entries WHERE entries.campaign = offers.campaign AND number = follows
        AND json_extract(report, '$.tone') IS NOT 'bad'
    )
"""
# One that does not say whom it is about may be about anyone.
_ABOUT = """(json_extract(offer, '$.about[0]') IS NULL OR EXISTS (
    SELECT 1 FROM json_each(offer, '$.about') WHERE value IN (SELECT value FROM json_each(?))
))"""
_OPEN = "SELECT id, person, follows, offer, holds_upload, channel, time FROM offers"

# Counting from the clock keeps ids new even after an old backup is restored.
new_id = itertools.count(time.time_ns()).__next__


@dataclass(frozen=True)
class Open:
    """An offer that has not been answered. A long list is cheap, as only those read are decoded."""

    id: int
    person: int
    """Whose command or press made it."""
    follows: int | None
    """The entry that its card shows."""
    content: Offer | str
    """The offer, or its stored text."""
    holds_upload: bool = False
    """It is the preview of an import, and holds the file's rows."""
    channel: int | None = None
    """Where it began. Unknown if it came from a backup, or from database version 1."""
    time: int = 0
    """When it was first made."""

    @cached_property
    def offer(self) -> Offer:
        return codec.decode_offer(self.content) if isinstance(self.content, str) else self.content

    @property
    def question(self) -> Report:
        """Its offer's, which must be a request or a proposal."""
        asked = self.offer.question
        assert asked is not None
        return asked


def row(campaign: int, made: Open, pending: UsersByNumber) -> SqlRow:
    """Give the values that `SAVE` takes."""
    origin = (made.id, campaign, made.time, made.channel, made.person, made.follows)
    content = (bool(made.offer.request), codec.encode(made.offer), made.holds_upload)
    wish = wish_of(made.offer) if made.offer.asker else None
    return (*origin, *content, wish, encode_pending_people(pending))


def wish_of(question: Offer) -> str:
    """Digest what is asked for, apart from what it comes to today and who has yet to answer."""
    return digest_of([question.controls[0].action, question.secret])


def encode_pending_people(users: UsersByNumber) -> str | None:
    return codec.encode(users) if users else None


decode_pending_people = codec.decoder_for(dict[int, User])


class Offers:
    """Reads one campaign's offers."""

    def __init__(self, reader: aiosqlite.Connection, campaign: int) -> None:
        self._reader = reader
        self._campaign = campaign

    async def find(self, offer_id: int) -> Open:
        for offer in await self._open("campaign = ? AND id = ? AND done IS NULL", offer_id):
            return offer
        raise Refusal(f"That press came too late. {await self.outcome(offer_id)}")

    async def in_slot(self, slot: str) -> Open | None:
        found = await self._open(IN_SLOT, slot)
        return found[0] if found else None

    async def requests(self) -> list[Open]:
        """List what waits for a GM, oldest first."""
        return await self._open(f"{WAITING} ORDER BY id")

    async def proposals(self) -> list[Open]:
        """List what waits for other players."""
        return await self._open(_PROPOSED)

    async def invitations(self) -> list[Open]:
        """List the proposals whose other side has yet to be filled in."""
        return await self._open(f"{_PROPOSED} AND json_extract(offer, '$.controls[0].unfinished')")

    async def questions(self) -> list[Open]:
        """List what waits for a GM or for other players."""
        return await self.requests() + await self.proposals()

    async def questions_about(self, characters: Sequence[int]) -> list[Open]:
        """List those of `questions` that any of these characters may be in."""
        return await self._open_questions(_ABOUT, codec.encode(characters))

    async def repeated_by(self, question: Offer, follows: int | None) -> list[Open]:
        """Find its asker's questions that this one repeats. They must follow the same check."""
        wish = wish_of(question)
        # Those from before version 3 have no stored wish.
        alike = "person = ? AND follows IS ? AND (wish = ? OR wish IS NULL)"
        found = await self._open_questions(alike, question.asker, follows, wish)
        return [each for each in found if wish_of(each.offer) == wish]

    async def ahead_of(self, question: Offer, besides: int | None) -> tuple[int, int]:
        """Count the requests, or the proposals, that it would join: its asker's, and everyone's."""
        queue = WAITING if question.request else _PROPOSED
        sql = f"SELECT person, count(*) FROM offers WHERE {queue} AND id IS NOT ? GROUP BY person"
        counts = {each[0]: each[1] for each in await self._select(sql, besides)}
        return counts.get(question.asker, 0), sum(counts.values())

    async def personal_to(self, person: int) -> list[int]:
        """List what a person asked of others, and what only they can see. The rest are shared."""
        sql = """
            SELECT id FROM offers WHERE campaign = ? AND person = ?
            AND (json_extract(offer, '$.asker') = person OR json_extract(offer, '$.private'))
        """
        return [number for (number,) in await self._select(sql, person)]

    async def requests_by(self, person: int) -> list[Open]:
        return await self._open(f"{WAITING} AND person = ? ORDER BY id", person)

    async def proposals_by(self, person: int) -> list[Open]:
        return await self._open(f"{_PROPOSED} AND person = ? ORDER BY id", person)

    async def finds_of(self, character: int, most: int) -> list[Open]:
        """List what a character has found and has yet to pay for, newest first."""
        return await self._open(f"{_FINDS} ORDER BY id DESC LIMIT ?", character, most)

    async def proposals_to(self, characters: Sequence[int]) -> list[Open]:
        """List what any of these characters has still to accept, oldest first."""
        condition = f"{_PROPOSED} AND {_MAY_ACCEPT} ORDER BY id"
        return await self._open(condition, codec.encode(characters))

    async def last_channel_of(self, person: int) -> int | None:
        """Find where a person last had a card with buttons."""
        sql = "SELECT channel FROM offers WHERE campaign = ? AND person = ? AND channel"
        for (channel,) in await self._select(f"{sql} ORDER BY id DESC LIMIT 1", person):
            return int(channel)
        return None

    async def outcome(self, offer_id: int) -> str:
        """Say how an offer ended, for the cards that had its buttons and for a late press."""
        sql = "SELECT done FROM offers WHERE campaign = ? AND id = ? AND done IS NOT NULL"
        for (done,) in await self._select(sql, offer_id):
            return str(done)
        return "That card has expired. Use the command again."

    async def _open_questions(self, condition: str, *values: int | str | None) -> list[Open]:
        """Ask for the requests and the proposals apart, since each kind has its own index."""
        asked = await self._open(f"{WAITING} AND {condition} ORDER BY id", *values)
        proposed = await self._open(f"{_PROPOSED} AND {condition} ORDER BY id", *values)
        return asked + proposed

    async def _open(self, condition: str, *values: int | str | None) -> list[Open]:
        rows = await self._select(f"{_OPEN} WHERE {condition}", *values)
        return [
            Open(number, person, follows, text, bool(upload), channel, made)
            for number, person, follows, text, upload, channel, made in rows
        ]

    async def _select(self, sql: str, *values: int | str | None) -> Iterable[aiosqlite.Row]:
        """Run a query whose first parameter is the campaign."""
        return await self._reader.execute_fetchall(sql, (self._campaign, *values))
