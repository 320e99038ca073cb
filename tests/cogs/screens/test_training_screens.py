"""Training's pages say what is coming, what has lapsed, and what a tap would replace."""

import pytest

from tests.support.panels import at_home
from tests.support.sheets import cell

SCORES = {"str": 12, "dex": 15, "con": 10, "int": 10, "wis": 10, "cha": 10}


@pytest.fixture
async def lia(gm, ana):
    """A rogue with one block, who rolls d8 + 1 for Climb and has one rank in it."""
    await gm("campaign set", setting="systems", value="training")
    await ana("character create", name="Lia")
    profile = {"race": "Elf", "class": "Rogue", "age": 110, "skills": "Climb 1"}
    await ana("training setup", **profile, **SCORES)
    await ana("training plan", task="Climb")
    return ana


async def test_home_says_when_the_next_rank_comes(lia):
    # Rank 2 takes 20 IMP, which is four checks at 5.5, five days apart.
    assert "Rank 2 in about 20 days" in await at_home(lia)


async def test_an_outgrown_mentor_no_longer_shows_as_teaching(lia, gm):
    await gm("gm mentor", name="Teague", task="Climb", ranks=2, take=10)
    await gm("training plan", task="Climb", mentor="Teague", character="Lia")
    assert "Climb with Teague" in await at_home(lia, "Train")
    await gm("training learn", skills="Climb 2", character="Lia")
    for shown in (await at_home(lia), await at_home(lia, "Train"), await lia("training show")):
        assert "with Teague" not in shown
        assert "Teague has no more to teach" in shown


async def test_lessons_ask_before_they_replace_a_block(lia, gm):
    await gm("gm mentor", name="Teague", task="Swim", ranks=5)
    panel = await at_home(lia, "Train", "Find a mentor", "Teague", "Ask for lessons")
    assert "Give up Climb?" in panel
    assert "Teague" not in await gm("gm requests")
    await panel.tap("Replace it")
    await gm.click(panel.card, "Approve")
    plan = await at_home(lia, "Train")
    assert "Swim with Teague" in plan
    assert "from the mentor" in plan
    lesson = await at_home(lia, "Train", "Find a mentor", "Teague")
    assert "You already take these lessons." in lesson
    assert "already takes" in await lia.refused("training plan", task="Swim", mentor="Teague")


async def test_teaching_asks_too(lia, gm):
    await gm("training learn", skills="Profession (Mentor) 1", character="Lia")
    asked = await lia("training teach", task="Climb")
    assert "Give up Climb?" in asked
    assert "Lia teaches Climb" in await lia.click(asked, "Replace it")


async def test_an_old_yes_does_not_replace_a_newer_plan(lia, gm):
    await gm("training learn", skills="Profession (Mentor) 1", character="Lia")
    asked = await lia("training teach", task="Climb")
    await lia("training plan", task="Swim")
    again = await lia.click(asked, "Replace it")
    assert "Give up Swim?" in again
    assert "Lia teaches Climb" in await lia.click(again, "Replace it")


async def test_a_set_up_is_corrected_from_the_panel_and_the_rest_stays(lia, gm):
    await lia("training plan", task="none")
    await gm("gm set", character="Lia", field="eats", value="no")
    await gm.click(await gm("cycle advance", days=359), "Advance")
    panel = await (await at_home(lia, "Train", "Age and rest")).submit(rest="4")
    await gm.click(panel.card, "Approve")
    assert await cell(gm, "Lia", "rest") == "4"
    assert "24 hours − 4 resting − 1.5 keeping fit = 18.5 free" in await lia("training show")
    assert "Turns 111" in await gm.click(await gm("cycle advance", days=1), "Advance")


async def test_a_correction_that_changes_nothing_troubles_no_gm(lia, gm):
    panel = await (await at_home(lia, "Train", "Correct my set-up")).submit()
    assert "Nothing needed changing" in panel
    assert "Lia" not in await gm("gm requests")
