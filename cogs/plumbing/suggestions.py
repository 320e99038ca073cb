"""Autocomplete. It runs no command checks, so each source keeps to what its viewer may see."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Annotated, Any, TypeVar

import discord
from discord import app_commands

from cogs.plumbing.context import Scope
from cogs.plumbing.dispatcher import dispatcher_of
from rules.core import Character, Refusal
from rules.core.catalogue import Catalogue, Listing
from rules.core.characters import Party, played_by, visible
from rules.core.naming import EVERYONE, unmistakable_name
from rules.core.words import match_key

Suggestion = str | tuple[str, str]
"""A value, or what is shown and the value behind it."""
Source = Callable[[Scope, str], Iterable[Suggestion]]

S = TypeVar("S", bound=Suggestion)

_MOST_CHOICES = 25
_LONGEST_CHOICE = 100


class Autocomplete(app_commands.Transformer[Any]):
    """Marks a text option as suggesting what its source gives. Any text is still accepted."""

    def __init__(self, source: Source) -> None:
        self._source = source

    async def transform(self, _: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: float | str, /
    ) -> list[app_commands.Choice[Any]]:
        try:
            scope = await dispatcher_of(interaction).scope_of(interaction)
            # Take spares, since repeats and overlong values are dropped.
            suggestions = islice(self._source(scope, str(value)), 2 * _MOST_CHOICES)
            values_by_label = dict(map(_label_and_value, suggestions))
        except Refusal:
            return []
        choices = [
            app_commands.Choice(name=label[:_LONGEST_CHOICE], value=text)
            for label, text in values_by_label.items()
            if len(text) <= _LONGEST_CHOICE
        ]
        return choices[:_MOST_CHOICES]


def suggest(source: Callable[[Scope], Iterable[Suggestion]]) -> Autocomplete:
    """Make an option suggest those of these that hold what was typed, an exact match first."""
    return Autocomplete(lambda scope, typed: matching(source(scope), typed))


def suggest_catalogue_rows(*catalogues: Catalogue[Listing]) -> Autocomplete:
    return suggest(
        lambda scope: [row.name for each in catalogues for row in each.rows(scope.books)]
    )


def matching(suggestions: Iterable[S], typed: str) -> list[S]:
    wanted = match_key(typed)
    shown = [(match_key(_label_and_value(each)[0]), each) for each in suggestions]
    fits = [(name, each) for name, each in shown if all(word in name for word in wanted.split())]
    fits.sort(key=lambda fit: (fit[0] != wanted, not fit[0].startswith(wanted)))
    return [each for _, each in fits]


def character_in_options(scope: Scope) -> Character:
    """Find whom the half-typed command is for."""
    return scope.own_character(scope.interaction.namespace.character)


def _label_and_value(suggestion: Suggestion) -> tuple[str, str]:
    if isinstance(suggestion, str):
        return suggestion, suggestion
    return suggestion


def _all_characters(scope: Scope, typed: str) -> Iterator[str]:
    """Walk the index of names, so that the size of the campaign does not matter."""
    by_name = scope.books.starting(Character, f"name {match_key(typed)}")
    by_word = scope.books.starting(Character, f"word {match_key(typed)}")
    for character in chain(by_name, by_word):
        if visible(scope.books, character):
            yield unmistakable_name(scope.books, character)


def _own_characters(scope: Scope, typed: str) -> Iterable[Suggestion]:
    if scope.actor.gm:
        return _all_characters(scope, typed)
    return matching((each.name for each in played_by(scope.books, scope.actor.person)), typed)


def _character_lists(scope: Scope, typed: str) -> Iterator[str]:
    done, comma, last = typed.rpartition(",")
    groups = matching([EVERYONE, *(party.name for party in scope.books.owned(Party))], last)
    characters = _all_characters(scope, last)
    # Once part of a name is typed, its best match goes ahead of the parties.
    best = list(islice(characters, 1)) if last.strip() else []
    for name in chain(best, groups, characters):
        yield f"{done}, {name}" if comma else name


OwnCharacter = Annotated[str, Autocomplete(_own_characters)]
"""An option naming a character for whom the caller may act."""
AnyCharacter = Annotated[str, Autocomplete(_all_characters)]
"""An option naming any character in the campaign."""
CharacterList = Annotated[str, Autocomplete(_character_lists)]
"""An option holding names with commas, a party, or everyone."""
