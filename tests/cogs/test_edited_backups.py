"""A backup whose records and ledger were edited to agree is still held to every bound."""

import copy
import gzip
import json
import random

import pytest

from data.backups.limits import MOST_UNPACKED_UPLOAD
from data.backups.reading import read_backup, records_in
from data.files import exports
from data.formats import codec
from data.formats.upgrades import VERSION
from rules.calendar.actions import EndCycle
from rules.campaign import sheets
from rules.engine import Character, Refusal
from rules.values.settings import Calendar
from tests.released import stage
from tests.support.desk import Desk, read_roster

MISSING = object()
AWKWARD_NUMBERS = (-4, 0, 99, 10**6, 10**9, 10**30)
AWKWARD_TEXTS = ("", "nonsense", "x" * 7000)
EDITS_TRIED = 400

VERSION_1 = json.loads(gzip.decompress(stage.VERSION_1.backup.read_bytes()))


@pytest.fixture(scope="module")
def campaigns():
    """The records of a campaign with every system in play, as each version stores them."""
    backup = read_backup(stage.VERSION_1.backup.read_bytes(), MOST_UNPACKED_UPLOAD).backup
    upgraded = list(records_in(backup))
    return {1: VERSION_1["records"], VERSION: json.loads(codec.encode(upgraded))}


def creation_of(record, version):
    if version == 1:
        return [None, record]
    fields = {name: value for name, value in record.items() if name not in ("is", "owner", "key")}
    return [record.get("is"), record.get("key", ""), None, fields]


def backup_of(records, version):
    """Write a backup whose one entry makes exactly these records."""
    parts = {}
    for record in records:
        owner = record.get("owner", 0)
        blank = {"entry": 1, "owner": owner, "summary": "", "rolls": [], "reverses": []}
        part = parts.setdefault(owner, blank | {"follows": None, "changes": []})
        part["changes"].append(creation_of(record, version))
    entry = {"entry": VERSION_1["entries"][0]["entry"], "parts": list(parts.values())}
    backup = {"version": version, "requests": [], "records": records, "entries": [entry]}
    return gzip.compress(json.dumps(VERSION_1 | backup).encode(), compresslevel=1)


def edited(records, path, value):
    """Copy the records with one value changed. A path starts with a record's position."""
    records = list(records)
    records[path[0]] = copy.deepcopy(records[path[0]])
    holder = records
    for step in path[:-1]:
        holder = holder[step]
    if value is MISSING:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return records


@pytest.mark.parametrize("version", [1, VERSION])
async def test_a_rewritten_backup_with_no_bad_value_is_restored(gm, campaigns, version):
    preview = await gm.imports(backup_of(campaigns[version], version), "backup.json.gz")
    await gm.click(preview, "Import")
    assert "$74,601.12" in await gm("character sheet", character="Mara Voss")


@pytest.mark.parametrize("version", [1, VERSION])
@pytest.mark.parametrize(
    ("kind", "path", "value", "why"),
    [
        ("training.sheet", ["plan"], [], "length >= 3 - at `$.plan`"),
        ("training.sheet", ["scores", "wis"], MISSING, "scores must include wis"),
        ("training.sheet", ["plan", 0, "kind"], "ability", "ability cannot be about"),
        ("training.sheet", ["scores", "wis"], -1, ">= 1 - at `$.scores[...]`"),
        ("training.sheet", ["ranks", ""], 1, "length >= 1 - at `key` in `$.ranks`"),
        ("campaign.calendar", ["cycle"], 10**12, "calendar's cycle to 1,000,000,000,000"),
        ("campaign.calendar", ["days"], 10**12, "calendar's days to 1,000,000,000,000"),
        ("campaign.calendar", ["days_this_cycle"], 10**12, "calendar's days this cycle to"),
        ("points.sheet", ["counts", 0, 0], 99, "<= 16 - at `$.counts[0][0]`"),
        ("assets.sheet", ["unspent"], -4, ">= 0 - at `$.unspent`"),
        ("assets.vehicle", ["hp"], 999, "HP at most, not 999"),
    ],
)
async def test_a_bad_value_is_refused_by_name(gm, campaigns, version, kind, path, value, why):
    records = campaigns[version]
    position = [record["is"] for record in records].index(kind)
    backup = backup_of(edited(records, [position, *path], value), version)
    assert why in await gm.refused("gm import", file=("backup.json.gz", backup))


def awkward_edits(value, path, ids):
    """Yield each path within a value, with each awkward thing that could be put there."""
    replacements = [MISSING, None]
    if isinstance(value, bool):
        replacements.append(not value)
    elif isinstance(value, int) or value is None:
        replacements += [*AWKWARD_NUMBERS, *ids]
    elif isinstance(value, str):
        replacements += [*AWKWARD_TEXTS, *map(str, ids)]
    else:
        replacements.append(type(value)())
        steps = value if isinstance(value, dict) else range(len(value))
        for step in steps:
            yield from awkward_edits(value[step], [*path, step], ids)
    yield from ((path, replacement) for replacement in replacements)


def every_edit(records):
    ids = [record["owner"] for record in records if record["is"] == Character.tag()][:2]
    for position, record in enumerate(records):
        for path, value in awkward_edits(record, [position], ids):
            if len(path) > 1 or value is MISSING:
                yield path, value


class Nobody:
    """The people of a campaign, all forgotten."""

    def user(self, number):
        return None


def show_everything(books):
    for character in books.every(Character):
        sheets.sheet(books, character, str)
    read_roster(books)
    return list(exports.roster(books, Nobody(), 1))


def is_restored_and_plays(records):
    try:
        contents = read_backup(backup_of(records, VERSION), MOST_UNPACKED_UPLOAD)
    except Refusal:
        return False
    desk = Desk()
    desk.dice.otherwise = stage.just_over_half
    for record in records_in(contents.backup):
        desk.put(record)
    assert len(show_everything(desk.books)) == 1 + contents.characters
    cycle = desk.books.get(Calendar).cycle
    desk.press(desk.gm(EndCycle(cycle)), "End cycle")
    assert desk.books.get(Calendar).cycle == cycle + 1
    show_everything(desk.books)
    return True


def test_any_one_edit_is_refused_or_leaves_a_campaign_that_plays(campaigns):
    records = campaigns[VERSION]
    outcomes = set()
    for path, value in random.Random(0).sample(list(every_edit(records)), EDITS_TRIED):
        print(records[path[0]]["is"], path, repr(value)[:20])  # noqa: T201
        outcomes.add(is_restored_and_plays(edited(records, path, value)))
    assert outcomes == {True, False}
