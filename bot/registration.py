"""Comparing the commands that Discord has with those of this release."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from discord import app_commands

from cogs.plumbing import Bot


def commands_that_differ(bot: Bot, registered: Iterable[app_commands.AppCommand]) -> list[str]:
    """Name each command that only one side has, or whose subcommands or options differ."""
    ours = set(_paths(command.to_dict(bot.tree) for command in bot.tree.get_commands()))
    theirs = set(_paths(command.to_dict() for command in registered))
    return sorted({path[0] for path in ours ^ theirs})


def _paths(nodes: Iterable[Mapping[str, Any]], *above: str) -> Iterator[tuple[str, ...]]:
    for node in nodes:
        path = (*above, node["name"])
        yield path
        yield from _paths(node.get("options", ()), *path)
