"""Points in plain words, equipment that adds nothing, a corrected set-up, and credits."""

import pytest

from tests.support.panels import Tapper, at_home


@pytest.fixture
async def tuck(ana, gm):
    await gm("campaign set", setting="systems", value="points")
    await ana("character create", name="Tuck")
    await ana("points setup", points="2xR5, 1xR2")
    return ana


async def test_points_are_said_in_words_with_their_size_explained(tuck):
    for path in ((), ("Points",), ("Money",)):
        panel = await at_home(tuck, *path)
        assert "2 points of size 5 and 1 of size 2" in panel
        assert "One of size 5 buys $2,500–5,000" in panel


@pytest.mark.parametrize("command", ["points buy", "shop buy"])
async def test_equipment_that_adds_nothing_is_asked_about(tuck, command):
    await tuck.confirms("shop buy", "Buy", item="Ropes +1", quantity=3)
    asked = await tuck(command, item="Picks +1")
    assert "Picks +1 would add nothing: Climbing stops at +3" in asked
    assert "Picks" not in await tuck("points show")
    assert "bought Picks +1" in await tuck.click(asked, "Buy anyway")


async def test_the_equipment_page_says_so_first(tuck):
    await tuck("points buy", item="Picks")
    panel = await (await at_home(tuck, "Points", "Buy equipment")).choose("Which", "Ropes")
    assert panel.screen.text.count("Adds nothing") == 1
    assert "one set of tools is enough" in panel


async def test_a_correction_replaces_the_set_up_and_keeps_what_was_spent(tuck):
    await tuck("points spend", cost="1xR2")
    panel = await (await at_home(tuck, "Points", "Change starting points")).submit(
        points="1xR6, 1xR2"
    )
    assert "corrected their starting points" in panel.card
    assert "1 point of size 6" in await at_home(tuck, "Money")
    assert "of size 2" not in await at_home(tuck, "Money")
    assert "spent already" in await tuck.refused("points setup", points="1xR1")
    assert "more XP than the first" in await tuck("points setup", xp="20")


async def test_a_payout_in_credits_says_why_not_and_what_instead(gm, ana):
    await gm("campaign set", setting="systems", value="resources")
    await ana("character create", name="Tuck")
    refusal = await gm.refused("gm payout", to="Tuck", amount="5,000 credits")
    assert "credits are only prices" in refusal
    assert "such as 10 Balance" in refusal


async def test_a_basket_that_is_asked_about_can_be_kept(tuck):
    panel = await Tapper(tuck).open("shop basket", add="4 x Ropes +1")
    assert "Ropes +1 would add nothing" in await panel.tap("Buy")
    await panel.tap("Keep the basket")
    assert "Ropes +1" in await tuck("shop basket")
