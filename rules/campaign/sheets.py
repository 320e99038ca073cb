"""Reading characters: one sheet, the cast, and the GM's roster."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from rules.campaign.characters import how_to_start
from rules.characters.character import visible_characters
from rules.characters.standing import stands_for
from rules.economy.charges.charge import HOW_ARREARS_ARE_PAID, show_arrears
from rules.economy.charges.payroll import Payroll
from rules.economy.money import currencies_of
from rules.engine import Books, Character, Report, Section
from rules.features.system import System, systems_of
from rules.text.words import match_key, plural

PlayerName = Callable[[int], str]


def sheet(books: Books, character: Character, player_name: PlayerName) -> Report:
    systems = systems_of(books, character)
    lines = [_standing(books, character, player_name)]
    if not systems:
        lines.append(how_to_start(books, "No sheet yet. Start with"))
    sections = [section for system in systems for section in system.describe(books, character)]
    return Report(character.name, lines, [*_accounts(books, character), *sections])


def system_sheet(books: Books, character: Character, name: str) -> Report:
    system = books.declared(System).get(name)
    assert system is not None
    if system.sheet.has_setup and not books.find(system.sheet, character.id):
        raise system.sheet.missing(character)
    sections = list(system.describe(books, character))
    if currencies_of(books, name):
        sections += _accounts(books, character)
    return Report(character.name, [], sections)


def cast(books: Books, player_name: PlayerName, in_use: Character | None) -> Report:
    sections = []
    for character in _by_name(books):
        line = _standing(books, character, player_name)
        if character == in_use:
            line += " · in use"
        sections.append(Section(character.name, [line], character.id))
    hint = [] if sections else ["Make the first with /character create."]
    return Report(plural(len(sections), "character"), hint, sections)


def roster(books: Books, player_name: PlayerName) -> Report:
    """Put what needs the GM first, then a line for each character, then wages and charges."""
    concerns: defaultdict[str, list[str]] = defaultdict(list)
    rows = []
    regular = []
    payroll = Payroll(books)
    for character in _by_name(books):
        rows.append(
            Section(character.name, [roster_line(books, character, player_name)], character.id)
        )
        if outlook := payroll.outlook(character):
            regular.append(f"{character.name}: {' · '.join(outlook)}")
        for heading, detail in concerns_about(books, character):
            concerns[heading].append(f"{character.name}: {detail}")
    hint = [] if rows else ["Bring in your spreadsheet with /gm import."]
    sections = [Section(heading, lines) for heading, lines in concerns.items()]
    sections += [*rows, Section("At each cycle's end", regular)]
    return Report(f"Roster of {plural(len(rows), 'character')}", hint, sections)


def roster_line(books: Books, character: Character, player_name: PlayerName) -> str:
    """Sum a character up for a GM: who plays them, and one figure from each system."""
    glances = [system.glance(books, character) for system in _systems_played(books, character)]
    return " · ".join([_standing(books, character, player_name), *glances])


def concerns_about(books: Books, character: Character) -> Iterator[tuple[str, str]]:
    """Yield a heading and a detail for each thing about a character that needs a GM's eye."""
    if owed := show_arrears(books, character):
        yield "In arrears", owed
    for system in _systems_played(books, character):
        yield from system.concerns(books, character)


def _systems_played(books: Books, character: Character) -> list[System]:
    return [] if character.status == "retired" else systems_of(books, character)


def _accounts(books: Books, character: Character) -> list[Section]:
    sections = []
    if owed := show_arrears(books, character):
        sections.append(Section(f"Arrears: {owed}", [HOW_ARREARS_ARE_PAID], character.id))
    if outlook := Payroll(books).outlook(character):
        sections.append(Section("At each cycle's end", outlook, character.id))
    return sections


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
        for system in systems_of(books, character):
            parts += system.services(books, character)
    if character.hidden:
        parts.append("hidden")
    if character.status != "active" and (books.viewer.gm or not character.npc):
        parts.append(character.status)
    return " · ".join(parts)


def _player(character: Character, player_name: PlayerName) -> str:
    if character.player:
        return player_name(character.player)
    return "NPC" if character.npc else "no player"
