"""XP on Home, the setting `levels` at the desk, and a roster that gives both."""

from tests.support.imports import Preview
from tests.support.panels import Tapper


async def test_xp_shows_once_it_is_used_and_a_due_level_is_a_tap_away(ana, gm):
    await gm("campaign set", setting="systems", value="coins")
    await ana("character create", name="Tess")
    assert "XP" not in await Tapper(ana).open()
    await gm("gm award", to="Tess", xp="400")
    question = await gm("campaign set", setting="levels", value="5e")
    assert "Levels now follow XP, as in 5e" in await gm.click(question, "Change")
    panel = await Tapper(ana).open()
    assert "enough for level 2" in panel
    await (await panel.tap("Gain a level")).tap("Gain level 2")
    panel = await Tapper(ana).open()
    assert "500 more to level 3" in panel
    assert "Gain a level" not in (await panel.tap("Character")).screen.buttons
    await gm("gm award", to="Tess", xp="500")
    assert "Reached level 3" in await Tapper(ana).open()


async def test_a_roster_sets_level_and_xp_as_written_and_says_who_is_behind(gm):
    await gm("campaign set", setting="levels", value="5e")
    preview = await Preview(gm).of("name,level,xp\nAsh,2,2700\nBree,5,0\n")
    assert "Ash is level 2, with the XP for 4" in preview
    assert "Bree is level" not in preview
    await preview.accept()
    assert "Level 2" in await gm("character sheet", character="Ash")


async def test_a_request_for_a_level_lapses_once_levels_follow_xp(ana, gm):
    await ana("character create", name="Tess")
    await ana("character level")
    assert "No requests" not in await gm("gm requests")
    await gm("campaign set", setting="levels", value="3.5")
    assert "No requests" in await gm("gm requests")
