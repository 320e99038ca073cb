"""What each release stored opens whole, and does today what it did then.

The `write_version` scripts wrote the files and recorded the results. They are never written again.
"""

import copy
import csv
import io
import logging
import re

import pytest

from data.formats.upgrades import read_action
from tests.released import stage
from tests.released.stage import RELEASES, VERSION_1, VERSION_2
from tests.support.limits import nodes

EVERY_CARD = [
    (release, name)
    for release in RELEASES
    for name in release.recorded["cards"]
    if name != "the queue"  # It listed offers, and was not one.
]
EVERY_SYSTEM = {"wealth", "resources", "points", "assets", "training", "coins"}

each_release = pytest.mark.parametrize("release", RELEASES, ids=str)
second_release = pytest.mark.parametrize("release", [VERSION_2], ids=str)


@pytest.fixture(autouse=True)
def no_errors_logged(caplog):
    yield
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
async def database(release, tmp_path):
    async with stage.opened_database(tmp_path, release) as server:
        yield server


@pytest.fixture(params=[stage.opened_database, stage.restored_backup], ids=["database", "backup"])
async def either(request, release, tmp_path):
    async with request.param(tmp_path, release) as server:
        yield server


def recorded_roster(release, *steps):
    """Give the roster as it was stored, with the cells that these steps changed."""
    roster = copy.deepcopy(release.recorded["roster"])
    for step in steps:
        for name, cells in step["changes"].items():
            roster.setdefault(name, {}).update(cells)
    return roster


def assert_cells(row, expected):
    """Compare by column name, since later versions may add columns. One has gone."""
    outdated = ("coins_set_up", "as_exported")  # The second is a note, and no value.
    expected = {column: cell for column, cell in expected.items() if column not in outdated}
    if "possessions" in expected:  # One of a thing is no longer counted.
        expected["possessions"] = re.sub(r"(^|; )1 × ", r"\1", expected["possessions"])
    if expected.get("xp") == "":  # It was blank for those with no Training sheet.
        expected["xp"] = "0"
    assert {column: row.get(column) for column in expected} == expected


async def assert_roster(server, release, *steps):
    expected = recorded_roster(release, *steps)
    found = await server.roster()
    assert found.keys() == expected.keys()
    for name, cells in expected.items():
        assert_cells(found[name], cells)


def same_button(card, reply):
    """Find the button that was pressed on the reply, which is then the card shown afresh."""
    controls = nodes(card["components"])
    (pressed,) = (each for each in controls if each.get("custom_id") == card["custom_id"])
    if "label" not in pressed:
        return None
    words, _, _figures = pressed["label"].partition(" (")
    return next((each for each in reply.buttons if each.startswith(words)), None)


async def approve_the_queue(server, release):
    """Approve every old request. Those that are shown afresh take a second press."""
    waiting = int((await server.gm("gm requests")).title.split()[0])
    for _ in range(2 * waiting):
        if "No requests" not in await server.gm("gm requests"):
            await server.approve_all()
    assert "No requests" in await server.gm("gm requests")
    await assert_roster(server, release, release.recorded["cards"]["the queue"])


@each_release
async def test_it_opens_whole_and_everything_in_it_shows(either, release):
    made_by_the_upgrade = 1 if release is VERSION_2 else 0  # Rex, a spare, stays approved.
    entries = range(1, release.recorded["entries"] + made_by_the_upgrade + 1)
    assert await either.faults() == []
    await assert_roster(either, release)
    for number in entries:
        await either.gm("ledger entry", number=number)
    for name in release.recorded["roster"]:
        await either.gm("character sheet", character=name)
    ledger = (await either.gm.exports("ledger")).decode("utf-8-sig")
    assert {int(row["entry"]) for row in csv.DictReader(io.StringIO(ledger))} == set(entries)
    chart, *_ = (await either.gm("ledger chart", character="Mara Voss")).message.attachments
    assert (await chart.read()).startswith(b"\x89PNG")


@each_release
async def test_every_stored_action_is_read(either, release):
    stored = either.table.sql("SELECT action, version FROM entries WHERE action IS NOT NULL")
    assert stored
    for action, version in stored:
        assert read_action(action, version)


@pytest.mark.parametrize(("release", "name"), EVERY_CARD, ids=str)
async def test_an_open_card_works_or_is_shown_afresh_and_then_works(database, release, name):
    card = release.recorded["cards"][name]
    reply = await database.press_once(card)
    if again := same_button(card, reply):
        await assert_roster(database, release)
        reply = await database.people[card["by"]].click(reply, again)
    await database.follow(card, reply)
    since_then = [{"changes": {"Lia": {"status": "retired"}}}] if name == "forget me" else []
    await assert_roster(database, release, card, *since_then)


@each_release
async def test_a_backup_that_was_uploaded_is_restored_by_its_button(database, release):
    await database.gm("campaign bind", name="Spare")
    assert await database.roster() == {}
    await database.press_stored(release.recorded["campaign_cards"]["restore"])
    await assert_roster(database, release)


@each_release
async def test_an_open_delete_button_deletes(database, release):
    await database.press_stored(release.recorded["campaign_cards"]["delete"])
    assert await database.roster() == {}


@each_release
async def test_the_waiting_requests_are_approved_from_a_new_queue(either, release):
    await approve_the_queue(either, release)


@each_release
async def test_old_entries_are_undone(either, release):
    undone = []
    for undo in release.recorded["undos"].values():
        await either.undo(undo["entry"])
        undone.append(undo)
        await assert_roster(either, release, *undone)


@each_release
async def test_an_old_check_is_rejudged(either, release):
    check = release.recorded["rejudge"]
    await either.gm("gm rejudge", entry=check["entry"], modifier=check["modifier"])
    await assert_roster(either, release, check)


@each_release
async def test_a_new_backup_of_it_restores_with_its_requests(either, release):
    backup = await either.gm.exports("backup")
    await either.gm("campaign create", name="Copy")
    await either.gm("campaign bind", name="Copy")
    await either.restore(backup)
    await assert_roster(either, release)
    await approve_the_queue(either, release)


@pytest.mark.parametrize("release", [VERSION_1], ids=str)
async def test_what_concerned_only_npcs_is_now_secret(either, release):
    player = either.people["ben"]
    for number in (65, 66, 67):  # The Guild is made, and given its figures.
        assert "is not public" in await player.refused("ledger entry", number=number)
        assert "The Guild" in await either.gm("ledger entry", number=number)
    assert "Granted to Mara Voss" in await player("ledger entry", number=68)
    assert "Nothing mentions" in await player("ledger show", search="corrects The Guild")


@second_release
async def test_the_shops_funds_and_standing_orders_are_as_they_were(either, release):
    for what, rows in release.recorded["lists"].items():
        for found, expected in zip(await either.rows(what), rows, strict=True):
            assert_cells(found, expected)


@second_release
async def test_the_schedule_is_as_it_was(either):
    assert "Schedule: every 2 weeks on Friday 19:30" in await either.gm("campaign show")


@second_release
@pytest.mark.parametrize(
    ("campaign", "on"), [("Chosen", {"wealth", "points", "coins"}), ("Never chose", EVERY_SYSTEM)]
)
async def test_the_same_systems_are_on(database, campaign, on):
    await database.gm("campaign bind", name=campaign)
    assert set(await database.systems()) == on
    assert await database.faults() == []


@second_release
async def test_an_old_choice_of_systems_is_undone(database, release):
    await database.gm("campaign bind", name="Chosen")
    await database.undo(release.recorded["choice of systems"])
    assert set(await database.systems()) == {"wealth", "coins"}
