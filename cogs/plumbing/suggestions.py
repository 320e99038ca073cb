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
from rules.core.characters import EVERYONE, Party, played_by
from rules.core.words import match_key

Suggestion = str | tuple[str, str]
"""A value, or what is shown and the value behind it."""
Source = Callable[[Scope, str], Iterable[Suggestion]]

S = TypeVar("S", bound=Suggestion)

_MOST = 25
_LONGEST = 100


class _Suggesting(app_commands.Transformer[Any]):
    def __init__(self, source: Source) -> None:
        self._source = source

    async def transform(self, _: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: float | str, /
    ) -> list[app_commands.Choice[Any]]:
        try:
            scope = await dispatcher_of(interaction).scope_of(interaction)
            pairs = dict(map(_pair, islice(self._source(scope, str(value)), 2 * _MOST)))
        except Refusal:
            return []
        choices = [app_commands.Choice(name=n[:_LONGEST], value=v) for n, v in pairs.items()]
        return [choice for choice in choices if len(choice.value) <= _LONGEST][:_MOST]


def suggest(source: Callable[[Scope], Iterable[Suggestion]]) -> _Suggesting:
    """Make an option suggest those of these that hold what was typed, an exact match first."""
    return _Suggesting(lambda scope, typed: matching(source(scope), typed))


def suggest_catalogue_rows(*catalogues: Catalogue[Listing]) -> _Suggesting:
    return suggest(
        lambda scope: [row.name for each in catalogues for row in each.rows(scope.books)]
    )


def matching(suggestions: Iterable[S], typed: str) -> list[S]:
    wanted = match_key(typed)
    shown = [(match_key(_pair(each)[0]), each) for each in suggestions]
    fits = [(name, each) for name, each in shown if all(word in name for word in wanted.split())]
    fits.sort(key=lambda fit: (fit[0] != wanted, not fit[0].startswith(wanted)))
    return [each for _, each in fits]


def character_in_options(scope: Scope) -> Character:
    """Find whom the half-typed command is for."""
    return scope.own_character(scope.interaction.namespace.character)


def _pair(suggestion: Suggestion) -> tuple[str, str]:
    return (suggestion, suggestion) if isinstance(suggestion, str) else suggestion


def _everyone(scope: Scope, typed: str) -> Iterator[str]:
    """Walk the index of names, so that the size of the campaign does not matter."""
    books = scope.books
    by_name, by_word = (
        books.starting(Character, f"{by} {match_key(typed)}") for by in ("name", "word")
    )
    return (character.name for character in chain(by_name, by_word))


def _own(scope: Scope, typed: str) -> Iterable[Suggestion]:
    if scope.actor.gm:
        return _everyone(scope, typed)
    return matching((each.name for each in played_by(scope.books, scope.actor.person)), typed)


def _several(scope: Scope, typed: str) -> Iterator[str]:
    done, comma, last = typed.rpartition(",")
    groups = matching([EVERYONE, *(party.name for party in scope.books.owned(Party))], last)
    names = chain(
        islice(_everyone(scope, last), 1 if last.strip() else 0), groups, _everyone(scope, last)
    )
    return (f"{done}, {name}" if comma else name for name in names)


OwnCharacter = Annotated[str, _Suggesting(_own)]
AnyCharacter = Annotated[str, _Suggesting(_everyone)]
CharacterList = Annotated[str, _Suggesting(_several)]
