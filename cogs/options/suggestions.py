"""Autocomplete. It runs no command checks, so each source keeps to what its viewer may see."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Annotated, Any, TypeVar

import discord
from discord import app_commands

from cogs.dispatch.commands import Command, Method, context_option, slash
from cogs.dispatch.dispatcher import dispatcher_of
from cogs.dispatch.scope import Scope
from cogs.options.members import with_roles_as_players
from cogs.options.reading import TextOption
from cogs.render.direction import isolate_right_to_left, without_isolates
from rules.characters.character import played_by, visible
from rules.characters.naming import EVERYONE, unmistakable_name
from rules.characters.secrets import parties_known
from rules.economy.catalogue import Catalogue, Listing
from rules.engine import Character, Refusal
from rules.text.names import find_named, loose_key, match_key, search_words

Suggestion = str | tuple[str, str]
"""A value, or what is shown and the value behind it."""
Source = Callable[[Scope, str], Iterable[Suggestion]]
FullList = Callable[[Scope], Iterable[Suggestion]]
"""All that an option could suggest, whatever has been typed."""

S = TypeVar("S", bound=Suggestion)

MOST_CHOICES = 25
MOST_READ = 200
"""How far one keystroke reads in an index. The next, being narrower, reaches further."""
AFTER_NAME = " · "
_MOST_CHARACTERS_READ = 600
"""Hidden NPCs count among them, though no player is shown one."""
_LONGEST_CHOICE = 100
_LONGEST_TYPED = 2 * _LONGEST_CHOICE
_LONGEST_LABEL = 90
"""Leaves room for a number, and for the marks around right-to-left words."""


def value_meant(scope: Scope, text: str, suggestions: FullList) -> str:
    """Read an option's text. Discord sends a label for its value if it was typed or edited."""
    try:
        values_by_label = with_distinct_labels(suggestions(scope))
    except Refusal:
        return text
    if text in values_by_label.values():
        return text
    labels = [label for label, value in values_by_label.items() if label != value]
    if label := find_named(text, labels):
        return values_by_label[label]
    # What follows the name in a label, such as a price, may have changed since it was offered.
    outdated = [
        value
        for label, value in values_by_label.items()
        if label.startswith(value + AFTER_NAME) and text.startswith(value + AFTER_NAME)
    ]
    return max(outdated, key=len, default=text)


class Autocomplete(TextOption):
    """Marks a text option as suggesting what its source gives. Any text is still accepted."""

    def __init__(self, source: Source, labelled: Source | None = None) -> None:
        """`labelled` gives every suggestion whose label some text could be."""
        self._source = source
        self._labelled = labelled

    async def read(self, scope: Scope, text: str) -> str:
        labelled = self._labelled
        return value_meant(scope, text, lambda scope: labelled(scope, text)) if labelled else text

    async def autocomplete(
        self, interaction: discord.Interaction, value: float | str, /
    ) -> list[app_commands.Choice[Any]]:
        dispatcher = dispatcher_of(interaction)
        if not dispatcher.admits_suggestion(interaction.user.id):
            return []
        try:
            scope = await dispatcher.scope_of(interaction)
            values_by_label = self.offered(scope, without_isolates(str(value)))
        except Refusal:
            return []
        return [
            app_commands.Choice(name=isolate_right_to_left(label)[:_LONGEST_CHOICE], value=text)
            for label, text in values_by_label.items()
        ]

    def offered(self, scope: Scope, typed: str) -> dict[str, str]:
        """Give values by their labels, drawing no more from the source than fill the list."""
        values_by_label = {}
        # Allow for spares, since repeats and overlong values are dropped.
        for suggestion in islice(self._source(scope, typed[:_LONGEST_TYPED]), 3 * MOST_CHOICES):
            label, value = _label_and_value(suggestion)
            if len(value) <= _LONGEST_CHOICE:
                values_by_label[label] = value
            if len(values_by_label) == MOST_CHOICES:
                break
        return values_by_label


class _NameListOption(Autocomplete):
    """Marks a text option whose roles are to be looked up before the command runs."""

    async def read(self, scope: Scope, text: str) -> str:
        return await with_roles_as_players(scope, text)


def suggest(source: FullList) -> Autocomplete:
    """Make an option suggest those of these that hold what was typed, an exact match first."""

    def fitting(scope: Scope, typed: str) -> Iterable[Suggestion]:
        return matching(with_distinct_labels(source(scope)).items(), typed)

    return Autocomplete(fitting, labelled=lambda scope, _: source(scope))


