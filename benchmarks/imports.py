"""Imports and estates at their limits, each against one of a tenth of the size."""

import asyncio
import gc
import time
from itertools import cycle, islice, product

from benchmarks.harness import SERVERS, Figure
from benchmarks.seeding import CELLS, GM
from bot import collector
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.economy.sharing.estates import Bequeath
from rules.engine import Character
from rules.imports.actions import ImportRegister, ImportRoster
from rules.imports.table import ROSTER, FileRow, Table
from tests.support.stores import first_campaign

AS_GM = Caller(User(GM.id, GM.name), gm=True, event=None)
WORDS = ("Iron", "Silver", "Oaken", "Heavy", "Lantern", "Potion", "Cloak", "Hammer", "Longsword")


async def measure(folder):
    collector.tune()
    for work, run, size in (
        ("Importing {:,} wares", stock, 10_000),
        ("Importing {:,} characters", roster, 4000),
        ("Importing {:,} belongings", belongings, 1000),
        ("Leaving {:,} belongings to an heir", estate, 1000),
    ):
        small = await cpu_ms(folder, run, size // 10)
        large = await cpu_ms(folder, run, size)
        yield Figure(f"{work.format(size)}, CPU", large, small, "ms", "a tenth as many", 12)
    one, eight = [await _previews_at_once(folder, servers) for servers in (1, 8)]
    yield Figure("Eight previews of 2,000 characters at once", eight, one, "s", "one alone", 9.6)


async def cpu_ms(folder, prepare, size):
    """Time an action's preview, if it has one, and its confirmation."""
    async with open_store(folder / f"{prepare.__name__}-{size}.db") as store:
        campaign = await first_campaign(store, SERVERS[0])
        action = await prepare(campaign, size)
        gc.collect()  # Otherwise a small job can pay for the garbage of the large one before it.
        start = time.process_time()
        await _carry_out(campaign, action)
        return 1000 * (time.process_time() - start)


async def stock(_, wares):
    rows = (
        {
            "shop": f"Shop {number % 5}",
            "system": "wealth",
            "name": name,
            "price": f"${number % 400 + 2}",
        }
        for number, name in enumerate(_names(wares))
    )
    return ImportRegister(_table("stock", rows))


async def roster(_, characters):
    return _roster({"name": name, **CELLS} for name in _names(characters))


async def belongings(_, kinds):
    return _roster([{"name": "Giver", "belongings": "; ".join(_names(kinds))}, {"name": "Heir"}])


async def estate(campaign, kinds):
    await _carry_out(campaign, await belongings(campaign, kinds))
    giver, heir = campaign.books.every(Character)
    return Bequeath(giver.id, heir.id)


async def _carry_out(campaign, action):
    result = await campaign.play(AS_GM, action)
    if result.offer_id and not result.entry:
        result = await campaign.press(AS_GM, result.offer_id, 0)
    assert result.entry, result.report


async def _previews_at_once(folder, servers):
    async with open_store(folder / f"at-once-{servers}.db") as store:
        campaigns = [await first_campaign(store, server) for server in SERVERS[:servers]]
        action = await roster(None, 2000)
        start = time.perf_counter()
        await asyncio.gather(*(campaign.play(AS_GM, action) for campaign in campaigns))
        return time.perf_counter() - start


def _names(count):
    pairs = islice(cycle(product(WORDS, WORDS)), count)
    return [f"{first} {second} {number}" for number, (first, second) in enumerate(pairs)]


def _table(holds, rows):
    return Table(holds, [FileRow(number, cells) for number, cells in enumerate(rows)], [], [])


def _roster(rows):
    return ImportRoster(_table(ROSTER, rows), frozenset())
