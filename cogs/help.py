"""/help, written from the command tree and the systems, so that it cannot fall behind them."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from discord import app_commands

from cogs.plumbing import Group, Visit, suggest
from cogs.plumbing.commands import Command, command
from rules.campaign.settings import value_of
from rules.core import Books, Report, Section
from rules.core.words import join_words, match_key, unknown_name
from rules.systems import SYSTEMS, systems_on

_FIRST_STEPS = (
    "/character create makes your character.",
    "Set up the system that your table plays, as in /wealth setup.",
    "Play. Each result shows its working, and goes in the ledger.",
    "What would make you richer waits for a GM's Approve.",
)
_FOR_GMS = (
    "/gm import brings in your spreadsheet, and /gm award pays anyone.",
    "/cycle end does the bookkeeping for everyone. /gm undo takes back any mistake.",
)


def help_command(groups: Sequence[Group]) -> Command:
    topics: dict[str, list[Group]] = {}
    for group in groups:
        topics.setdefault(group.system or group.name, []).append(group)

    async def show_help(
        visit: Visit, topic: Annotated[str, suggest(lambda _: topics)] | None = None
    ) -> None:
        """Get started, or see a system's commands and rulings."""
        if topic is None:
            await visit.show(_getting_started(visit.books, list(topics)))
            return
        wanted = match_key(topic).removeprefix("/")
        name = next(
            (each.system or each.name for each in groups if wanted in (each.name, f"{each.name}s")),
            None,
        )
        if name is None:
            raise unknown_name(
                "topic called", topic, topics, f"The topics are {join_words(topics)}."
            )
        await visit.show(_topic(visit.books, name, topics[name]))

    return command(show_help, "help", {"topic": "A system, or a group of commands"}, [])


def _getting_started(books: Books, topics: list[str]) -> Report:
    sections = [
        Section("First steps", _FIRST_STEPS),
        Section("Systems in play", [f"{each.title}: {each.about}" for each in systems_on(books)]),
        Section("For GMs", _FOR_GMS),
        Section("More", [f"Give /help a topic: {join_words(topics, 'or')}."]),
    ]
    return Report("Ledgerdemain", ["It keeps your campaign's books."], sections)


def _topic(books: Books, name: str, groups: list[Group]) -> Report:
    sections = [Section("Commands", [line for group in groups for line in _commands(group)])]
    system = next((each for each in SYSTEMS if each.name == name), None)
    if system is None:
        return Report(f"/{name}", [groups[0].description], sections)
    settings = [f"{each.field.name}: {value_of(books, each)}" for each in system.settings]
    sections += [Section("Rulings", system.rulings), Section("This campaign's settings", settings)]
    off = ["It is turned off in this campaign."] if system not in systems_on(books) else []
    return Report(system.title, [system.about, *off], sections)


def _commands(group: Group) -> Iterator[str]:
    for each in group.walk_commands():
        if isinstance(each, app_commands.Command):
            yield f"/{each.qualified_name}: {each.description}"
