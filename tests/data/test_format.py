"""The stored format is declared: a change to it is seen, and what breaks it is refused."""

import json
import re
from pathlib import Path

import pytest
from msgspec import inspect

from data.formats import codec, upgrades
from data.sqlite.database import MIGRATIONS
from rules.engine import Refusal
from rules.records.stored import Stored
from rules.systems import REGISTRY
from tests.support import shapes

TESTS = Path(__file__).parents[1]
UPGRADED = {
    1: (
        "campaign.character.organisation",
        "campaign.settings.approvals",
        "campaign.settings.starting_level",
        "cycle.advance.duty",
        "cycle.advance.on_duty",
        "gm.undo.agreed",
        "points.settings.starting_xp",
    ),
    2: (
        "backup.forgotten",
        "campaign.character.spare",
        "shop.edit_basket.picked",
        "campaign.resume_schedule",
        "campaign.schedule.leap",
        "campaign.settings.systems_off",
        *(f"{game}.give" for game in ("wealth", "resources", "points", "coins")),
        *(f"{game}.discard" for game in ("wealth", "resources", "coins")),
        *(f"{game}.spend" for game in ("points", "coins")),
        "points.hand_over",
        "training.sheet.xp",
        "training.sheet.imp_spent",
        "offer.grants",
        "offer.controls[]<menu>.options",
        "wealth.choose_occupation",
        "wealth.roll_occupation",
        "wealth.setup.occupation",
        "wealth.pay.goods",
        "wealth.pay.wanted",
        "wealth.pay_from_pool.cycle",
        "wealth.pay_from_pool.wanted",
    ),
}
"""For each released version, the places that `upgrades` rewrites."""


def places(text):
    """Give each place in a snapshot with its default, on which what omits it depends."""
    return {(line.partition(": ")[0], line.partition(" = ")[2]) for line in text.splitlines()}


def test_no_stored_shape_has_changed_unnoticed():
    committed = (TESTS / "data/shapes.txt").read_text("utf-8")
    assert shapes.snapshot() == committed, "see “Changing what is stored” in docs/architecture.md"


@pytest.mark.parametrize("version", UPGRADED)
def test_whatever_a_release_stored_is_still_there_or_is_upgraded(version):
    released = places((TESTS / f"released/version_{version}.shapes.txt").read_text("utf-8"))
    gone = released - places(shapes.snapshot())
    upgraded = tuple(path for since in UPGRADED if since >= version for path in UPGRADED[since])
    assert {path for path, _ in gone if not path.startswith(upgraded)} == set()


def test_the_database_and_the_backup_share_a_version():
    assert len(MIGRATIONS) == upgrades.VERSION


def test_every_number_and_text_in_a_record_or_an_action_has_bounds():
    leaves = shapes.leaves_of(dict(REGISTRY.tagged(Stored)))
    numbers = [leaf for leaf in leaves if isinstance(leaf.info, inspect.IntType)]
    texts = [leaf for leaf in leaves if isinstance(leaf.info, inspect.StrType)]
    assert [leaf.path for leaf in numbers if leaf.info.ge is None] == []
    # What a stack cost can pass the largest top that can be declared.
    assert {leaf.path.split(".")[-1] for leaf in numbers if leaf.info.le is None} == {"paid"}
    assert [leaf.path for leaf in texts if not (leaf.info.max_length or leaf.info.pattern)] == []


def test_no_stored_value_ignores_an_unknown_field():
    leaves = shapes.leaves_of(shapes.stored_kinds())
    structs = [leaf for leaf in leaves if isinstance(leaf.info, inspect.StructType)]
    assert [leaf.path for leaf in structs if not leaf.info.forbid_unknown_fields] == []


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"name": "Mara", "rank": 3}, "unknown field `rank`"),
        ({"name": "Mara", "level": 0}, ">= 1 - at `$.level`"),
        ({"name": "Mara", "status": "dead"}, "'dead' - at `$.status`"),
        ({"level": 3}, "missing required field `name`"),
        ({"is": "campaign.hero", "name": "Mara"}, "campaign.hero"),
    ],
)
def test_decoding_names_what_it_refuses(fields, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        codec.decode_record(json.dumps({"is": "campaign.character", "owner": 7} | fields))


async def test_verify_finds_a_sheet_whose_field_was_renamed(mara, table):
    table.sql("UPDATE records SET value = replace(value, 'purses', 'wallets')")
    (fault,) = await table.home.faults()
    assert "unknown field `wallets`" in fault
    table.sql("UPDATE records SET value = replace(value, 'wallets', 'purses')")


async def test_every_entry_stores_its_action(mara, table):
    stored = table.sql("SELECT kind, action FROM entries")
    assert [(kind, codec.decode_action(action).tag()) for kind, action in stored] == [
        ("character.create", "character.create"),
        ("gm.award", "gm.award"),
    ]


def bytes_stored(table):
    rows = [row for rows in table.dump().values() for row in rows]
    return sum(len(str(value).encode()) for row in rows for value in row)


@pytest.mark.parametrize("skills", [100, 300])
async def test_changing_a_plan_stores_little_whatever_the_sheets_size(mara, gm, table, skills):
    crafts = [f"Craft (the making of things of kind {number})" for number in range(skills)]
    cells = {
        "class": "Rogue",
        "skills": "; ".join(f"{craft} 4" for craft in crafts),
        "feats": "; ".join(f"A feat with the number {number}" for number in range(skills)),
        "progress": "; ".join(f"{craft} [IMP 3]" for craft in crafts[1:]),
    }
    roster = f"name,{','.join(cells)}\nMara Voss,{','.join(cells.values())}\n"
    await gm.click(await gm.imports(roster), "Import")
    before = bytes_stored(table)
    await mara("training plan", task=crafts[0])
    assert 0 < bytes_stored(table) - before < 1000
