"""What version 1 stored opens whole, and does today what it did then.

`write_version_1.py` wrote the files and recorded the results. They are never written again.
"""

import copy
import csv
import io
import json
import logging

import pytest

from tests.released import stage

RECORDED = json.loads(stage.RECORDED.read_text(encoding="utf-8"))
CARDS = RECORDED["cards"]
CAMPAIGN_CARDS = RECORDED["campaign_cards"]
ENTRIES = range(1, RECORDED["entries"] + 1)


@pytest.fixture(autouse=True)
def no_errors_logged(caplog):
    yield
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
async def database(tmp_path):
    async with stage.opened_database(tmp_path) as server:
        yield server


@pytest.fixture(params=[stage.opened_database, stage.restored_backup], ids=["database", "backup"])
async def either(request, tmp_path):
    async with request.param(tmp_path) as server:
        yield server


def recorded_roster(*steps):
    """Give the roster as it was stored, with the cells that these steps changed."""
    roster = copy.deepcopy(RECORDED["roster"])
    for step in steps:
        for name, cells in step["changes"].items():
            roster.setdefault(name, {}).update(cells)
    return roster


async def assert_roster(server, *steps):
    """Compare by column name, since later versions may add columns."""
    expected = recorded_roster(*steps)
    found = await server.roster()
    assert found.keys() == expected.keys()
    for name, cells in expected.items():
        assert {column: found[name].get(column) for column in cells} == cells


async def test_it_opens_whole_and_everything_in_it_shows(either):
    assert await either.faults() == []
    await assert_roster(either)
    for number in ENTRIES:
        await either.gm("ledger entry", number=number)
    for name in RECORDED["roster"]:
        await either.gm("character sheet", character=name)
    ledger = (await either.gm.exports("ledger")).decode("utf-8-sig")
    assert {int(row["entry"]) for row in csv.DictReader(io.StringIO(ledger))} == set(ENTRIES)
    chart, *_ = (await either.gm("ledger chart", character="Mara Voss")).message.attachments
    assert (await chart.read()).startswith(b"\x89PNG")


@pytest.mark.parametrize("name", [name for name in CARDS if name != "an undo"])
async def test_an_open_card_works_on_its_first_press(database, name):
    await database.press_stored(CARDS[name])
    await assert_roster(database, CARDS[name])


async def test_an_open_undo_preview_works_or_gives_a_fresh_one_that_does(database):
    reply = await database.press_stored(CARDS["an undo"])
    if reply.buttons:
        await assert_roster(database)
        await database.gm.click(reply, "Undo")
    await assert_roster(database, CARDS["an undo"])


async def test_an_open_ledger_turns_its_page(database):
    turned = await database.press_stored(CAMPAIGN_CARDS["older"])
    assert turned.controls
    assert CAMPAIGN_CARDS["older"]["custom_id"] not in [c["custom_id"] for c in turned.controls]


async def test_a_backup_that_was_uploaded_is_restored_by_its_button(database):
    await database.gm("campaign bind", name="Spare")
    assert await database.roster() == {}
    await database.press_stored(CAMPAIGN_CARDS["restore"])
    await assert_roster(database)


async def test_an_open_delete_button_deletes(database):
    await database.press_stored(CAMPAIGN_CARDS["delete"])
    assert await database.roster() == {}


async def test_the_waiting_requests_are_approved_from_a_new_queue(either):
    await either.approve_all()
    await assert_roster(either, CARDS["the queue"])


async def test_old_entries_are_undone(either):
    undone = []
    for undo in RECORDED["undos"].values():
        await either.undo(undo["entry"])
        undone.append(undo)
        await assert_roster(either, *undone)


async def test_an_old_check_is_rejudged(either):
    check = RECORDED["rejudge"]
    await either.gm("gm rejudge", entry=check["entry"], modifier=check["modifier"])
    await assert_roster(either, check)


async def test_a_new_backup_of_it_restores_with_its_requests(either):
    backup = await either.gm.exports("backup")
    await either.gm("campaign create", name="Copy")
    await either.gm("campaign bind", name="Copy")
    await either.restore(backup)
    await assert_roster(either)
    await either.approve_all()
    await assert_roster(either, CARDS["the queue"])


async def test_what_concerned_only_npcs_is_now_secret(either):
    player = either.people["ben"]
    for number in (65, 66, 67):  # The Guild is made, and given its figures.
        assert "is not public" in await player.refused("ledger entry", number=number)
        assert "The Guild" in await either.gm("ledger entry", number=number)
    assert "Granted to Mara Voss" in await player("ledger entry", number=68)
    assert "No entries" in await player("ledger show", search="corrects The Guild")
