"""A character's life by tapping: made, switched to, levelled, renamed, paused and retired."""

from collections.abc import Iterator

from cogs.characters.pings import Pings
from cogs.games import panel_of
from cogs.panel.reading import Cast, FullSheet
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.menus import name_box, played_by_picked
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Pick, Row, Screen, View
from cogs.ui.paging import MOST_OPTIONS, Start, paged_menu
from rules.campaign.admission import Admit
from rules.campaign.characters import Create, GainLevel, Rename, SetStatus, Use
from rules.campaign.levels import has_levels, level_due, may_take_a_level
from rules.characters.character import Status, character_in_use, played_by, visible
from rules.economy.sharing.estates import Bequeath
from rules.engine import Character, Refusal
from rules.features.system import systems_of
from rules.records.stored import Id
from rules.text.icons import Icon
from rules.text.names import LONGEST_NAME, match_key
from rules.values.reader import Choice
from rules.values.settings import LEVEL, TOP_LEVEL, Level, Settings

_LEVEL = Box("level", "Level", LEVEL)
_NPC = Choice("No one: an NPC", "npc", "Left out when you pay everyone")
_MINE = Choice("I do", "mine", "Paid and charged with everyone")
_WHOSE = Question("whose", "Who plays them?", Picking([_NPC, _MINE], [_NPC.value]))


