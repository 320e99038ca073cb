"""Autocomplete. It runs no command checks, so each source keeps to what its viewer may see."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Annotated, Any, TypeVar

import discord
from discord import app_commands

from cogs.plumbing.reception import reception_of
from cogs.plumbing.visit import Place
from rules.core import Character, Refusal
from rules.core.catalogue import Catalogue, Listing
from rules.core.characters import EVERYONE, Party, played_by
from rules.core.words import match_key

Suggestion = str | tuple[str, str]
"""A value, or what is shown and the value behind it."""
Source = Callable[[Place, str], Iterable[Suggestion]]

S = TypeVar("S", bound=Suggestion)

_MOST, _LONGEST = 25, 100


class _Suggesting(app_commands.Transformer[Any]):
    def __init__(self, source: Source) -> None:
        self._source = source

    async def transform(self, _: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction, value: float | str, /
    ) -> list[app_commands.Choice[Any]]:
        try:
            place = await reception_of(interaction).place(interaction)
            pairs = dict(map(_pair, islice(self._source(place, str(value)), 2 * _MOST)))
        except Refusal:
            return []
        choices = [app_commands.Choice(name=n[:_LONGEST], value=v) for n, v in pairs.items()]
        return [choice for choice in choices if len(choice.value) <= _LONGEST][:_MOST]


def suggest(source: Callable[[Place], Iterable[Suggestion]]) -> _Suggesting:
    """Make an option suggest those of these that hold what was typed, an exact match first."""
    return _Suggesting(lambda place, typed: matching(source(place), typed))


def listings(*catalogues: Catalogue[Listing]) -> _Suggesting:
    return suggest(
        lambda place: [row.name for each in catalogues for row in each.rows(place.books)]
    )


def matching(suggestions: Iterable[S], typed: str) -> list[S]:
    wanted = match_key(typed)
    shown = [(match_key(_pair(each)[0]), each) for each in suggestions]
    fits = [(name, each) for name, each in shown if all(word in name for word in wanted.split())]
    fits.sort(key=lambda fit: (fit[0] != wanted, not fit[0].startswith(wanted)))
    return [each for _, each in fits]


def actor_in(place: Place) -> Character:
    """Find whom the half-typed command is for."""
    return place.own(place.interaction.namespace.character)


def _pair(suggestion: Suggestion) -> tuple[str, str]:
    return (suggestion, suggestion) if isinstance(suggestion, str) else suggestion


def _everyone(place: Place, typed: str) -> Iterator[str]:
    """Walk the index of names, so that the size of the campaign does not matter."""
    books = place.books
    by_name, by_word = (
        books.starting(Character, f"{by} {match_key(typed)}") for by in ("name", "word")
    )
    return (character.name for character in chain(by_name, by_word))


def _own(place: Place, typed: str) -> Iterable[Suggestion]:
    if place.actor.gm:
        return _everyone(place, typed)
    return matching((each.name for each in played_by(place.books, place.actor.person)), typed)


def _several(place: Place, typed: str) -> Iterator[str]:
    done, comma, last = typed.rpartition(",")
    groups = matching([EVERYONE, *(party.name for party in place.books.owned(Party))], last)
    names = chain(
        islice(_everyone(place, last), 1 if last.strip() else 0), groups, _everyone(place, last)
    )
    return (f"{done}, {name}" if comma else name for name in names)


Acting = Annotated[str, _Suggesting(_own)]
Anyone = Annotated[str, _Suggesting(_everyone)]
Several = Annotated[str, _Suggesting(_several)]
