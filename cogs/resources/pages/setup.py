"""Setting up Resources, or correcting its figures."""

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.pages import Do, FormPage, View
from rules.resources.readers import CHARISMA, GAMBLER, JEDI_LEVELS, WISDOM
from rules.resources.setup import ResourcesSetUp
from rules.resources.sheet import ResourcesSheet
from rules.values.reader import Choice

_TRAITS = (
    Choice("Trained in Resources", "trained", "A class skill for Nobles and Officers"),
    Choice("Skill Focus in Resources", "focus", "Only if trained"),
    Choice("The Wealth talent", "wealth_talent"),
)
_BOXES = (
    Box("charisma", "Charisma modifier", CHARISMA),
    Box("wisdom", "Wisdom modifier", WISDOM),
    Box("jedi_levels", "Levels in Jedi or Sith classes", JEDI_LEVELS),
    Box("gambler", "Gambler talents", GAMBLER),
)


class ResourcesSkillForm(FormPage, frozen=True, tag="resources.skill"):
    """Asks for what makes up the skill."""

    def form(self, view: View) -> Form:
        sheet = ResourcesSheet.opened(view.books, view.character)
        held = [each.value for each in _TRAITS if getattr(sheet, each.value)]
        picking = Picking(_TRAITS, held, least=0, most=len(_TRAITS))
        traits = Question("traits", "Which of these do you have?", picking)
        boxes = [box.ask(view, getattr(sheet, box.name)) for box in _BOXES]
        return Form("Your Resources skill", [traits, *boxes])

    def submit(self, view: View, answers: Answers) -> Do:
        figures = {box.name: box.read(view, answers) for box in _BOXES}
        traits = {each.value: each.value in answers.values("traits") for each in _TRAITS}
        return Do(ResourcesSetUp(view.character.id, figures | traits))
