"""Writes docs/commands.md from the command tree: `make docs`."""

import asyncio
import sys
from collections.abc import Iterable, Iterator

import discord

from cogs.dispatch import Bot
from cogs.dispatch.commands import UNIVERSAL_OPTIONS, Command, commands_under
from cogs.loading import load_cogs
from rules.features.columns import Column
from rules.systems import REGISTRY

_OPENING = """\
# Commands

Written from the command tree by `make docs`. An option in [brackets] can be left out, and one with
no note means what it last did in its table. A command with a `character` option acts for your
character in use, unless you name another; a GM can name anyone's.
"""


async def reference() -> str:
    async with Bot() as bot:
        await load_cogs(bot)
        tops = bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    lines = [_OPENING]
    for top in tops:
        lines += [f"## /{top.name}\n", "| Command | Does | Options |", "|---|---|---|"]
        lines += [*_rows(commands_under(top)), ""]
    lines += [
        "## Roster columns\n",
        "Besides `name` and `player`:\n",
        "| Column | Holds |",
        "|---|---|",
    ]
    lines += [f"| `{name}` | {column.about} |" for name, column in REGISTRY.all(Column).items()]
    return "\n".join(lines) + "\n"


def _rows(commands: Iterable[Command]) -> Iterator[str]:
    last_said: dict[str, str] = {}
    for command in commands:
        options = dict(_options(command))
        news = [
            f"`{name}`: {text}" for name, text in options.items() if last_said.get(name) != text
        ]
        last_said |= options
        yield f"| `{_usage(command)}` | {command.description} | {'<br>'.join(news)} |"


def _usage(command: Command) -> str:
    names = (p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters)
    return " ".join([f"/{command.qualified_name}", *names])


def _options(command: Command) -> Iterator[tuple[str, str]]:
    for option in command.parameters:
        if option.name not in UNIVERSAL_OPTIONS:
            choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
            yield option.display_name, option.description + (f" ({choices})" if choices else "")


if __name__ == "__main__":
    sys.stdout.buffer.write(asyncio.run(reference()).encode())
