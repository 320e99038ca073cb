"""The command line."""

import argparse
import asyncio
import gc
import logging
import sys
from importlib.metadata import version
from pathlib import Path

import discord

from bot import operations
from bot.run import run
from bot.settings import Misconfigured, load_settings
from data.database import Unusable
from rules.core import Refusal


def main() -> None:
    arguments = _parser().parse_args()
    try:
        arguments.command(arguments)
    except (Misconfigured, Unusable, Refusal, OSError) as problem:
        sys.exit(f"ledgerdemain: {problem}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("ledgerdemain", description="With no command, run the bot.")
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {version('ledgerdemain')}"
    )
    parser.set_defaults(command=_run)
    commands = parser.add_subparsers(title="commands")

    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="the port on this machine; any free one by default")
    demo.set_defaults(command=_demo)

    backup = commands.add_parser(
        "backup", help="copy the database, or one campaign; safe while the bot runs"
    )
    backup.add_argument("file", type=Path)
    backup.add_argument(
        "--campaign", type=int, metavar="ID", help="write just this one, as gzipped JSON"
    )
    backup.add_argument("--delete", action="store_true", help="then delete it; stop the bot first")
    backup.set_defaults(command=operations.back_up)

    restore = commands.add_parser(
        "restore", help="restore either kind of backup; stop the bot first"
    )
    restore.add_argument("file", type=Path)
    restore.add_argument("--replace", action="store_true", help="set an existing database aside")
    restore.add_argument(
        "--server", type=int, metavar="ID", help="where one campaign goes, if not where it was"
    )
    restore.set_defaults(command=operations.restore)

    verify = commands.add_parser("verify", help="replay every ledger against its sheets")
    verify.set_defaults(command=operations.verify)
    campaigns = commands.add_parser("campaigns", help="list the campaigns and their ids")
    campaigns.set_defaults(command=operations.list_campaigns)
    return parser


def _run(_: argparse.Namespace) -> None:
    _start_logging(logging.INFO)
    # Commands in flight hold many young objects, and scanning those again and again is waste.
    gc.freeze()
    gc.set_threshold(25_000)
    asyncio.run(run(load_settings()))


def _demo(arguments: argparse.Namespace) -> None:
    try:
        from bot.demo import demo  # noqa: PLC0415 (SimCord is an optional extra.)
    except ModuleNotFoundError as error:
        raise Misconfigured(
            f"The demo needs {error.name}. Install with the extra: [demo]."
        ) from None
    _start_logging(logging.WARNING)
    asyncio.run(demo(arguments.port))


def _start_logging(level: int) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
