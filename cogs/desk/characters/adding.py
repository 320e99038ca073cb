"""A GM's new characters: one for a player, or an NPC."""

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking
from cogs.ui.menus import name_box
from cogs.ui.pages import DeskForm, Do, View
from rules.campaign.characters import Create
from rules.engine import Refusal
from rules.values.settings import LEVEL

_LEVEL = Box("level", "Level", LEVEL)


class AddCharacter(DeskForm, frozen=True, tag="d.add"):
    """Makes a character for a player."""

    def form(self, view: View) -> Form:
        player = Question("player", "Who plays them?", Picking("users"))
        name = name_box("name", "Name", "Mara Voss")
        return Form("Add a character", [name, player, _LEVEL.ask(view, 1)])

    def submit(self, view: View, answers: Answers) -> Do:
        player = answers.text("player")
        if not player.isdecimal():
            raise Refusal("Pick their player.")
        return Do(Create(answers.text("name"), _LEVEL.read(view, answers), int(player)))


class AddNpc(DeskForm, frozen=True, tag="d.add_npc"):
    """Makes a character whom no one plays, and whom `everyone` leaves out."""

    def form(self, view: View) -> Form:
        hidden = Question("hidden", "Hidden", Ticking(), "Players will not know that they exist")
        name = name_box("name", "Name", "Old Teague")
        return Form("Add an NPC", [name, _LEVEL.ask(view, 1), hidden])

    def submit(self, view: View, answers: Answers) -> Do:
        level = _LEVEL.read(view, answers)
        hidden = answers.ticked("hidden")
        return Do(Create(answers.text("name"), level, None, npc=True, hidden=hidden))
