"""Stored offers: what waits behind a card's buttons."""

import itertools
import time
from collections.abc import Sequence
from typing import NamedTuple

import aiosqlite
import msgspec

from data.formats import codec
from data.tables.people import User, UsersByNumber
from rules.engine import Refusal, Report
from rules.engine.offers import Offer
from rules.text.words import capitalised

SAVE = """
    INSERT OR REPLACE INTO offers
        (id, campaign, time, person, follows, request, offer, holds_upload, pending_people, channel)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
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
ALREADY_DONE = "That is already done: "

_PROPOSED = "campaign = ? AND json_extract(offer, '$.proposal') IS NOT NULL"
_MAY_ACCEPT = """EXISTS (
    SELECT 1 FROM json_each(offer, '$.controls[0].who.characters')
    WHERE value IN (SELECT value FROM json_each(?))
)"""
_OPEN = "SELECT id, person, follows, offer, holds_upload, channel, time FROM offers"

# Counting from the clock keeps ids new even after an old backup is restored.
new_id = itertools.count(time.time_ns()).__next__


class NewOffer(NamedTuple):
    """The values that `SAVE` takes."""

    id: int
    campaign: int
    time: int
    person: int
    follows: int | None
    request: bool
    encoded_offer: str
    holds_upload: bool = False
    pending_people: str | None = None
    channel: int | None = None


class Open(NamedTuple):
    """An offer that has not been answered."""

    id: int
    person: int
    """Whose command or press made it."""
    follows: int | None
    """The entry that its card shows."""
    offer: Offer
    holds_upload: bool = False
    """It is the preview of an import, and holds the file's rows."""
    channel: int | None = None
    """Where it began. Unknown if it came from a backup, or from database version 1."""
    time: int = 0
    """When it was first made."""

    @property
    def question(self) -> Report:
        """What a GM or other players are asked. It must be a request or a proposal."""
        asked = self.offer.request or self.offer.proposal
        assert asked is not None
        return asked


async def find(connection: aiosqlite.Connection, campaign: int, offer_id: int) -> Open:
    condition = "campaign = ? AND id = ? AND done IS NULL"
    for offer in await _select_open(connection, condition, campaign, offer_id):
        return offer
    raise Refusal(await _why_closed(connection, campaign, offer_id))


async def outcome(connection: aiosqlite.Connection, campaign: int, offer_id: int) -> str:
    """Say how an offer ended, for the cards that had its buttons."""
    words = (await _why_closed(connection, campaign, offer_id)).removeprefix(ALREADY_DONE)
    return capitalised(words)


async def _why_closed(connection: aiosqlite.Connection, campaign: int, offer_id: int) -> str:
    sql = "SELECT done FROM offers WHERE campaign = ? AND id = ? AND done IS NOT NULL"
    for (done,) in await connection.execute_fetchall(sql, (campaign, offer_id)):
        return str(done)
    return "That card has expired. Use the command again."


async def in_slot(connection: aiosqlite.Connection, campaign: int, slot: str) -> Offer | None:
    found = await _select_open(connection, IN_SLOT, campaign, slot)
    return found[0].offer if found else None


async def requests(connection: aiosqlite.Connection, campaign: int) -> list[Open]:
    """List what waits for a GM, oldest first."""
    return await _select_open(connection, f"{WAITING} ORDER BY id", campaign)


async def questions(connection: aiosqlite.Connection, campaign: int) -> list[Open]:
    """List what waits for a GM or for other players."""
    proposals = await _select_open(connection, _PROPOSED, campaign)
    return [*await requests(connection, campaign), *proposals]


async def made_by(connection: aiosqlite.Connection, campaign: int, person: int) -> list[Open]:
    condition = "campaign = ? AND person = ? AND done IS NULL"
    return await _select_open(connection, condition, campaign, person)


async def last_channel_of(
    connection: aiosqlite.Connection, campaign: int, person: int
) -> int | None:
    """Find where a person last had a card with buttons."""
    sql = "SELECT channel FROM offers WHERE campaign = ? AND person = ? AND channel"
    newest = f"{sql} ORDER BY id DESC LIMIT 1"
    for (channel,) in await connection.execute_fetchall(newest, (campaign, person)):
        return int(channel)
    return None


async def requests_by(connection: aiosqlite.Connection, campaign: int, person: int) -> list[Open]:
    return await _select_open(connection, f"{WAITING} AND person = ? ORDER BY id", campaign, person)


async def proposals_by(connection: aiosqlite.Connection, campaign: int, person: int) -> list[Open]:
    """List what a person has asked other players to accept."""
    return await _select_open(connection, f"{_PROPOSED} AND person = ?", campaign, person)


async def proposals_to(
    connection: aiosqlite.Connection, campaign: int, characters: Sequence[int]
) -> list[Open]:
    """List what any of these characters has still to accept, oldest first."""
    condition = f"{_PROPOSED} AND {_MAY_ACCEPT} ORDER BY id"
    return await _select_open(connection, condition, campaign, codec.encode(characters))


def encode_pending_people(users: UsersByNumber) -> str | None:
    return codec.encode(users) if users else None


def decode_pending_people(encoded: str) -> UsersByNumber:
    return msgspec.json.decode(encoded, type=dict[int, User])


async def _select_open(
    connection: aiosqlite.Connection, condition: str, *values: int | str
) -> list[Open]:
    rows = await connection.execute_fetchall(f"{_OPEN} WHERE {condition}", values)
    return [
        Open(offer_id, person, follows, codec.decode_offer(encoded), bool(upload), channel, made)
        for offer_id, person, follows, encoded, upload, channel, made in rows
    ]
