"""The bounds of Wealth, Points and Resources, as a backup and a roster meet them."""

import gzip

import pytest

from data.backups.reading import read_backup, records_in
from rules.engine import Refusal
from rules.resources.sheet import Loan
from tests.support.bounds import broken

ROSTER = b"""name,wealth,points,balance,loans,organisation,authority
Guild,,,,,yes,
Mara,$777.77; $555.55,4xR2; 9xR3,35,15 to Guild,,Guild
"""


async def import_roster(gm, roster):
    await gm.click(await gm.imports(roster, "roster.csv"), "Import")


def read_edited(backup, old, new):
    """Make one edit in both the records and the ledger, so that they still agree."""
    text = gzip.decompress(backup).decode()
    assert text.count(old) >= 2
    return read_backup(gzip.compress(text.replace(old, new).encode()), 10**6)


@pytest.mark.parametrize(
    ("old", "sound", "unsound", "why"),
    [
        ("[3,9]", "[16,9]", "[99,9]", broken("counts", "<= 16")),
        ("[3,9]", "[3,1]", "[3,-9]", broken("counts", ">= ")),
        ("[3,9]", "[4,9]", "[2,9]", r"each level once.*\[2, 2\]"),
        ("55555]", "1]", "-55555]", broken("purses", ">= ")),
        ("55555]", "77777]", "99999]", r"\$777.77 cannot come before \$999.99"),
        ("[77777", "[88888", f"[{10**15}", r"not \$10,000,000,000,555.55"),
        ('"balance":35', '"balance":-5', '"balance":7', broken("balance", "multiple of 5")),
        ('"owed":15', '"owed":20', '"owed":-15', broken("owed", ">= ")),
    ],
)
async def test_a_backup_with_a_value_out_of_bounds_is_refused(gm, old, sound, unsound, why):
    await import_roster(gm, ROSTER)
    backup = await gm.exports("backup")
    assert read_edited(backup, old, sound).characters == 2
    with pytest.raises(Refusal, match=why):
        read_edited(backup, old, unsound)


@pytest.mark.parametrize("key", ["Guild", "0", "007", "9" * 19])
async def test_a_backup_with_a_key_that_is_no_id_is_refused(gm, key):
    await import_roster(gm, ROSTER)
    backup = await gm.exports("backup")
    records = list(records_in(read_backup(backup, 10**6).backup))
    loan = next(each for each in records if isinstance(each, Loan))
    with pytest.raises(Refusal, match=f"character's id, so it cannot be “{key}”"):
        read_edited(backup, f'"{loan.key}"', f'"{key}"')


async def test_the_most_that_a_roster_can_hold_outlives_a_restart_and_a_cycle(gm, table):
    most = 10**12
    roster = f"""name,level,charisma,trained,focus,resources_skill,belongings,loans,hours
Low,100,20,yes,yes,-100,{most} x Nail; {most} x Nail,1m to High; 1m to High,{most}
High,1,-5,no,no,300,,,
"""
    await import_roster(gm, roster.encode())
    await table.restart()
    await gm.click(await gm("cycle end"), "End cycle")
    low = await gm("resources show", character="Low")
    assert "Buying skill −100" in low
    assert "2,000,000,000,000 × Nail" in low
    assert "owes High 2,000,000" in low
    assert "Buying skill +300" in await gm("resources show", character="High")
