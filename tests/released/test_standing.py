"""Version 2's spare characters count in `everyone` today if they did then."""

import io
import json

import pytest

from data.backups.writing import write_backup
from data.formats.spares import spares_that_counted
from data.formats.upgrades import read_record
from data.tables.ledger import Ledger
from rules.characters.character import character_by_id
from rules.coins.sheet import CoinsSheet
from tests.released import stage


@pytest.mark.parametrize("opened", [stage.opened_database, stage.restored_backup])
async def test_a_spare_that_was_set_up_is_approved(opened, tmp_path):
    async with opened(tmp_path, stage.VERSION_2) as server:
        assert (await server.roster())["Rex"]["approved"] == "yes"
        await server.gm("gm set", character="Rex", field="approved", value="no")
        await server.table.restart()
        assert (await server.roster())["Rex"]["approved"] == "no"


@pytest.mark.parametrize("spare", [True, False])
def test_a_spare_is_read_as_not_yet_approved(spare):
    stored = {"is": "campaign.character", "owner": 7, "name": "Rex", "spare": spare}
    (character,) = read_record(json.dumps(stored), 2)
    assert character.approved != spare


@pytest.mark.parametrize(
    ("first_is", "set_up", "counted"),
    [("active", False, False), ("active", True, True), ("retired", False, True)],
)
def test_which_spares_counted(desk, first_is, set_up, counted):
    first, spare = (desk.character(name, player=1) for name in ("First", "Spare"))
    desk.put(character_by_id(desk.books, first), status=first_is)
    desk.put(character_by_id(desk.books, spare), approved=False)
    desk.put(CoinsSheet(owner=spare, set_up=set_up))
    assert spares_that_counted(desk.books) == ((spare,) if counted else ())


async def test_so_it_is_from_a_hosts_backup_taken_before_any_play(tmp_path):
    async with stage.opened_database(tmp_path, stage.VERSION_2) as server:
        ((campaign,),) = server.table.sql(
            "SELECT campaign FROM records WHERE value ->> 'name' = 'Rex'"
        )
        backup = io.BytesIO()
        with Ledger(server.table.path, campaign) as past:
            assert past.last_written()[1] == 2
            write_backup(past, backup, 10**8)
        await server.gm("campaign create", name="Copy")
        await server.gm("campaign bind", name="Copy")
        await server.restore(backup.getvalue())
        assert (await server.roster())["Rex"]["approved"] == "yes"
