"""The command line in a process of its own, forked from one that has only done the imports.

Importing is half of a start's cost, and touches no database, so the soak pays for it once.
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
from tests.support.loopback import TOKEN

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "cogs.ledger.commands", "cogs.desk.files.importing"])


def start(host, *arguments):
    settings = (host.discord.origin, host.folder, host.env)
    process = _FORKS.Process(target=_run, args=(*settings, arguments), daemon=True)
    process.start()
    return process


async def exit_status(process):
    """Poll, since a `join` in a thread races with any other start, and may then report 255."""
    while process.exitcode is None:  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    return process.exitcode


def _run(origin, folder, env, arguments):
    discord.http.Route.BASE = f"http://{origin}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{origin}/ws")
    offers.new_id = itertools.count(time.time_ns()).__next__  # As a fresh import sets it.
    os.chdir(folder)
    os.environ.update(env, DISCORD_TOKEN=TOKEN)
    log = os.open("bot.log", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
    sys.argv = ["ledgerdemain", *arguments]
    main()
