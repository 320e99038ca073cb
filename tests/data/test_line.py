"""Commands that wait for one campaign share a commit, and come out as if each had gone alone."""

import asyncio

import pytest
from msgspec.structs import replace

from data.analysis import replay
from data.sqlite.writer import Duplicate, Writer
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.campaign.awards import GiveAward
from rules.campaign.characters import Create, GainLevel
from rules.coins.economy import COINS
from rules.economy.grants import Grant
from rules.economy.handover import GiveItem, GiveMoney
from rules.economy.money import Money
from rules.engine import Character, Refusal
from tests.support.disk import sql
from tests.support.stores import first_campaign

GM = Caller(User(1 << 22, "gm"), gm=True, event=None)


@pytest.fixture
async def campaign(tmp_path):
    async with open_store(tmp_path / "books.db") as store:
        campaign = await first_campaign(store, 5 << 22)
        for name in ("Mara", "Dex"):
            await campaign.play(GM, Create(name, 1, campaign.people.number(GM.user.id)))
        yield campaign
        assert (await campaign.read_ledger(replay.verify)).faults == []


@pytest.fixture
async def cast(campaign):
    mara, dex = (each.id for each in campaign.books.every(Character))
    await campaign.play(GM, GiveAward((mara,), {"coins": "5 cp"}))
    await campaign.play(GM, Grant((mara,), "Dagger", 1, "coins"))
    return mara, dex


def purses(campaign):
    return [COINS.held(campaign.books, each) for each in campaign.books.every(Character)]


async def at_once(campaign, *plays):
    played = (campaign.play(call, action) for call, action in plays)
    return await asyncio.gather(*played, return_exceptions=True)


def a_penny(cast, event=None):
    return replace(GM, event=event), GiveMoney(*cast, Money("coins", 1))


async def test_no_more_is_given_than_was_held(campaign, cast, transactions):
    transactions.clear()
    results = await at_once(campaign, *[a_penny(cast)] * 8)
    assert [each.entry for each in results[:5]] == [5, 6, 7, 8, 9]
    assert all(isinstance(each, Refusal) for each in results[5:])
    assert purses(campaign) == [0, 5]
    assert len(transactions) < 5


async def test_those_that_come_during_other_writing_share_a_commit(
    campaign, cast, transactions, monkeypatch
):
    transact, may_go_on = Writer._transact, asyncio.Event()  # noqa: SLF001

    async def slowly(*arguments):
        await may_go_on.wait()
        await transact(*arguments)

    monkeypatch.setattr(Writer, "_transact", slowly)
    transactions.clear()
    busy = [asyncio.create_task(campaign.database.writer.commit())]
    for _ in range(3):
        await asyncio.sleep(0.01)
        busy.append(asyncio.create_task(campaign.play(*a_penny(cast))))
    may_go_on.set()
    await asyncio.gather(*busy)
    assert purses(campaign) == [2, 3]
    assert len(transactions) == 2


@pytest.mark.parametrize("passes", [4, 5])
async def test_a_record_that_goes_and_comes_back_is_saved_as_it_ends(campaign, cast, passes):
    there_and_back = [cast, cast[::-1]] * 3
    gifts = [(GM, GiveItem(*pair, "coins", "Dagger")) for pair in there_and_back[:passes]]
    await at_once(campaign, *gifts)
    saved = sql(campaign.database.path, "SELECT owner FROM records WHERE key = 'dagger'")
    assert saved == [(cast[passes % 2],)]


async def test_a_repeated_event_fails_alone(campaign, cast):
    results = await at_once(campaign, *(a_penny(cast, event) for event in (1, 2, 3, 3, 4)))
    assert [isinstance(each, Duplicate) for each in results] == [False, False, False, True, False]
    assert purses(campaign) == [1, 4]


async def test_a_command_that_is_judged_again_keeps_its_dice(campaign, cast, monkeypatch):
    """A low roll that cannot share a commit must not become a second try."""
    faces = iter([1, 20])
    campaign.database = campaign.database._replace(dice=lambda _: next(faces))

    def refuse_by_roll(_action, turn):
        raise Refusal(f"Rolled {turn.dice(20)}.")

    monkeypatch.setattr(GiveItem, "run", refuse_by_roll)
    gift = GM, GiveItem(*cast, "coins", "Dagger")
    *_, refusal = await at_once(campaign, a_penny(cast), gift)
    assert str(refusal) == "Rolled 1."


async def test_a_request_among_them_takes_its_own_turn(campaign, cast):
    level = replace(GM, gm=False), GainLevel(cast[0], 2, {})
    results = await at_once(campaign, a_penny(cast), a_penny(cast), level, level, a_penny(cast))
    assert results[2].offer_id == results[3].offer_id
    assert [each.entry for each in results] == [5, 6, None, None, 7]


async def test_nothing_shows_in_memory_unless_it_is_on_disk(campaign, cast, monkeypatch):
    seen = []

    async def full(_writer, _jobs):
        seen.append(purses(campaign))
        raise Refusal("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Writer, "_transact", full)
        results = await at_once(campaign, *[a_penny(cast)] * 4)
    assert all(isinstance(each, Refusal) for each in results)
    assert [*seen, purses(campaign)] == [[5, 0]] * 5
