"""Reading characters: one sheet, the cast, and the GM's roster."""

from collections import defaultdict
from collections.abc import Callable

from rules.core import Books, Character, Report, Section
from rules.core.words import join_words, match_key, plural
from rules.systems import SYSTEMS, systems_of, systems_on

PlayerName = Callable[[int], str]


def sheet(books: Books, character: Character, player_name: PlayerName) -> Report:
    systems = systems_of(books, character)
    lines = [_standing(character, player_name)]
    if not systems:
        setups = join_words((f"/{system.name} setup" for system in systems_on(books)), "or")
        lines.append(f"No sheet yet. Start with {setups}.")
    sections = [section for system in systems for section in system.describe(books, character)]
    return Report(character.name, lines, sections)


def system_sheet(books: Books, character: Character, name: str) -> Report:
    (system,) = (each for each in SYSTEMS if each.name == name)
    if not books.find(system.sheet, character.id):
        raise system.sheet.missing(character)
    return Report(character.name, [], list(system.describe(books, character)))


def cast(books: Books, player_name: PlayerName, in_use: Character | None) -> Report:
    sections = [
        Section(
            each.name,
            [_standing(each, player_name) + (" · in use" if each == in_use else "")],
            each.id,
        )
        for each in _by_name(books)
    ]
    hint = [] if sections else ["Make the first with /character create."]
    return Report(plural(len(sections), "character"), hint, sections)


def roster(books: Books, player_name: PlayerName) -> Report:
    concerns: defaultdict[str, list[str]] = defaultdict(list)
    rows = []
    for character in _by_name(books):
        systems = systems_of(books, character) if character.status != "retired" else []
        glances = [system.glance(books, character) for system in systems]
        line = " · ".join([_standing(character, player_name), *glances])
        rows.append(Section(character.name, [line], character.id))
        for system in systems:
            for heading, detail in system.concerns(books, character):
                concerns[heading].append(f"{character.name}: {detail}")
    hint = [] if rows else ["Bring in your spreadsheet with /gm import."]
    sections = [Section(heading, lines) for heading, lines in concerns.items()]
    return Report(f"Roster of {plural(len(rows), 'character')}", hint, [*sections, *rows])


def _by_name(books: Books) -> list[Character]:
    return sorted(books.every(Character), key=lambda each: match_key(each.name))


def _standing(character: Character, player_name: PlayerName) -> str:
    if character.organisation:
        parts = ["Organisation"]
    else:
        player = (
            player_name(character.player)
            if character.player
            else "NPC"
            if character.npc
            else "no player"
        )
        parts = [f"Level {character.level}", player]
    return " · ".join(parts + ([character.status] if character.status != "active" else []))
