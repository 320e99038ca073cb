"""A cycle's end under standing orders, its undo, and forecasts, in processor time."""

import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from time import process_time
from timeit import repeat

from benchmarks.harness import SERVERS, Figure
from benchmarks.seeding import GM, seed
from bot import collector
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.calendar.actions import EndCycle
from rules.characters.groups import Group
from rules.economy.charges.orders import MOST_ORDERS, AddOrder
from rules.economy.money import Money
from rules.ledger.undo.action import Undo
from rules.training.actions.forecast import MOST_NEEDED
from rules.training.book import LearningCheck
from rules.training.odds import Regimen
from rules.training.sheet import Progress, Task
from tests.support.stores import first_campaign

UNITS = {"Preview": "s", "End": "s", "Undo": "s", "Storage": "MB"}


async def measure(folder):
    collector.tune()
    large = await _cycle(folder / "large.db", 4000, MOST_ORDERS)
    small = await _cycle(folder / "small.db", 400, MOST_ORDERS)
    few = await _cycle(folder / "few.db", 400, 2)
    for work, unit in UNITS.items():
        name = f"{work} of a cycle with {MOST_ORDERS} standing orders"
        yield Figure(f"{name}, 4,000 characters", large[work], small[work], unit, "400", 12)
        yield Figure(f"{name}, 400 characters", small[work], few[work], unit, "2 orders", 2)
    far, near = _forecast(MOST_NEEDED), _forecast(MOST_NEEDED // 10)
    yield Figure(f"A forecast of {MOST_NEEDED:,} IMP", far, near, "ms", "A tenth as far", 12)


async def _cycle(database, characters, orders):
    await seed(database, characters)
    gm = Caller(User(GM.id, GM.name), gm=True, event=None, named=[])
    costs = Counter()
    async with open_store(database) as store:
        campaign = await first_campaign(store, SERVERS[0])
        for number in range(orders):
            sums = {"pay" if number % 2 else "charge": (Money("wealth", 10_000 + number),)}
            await campaign.play(gm, AddOrder(f"Order {number}", Group(everyone=True), **sums))
        before = _megabytes(database)
        with _timing(costs, "Preview"):
            preview = await campaign.play(gm, EndCycle(1))
        with _timing(costs, "End"):
            ended = await campaign.press(gm, preview.offer_id, 0)
        costs["Storage"] = _megabytes(database) - before
        with _timing(costs, "Undo"):
            preview = await campaign.play(gm, Undo(ended.entry))
            assert (await campaign.press(gm, preview.offer_id, 0)).entry
    return costs


def _forecast(needed):
    regimen = Regimen(LearningCheck(8, 3), Progress(Task("skill", "Climb")), blocks=2)
    return 1000 * min(repeat(lambda: regimen.days_to_earn(needed), timer=process_time, number=1))


@contextmanager
def _timing(costs, work):
    start = process_time()
    yield
    costs[work] += process_time() - start


def _megabytes(database):
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchone()[0] / 1e6
