"""The command line in a process of its own, forked from one that has only done the imports.

Importing is most of a start's cost, and touches no database, so it is paid for once.
"""

import asyncio
import itertools
import multiprocessing
import os
import sys
import time

import discord.gateway
import discord.http
import yarl

from bot.cli import main
from data.tables import offers

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__])


class Forked:
    """Is used as an asyncio subprocess is. Its discord.py reaches only the stand-in."""

    def __init__(self, origin, arguments, env, folder, log):
        settings = (origin, arguments, env, folder, log)
        self._process = _FORKS.Process(target=_run, args=settings, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()

    async def wait(self):
        """Poll, since a `join` in a thread races with any other start, and may then report 255."""
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        return self.returncode


def _run(origin, arguments, env, folder, log):
    discord.http.Route.BASE = f"http://{origin}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{origin}/ws")
    offers.new_id = itertools.count(time.time_ns()).__next__  # As a fresh import sets it.
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    output = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    sys.argv = ["ledgerdemain", *arguments]
    main()
