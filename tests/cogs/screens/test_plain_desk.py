"""What a newcomer stumbled on at the desk, in the shops and on the money pages."""

import re

import pytest

from tests.support.panels import Tapper, at_desk, at_home


@pytest.fixture
def playing(gm, ana, ben):
    async def start(games):
        await gm("campaign set", setting="systems", value=games)
        await ana("character create", name="Mara")
        await ben("character create", name="Dex")

    return start


async def test_an_invitation_to_an_npc_is_answered_from_the_queue(playing, gm, ana):
    await playing("coins")
    await gm("character create", name="Smith", npc=True)
    await gm("gm award", to="Mara, Smith", coins="10 gp")
    await ana("trade", **{"with": "Dex"}, give_money="2 gp")
    await ana("trade", **{"with": "Smith"}, give_money="1 gp")
    await ana("character level")
    panel = await at_desk(gm)
    assert "2 requests waiting" in panel
    await (await panel.tap("Answer")).tap("Approve all")
    assert "Mara offers Smith a trade" in panel
    await (await (await panel.tap("Choose what")).tap("Add money")).submit(money="3 gp")
    assert "Smith answers Mara's offer" in (await panel.tap("Offer it")).card
    assert "waiting" not in await at_desk(gm)


async def test_the_queue_cuts_no_sentence_and_its_digest_names_entries_below(playing, gm, ana):
    await playing("coins")
    await ana("character create", name="Juno")
    await ana("character level", character="Mara")
    panel = await at_desk(gm, "Answer")
    assert "…" not in panel.screen.text
    digest = (await panel.tap("Approve all")).card
    assert "\nJuno is approved" in digest
    assert re.search(r"Entries \d+ and \d+", digest.text)


@pytest.mark.parametrize("game", ["wealth", "resources", "points", "coins"])
async def test_giving_an_item_takes_its_own_example(playing, gm, game):
    await playing(game)
    panel = await at_desk(gm, "Pay or charge", "Give an item")
    await (await panel.submit(search="zzz")).tap("Make up an item")
    await panel.submit(who="Mara", item=panel.fields["item"]["placeholder"])
    assert "gift to Mara" in panel


async def test_a_payout_too_small_to_share_says_who_gets_none(playing, gm):
    await playing("resources")
    card = await gm("gm payout", to="Mara, Dex", amount="5 Balance")
    assert "5 Balance apiece for Mara. It cannot be split smaller, so the rest get none." in card
    assert "Payout to 1 of 2 characters" in card


async def test_an_award_says_what_each_got_where_its_effects_differ(playing, gm):
    await playing("coins")
    await gm("gm award", to="Mara", levels="2")
    assert "2 characters\n1 level each" in await gm("gm award", to="Mara, Dex", levels="1")


async def test_points_are_spelt_out_on_trades_orders_and_bills(playing, gm, ana):
    await playing("points")
    assert "points of size 3" in await gm("gm award", to="Mara, Dex", points="4xR3")
    spelt = "2 points of size 2"
    assert spelt in await ana("trade", **{"with": "Dex"}, give_money="2xR2")
    assert spelt in await gm("gm charge", to="Mara", amount="2xR2")
    assert spelt in await gm("gm standing add", name="Wages", to="Mara", pay="2xR2")
    assert spelt in await at_desk(gm, "Wages and rent")


async def test_the_money_page_says_what_each_figure_is_for(playing, gm, ana):
    await playing("resources, assets")
    await gm("gm award", to="Mara", balance="10", valuables="3")
    panel = await at_home(ana, "Money")
    assert "Balance +10\nSavings, added to each roll" in panel
    assert "3 Valuables\nThey pay to repair vehicles" in panel


async def test_a_kept_basket_is_shown_with_its_total(playing, gm, ana):
    await playing("points")
    await gm("gm award", to="Mara", points="4xR3")
    panel = await (await Tapper(ana).open("shop basket", add="4 x Ropes +1")).tap("Buy")
    assert panel.screen.buttons == ["Buy anyway", "Keep the basket"]
    assert "You get 4 × Ropes +1" in await panel.tap("Keep the basket")


async def test_news_leaves_out_a_game_that_is_off(playing, gm, ana):
    await playing("coins, points")
    await ana("play")
    await gm("gm award", to="Mara", points="4xR3")
    await gm("gm award", to="Mara", coins="7 gp")
    await gm("campaign set", setting="systems", value="coins")
    home = await ana("play")
    assert "+7 gp" in home
    assert home.text.count("Award") == 1
