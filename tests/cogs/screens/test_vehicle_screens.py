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
    return await (await at_home(player, "Property", "Ride")).choose("Look at a vehicle…", vehicle)


async def test_a_damaged_vehicle_says_so_first_and_shows_no_gauge(wagon, gm, ana):
    card = await gm("vehicle abandon", vehicle="Covered Wagon")
    panel = await page_of(ana, "Covered Wagon")
    for shown in (card, panel):
        assert "Covered Wagon (Mara)\nDamaged" in shown
        assert "20/20" not in shown
    assert "until the combat ends" in panel
    assert panel.screen.buttons == ["Rules", "Back"]
    await gm("gm scenario end")
    await gm("gm award", to="Mara", valuables="1")
    panel = await (await page_of(ana, "Covered Wagon")).tap("Repair, for 1 Valuable")
    assert "HP 20/20" in panel


async def test_the_rules_are_shown_in_private_and_the_card_stays_live(wagon, ana, ben):
    assert "Acrobatics" not in wagon
    rules = await ben.press(wagon, "Rules")
    assert rules.private
    assert "range of at least 1" in rules
    assert "Acrobatics" in rules
    assert "It has moved" in await ana.click(wagon, "Drive")
    assert "Acrobatics" in await at_home(ana, "Vehicle", "Rules")


async def test_a_boarding_offers_a_defender_each_step_in_its_turn(wagon, gm, ana):
    card = await gm("vehicle board", vehicle="Covered Wagon", enemies="2")
    assert card.buttons == ["Fight", "Flee", "Rules", "Refresh"]
    panel = await at_home(ana, "Vehicle")
    assert panel.screen.buttons == ["Fight", "Flee", "Rules", "Back"]
    assert not [each for each in panel.options("More") if each.startswith(("Park", "Ab"))]
    await panel.tap("Fight")
    assert panel.screen.buttons == ["Resolve: end the fight", "Fall: I am beaten", "Rules", "Back"]
    assert "attack fails" in await panel.tap("Resolve")


async def test_someone_aboard_can_board_an_enemy_but_not_get_into_another(wagon, gm, ana):
    await gm("gm property grant", character="Mara", property="Raft")
    assert (await page_of(ana, "Raft")).screen.buttons == ["Rules", "Back"]
    await gm("gm scenario enemy", vehicle="Cog", passengers="1")
    panel = await (await page_of(ana, "Cog")).tap("Board to capture")
    assert panel.screen.buttons == ["Fall: I am beaten", "Rules", "Back"]


async def test_the_owner_of_a_parked_vehicle_can_abandon_it_from_outside(wagon, ana):
    card = await ana("vehicle park")
    assert "counts as abandoned" in await ana.press(card, "Rules")
    panel = await (await page_of(ana, "Covered Wagon")).choose("More", "Abandon it")
    assert "Out of use until repaired" in await panel.tap("Abandon")


async def test_a_boarding_names_only_buttons_that_its_card_has(wagon, gm, ana):
    raft = await ana.click(await gm("gm scenario enemy", vehicle="Raft"), "Board")
    assert "No one defends it" in raft
    assert "Fall: I am beaten" in raft.buttons
    await ana.click(raft, "Fall")
    assert "Every attacker is beaten" in raft
    assert "Fall: I am beaten" not in raft.buttons
