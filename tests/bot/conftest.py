import pytest

from tests.support.loopback import Discord
from tests.support.process import Host


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord
    assert discord.faults == []


@pytest.fixture
def host(discord, tmp_path):
    return Host(discord, tmp_path)
