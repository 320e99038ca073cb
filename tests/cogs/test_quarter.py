"""A quarter of a year on a West Marches server: 40 players, 52 sessions and 13 weekly cycles."""

import re
from collections import Counter
from functools import partial
from random import Random

from rules.characters.naming import character_named
from rules.coins.economy import COINS
from rules.economy.shops.records import Stock
from rules.values.settings import Calendar
from tests.support.notices import tick
from tests.support.panels import Tapper, at_home

PLAYERS, WEEKS, SESSIONS_A_WEEK, SEATS = 40, 13, 4, 5
WEEK = 7 * 24 * 60 * 60
ODD_JOBS = "activity,cost,roll,gives\nA job at the docks,7 downtime,d20,roll + 2 gp\n"


class Counted:
    """A member whose every command, press, pick and form is counted."""

    def __init__(self, member):
        self._member = member
        self.actions = 0

    def __getattr__(self, name):
        self.actions += name in ("slash", "click", "select", "submit_modal")
        return getattr(self._member, name)


async def set_up(gm):
    """Give the time at which the first cycle ends."""
    panel = await Tapper(gm).open("campaign setup")
    await (await panel.tap("Start")).submit(systems="Coins")
    await (await panel.tap("For 5e")).tap("Add them")
    await panel.tap("Post the Play button")
    await gm.click(await gm.imports(ODD_JOBS), "Import")
    await gm("shop open", name="Curios")
    await gm("shop stock", shop="Curios", item="uncommon", picks=5, price="2d6 * 5 gp")
    schedule = await gm("campaign set", setting="schedule", value="Sundays at 8pm")
    return int(re.search(r"<t:(\d+):f>", schedule.raw)[1])


async def join(table, number):
    player = table.home.join(f"player{number}")
    await player("character create", name=f"Hero {number:02}")
    for activity in ("A job" if number % 2 else "Work", "Lifestyle: poor"):
        panel = await at_home(player, "Activities")
        while activity not in panel:
            await panel.tap("Next")
        await (await panel.tap(activity)).tap("Repeat")
    return player


async def test_it_takes_the_gms_80_actions_at_most(table, gm):
    table.dice.otherwise = partial(Random(1).randint, 1)
    gm.member = Counted(gm.member)
    first_end = await set_up(gm)
    players = [await join(table, number) for number in range(PLAYERS)]
    campaign = await table.home.campaign()
    attended, shelves = Counter(), set()
    for session in range(WEEKS * SESSIONS_A_WEEK):
        came = [f"Hero {(session * SEATS + seat) % PLAYERS:02}" for seat in range(SEATS)]
        attended.update(came)
        pay = {"each": "400 xp; 25 gp", "shared": "100 gp", "loot": "Potion of healing"}
        await gm("session log", name=f"Delve {session}", to=", ".join(came), **pay)
        week, in_week = divmod(session, SESSIONS_A_WEEK)
        if in_week == SESSIONS_A_WEEK - 1:
            await tick(table, first_end + week * WEEK)
            shelves.add(frozenset(each.name for each in campaign.books.owned(Stock)))

    books = campaign.books
    assert books.get(Calendar).cycle == WEEKS + 1
    assert [len(each) for each in shelves] == [5] * WEEKS
    for number, (name, sessions) in enumerate(sorted(attended.items())):
        hero = character_named(books, name)
        assert hero.level == {6: 3, 7: 4}[sessions]  # 2,400 XP or 2,800.
        earned_by_work = COINS.held(books, hero) - 4500 * sessions + 140 * WEEKS
        least, most = (300, 2200) if number % 2 else (700, 700)
        assert least * WEEKS <= earned_by_work <= most * WEEKS
    ware = books.owned(Stock)[0].name
    assert (await players[0]("shop buy", shop="Curios", item=ware)).entry
    assert "Potion of healing" in await players[0]("party claim", item="Potion of healing")
    assert "No requests" in await gm("gm requests")
    assert 52 < gm.member.actions <= 80
