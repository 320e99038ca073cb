"""Skills, feats, classes and goals are read alike by a command, a form and a cell."""

import pytest

from tests.support.panels import at_home
from tests.support.sheets import cell, imported

ROGUE = {"race": "Human", "class": "Rogue", "age": 20}
SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)


@pytest.fixture(autouse=True)
async def mara(gm, ana):
    await gm("campaign set", setting="systems", value="training")
    await gm("gm catalogue skill", name="Sail, large", ability="wis")
    await ana("character create", name="Mara")
    await ana("training setup", **ROGUE, **SCORES)


async def learn_by_command(gm, ana, column, text):
    await ana("training learn", **{column: text})


async def learn_by_form(gm, ana, column, text):
    await (await at_home(ana, "Train", "Add skills")).submit(**{column: text})


async def by_roster(gm, ana, column, text):
    await imported(gm, f"name,{column}", "Mara", text)


@pytest.mark.parametrize("door", [learn_by_command, learn_by_form, by_roster])
@pytest.mark.parametrize(
    ("column", "text", "known"),
    [
        ("skills", "movesilently: 4, craft - bows 2,", "Craft (bows) 2; Move Silently 4"),
        ("skills", "Sail, large 2", "Sail, large 2;"),
        ("skills", "open locks 2, rope use 1", "Open Lock 2; Use Rope 1"),
        ("feats", "Dodge, Skill Focus (Hide, urban)", "Dodge; Skill Focus (Hide, urban)"),
    ],
)
async def test_skills_and_feats(gm, ana, door, column, text, known):
    await door(gm, ana, column, text)
    assert await cell(gm, "Mara", column) == known


async def profile_by_command(gm, ana, column, text):
    await gm("training setup", **ROGUE | {column: text}, **SCORES, character="Mara")


@pytest.mark.parametrize("door", [profile_by_command, by_roster])
@pytest.mark.parametrize(
    ("column", "text", "kept"),
    [
        ("race", "half elf", "Half-Elf"),
        ("race", "gnomes", "Gnome"),
        ("class", "fighter 3 / ROGUE 2", "Fighter; Rogue"),
        ("class", "bards", "Bard"),
    ],
)
async def test_a_race_and_classes(gm, ana, door, column, text, kept):
    await door(gm, ana, column, text)
    assert await cell(gm, "Mara", column) == kept


async def goal_by_command(gm, ana, goal):
    await ana("training plan", task="Climb", until=goal)


async def goal_by_form(gm, ana, goal):
    await ana("training plan", task="Climb")
    await (await at_home(ana, "Train", "Change", "Set a goal")).submit(until=str(goal))


async def goal_by_roster(gm, ana, goal):
    await by_roster(gm, ana, "plan", f"Climb [until {goal}]")


@pytest.mark.parametrize("door", [goal_by_command, goal_by_form, goal_by_roster])
async def test_a_goal_far_beyond_any_cap(gm, ana, door):
    await door(gm, ana, 10**10)
    assert await cell(gm, "Mara", "plan") == "skill: Climb [until 10000000000]"