class NewCharacter(FormPage, frozen=True, tag="new"):
    """Asks for a name, and a level."""

    def form(self, view: View) -> Form:
        level = view.books.get(Settings).starting_level
        hint = f"Starting above level {level} needs a GM's approval."
        if level == TOP_LEVEL:  # Any level will do.
            level = 1
            hint = ""
        questions = [
            name_box("name", "Name", "Mara Voss"),
            _LEVEL.ask(view, level, hint),
        ]
        if view.actor.gm and view.played:
            questions.append(_WHOSE)
        return Form("Make a character", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        level = _LEVEL.read(view, answers)
        if answers.text(_WHOSE.name) == _NPC.value:
            return Do(Create(answers.text("name"), level, None, npc=True))
        create = Create(answers.text("name"), level, view.actor.person)
        return Do(create, switches_character=True)


class CharacterMenu(Page, frozen=True, tag="character"):
    """All that is done to the character, as against with their money."""

    def open(self, view: View) -> Screen:
        character = view.character
        return Screen(
            character.name,
            f"Level {character.level}",
            rows=[] if character.status == "active" else [resting_row(character)],
            links=list(_character_links(view)),
            menus=[Choose("Rename, pause, retire…", list(_rarer_options(character)))],
            icon=Icon.CHARACTER,
        )


class SwitchCharacter(Page, frozen=True, tag="switch"):
    """The viewer's other characters."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        options = [
            Option(each.name, PutInUse(), _standing(each), each.id) for each in _others(view)
        ]
        menu = paged_menu("Play as…", options, self.start, SwitchCharacter)
        line = "You play the one that you pick, until you switch again."
        if not options:
            line = "You have no other character."
        links = [Link("Make another", NewCharacter())]
        return Screen("Switch character", lines=[line], menus=[menu], links=links)


class PutInUse(Page, frozen=True, tag="use"):
    """Switches to the panel's character. One who has retired can only be looked at."""

    def open(self, view: View) -> Do | Page:
        if view.character.status == "retired":
            return CharacterMenu()
        return Do(Use(view.character.id))


class LevelUp(FormPage, frozen=True, tag="level"):
    """Asks whatever the character's systems need to know of a level, or else only for a yes."""

    level: Level

    def open(self, view: View) -> Form | Screen:
        if view.character.level + 1 != self.level:
            raise Refusal(f"{view.character.name} is level {view.character.level} by now.")
        form = self.form(view)
        if form.questions:
            return form
        gain = Link(f"Gain level {self.level}", TakeLevel(self.level), "primary")
        lines = [f"{view.character.name} is level {view.character.level} now."]
        is_free = view.actor.gm or level_due(view.books, view.character)
        if not is_free and view.books.get(Settings).hold("levels") != "none":
            lines.append("A GM will be asked to approve it.")
        title = f"{form.title}?"
        return Screen(title, lines=lines, links=[gain], back=CharacterMenu(), icon=Icon.LEVEL)

    def form(self, view: View) -> Form:
        systems = systems_of(view.books, view.character)
        questions = [
            question for system in systems for question in panel_of(system).level_questions(view)
        ]
        return Form(f"Gain level {self.level}", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        names = [question.name for question in self.form(view).questions]
        options = {name: answers.text(name) for name in names if answers.text(name)}
        return Do(GainLevel(view.character.id, self.level, options))


class TakeLevel(Page, frozen=True, tag="rise"):
    """Gains a level about which no system has a question."""

    level: Level

    def open(self, view: View) -> Do:
        return Do(GainLevel(view.character.id, self.level, {}))


class NewName(FormPage, frozen=True, tag="rename"):
    """Asks for another name."""

    edits = True

    def form(self, view: View) -> Form:
        name = Typing(view.character.name, longest=LONGEST_NAME)
        return Form(f"Rename {view.character.name}", [Question("name", "New name", name)])

    def submit(self, view: View, answers: Answers) -> Do:
        return Do(Rename(view.character.id, answers.text("name")))


class ChangeStatus(Page, frozen=True, tag="status"):
    """Pauses, resumes or retires the character."""

    status: Status

    def open(self, view: View) -> Do:
        return Do(SetStatus(view.character.id, self.status))


class AskToJoin(Page, frozen=True, tag="admit"):
    """Asks a GM again to approve the character."""

    def open(self, view: View) -> Do:
        return Do(Admit(view.character.id))


class Retiring(Page, frozen=True, tag="retire"):
    """Says what retiring means, and offers the characters of a picked player as heirs."""

    def open(self, view: View) -> Screen:
        lines = [
            "With no heir, they leave play with all that they own, and you can bring them back.",
            "Or leave their money, items and debts to another character: pick who plays that heir.",
        ]
        heirs = _heirs(view)[:MOST_OPTIONS]
        if view.picked and not heirs:
            lines.append("The player you picked has no character who could inherit.")
        options = [Option(each.name, LeaveTo(each.id)) for each in heirs]
        menus: list[Choose | Pick] = [
            Pick("Pick an heir's player", Retiring(), Picking("users")),
            Choose("Retire, and leave it all to…", options),
        ]
        return Screen(
            f"Retire {view.character.name}?",
            lines=lines,
            menus=menus,
            links=[Link("Retire with no heir", ChangeStatus("retired"), "danger")],
            back=CharacterMenu(),
        )


class LeaveTo(Page, frozen=True, tag="heir"):
    """Retires the character in favour of an heir."""

    heir: Id

    def open(self, view: View) -> Do:
        heir = view.books.find(Character, self.heir)
        if heir is None or not visible(view.books, heir):
            raise Refusal("That heir is no longer here. Pick another.")
        return Do(Bequeath(view.character.id, heir.id))


def resting_row(character: Character) -> Row:
    """Say that a character is paused or retired, with the way back into play."""
    link = Link("Resume", ChangeStatus("active"), "primary")
    return Row(character.status.capitalize(), "and out of play", link=link, icon=Icon.WARNING)


def _character_links(view: View) -> Iterator[Link]:
    character = view.character
    can_rise = has_levels(view.books, character) and may_take_a_level(view.books, character)
    if character.status == "active" and can_rise and character.level < TOP_LEVEL:
        yield Link("Gain a level", LevelUp(character.level + 1), "primary")
    yield Link("Full sheet", FullSheet())
    if _others(view):
        yield Link("Switch character", SwitchCharacter())


def _rarer_options(character: Character) -> Iterator[Option]:
    yield Option("Make another", NewCharacter(), "A second character to play")
    yield Option("Rename", NewName())
    yield Option("Who plays whom", Cast(), "Every character in the campaign")
    yield Option("Pings", Pings(), "Whether Discord notifies you")
    if character.status == "active":
        yield Option("Pause", ChangeStatus("paused"), "Stops wages and training, but not rent")
    if character.status != "retired":
        yield Option("Retire…", Retiring(), "Leave play, with or without an heir")


def _standing(character: Character) -> str:
    if character.status == "active":
        return f"Level {character.level}"
    return f"Level {character.level} · {character.status}"


def _others(view: View) -> list[Character]:
    """List the viewer's characters but the one in use, by name, with the retired last."""
    in_use = character_in_use(view.books, view.actor)
    others = [each for each in played_by(view.books, view.actor.person) if each != in_use]
    return sorted(others, key=lambda each: (each.status == "retired", match_key(each.name)))


def _heirs(view: View) -> list[Character]:
    played = played_by_picked(view)
    in_play = [each for each in played if each.status != "retired" and each != view.character]
    return [each for each in in_play if visible(view.books, each)]
