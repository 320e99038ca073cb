"""Browsing a huge shop, against the same in a small one."""

from functools import partial

from benchmarks.harness import SERVERS, Figure, median_ms, running
from benchmarks.seeding import GM, PLAYER
from cogs.shop.base import WARES_ON_A_PAGE
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.imports.actions import ImportRegister
from rules.imports.table import FileRow, Table
from tests.support.stores import first_campaign

WORK = {
    "`/shop browse`": "",
    "`/shop browse`, a category": "Shelf 3",
    "`/shop browse`, a search that every ware fits": "sword",
}


async def _seed(database, wares):
    call = Caller(User(GM.id, GM.name), gm=True, event=None)
    cells = {"shop": "Bazaar", "system": "coins", "price": "5 gp", "stock": "3"}
    rows = [
        FileRow(number, {"name": f"Longsword {number}", "category": f"Shelf {number % 4}", **cells})
        for number in range(wares)
    ]
    async with open_store(database) as store:
        campaign = await first_campaign(store, SERVERS[0])
        preview = await campaign.play(call, ImportRegister(Table("stock", rows, [], [])))
        assert (await campaign.press(call, preview.offer_id, 0)).entry


async def _browse(discord, search):
    options = {"search": search} if search else {}
    reply = await discord.slash(PLAYER, "shop browse", shop="Bazaar", **options)
    assert reply.text.count("**5 gp**") == WARES_ON_A_PAGE if search else "Shelf" in reply.text


async def measure(folder):
    await _seed(folder / "large.db", 5000)
    await _seed(folder / "small.db", 50)
    async with (
        running("bot", folder / "large.db") as (large, _),
        running("bot", folder / "small.db") as (small, _),
    ):
        for discord in (large, small):
            await discord.slash(PLAYER, "character create", name="Mara")
        for name, search in WORK.items():
            contenders = (partial(_browse, discord, search) for discord in (large, small))
            times = await median_ms(*contenders, rounds=300)
            yield Figure(f"{name}, 5,000 wares", *times, "ms", "50 wares", 1.25)
