"""Version 1 did not note where a request was made, and had no GM channel."""

import pytest

from tests.released import stage
from tests.support.notices import DAY, cards, pings, remind
from tests.support.panels import Tapper


@pytest.fixture
async def server(tmp_path):
    async with stage.opened_database(tmp_path, stage.VERSION_1) as server:
        yield server


@pytest.fixture
def staff(server):
    return server.guild.create_text_channel("staff")


def askers(server):
    """Name those whose requests wait."""
    sql = """
        SELECT DISTINCT name FROM offers JOIN people ON (people.campaign, number)
            = (offers.campaign, person) WHERE request AND done IS NULL
    """
    return [server.people[name] for (name,) in server.table.sql(sql)]


async def deny_all(gm):
    queue = await Tapper(gm).open("gm requests")
    while "No requests" not in queue:
        await queue.tap("Deny")


async def test_they_are_in_the_gm_channels_daily_reminder(server, staff):
    await server.gm("campaign set", setting="gm_channel", value="staff")
    waiting = (await server.gm("gm requests")).title.split()[0]
    await remind(server.table, DAY)
    (reminder,) = cards(staff)
    assert f"{waiting} requests still waiting" in reminder
    assert pings(server.table, staff) == [server.gm.member.id]


async def test_with_no_gm_channel_the_reminder_goes_where_play_has_resumed(server):
    await server.gm("cycle end")
    await remind(server.table, DAY)
    assert "still waiting" in cards(server.channel)[-1]


async def test_the_answer_goes_where_the_player_last_had_a_card(server, staff):
    players = askers(server)
    for each in players:
        await each("cycle end")
    await deny_all(server.gm.at(staff))
    assert not pings(server.table, staff)
    assert not cards(staff)
    assert {each.member.id for each in players} <= set(pings(server.table, server.channel))


async def test_it_goes_to_the_log_sooner_than_to_the_gm_channel(server, staff):
    players = askers(server)
    await server.gm("campaign set", setting="gm_channel", value="staff")
    await server.gm("campaign set", setting="log_channel", value="table")
    await deny_all(server.gm.at(staff))
    assert not pings(server.table, staff)
    assert {each.member.id for each in players} == set(pings(server.table, server.channel))


async def test_an_answer_on_the_old_card_stays_beside_it(server, staff):
    for each in askers(server):
        await each.at(staff)("cycle end")
    old_cards = stage.VERSION_1.recorded["cards"].values()
    card = next(each for each in old_cards if "Waiting for a GM" in str(each["embed"]))
    afresh = await server.press_stored(card)
    pinged = len(pings(server.table, server.channel))
    assert (await server.gm.click(afresh, "Approve")).entry
    assert len(pings(server.table, server.channel)) == pinged + 1


async def test_their_players_are_told_when_they_lapse(server):
    await server.gm("campaign set", setting="systems", value="coins")
    notice = "Several things that you asked have lapsed."
    assert any(notice in each for each in cards(server.channel))
    pinged = pings(server.table, server.channel)
    assert pinged
    assert len(pinged) == len(set(pinged))


async def test_one_stored_with_no_prompt_still_tells_the_gm_why_it_waits(tmp_path):
    async with stage.opened_database(tmp_path, stage.VERSION_2) as server:
        assert "Waiting for a GM: " in await server.gm("gm requests")
