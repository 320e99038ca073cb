"""Whatever a player can pile up has a cap, and no pile becomes a pile of pings."""

import time

from data.formats import codec
from data.store import retention
from tests.support.notices import cards, pings


def lend(dex, number):
    return dex("resources lend", to="Mara", amount="5", interest=str(5 * number))


async def test_a_players_open_offers_are_limited(dealers, dex, monkeypatch):
    monkeypatch.setattr("data.store.requests.MOST_WAITING_EACH", 2)
    first, _ = [await lend(dex, number) for number in (1, 2)]
    assert "You have 2 offers waiting" in await dex.refused("resources lend", to="Mara", amount="5")
    assert "Waiting" in await lend(dex, 2)
    assert "Waiting for a GM" in await dex("character level")
    await dex.click(first, "Decline")
    assert "Waiting" in await lend(dex, 3)


async def test_a_campaigns_requests_are_limited(mara, dex, monkeypatch):
    monkeypatch.setattr("data.store.requests.MOST_WAITING", 1)
    await mara("character level")
    assert "Ask a GM to answer some" in await dex.refused("character level")


async def test_only_the_offers_that_are_shown_are_decoded(dealers, mara, dex, gm, monkeypatch):
    for number in range(1, 7):
        await lend(dex, number)
        await mara("wealth sell", item=f"Loot {number}", pdc=20)
    decoded = set()
    decode = codec.decode_offer
    monkeypatch.setattr(codec, "decode_offer", lambda text: decoded.add(text) or decode(text))
    for step, shown in [
        (lambda: lend(dex, 7), 1),
        (lambda: mara("play"), 2),
        (lambda: gm("gm desk"), 0),
        (lambda: gm("gm requests"), 3),
    ]:
        decoded.clear()
        await step()
        assert len(decoded) == shown


async def test_a_persons_oldest_card_expires_but_no_question(
    dealers, mara, dex, gm, table, monkeypatch
):
    monkeypatch.setattr(retention, "MOST_CARDS_EACH", 2)
    request, loan = await dex("character level"), await lend(dex, 1)
    finds = [await dex("wealth check", pdc=20, take=10) for _ in range(3)]
    await retention.delete_expired(table.store, int(time.time()))
    assert "That card has expired" in await dex.refused_click(finds[0], "Pay exactly")
    assert (await dex.click(finds[1], "Pay exactly")).entry
    assert (await gm.click(request, "Approve")).entry
    assert (await mara.click(loan, "Accept")).entry


async def test_asking_again_and_again_leaves_few_cards_to_close(dealers, dex, table):
    for _ in range(21):
        await lend(dex, 1)
    assert len(table.sql("SELECT 1 FROM outbox WHERE awaits")) == 20


async def test_a_channels_backlog_loses_its_oldest_letters(dealers, dex, table, monkeypatch):
    monkeypatch.setattr(retention, "MOST_LETTERS_FOR_A_CHANNEL", 2)
    await lend(dex, 1)
    store, now = table.store, int(time.time())
    add = "INSERT INTO outbox SELECT ?, campaign, ?, NULL, NULL, 1, 0, ?, '' FROM offers LIMIT 1"
    letters = [(1, 8, now), (2, 7, now), (3, 7, now), (4, 7, now)]
    await store.database.writer.commit({add: letters})
    await retention.delete_expired(store, now)
    assert table.sql("SELECT id FROM outbox WHERE id < 5") == [(1,), (3,), (4,)]
    assert len(table.sql("SELECT 1 FROM outbox WHERE awaits")) == 1
    await store.database.writer.commit({"DELETE FROM outbox WHERE id < 5": [()]})


async def test_one_persons_running_commands_are_limited(mara, monkeypatch):
    monkeypatch.setattr("cogs.dispatch.dispatcher.MOST_RUNNING_EACH", 1)
    for _ in range(2):
        assert "Mara" in await mara("character sheet")
    monkeypatch.setattr("cogs.dispatch.dispatcher.MOST_RUNNING_EACH", 0)
    assert "still running" in await mara.refused("character sheet")
    monkeypatch.undo()


async def test_an_event_that_ends_many_offers_pings_once(dealers, mara, dex, table):
    for number in range(1, 4):
        await lend(dex, number)
    await mara("character retire")
    assert pings(table, mara.channel).count(dex.member.id) == 1
    assert any("Several things that you asked have lapsed" in each for each in cards(mara.channel))


async def test_an_approval_that_ends_another_request_pings_once(staff, mara, gm, table):
    await mara("cycle advance", days=3)
    await gm.click(await mara("cycle advance", days=2), "Approve")
    assert "No requests" in await gm("gm requests")
    assert pings(table, mara.channel) == [mara.member.id]


async def test_approving_all_pings_each_player_once(staff, mara, dex, gm, table):
    for number in range(2):
        await mara("wealth sell", item=f"Loot {number}", pdc=20)
    await dex("character level")
    await gm.at(staff).click(await gm.at(staff)("gm requests"), "Approve all")
    assert "No requests" in await gm("gm requests")
    assert pings(table, mara.channel) == [mara.member.id, dex.member.id]


async def test_approving_all_pings_once_whoever_has_a_request_lapse(staff, mara, dex, gm, table):
    await mara("cycle advance", days=3)
    await dex("cycle advance", days=2)
    await dex("character level")
    await gm.at(staff).click(await gm.at(staff)("gm requests"), "Approve all")
    assert "No requests" in await gm("gm requests")
    assert sorted(pings(table, mara.channel)) == sorted([mara.member.id, dex.member.id])


async def test_being_forgotten_earns_no_more_pings(dealers, staff, mara, dex, gm, table):
    for number in range(1, 6):
        await lend(dex, number)
    for name in ("Rex", "Tex"):
        await dex.click(await dex("privacy forget"), "Forget me")
        await gm("character create", name=name, player=dex.member)
        await gm("gm award", to=name, balance="20")
        assert "Waiting" in await lend(dex, 6)
    assert pings(table, mara.channel).count(mara.member.id) == 5
    assert len(pings(table, staff)) == 1
