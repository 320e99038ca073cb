"""A question that events have made moot is closed, and whoever asked it is told."""

import pytest

from data.store import lapsing
from tests.support.notices import afresh, cards, pings

MOOT = {
    "the cycle is ended": (
        lambda mara: mara("cycle end"),
        lambda gm: gm.confirms("cycle end", "End cycle"),
        "the calendar has moved",
    ),
    "days pass": (
        lambda mara: mara("cycle advance", days=3),
        lambda gm: gm.confirms("cycle advance", "Advance", days=1),
        "the calendar has moved",
    ),
    "the character retires": (
        lambda mara: mara("character level"),
        lambda gm: gm("character retire", character="Mara"),
        "a character in it has retired",
    ),
    "the system goes off": (
        lambda mara: mara("wealth sell", pdc=20),
        lambda gm: gm("campaign set", setting="systems", value="resources"),
        "Wealth is off",
    ),
}


@pytest.mark.parametrize("event", MOOT)
async def test_a_request_that_events_have_made_moot_lapses(staff, mara, dex, gm, table, event):
    ask, happen, why = MOOT[event]
    await dex("character level")
    asked = await ask(mara)
    summons = cards(staff)[-1]
    await happen(gm)
    assert "1 request waiting" in await gm("gm requests")
    for card in (afresh(mara.channel, asked), afresh(staff, summons)):
        assert f"Lapsed: {why}." in card
        assert not card.buttons
    assert pings(table, mara.channel) == [mara.member.id]
    assert any(f"Lapsed, as {why}: {asked.title}" in each for each in cards(mara.channel))


async def test_only_the_questions_that_a_change_could_end_are_tried(mara, dex, gm, monkeypatch):
    await mara("character level")
    await dex("character level")
    tried = []
    find_lapsed = lapsing.find_lapsed

    def noting(waiting, run):
        tried.extend(each.question.title for each in waiting)
        return find_lapsed(waiting, run)

    monkeypatch.setattr(lapsing, "find_lapsed", noting)
    await gm("character create", name="Twin")
    await gm("character level", character="Mara")
    assert not tried
    await gm("character retire", character="Dex")
    (title,) = tried
    assert "Dex" in title


async def test_a_secret_request_that_lapses_is_told_of_without_its_words(staff, mara, gm, table):
    await gm("character create", name="Twin", player=mara.member)
    await mara("wealth give", to="Twin", amount="$321", character="Mara Voss", secret=True)
    before = len(cards(mara.channel))
    await gm.at(staff)("campaign set", setting="systems", value="resources")
    (told,) = cards(mara.channel)[before:]
    assert "Something that you asked has lapsed." in told
    assert not any(word in told for word in ("Mara", "Twin", "321", "Wealth"))
    assert pings(table, mara.channel) == [mara.member.id]


async def test_whoever_makes_their_own_request_lapse_is_not_pinged(staff, mara, table):
    asked = await mara("character level")
    await mara("character retire")
    assert "Lapsed" in afresh(mara.channel, asked)
    assert not pings(table, mara.channel)


async def test_a_lapsed_request_is_asked_afresh_once_its_cause_is_undone(staff, mara, gm):
    await mara("character level")
    await gm("character retire", character="Mara")
    await gm.confirms("gm undo", "Undo")
    assert "No requests" in await gm("gm requests")
    assert (await gm.click(await mara("character level"), "Approve")).entry


async def test_a_request_that_is_refused_only_for_now_goes_on_waiting(dealers, mara, dex, gm):
    await gm("campaign set", setting="approvals", value="everything")
    asked = await mara("wealth give", to="Dex", amount="$20000")
    await gm("gm set", character="Mara", field="wealth", value="+1")
    await gm.refused_click(asked, "Approve")
    await gm.confirms("cycle end", "End cycle")
    assert "1 request waiting" in await gm("gm requests")


async def test_an_offer_lapses_with_the_creation_of_whoever_it_was_for(dealers, mara, dex, gm):
    await gm("character create", name="Twin", player=mara.member)
    asked = await dex("resources lend", to="Twin", amount="5")
    await gm.confirms("gm undo", "Undo")
    assert "Lapsed: a character in it is gone." in afresh(mara.channel, asked)
