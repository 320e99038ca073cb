"""Stored offers: what waits behind a card's buttons."""

import itertools
import time
from typing import NamedTuple

import aiosqlite

from data.formats import codec
from rules.core import Refusal
from rules.core.offers import Offer

SAVE = """
    INSERT OR REPLACE INTO offers (id, campaign, time, person, follows, request, offer)
    VALUES (?, ?, ?, ?, ?, ?, ?)
"""
CLOSE = "UPDATE offers SET offer = NULL, done = ? WHERE id = ?"
WITHDRAW = """
    UPDATE offers SET offer = NULL, done = 'A GM has taken back the entry that this card came from.'
    WHERE campaign = ? AND follows = ? AND done IS NULL
"""
WAITING = "campaign = ? AND request AND done IS NULL"

# Counting from the clock keeps ids new even after an old backup is restored.
new_id = itertools.count(time.time_ns()).__next__


class Open(NamedTuple):
    id: int
    person: int
    follows: int | None
    offer: Offer


async def find(connection: aiosqlite.Connection, campaign: int, offer: int) -> Open:
    sql = "SELECT person, follows, offer, done FROM offers WHERE campaign = ? AND id = ?"
    for person, follows, stored, done in await connection.execute_fetchall(sql, (campaign, offer)):
        if done:
            raise Refusal(done)
        return Open(offer, person, follows, codec.offer(stored))
    raise Refusal("That card has expired. Use the command again.")


async def requests(connection: aiosqlite.Connection, campaign: int) -> list[Open]:
    sql = f"SELECT id, person, follows, offer FROM offers WHERE {WAITING} ORDER BY id"
    rows = await connection.execute_fetchall(sql, (campaign,))
    return [Open(row[0], row[1], row[2], codec.offer(row[3])) for row in rows]


async def asked_by(connection: aiosqlite.Connection, campaign: int, person: int) -> int:
    sql = f"SELECT count(*) FROM offers WHERE {WAITING} AND person = ?"
    ((count,),) = await connection.execute_fetchall(sql, (campaign, person))
    return int(count)
