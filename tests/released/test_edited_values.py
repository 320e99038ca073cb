"""Version 1 restored backups that were edited to impossible values. Its databases still open."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from data.formats.upgrades import read_action, record_from_2
from rules.engine import Refusal
from tests.released import stage

ROSTER = stage.VERSION_1.recorded["roster"]
OWNERS = {"Brannoch": 19000001, "Lia": 20000001}
FIVE_SCORES = {"str": 12, "dex": 15, "con": 10, "int": 10, "cha": 10}
POINTS = [[1, 2], [2, 4], [3, 2]]

# Whose record, its kind, the field, its edited value, and what is kept of that.
EDITS = {
    "no plan": ("Lia", "training.sheet", "plan", [], [None, None, None]),
    "a missing score": ("Lia", "training.sheet", "scores", FIVE_SCORES, FIVE_SCORES | {"wis": 10}),
    "level 99": ("Lia", "points.sheet", "counts", [*POINTS, [99, 1]], POINTS),
    "points out of order": ("Lia", "points.sheet", "counts", POINTS[::-1], POINTS),
    "negative Assets": ("Brannoch", "assets.sheet", "unspent", -4, 0),
    "negative ranks": ("Lia", "training.sheet", "ranks", {"Hide": -2, "Climb": 5}, {"Climb": 5}),
}


def edit_last(records, kind, owner, field, value):
    *_, last = (each for each in records if each and (each["is"], each["owner"]) == (kind, owner))
    last[field] = value
    return last


def write_edited_database(path, kind, owner, field, value):
    """Store what version 1 did of such a backup: the record, and the last change that led to it."""
    path.write_bytes(gzip.decompress(stage.VERSION_1.database.read_bytes()))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DROP TRIGGER parts_never_change")
        sql = "SELECT rowid, changes FROM parts WHERE owner = ? AND instr(changes, ?)"
        row, text = connection.execute(f"{sql} ORDER BY entry DESC", (owner, kind)).fetchone()
        changes = json.loads(text)
        record = edit_last([after for _, after in changes], kind, owner, field, value)
        sql = "UPDATE parts SET changes = ? WHERE rowid = ?"
        connection.execute(sql, (json.dumps(changes), row))
        sql = "UPDATE records SET value = ? WHERE kind = ? AND owner = ?"
        connection.execute(sql, (json.dumps(record), kind, owner))
    return record


@pytest.mark.parametrize("edit", EDITS)
async def test_a_database_loses_only_the_impossible_value(edit, tmp_path, caplog):
    name, kind, field, value, kept = EDITS[edit]
    owner = OWNERS[name]
    edited = write_edited_database(tmp_path / "edited.db", kind, owner, field, value)
    async with stage.stored_server(tmp_path / "edited.db") as server:
        (warning,) = (each for each in caplog.messages if "no play gives" in each)
        assert warning.startswith(f"The {kind} of owner {owner} ")
        assert warning.endswith(f": {field}")
        assert (await server.roster()).keys() == ROSTER.keys()
        assert await server.faults() == []
        await server.gm("character sheet", character=name)

        backup = await server.gm.exports("backup")
        records = json.loads(gzip.decompress(backup))["records"]
        (record,) = (each for each in records if (each["is"], each["owner"]) == (kind, owner))
        edited = {name: edited[name] for name in edited.keys() - {"xp", "imp_spent"}}  # They moved.
        assert {name: record[name] for name in edited} == edited | {field: kept}
        await server.gm.click(await server.gm("cycle end"), "End cycle")
        await server.gm("campaign create", name="Copy")
        await server.gm("campaign bind", name="Copy")
        await server.restore(backup)


@pytest.mark.parametrize("edit", EDITS)
async def test_a_backup_with_such_a_value_is_still_refused(edit, tmp_path):
    name, kind, field, value, _ = EDITS[edit]
    backup = json.loads(gzip.decompress(stage.VERSION_1.backup.read_bytes()))
    parts = (part for entry in backup["entries"] for part in entry["parts"])
    afters = [after for part in parts for _, after in part["changes"]]
    for records in (backup["records"], afters):
        edit_last(records, kind, OWNERS[name], field, value)
    async with stage.stored_server(tmp_path / "empty.db") as server:
        content = gzip.compress(json.dumps(backup).encode())
        reply = await server.gm.imports(content, "backup.json.gz")
        assert reply.refused
        assert "That backup is damaged" in reply


def test_purses_out_of_order_are_all_kept():
    sheet = {"is": "wealth.sheet", "owner": 7, "key": "", "purses": [500, 90_000, 2000]}
    kept = json.loads(record_from_2(json.dumps(sheet)))
    assert kept == sheet | {"purses": [90_000, 2000, 500]}


@pytest.mark.parametrize(
    "record",
    [
        {"is": "campaign.character", "owner": 7, "key": "", "name": "", "level": 0},
        {"is": "resources.belonging", "owner": 7, "key": "rope", "name": "Rope", "quantity": -1},
        {"is": "campaign.hero", "owner": 7, "key": ""},
    ],
)
def test_a_record_that_no_default_mends_is_migrated_as_it_is(record):
    assert json.loads(record_from_2(json.dumps(record))) == record


@pytest.mark.parametrize("units", [5.7, "5", True, None, []])
def test_an_old_gift_of_no_whole_number_is_refused_rather_than_rounded(units):
    gift = {"is": "coins.give", "character": 1, "to": 2}
    assert read_action(json.dumps(gift | {"units": 5}), 2).money.units == 5
    with pytest.raises(Refusal, match="money"):
        read_action(json.dumps(gift | {"units": units}), 2)
