"""A typical activity, against a Wealth check in the same campaign."""

from functools import partial

from benchmarks.harness import Figure, check, median_ms, running
from benchmarks.seeding import GM, PLAYER, seed
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.imports.actions import ImportRegister
from rules.imports.table import FileRow, Table
from tests.support.stores import first_campaign

_PAY = (-20, -10, 0, 50, 55, 66, 86, 121, 182, 292)
_SHEETS = {
    "counters": [{"counter": "Downtime", "start": "1000000"}],
    "tables": [
        {"table": "Pay", "from": str(1 + 10 * band), "gives": f"{pay} gp"}
        for band, pay in enumerate(_PAY)
    ],
    "activities": [{"activity": "Job", "cost": "1 downtime", "roll": "d100", "gives": "table Pay"}],
}


async def add_job(database):
    call = Caller(User(GM.id, GM.name), gm=True, event=None)
    async with open_store(database) as store:
        campaign = await first_campaign(store, GM.guild)
        for sheet, rows in _SHEETS.items():
            table = Table(sheet, [FileRow(*each) for each in enumerate(rows, start=2)], [], [])
            preview = await campaign.play(call, ImportRegister(table))
            assert (await campaign.press(call, preview.offer_id, 0)).entry


async def _work(discord):
    reply = await discord.slash(PLAYER, "activity do", name="Job")
    assert "did “Job”" in reply.text, reply.text


async def measure(folder):
    database = folder / "books.db"
    await seed(database, 100, 1000)
    await add_job(database)
    async with running("bot", database) as (discord, _):
        contenders = partial(_work, discord), partial(check, discord, PLAYER)
        times = await median_ms(*contenders, rounds=300)
    yield Figure("An activity: a cost, a d100 and ten bands", *times, "ms", "a check", 2)
