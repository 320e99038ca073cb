"""The bot as a real process, talking to the loopback Discord."""

import asyncio
import sqlite3
import sys
from contextlib import asynccontextmanager, closing


class Host:
    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.database, self._log = folder / "books.db", folder / "bot.log"
        self.env = {"LEDGERDEMAIN_DATABASE": str(self.database), "LEDGERDEMAIN_RATE_LIMIT": "0"}

    @asynccontextmanager
    async def running(self, **env):
        with self._log.open("ab") as log:
            spawn = {"cwd": self.folder, "stdout": log, "stderr": log}
            async with self.discord.bot(sys.executable, "bot", self.env | env, **spawn) as process:
                yield process

    async def command(self, *arguments, **env):
        """Run the command line with no token, so that it can never reach for Discord."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *map(str, arguments)),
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
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query).fetchall()