def suggest_found(search: Source) -> Autocomplete:
    """Like `suggest`, for a list too long to read: `search` draws a few likely ones from it."""
    return Autocomplete(lambda scope, typed: matching(dict.fromkeys(search(scope, typed)), typed))


def suggest_catalogue_rows(catalogue: Catalogue[Listing]) -> Autocomplete:
    return suggest_found(lambda scope, typed: rows_found(scope, catalogue, typed))


def rows_found(scope: Scope, catalogue: Catalogue[Listing], typed: str) -> list[str]:
    rows = catalogue.search(scope.books, typed, MOST_READ)
    return [row.name for row in islice(rows, MOST_CHOICES)]


def categories_found(starting: Callable[[str], Iterable[str]], typed: str) -> list[str]:
    """Give categories that start as typed, and the first of all, which may hold it further in."""
    found = (islice(starting(start), MOST_CHOICES) for start in dict.fromkeys([typed, ""]))
    return list(dict.fromkeys(chain.from_iterable(found)))


def matching(suggestions: Iterable[S], typed: str) -> list[S]:
    wanted = loose_key(typed)
    words = {loose_key(word) for word in search_words(typed)}
    shown = [(loose_key(_label_and_value(each)[0]), each) for each in suggestions]
    fits = [(name, each) for name, each in shown if all(word in name for word in words)]
    fits.sort(key=lambda fit: (fit[0] != wanted, not fit[0].startswith(wanted)))
    return [each for _, each in fits]


def character_in_options(scope: Scope) -> Character:
    """Find whom the half-typed command is for."""
    return scope.own_character(scope.interaction.namespace.character)


def character_in_options_if_any(scope: Scope) -> Character | None:
    return scope.own_character_if_any(scope.interaction.namespace.character)


def _label_and_value(suggestion: Suggestion) -> tuple[str, str]:
    if isinstance(suggestion, str):
        return suggestion, suggestion
    return suggestion


def with_distinct_labels(suggestions: Iterable[Suggestion]) -> dict[str, str]:
    """Give each value by its label, numbering those that would look alike."""
    values_by_label = {}
    seen: Counter[str] = Counter()
    for label, value in dict.fromkeys(map(_label_and_value, suggestions)):
        shown = label if label == value else label[:_LONGEST_LABEL].rstrip()
        look = match_key(shown)
        seen[look] += 1
        if seen[look] > 1:
            shown += f" #{seen[look]}"
        values_by_label[shown] = value
    return values_by_label


def _all_characters(scope: Scope, typed: str) -> Iterator[str]:
    """Walk the index of names, so that the size of the campaign does not matter."""
    by_name = scope.books.starting(Character, f"name {match_key(typed)}")
    by_word = scope.books.starting(Character, f"word {match_key(typed)}")
    by_letters = scope.books.starting(Character, f"loose {loose_key(typed)}")
    for character in chain(
        *(islice(each, _MOST_CHARACTERS_READ) for each in (by_name, by_word, by_letters))
    ):
        if visible(scope.books, character):
            yield unmistakable_name(scope.books, character, scope.players)


def _own_characters(scope: Scope, typed: str) -> Iterable[Suggestion]:
    if scope.actor.gm:
        return _all_characters(scope, typed)
    return matching((each.name for each in played_by(scope.books, scope.actor.person)), typed)


def _character_lists(scope: Scope, typed: str) -> Iterator[str]:
    done, comma, last = typed.rpartition(",")
    groups = matching([EVERYONE, *(party.name for party in parties_known(scope.books))], last)
    characters = _all_characters(scope, last)
    # Once part of a name is typed, its best match goes ahead of the parties.
    best = list(islice(characters, 1)) if last.strip() else []
    for name in chain(best, groups, characters):
        yield f"{done}, {name}" if comma else name


OwnCharacter = Annotated[str, Autocomplete(_own_characters)]
"""An option naming a character for whom the caller may act."""
AnyCharacter = Annotated[str, Autocomplete(_all_characters)]
"""An option naming any character in the campaign."""
CharacterList = Annotated[str, _NameListOption(_character_lists)]
"""An option holding characters, players, mentions, parties or everyone."""


def character_slash(name: str = "", /, **descriptions: str) -> Callable[[Method], Command]:
    """Declare a command that acts for `ctx.character`, whom its `character` option may name."""
    add_option = context_option("character", OwnCharacter | None, None, kept_as="acting_as")
    return lambda method: slash(name, **descriptions)(add_option(method))
