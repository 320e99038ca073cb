"""The bot as a real process, talking to the loopback Discord."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.disk import sql
from tests.support.forked import Forked
from tests.support.loopback import LAUNCHER, TOKEN

_PYTHON = {
    "PYTHONPATH": str(Path(__file__).parents[2]),  # This checkout, whichever is installed.
    "PYTHONDONTWRITEBYTECODE": "",  # Or each start would compile the whole bot.
}


class Host:
    """Runs the bot and its command line in one folder, each in a process that is forked."""

    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.database, self._log = folder / "books.db", folder / "bot.log"
        self.env = {
            **_PYTHON,
            "LEDGERDEMAIN_DATABASE": str(self.database),
            "LEDGERDEMAIN_RATE_LIMIT": "0",
        }

    @asynccontextmanager
    async def running(self, **env):
        process = await self._start([], self.env | {"DISCORD_TOKEN": TOKEN} | env, self._log)
        async with self.discord.serving(process):
            yield process

    async def command(self, *arguments, **env):
        """Run the command line, with no token unless given one. Give its status and output."""
        with TemporaryDirectory() as elsewhere:
            output = Path(elsewhere) / "output"
            process = await self._start([str(each) for each in arguments], self.env | env, output)
            return await process.wait(), output.read_text()

    async def doctor(self, **env):
        return await self.command("doctor", **{"DISCORD_TOKEN": TOKEN} | env)

    @property
    def log(self):
        return self._log.read_text()

    def sql(self, query):
        return sql(self.database, query)

    async def _start(self, arguments, env, log):
        return Forked(self.discord.origin, arguments, env, self.folder, log)


class ColdHost(Host):
    """Starts a new Python each time, as a real host does. That takes most of a second."""

    async def _start(self, arguments, env, log):
        launch = (sys.executable, "-c", LAUNCHER, self.discord.origin, "bot", *arguments)
        with log.open("ab") as output:
            return await asyncio.create_subprocess_exec(
                *launch, env=env, cwd=self.folder, stdout=output, stderr=output
            )
