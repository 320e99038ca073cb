"""A vehicle's card and page: its state first, its rules a tap away, and only what is allowed."""

import pytest

from tests.support.panels import at_home


@pytest.fixture
async def wagon(gm, ana):
    """The card of Mara's Covered Wagon (20 HP, repair 1), with her aboard, in combat."""
    await gm("campaign set", setting="systems", value="assets")
    await ana("character create", name="Mara")
    await ana("assets setup")
    await gm("gm property grant", character="Mara", property="Covered Wagon")
    await gm("gm scenario start", kind="combat")
    return await ana("vehicle enter")


async def page_of(player, vehicle):
    return await (await at_home(player, "Property", "Ride")).choose("Which vehicle?", vehicle)


async def test_a_damaged_vehicle_says_so_first_and_shows_no_gauge(wagon, gm, ana):
    card = await gm("vehicle abandon", vehicle="Covered Wagon")
    panel = await page_of(ana, "Covered Wagon")
    for shown in (card, panel):
        assert "Covered Wagon (Mara)\nDamaged" in shown
        assert "20/20" not in shown
    assert "no repairing during combat" in panel
    assert panel.screen.buttons == ["Rules", "Back"]
    await gm("gm scenario end")
    await gm("gm award", to="Mara", valuables="1")
    panel = await (await page_of(ana, "Covered Wagon")).tap("Repair, for 1 Valuable")
    assert "HP 20/20" in panel


async def test_the_rules_are_shown_in_private_and_the_card_stays_live(wagon, ana, ben):
    assert "Acrobatics" not in wagon
    rules = await ben.press(wagon, "Rules")
    assert rules.private
    assert "range 1" in rules
    assert "Acrobatics" in rules
    assert "It has moved" in await ana.click(wagon, "Move")
    assert "Acrobatics" in await at_home(ana, "Vehicle", "Rules")


async def test_a_boarding_offers_a_defender_each_step_in_its_turn(wagon, gm, ana):
    card = await gm("vehicle board", vehicle="Covered Wagon", enemies="2")
    assert card.buttons == ["Fight", "Flee", "Rules", "Refresh"]
    panel = await at_home(ana, "Vehicle")
    assert panel.screen.buttons == ["Fight", "Flee", "Rules", "Back"]
    assert not [each for each in panel.options("Do something") if each.startswith(("Park", "Ab"))]
    await panel.tap("Fight")
    assert panel.screen.buttons == ["Resolve", "Fall, defeated", "Rules", "Back"]
    assert "Boarding fails" in await panel.tap("Resolve")


async def test_someone_aboard_can_board_an_enemy_but_not_get_into_another(wagon, gm, ana):
    await gm("gm property grant", character="Mara", property="Raft")
    assert (await page_of(ana, "Raft")).screen.buttons == ["Rules", "Back"]
    await gm("gm scenario enemy", vehicle="Cog", passengers="1")
    panel = await (await page_of(ana, "Cog")).tap("Board it")
    assert panel.screen.buttons == ["Fall, defeated", "Rules", "Back"]
