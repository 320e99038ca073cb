"""The command line."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import discord

from bot import collector, operations
from bot.doctor import doctor
from bot.run import run
from bot.settings import Misconfigured, load_settings
from data.sqlite.database import Unusable
from rules.engine import Refusal
from rules.text.refusal import require_range

Command = Callable[[argparse.Namespace], None]


def main() -> None:
    arguments = _build_parser().parse_args()
    try:
        arguments.command(arguments)
    except (Misconfigured, Unusable, Refusal, OSError) as problem:
        sys.exit(f"ledgerdemain: {problem}")


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("ledgerdemain", description="With no command, run the bot.")
    release = f"%(prog)s {version('ledgerdemain')}"
    parser.add_argument("--version", action="version", version=release)
    parser.set_defaults(command=_run)
    commands = parser.add_subparsers(title="commands")

    def add_command(name: str, command: Command, about: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=about, description=about)
        subparser.set_defaults(command=command)
        return subparser

    demo = add_command("demo", _demo, "try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="any free one by default")

    about = "check the token, the application, the database and its backups"
    add_command("doctor", _doctor, about)

    about = "copy the database, or one campaign; safe while the bot runs"
    backup = add_command("backup", operations.back_up, about)
    backup.add_argument("file", type=Path)
    backup.add_argument(
        "--campaign", type=int, metavar="ID", help="write just this one, as gzipped JSON"
    )
    backup.add_argument("--delete", action="store_true", help="then delete it; stop the bot first")

    about = "restore either kind of backup; stop the bot first"
    restore = add_command("restore", operations.restore, about)
    restore.add_argument("file", type=Path)
    restore.add_argument("--replace", action="store_true", help="set an existing database aside")
    restore.add_argument(
        "--server", type=int, metavar="ID", help="where one campaign goes, if not where it was"
    )

    about = "erase a person from every server's books; stop the bot first"
    forget = add_command("forget", operations.forget, about)
    forget.add_argument("user", type=int, metavar="ID", help="their Discord user id")

    add_command("verify", operations.verify, "replay every ledger against its sheets")
    add_command("campaigns", operations.list_campaigns, "list the campaigns and their ids")
    return parser


def _run(_: argparse.Namespace) -> None:
    _start_logging(logging.INFO)
    collector.tune()
    asyncio.run(run(load_settings()))


def _doctor(_: argparse.Namespace) -> None:
    _start_logging(logging.ERROR)
    doctor(load_settings())


def _demo(arguments: argparse.Namespace) -> None:
    try:
        from bot.demo import demo  # noqa: PLC0415 (SimCord is an optional extra.)
    except ModuleNotFoundError as error:
        raise Misconfigured(
            f"The demo needs {error.name}. Install with the extra: [demo]."
        ) from None
    _start_logging(logging.WARNING)
    if arguments.port:
        require_range(arguments.port, 1, 65535, "The port")
    asyncio.run(demo(arguments.port))


def _start_logging(level: int) -> None:
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
