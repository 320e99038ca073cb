"""A keystroke among full catalogues, against a check."""

from functools import partial

from benchmarks.harness import SERVERS, Figure, check, median_ms, running
from benchmarks.seeding import GM, PLAYER, seed
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.imports.actions import ImportCatalogue
from rules.imports.table import FileRow, Table
from tests.support.stores import first_campaign

CELLS = {"item": {"pdc": "12"}, "ware": {"price": "5 gp"}}
NAMES = ["Iron sword", "Steel shield", "Hempen rope"]
TYPED = {"nothing": "", "a common word": "sword", "words that no ware has both of": "iron shield"}


async def _fill_catalogues(database):
    call = Caller(User(GM.id, GM.name), gm=True, event=None)
    async with open_store(database) as store:
        campaign = await first_campaign(store, SERVERS[0])
        for kind, cells in CELLS.items():
            rows = [FileRow(n, {"name": f"{NAMES[n % 3]} {n}", **cells}) for n in range(10_000)]
            preview = await campaign.play(call, ImportCatalogue(Table(kind, rows, [], [])))
            assert (await campaign.press(call, preview.offer_id, 0)).entry


async def measure(folder):
    await seed(folder / "full.db", 100, 200)
    await _fill_catalogues(folder / "full.db")
    async with running("bot", folder / "full.db") as (discord, _):
        await check(discord, PLAYER)  # The first command loads the campaign.
        for name, typed in TYPED.items():
            keystroke = partial(discord.autocomplete, GM, "shop buy", item=typed)
            times = await median_ms(keystroke, partial(check, discord, PLAYER), rounds=100)
            yield Figure(f"`/shop buy item:`, 20,000 rows, typing {name}", *times, "ms", "Check", 3)
