"""Setting up Resources, or correcting its figures."""

from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.menus import number_box
from cogs.ui.pages import Do, FormPage, View
from rules.resources.setup import BOUNDS, SetUp
from rules.resources.sheet import ResourcesSheet
from rules.values.reader import Choice

_TRAITS = (
    Choice("Trained in Resources", "trained", "A class skill for Nobles and Officers"),
    Choice("Skill Focus in Resources", "focus", "Only if trained"),
    Choice("The Wealth talent", "wealth_talent"),
)
_FIGURES = {
    "charisma": "Charisma modifier",
    "wisdom": "Wisdom modifier",
    "jedi_levels": "Levels in Jedi or Sith classes",
    "gambler": "Gambler talents",
}


class SkillForm(FormPage, frozen=True, tag="resources.skill"):
    """Asks for what makes up the skill."""

    def form(self, view: View) -> Form:
        sheet = ResourcesSheet.opened(view.books, view.character)
        held = [each.value for each in _TRAITS if getattr(sheet, each.value)]
        picking = Picking(_TRAITS, held, least=0, most=len(_TRAITS))
        traits = Question("traits", "Which of these do you have?", picking)
        boxes = [number_box(name, label, getattr(sheet, name)) for name, label in _FIGURES.items()]
        return Form("Your Resources skill", [traits, *boxes])

    def submit(self, view: View, answers: Answers) -> Do:
        figures = {
            name: answers.whole(name, *BOUNDS[name], label) for name, label in _FIGURES.items()
        }
        traits = {each.value: each.value in answers.values("traits") for each in _TRAITS}
        return Do(SetUp(view.character.id, figures | traits))
