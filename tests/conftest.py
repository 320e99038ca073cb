import gc
import logging
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from data.sqlite.writer import Writer

pytest.register_assert_rewrite("tests.support")

from tests.support.desk import Desk  # noqa: E402
from tests.support.table import Table  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

RAM_DISK = "/dev/shm"
ROOM_NEEDED = 1 << 30


def pytest_configure():
    """Keep the tests' files in memory where there is room, since each commit waits for a disk."""
    if os.access(RAM_DISK, os.W_OK) and shutil.disk_usage(RAM_DISK).free > ROOM_NEEDED:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", RAM_DISK)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Use one more than there are cores, since the tests of the real process mostly wait."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """Collect garbage seldom, as the bot does, and never among the modules and the tests."""
    gc.freeze()
    gc.set_threshold(25_000)


@pytest.fixture
async def table(tmp_path, caplog):
    async with Table(tmp_path / "books.db") as table:
        yield table
        assert await table.home.faults() == [], "the ledger does not replay to the sheets"
    bugs = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not bugs
    assert not table.dice.faces, "some scripted dice were never rolled"


@pytest.fixture
def gm(table):
    return table.home.gm


@pytest.fixture
def ana(table):
    return table.home.ana


@pytest.fixture
def ben(table):
    return table.home.ben


@pytest.fixture
def dice(table):
    return table.dice


@pytest.fixture
async def any_starting_level(gm):
    await gm("campaign set", setting="starting_level", value="any")


@pytest.fixture
async def mara(ana, gm):
    """Ana, playing Mara, who has a WB of +17."""
    await gm("character create", name="Mara Voss", level=3, player=ana.member)
    await gm("gm award", to="Mara", wealth="+17")
    return ana


@pytest.fixture
async def dex(ben, gm):
    """Ben, playing Dex, who has Resources +22."""
    await gm("character create", name="Dex Órlan", level=12, player=ben.member)
    await gm("resources setup", charisma=6, trained=True, focus=True, character="Dex")
    return ben


@pytest.fixture
def desk():
    return Desk()


@pytest.fixture
def transactions(monkeypatch):
    made = []
    transact = Writer._transact  # noqa: SLF001

    async def counted(writer, jobs):
        made.append(jobs)
        await transact(writer, jobs)

    monkeypatch.setattr(Writer, "_transact", counted)
    return made
