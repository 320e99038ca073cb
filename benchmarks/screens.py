"""The slowest of the everyday screens, against a Wealth check in the same campaign."""

from copy import deepcopy
from dataclasses import replace
from functools import partial

from benchmarks.activities import add_job
from benchmarks.harness import Figure, check, median_ms, running
from benchmarks.seeding import GM, PLAYER, seed
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.characters.naming import character_named
from rules.economy.grants import Grant
from rules.text.icons import Icon
from rules.training.actions.teaching import MakeMentor
from tests.support.stores import first_campaign

SCREENS = {
    "Home": ("play", []),
    "The market": ("play", ["^Shop$"]),
    "Belongings": ("play", ["^Belongings$"]),
    "The people picker": ("play", ["^Belongings$", "Gem 0", "^Give$"]),
    "History": ("play", ["^History$"]),
    "Money": ("play", ["^Money$"]),
    "The party's fund": ("play", ["^Party$"]),
    "Wealth": ("play", ["^Wealth$"]),
    "Points": ("play", ["^Points$"]),
    "A training plan": ("play", ["^Train$"]),
    "Ten mentors": ("play", ["^Train$", "^Find a mentor$"]),
    "An activity's odds": ("play", ["^Activities$", "^Job$"]),
    "The desk": ("gm desk", []),
    "The roster": ("gm desk", ["^Roster$"]),
}
"""For each: its command, and the buttons or menus' options that lead on to it."""


async def _add_belongings_and_mentors(database):
    call = Caller(User(GM.id, GM.name), gm=True, event=None)
    async with open_store(database) as store:
        campaign = await first_campaign(store, GM.guild)
        hero = character_named(campaign.books, "Hero 0").id
        for number in range(30):
            assert (await campaign.play(call, Grant((hero,), f"Gem {number}", 2, "coins"))).entry
        for number in range(10):
            assert (await campaign.play(call, MakeMentor(f"Tutor {number}", "Climb", 8))).entry


async def _last_step(discord, command, buttons):
    """Go as far as the screen before, and give the step that is left."""
    person = PLAYER if command == "play" else GM
    step = partial(discord.slash, person, command)
    for label in buttons:
        before = await step()
        kept = replace(before, messages=deepcopy(before.messages))  # Each press edits the panel.
        step = partial(discord.click, person, kept, label)
    return step


async def measure(folder):
    database = folder / "books.db"
    await seed(database, 100, 1000)
    await _add_belongings_and_mentors(database)
    await add_job(database)
    figures = []
    async with running("bot", database) as (discord, _):
        for name, (command, buttons) in SCREENS.items():
            step = await _last_step(discord, command, buttons)
            assert not (await step()).text.lstrip("\n# *").startswith(Icon.WARNING), name
            times = await median_ms(step, partial(check, discord, PLAYER), rounds=100)
            figures.append(Figure(f"The slowest screen: {name}", *times, "ms", "a check", 2))
    yield max(figures, key=lambda each: each.measured / each.baseline)
