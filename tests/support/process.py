"""The bot as a real process, talking to the loopback Discord."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.disk import sql
from tests.support.loopback import LAUNCHER, TOKEN

_PYTHON = {
    "PYTHONPATH": str(Path(__file__).parents[2]),  # This checkout, whichever is installed.
    "PYTHONDONTWRITEBYTECODE": "",  # Or each start would compile the whole bot.
}


class Host:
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
        with self._log.open("ab") as log:
            spawn = {"cwd": self.folder, "stdout": log, "stderr": log}
            async with self.discord.bot(sys.executable, "bot", self.env | env, **spawn) as process:
                yield process

    async def command(self, *arguments, **env):
        """Run the command line with no token, so that it can never reach for Discord."""
        return await self._python("-m", "bot", *arguments, **env)

    async def doctor(self, **env):
        """Run the doctor with a token, and with discord.py pointed at the stand-in."""
        launch = ("-c", LAUNCHER, self.discord.origin, "bot", "doctor")
        return await self._python(*launch, **{"DISCORD_TOKEN": TOKEN} | env)

    async def _python(self, *arguments, **env):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, *map(str, arguments)),
            env=self.env | env,
            cwd=self.folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await process.communicate()
        return process.returncode, output.decode()

    @property
    def log(self):
        return self._log.read_text()

    def sql(self, query):
        return sql(self.database, query)
