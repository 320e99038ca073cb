"""A campaign whose queues are full, as another server feels it, and a stop while Discord hangs."""

import asyncio

from benchmarks.harness import SERVERS, Figure, member, running, timed
from data.store.moves import Caller
from data.store.requests import MOST_WAITING, MOST_WAITING_EACH
from data.store.store import open_store
from data.tables.people import User
from rules.campaign.awards import GiveAward
from rules.campaign.characters import Create
from rules.characters.naming import character_named
from rules.resources.loans import Lend
from rules.wealth.trade.selling import WealthSell
from tests.support.stores import first_campaign

GM, BORROWER, BYSTANDER = member(900, admin=True), member(901), member(902, server=1)
ASKERS = [member(number) for number in range(MOST_WAITING // MOST_WAITING_EACH)]
LONGEST_HOLD_MS = 100
DOCKERS_PATIENCE = 10


async def measure(folder):
    await fill(folder / "queues.db")
    async with running("bot", folder / "queues.db") as (discord, process):
        await discord.slash(BYSTANDER, "character create", name="Bystander")
        queue = await discord.slash(GM, "gm requests")
        await discord.settle(3)  # The chores of a start are not what is measured.
        steps = {
            "a repeated offer": lambda: discord.slash(
                ASKERS[0], "resources lend", to=BORROWER.name, amount="5"
            ),
            "home": lambda: discord.slash(BORROWER, "play"),
            "the desk's queue": lambda: discord.slash(GM, "gm requests"),
            "an approval": lambda: discord.click(GM, queue, "Approve"),
            "2,000 offers lapsing": lambda: discord.slash(BORROWER, "character retire"),
        }
        for name, step in steps.items():
            slowest = await _slowest_reply_during(discord, step())
            work = f"Another server's slowest reply, with every queue full: {name}"
            yield Figure(work, 1000 * slowest, LONGEST_HOLD_MS, "ms", "the longest hold", 1)
        seconds = await _stop_while_deaf(discord, process)
        yield Figure("Stopping while Discord hangs", seconds, DOCKERS_PATIENCE, "s", "Docker's", 1)


async def fill(database):
    """Have each asker make all the requests that they may, and all the offers, to one borrower."""
    async with open_store(database) as store:
        campaign = await first_campaign(store, SERVERS[0])
        borrower = await _seat(campaign, BORROWER)
        seated = [(asker, await _seat(campaign, asker)) for asker in ASKERS]
        for asker, character in seated:
            call = Caller(User(asker.id, asker.name), gm=False, event=None)
            for number in range(MOST_WAITING_EACH):
                await campaign.play(call, Lend(character, borrower, 5, interest=5 * number))
                await campaign.play(
                    call, WealthSell(character, f"Loot {number}", pdc=20, loot=True)
                )
        assert len(await campaign.offers.questions()) == 2 * MOST_WAITING


async def _seat(campaign, player):
    call = Caller(User(player.id, player.name), gm=True, event=None)
    await campaign.play(call, Create(player.name, 1, campaign.people.number(player.id)))
    character = character_named(campaign.books, player.name).id
    await campaign.play(call, GiveAward((character,), {"wealth": "+17", "balance": "20"}))
    return character


async def _slowest_reply_during(discord, step):
    work = asyncio.create_task(step)
    seconds = []
    while not work.done():
        seconds.append(await timed(discord.slash(BYSTANDER, "character sheet")))
    await work
    return max(seconds)


async def _stop_while_deaf(discord, process):
    discord.messages.deaf = True
    typing = asyncio.create_task(discord.slash(GM, "gm requests"))
    await discord.settle(0.5)
    process.terminate()
    seconds = await timed(process.wait())
    typing.cancel()
    return seconds
