"""The soak's audit must notice the losses that it is there to find."""

import pytest

from tests.soak.play import SERVERS
from tests.soak.series import Failure, Series
from tests.support.loopback import Discord
from tests.support.process import Host


@pytest.fixture
async def series(tmp_path):
    async with Discord(SERVERS) as discord:
        series = Series(Host(discord, tmp_path), seed=1)
        await series.set_up()
        await series.audit()
        yield series


async def test_it_notices_commits_that_were_lost_whole(series):
    before = series.host.folder / "before.db"
    assert (await series.host.command("backup", before))[0] == 0
    await series.play_and_kill()
    assert (await series.host.command("restore", before, "--replace"))[0] == 0
    with pytest.raises(Failure, match="answered commands were lost"):
        await series.audit()


async def test_it_notices_sheets_that_differ_from_the_ledger(series):
    series.host.sql("DELETE FROM records WHERE kind LIKE 'coins.%'")
    with pytest.raises(Failure, match="verify failed"):
        await series.audit()
