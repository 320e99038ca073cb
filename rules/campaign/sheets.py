"""Reading characters: one sheet, the cast, and a line of the GM's roster."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from rules.campaign.levels import progress_of
from rules.characters.character import visible_characters
from rules.characters.standing import stands_for
from rules.economy.money import currencies_of
from rules.engine import Books, Character, Report, Section
from rules.features.feature import Feature
from rules.features.system import (
    System,
    shared_features,
    systems_of,
    systems_played,
)
from rules.records.registry import Declared
from rules.text.names import match_key
from rules.text.words import dotted, plural

PlayerName = Callable[[int], str]


@dataclass(frozen=True)
class Services(Declared):
    """What a system's NPCs offer to anyone, which is all that players learn of their sheets."""

    name: str
    """The system's."""
    of: Callable[[Books, Character], Iterable[str]]


def sheet(books: Books, character: Character, player_name: PlayerName) -> Report:
    systems = systems_of(books, character)
    lines = [_standing(books, character, player_name)]
    advancement = progress_of(books, character) if books.viewer.may_act_for(character) else None
    if advancement:
        lines.append(dotted(advancement.figure, advancement.outlook))
    elif not systems:
        lines.append("Nothing is on their sheet yet.")
    sections = _described(books, character, [*systems, *shared_features(books)])
    return Report(character.name, lines, sections)


def system_sheet(books: Books, character: Character, name: str) -> Report:
    system = books.declared(System)[name]
    if system.sheet.has_setup and not books.find(system.sheet, character.id):
        raise system.sheet.missing(character)
    features: list[Feature] = [system]
    if currencies_of(books, name):  # What the shared features add to a sheet is about money.
        features += shared_features(books)
    return Report(character.name, [], _described(books, character, features))


def cast(books: Books, player_name: PlayerName, in_use: Character | None) -> Report:
    sections = []
    for character in _by_name(books):
        line = _standing(books, character, player_name)
        if character == in_use:
            line += " · your current character"
        sections.append(Section(character.name, [line], character.id))
    hint = [] if sections else ["No one has made a character yet."]
    return Report(plural(len(sections), "character"), hint, sections)


def roster_line(books: Books, character: Character, player_name: PlayerName) -> str:
    """Sum a character up for a GM: who plays them, and one figure from each system."""
    glances = [system.glance(books, character) for system in systems_played(books, character)]
    return " · ".join([_standing(books, character, player_name), *glances])


def _described(books: Books, character: Character, features: list[Feature]) -> list[Section]:
    return [section for each in features for section in each.describe(books, character)]


def _by_name(books: Books) -> list[Character]:
    return sorted(visible_characters(books), key=lambda each: match_key(each.name))


def _standing(books: Books, character: Character, player_name: PlayerName) -> str:
    if kind := stands_for(books, character):
        parts = [kind]
    elif books.viewer.may_act_for(character):
        parts = [f"Level {character.level}", _player(character, player_name)]
    else:
        parts = [_player(character, player_name)]
    if character.npc:
        parts += _services(books, character)
    if character.hidden:
        parts.append("hidden")
    if not character.approved and character.status != "retired":
        parts.append("not approved yet")
    if character.status != "active" and (books.viewer.gm or not character.npc):
        parts.append(character.status)
    return " · ".join(parts)


def _services(books: Books, npc: Character) -> Iterator[str]:
    for system in systems_of(books, npc):
        if services := books.declared(Services).get(system.name):
            yield from services.of(books, npc)


def _player(character: Character, player_name: PlayerName) -> str:
    if character.player:
        return f"played by {player_name(character.player)}"
    return "NPC" if character.npc else "no player"
