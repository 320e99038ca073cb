"""Writes docs/commands.md from the command tree: `make docs`."""

import sys
from collections.abc import Iterator

from discord import app_commands

from cogs.plumbing.commands import Command
from cogs.tree import COMMANDS
from rules.campaign.columns import COLUMNS

_OPENING = """\
# Commands

Written from the command tree by `make docs`. An option in [brackets] can be left out. A command
with a `character` option acts for your character in use, unless you name another; a GM can name
anyone's. Names match whatever their case, accents or kind of apostrophe.
"""
_UNIVERSAL = ("character", "reason", "quantity")


def reference() -> str:
    lines = [_OPENING]
    for top in COMMANDS:
        commands = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
        lines += [f"## /{top.name}\n", "| Command | Does | Options |", "|---|---|---|"]
        lines += [*(_row(each) for each in commands if isinstance(each, app_commands.Command)), ""]
    lines += [
        "## Roster columns\n",
        "Besides `name` and `player`:\n",
        "| Column | Holds |",
        "|---|---|",
    ]
    lines += [f"| `{name}` | {column.about} |" for name, column in COLUMNS.items()]
    return "\n".join(lines) + "\n"


def _row(command: Command) -> str:
    names = (p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters)
    usage = " ".join([f"/{command.qualified_name}", *names])
    return f"| `{usage}` | {command.description} | {'<br>'.join(_options(command))} |"


def _options(command: Command) -> Iterator[str]:
    for option in command.parameters:
        if option.name not in _UNIVERSAL:
            choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
            yield f"`{option.display_name}`: {option.description}" + (
                f" ({choices})" if choices else ""
            )


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
