"""Large campaigns, written before the bot starts."""

import sqlite3
from contextlib import closing

from benchmarks.harness import SERVERS, member
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.engine import Character
from rules.imports.actions import ImportRoster
from rules.imports.table import ROSTER, FileRow, Table
from rules.wealth.goods import Wanted
from rules.wealth.trade.check import WealthCheck
from tests.support.stores import first_campaign

GM, PLAYER = member(900, admin=True), member(901)

# A sheet in every system but Coins, with a debt, a pot and a plan for a cycle to work on.
CELLS = {
    "level": "5", "wealth": "+17, +4", "resources_skill": "14", "balance": "-50",
    "investment": "10", "gambling_wisdom": "9", "points": "2xR3", "assets": "1",
    "class": "Rogue", "plan": "Climb",
}  # fmt: skip


async def seed(database, characters, entries=0, server=0):
    """Import a roster, let each character make one check, then repeat those checks' rows."""
    call = Caller(User(GM.id, GM.name), gm=True, event=None, named=[User(PLAYER.id, PLAYER.name)])
    async with open_store(database) as store:
        campaign = await first_campaign(store, SERVERS[server])
        rows = [
            FileRow(number, {"name": f"Hero {number}", **CELLS}) for number in range(characters)
        ]
        rows[0].cells["player"] = str(campaign.people.number(PLAYER.id))
        preview = await campaign.play(call, ImportRoster(Table(ROSTER, rows, [], []), frozenset()))
        assert (await campaign.press(call, preview.offer_id, 0)).entry
        for character in campaign.books.every(Character) if entries else ():
            await campaign.play(call, WealthCheck(character.id, Wanted(pdc=31)))
    if entries:
        repeat_entries(database, 2, characters + 1, entries)


def repeat_entries(database, first, last, total):
    """Copy the rows of the ledger's last entries until there are about this many of them."""
    length = last - first + 1
    shifts = [(shift,) for shift in range(length, total, length)]
    with closing(sqlite3.connect(database)) as connection, connection:
        for table, number in (("entries", "number"), ("parts", "entry")):
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            shifted = ", ".join(f"{name} + ?" if name == number else name for name in columns)
            rows = f"campaign = (SELECT id FROM campaigns) AND {number} BETWEEN {first} AND {last}"
            copy = f"INSERT INTO {table} SELECT {shifted} FROM {table} WHERE {rows}"
            connection.executemany(copy, shifts)
