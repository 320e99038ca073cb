"""Whoever must accept an offer is pinged. Where no player can, the GMs are asked."""

import pytest

from tests.cogs.test_training import enrol
from tests.support.notices import afresh, cards, pings
from tests.support.panels import Tapper

ASKS = {
    "loan": ("resources lend", {"to": "Mara", "amount": "5"}),
    "pool": ("wealth pool", {"partners": "Mara", "pdc": 12, "take": 10}),
    "trade": ("trade", {"with": "Mara", "give_money": "$500", "get_money": "$100"}),
    "student": ("training teach", {"task": "Climb", "student": "Mara", "take": 10}),
    "heir": ("character retire", {"heir": "Mara"}),
}


@pytest.mark.parametrize("kind", ASKS)
async def test_whoever_must_accept_is_pinged_once(dealers, staff, mara, dex, table, kind):
    command, options = ASKS[kind]
    asked = [await dex(command, **options) for _ in range(2)]
    assert pings(table, mara.channel) == [mara.member.id]
    assert not cards(staff)
    assert "Answer" not in (await dex("play")).buttons
    panel = await (await Tapper(mara).open()).tap("Answer")
    assert panel.screen.title == asked[0].title.replace("offers Mara Voss", "offers you")
    await panel.tap("Decline")
    assert "Answer" not in panel.screen.buttons
    for card in asked:
        assert "Declined" in afresh(mara.channel, card)
        assert not afresh(mara.channel, card).buttons
    assert pings(table, mara.channel) == [mara.member.id, dex.member.id]


@pytest.mark.parametrize("kind", ASKS)
async def test_withdrawing_and_asking_again_pings_no_more(dealers, mara, dex, table, kind):
    command, options = ASKS[kind]
    for _ in range(3):
        assert "Withdrawn" in await dex.click(await dex(command, **options), "Decline")
    assert pings(table, mara.channel) == [mara.member.id]


async def test_each_new_offer_pings_though_the_last_is_unanswered(dealers, mara, dex, table):
    for command, options in ASKS.values():
        await dex(command, **options)
    assert pings(table, mara.channel) == [mara.member.id] * len(ASKS)


async def test_a_flood_of_offers_stops_pinging_until_an_answer_or_an_hour(
    dealers, mara, dex, table
):
    def times_pinged():
        return pings(table, mara.channel).count(mara.member.id)

    async def flood(*interests):
        for interest in interests:
            loan = await dex("resources lend", to="Mara", amount="5", interest=str(interest))
        return loan

    last = await flood(*range(5, 40, 5))
    assert times_pinged() == 5
    await mara.click(last, "Decline")
    await flood(*range(40, 70, 5))
    assert times_pinged() == 10
    await table.env.advance_time(3601)
    await flood(70)
    assert times_pinged() == 11


async def test_repeating_a_pool_keeps_its_yeses_and_pings_no_one(dealers, mara, dex, gm, table):
    cy = table.home.join("cy")
    await cy("character create", name="Cyrus")
    await gm("gm award", to="Cyrus", wealth="+17")
    pool = {"partners": "Mara, Cyrus", "pdc": 12, "take": 10}
    await mara.click(await dex("wealth pool", **pool), "Accept")
    await table.restart()
    assert "Waiting for Cyrus to accept" in await dex("wealth pool", **pool)
    assert table.sql("SELECT count(*) FROM offers WHERE done IS NULL") == [(1,)]
    assert sum("Waiting for your answer" in each for each in cards(mara.channel)) == 1


async def test_repeating_a_pool_whose_terms_have_moved_pings_no_one(dealers, mara, dex, gm, table):
    command, options = ASKS["pool"]
    await dex(command, **options)
    await gm("gm award", to="Dex", wealth="+19")
    await table.env.advance_time(3601)
    await dex(command, **options)
    assert pings(table, mara.channel) == [mara.member.id]


@pytest.mark.parametrize("kind", ["loan", "pool", "trade", "heir"])
async def test_repeating_what_was_accepted_joins_its_request(dealers, mara, dex, gm, table, kind):
    await gm("campaign set", setting="approvals", value="everything")
    command, options = ASKS[kind]
    await mara.click(await dex(command, **options), "Accept")
    assert "Waiting for a GM" in await dex(command, **options)
    assert "1 request waiting" in await gm("gm requests")
    assert pings(table, mara.channel) == [mara.member.id]


async def test_a_loan_is_read_and_accepted_in_the_panel(dealers, mara, dex):
    await dex("resources lend", to="Mara", amount="10", interest="5")
    panel = await (await Tapper(mara).open()).tap("Answer")
    assert "15 Balance to be repaid" in panel
    await panel.tap("Accept")
    assert "Answer" not in panel.screen.buttons
    assert "Agreed: Lent to Mara Voss · −10 Balance" in await dex("play")


@pytest.mark.parametrize("kind", ASKS)
async def test_what_no_player_can_accept_is_a_request(dealers, staff, mara, dex, gm, kind):
    await mara.click(await mara("privacy forget"), "Forget me")
    await gm("character resume", character="Mara")
    await gm("campaign set", setting="approvals", value="nothing")
    staff_cards = len(cards(staff))
    command, options = ASKS[kind]
    asked = await dex(command, **options)
    assert asked.buttons == ["Approve", "Deny", "Withdraw"]
    (summons,) = cards(staff)[staff_cards:]
    assert asked.title in summons
    await gm.at(staff).click(summons, "Approve")
    assert cards(dex.channel)[-1].entry


async def test_an_npc_mentor_is_asked_for_through_the_gms(staff, gm, table, any_starting_level):
    lia = table.home.join("lia")
    await enrol(lia, "Lia")
    await gm("gm mentor", name="Old Teague", task="Climb", ranks=6)
    await gm("campaign set", setting="approvals", value="nothing")
    asked = await lia("training plan", task="Climb", mentor="Teague")
    await lia.refused_click(asked, "Approve")
    assert "Will Old Teague teach Lia?" in await gm("gm requests")
    await gm.at(staff).click(cards(staff)[-1], "Approve")
    assert "Climb with Old Teague" in await lia("training show")


async def test_a_pool_asks_its_players_and_then_the_gms(dealers, staff, mara, dex, gm):
    await gm("character create", name="Baron", npc=True)
    await gm("gm award", to="Baron", wealth="+17")
    card = await dex("wealth pool", partners="Mara, Baron", pdc=12, take=10)
    assert not cards(staff)
    assert (await mara.click(card, "Accept")).buttons == ["Approve", "Deny", "Withdraw"]
    await gm.at(staff).click(cards(staff)[-1], "Approve")
    assert "No requests" in await gm("gm requests")
    assert cards(mara.channel)[-1].entry


async def test_a_secret_offer_pings_without_saying_what_or_from_whom(staff, mara, dex, gm, table):
    await gm("gm award", to="Dex", wealth="+10")
    await mara("trade", give_money="$321", get_money="$5", secret=True, **{"with": "Dex"})
    assert pings(table, mara.channel) == [dex.member.id]
    ping = cards(mara.channel)[-1]
    assert ping.text.endswith("Something waits for your answer. Press Play to see it.")
    assert ping.buttons == ["Play"]
    assert "Mara" not in ping
