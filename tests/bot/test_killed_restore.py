"""The real process, killed while a backup is taking the place of a campaign in play."""

import pytest

from data.backups.limits import MOST_UNPACKED_FILE
from data.backups.reading import read_backup
from tests.support.disk import bytes_on_disk
from tests.support.loopback import GM, Person

QUENTIN = Person(1010 << 22, "quentin_q")
# The swap never finishes, which leaves time to kill the process between building and swapping.
STALL_THE_SWAP = """
    CREATE TRIGGER stall BEFORE UPDATE OF position ON campaigns BEGIN
        SELECT count(*) FROM (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
        SELECT i FROM n);
    END
"""
STAGED = "SELECT 1 FROM entries JOIN campaigns ON campaign = id WHERE server = 0"


@pytest.fixture
async def sent(discord, host):
    """Kill a restore partway, and give the backup that it had sent."""
    async with host.running():
        await discord.slash(QUENTIN, "character create", name="Wren")
        (file,) = (await discord.slash(GM, "gm export", format="backup")).files.items()
        await discord.slash(GM, "gm award", to="Wren", balance="5")
        preview = await discord.slash(GM, "gm import", file=file)
        host.sql(STALL_THE_SWAP)
        pressed = await discord.click(GM, preview, "Replace")
        await discord.until(lambda: host.sql(STAGED))
    host.sql("DROP TRIGGER stall")
    return pressed.files["backup.json.gz"]


async def test_nothing_is_lost(sent, discord, host):
    assert len(read_backup(sent, MOST_UNPACKED_FILE).backup.entries) == 2
    async with host.running():
        assert "Balance +5" in (await discord.slash(QUENTIN, "character sheet")).text
        await discord.until(lambda: not host.sql(STAGED))
    assert (await host.command("verify"))[0] == 0


async def test_a_forget_reaches_what_it_left(sent, host):
    assert (await host.command("forget", QUENTIN.id))[0] == 0
    assert b"quentin_q" not in bytes_on_disk(host.database)
