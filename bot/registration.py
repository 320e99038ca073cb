"""Comparing the commands that Discord has with those of this release."""

from collections.abc import Iterable, Iterator

from discord.app_commands import AppCommand, AppCommandGroup, Argument, Command

from cogs.dispatch import Bot


def commands_that_differ(bot: Bot, registered: Iterable[AppCommand]) -> list[str]:
    """Name each command that only one side has, or whose subcommands or options differ."""
    differing = set(_our_paths(bot)) ^ set(_registered_paths(registered))
    return sorted({path[0] for path in differing})


def _our_paths(bot: Bot) -> Iterator[tuple[str, ...]]:
    for command in bot.tree.walk_commands():
        path = tuple(command.qualified_name.split())
        yield path
        if isinstance(command, Command):
            yield from ((*path, option.display_name) for option in command.parameters)


def _registered_paths(
    nodes: Iterable[AppCommand | AppCommandGroup | Argument], *above: str
) -> Iterator[tuple[str, ...]]:
    for node in nodes:
        path = (*above, node.name)
        yield path
        if not isinstance(node, Argument):
            yield from _registered_paths(node.options, *path)
