"""Many servers whose cycle is already due, written before the bot starts."""

import asyncio
import time

from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.calendar.planning import SetSchedule
from rules.imports.actions import ImportRoster
from rules.imports.table import ROSTER, FileRow, Table
from tests.support.loopback import GM, GUILD, Person
from tests.support.stores import first_campaign

_HERO = {"name": "Hero", "resources_skill": "14", "balance": "-50"}


def gms_of_servers(count):
    """Give a GM in a channel of each server. The first server is the stand-in's usual one."""
    return [
        Person(GM.id, GM.name, admin=True, guild=GUILD + number, channel=(990 << 22) + number)
        for number in range(count)
    ]


async def seed_overdue(database, gms):
    """Give each server one character, and a weekly schedule that has missed its last dates."""
    now = int(time.time())
    words = time.strftime("%A %I:%M %p", time.gmtime(now - 3600))

    async def seed(store, gm):
        call = Caller(User(gm.id, gm.name), gm=True, event=None, channels=[gm.channel])
        campaign = await first_campaign(store, gm.guild)
        roster = ImportRoster(Table(ROSTER, [FileRow(2, _HERO)], [], []), frozenset())
        await campaign.press(call, (await campaign.play(call, roster)).offer_id, 0)
        await campaign.play(call, SetSchedule(now - 20 * 86400, words))

    async with open_store(database) as store:
        await asyncio.gather(*(seed(store, gm) for gm in gms))
        await store.database.writer.commit({"DELETE FROM outbox": [()]})
