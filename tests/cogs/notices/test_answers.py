"""An answer closes every card of a request, and its player is told."""

import pytest

from tests.support.notices import DAY, afresh, cards, pings, remind
from tests.support.panels import Tapper, at_desk, at_home


@pytest.mark.parametrize("answer", ["Approve", "Deny"])
@pytest.mark.parametrize("place", ["card", "channel", "desk", "queue"])
async def test_an_answer_closes_every_card_and_pings_once(staff, mara, gm, table, place, answer):
    asked = await mara("character level")
    (summons,) = cards(staff)
    away = gm.at(staff)
    if place == "card":
        await gm.click(asked, answer)
    elif place == "channel":
        await away.member.click(summons.message, label=answer)
    elif place == "desk":
        await at_desk(away, "Answer", answer)
    else:
        await (await Tapper(away).open("gm requests")).tap(answer)
    for card in (afresh(mara.channel, asked), afresh(staff, summons)):
        assert {"Approve": "Approved", "Deny": "Denied"}[answer] in card
        assert "Waiting" not in card
        assert not card.buttons
    assert pings(table, mara.channel) == [mara.member.id]
    assert mara.member.id not in pings(table, staff)


async def test_withdrawing_in_the_panel_closes_every_card(staff, mara, table):
    asked = await mara("character level")
    await at_home(mara, "Your requests", "Withdraw")
    for card in (afresh(mara.channel, asked), *cards(staff)):
        assert "Withdrawn" in card
        assert not card.buttons
    assert not pings(table, mara.channel)


@pytest.mark.parametrize("place", ["channel", "desk"])
async def test_a_denial_carries_its_reason_until_that_is_erased(staff, mara, gm, table, place):
    await mara("character level")
    (summons,) = cards(staff)
    if place == "channel":
        panel = await Tapper(gm.at(staff)).tap("Deny with a reason", on=summons)
        panel.screen = summons
    else:
        panel = await at_desk(gm.at(staff), "Answer")
        await panel.tap("Deny with a reason")
    await panel.submit(reason="After the heist")
    assert not afresh(staff, summons).buttons
    denial = cards(mara.channel)[-1]
    assert "Denied: Mara Voss" in denial
    assert "After the heist" in denial
    assert "“After the heist”" in await mara("play")
    await gm.click(await gm("privacy forget"), "Forget me")
    assert "heist" not in str([table.dump(), table.sql("SELECT * FROM outbox")])


async def test_a_denial_that_is_about_no_character_is_still_news(staff, mara, gm):
    await gm.click(await mara("cycle end"), "Deny")
    assert "Denied: End cycle 1" in await mara("play")


async def test_a_players_cycle_end_is_a_request(staff, mara, gm):
    for _ in range(2):
        asked = await mara("cycle end")
    assert asked.buttons == ["Approve", "Deny", "Withdraw"]
    await mara.refused_click(asked, "Approve")
    (summons,) = cards(staff)
    await gm.at(staff).click(summons, "Approve")
    assert "Cycle 1 has ended" in cards(mara.channel)[-1]


async def test_a_secret_request_stays_secret(staff, mara, gm, table):
    await gm("character create", name="Twin", player=mara.member)
    await mara("wealth give", to="Twin", amount="$321", character="Mara Voss", secret=True)
    before = len(cards(mara.channel))
    await remind(table, DAY + 60)
    await at_desk(gm.at(staff), "Answer", "Approve")
    told = [*cards(staff), *cards(mara.channel)[before:]]
    assert len(told) == 3
    for word in ("Mara", "Twin", "321"):
        assert not any(word in each for each in told)
    assert pings(table, mara.channel) == [mara.member.id]
