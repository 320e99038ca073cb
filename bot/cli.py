"""The command line."""

import argparse
import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import discord

from bot import operations
from bot.run import run
from bot.settings import Misconfigured, load_settings
from data.sqlite.database import Unusable
from rules.core import Refusal
from rules.core.refusal import require_range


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
    for name, (command, about, options) in _COMMANDS.items():
        subparser = commands.add_parser(name, help=about, description=about)
        subparser.set_defaults(command=command)
        for option, settings in options.items():
            subparser.add_argument(option, **settings)
    return parser


def _run(_: argparse.Namespace) -> None:
    _start_logging(logging.INFO)
    # Commands in flight hold many young objects, and scanning those again and again is waste.
    # So collect seldom, but then deeply, which keeps memory flat.
    gc.freeze()
    gc.set_threshold(25_000, 1, 1)
    asyncio.run(run(load_settings()))


def _demo(arguments: argparse.Namespace) -> None:
    try:
        from bot.demo import demo  # noqa: PLC0415 (SimCord is an optional extra.)
    except ModuleNotFoundError as error:
        raise Misconfigured(
            f"The demo needs {error.name}. Install with the extra: [demo]."
        ) from None
    _start_logging(logging.WARNING)
    asyncio.run(demo(arguments.port and require_range(arguments.port, 1, 65535, "The port")))


def _start_logging(level: int) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")


_FILE: dict[str, Any] = {"type": Path}
_ID: dict[str, Any] = {"type": int, "metavar": "ID"}
_SWITCH: dict[str, Any] = {"action": "store_true"}
_COMMANDS: dict[
    str, tuple[Callable[[argparse.Namespace], None], str, dict[str, dict[str, Any]]]
] = {
    "demo": (
        _demo,
        "try the bot in a browser, with no token",
        {"--port": {"type": int, "help": "any free one by default"}},
    ),
    "backup": (
        operations.back_up,
        "copy the database, or one campaign; safe while the bot runs",
        {
            "file": _FILE,
            "--campaign": _ID | {"help": "write just this one, as gzipped JSON"},
            "--delete": _SWITCH | {"help": "then delete it; stop the bot first"},
        },
    ),
    "restore": (
        operations.restore,
        "restore either kind of backup; stop the bot first",
        {
            "file": _FILE,
            "--replace": _SWITCH | {"help": "set an existing database aside"},
            "--server": _ID | {"help": "where one campaign goes, if not where it was"},
        },
    ),
    "verify": (operations.verify, "replay every ledger against its sheets", {}),
    "campaigns": (operations.list_campaigns, "list the campaigns and their ids", {}),
}
