"""Setting up Training, and adding skills and feats from outside it."""

import re

from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import number_box, one_of
from cogs.ui.pages import Do, FormPage, View
from rules.engine import Refusal
from rules.text.amounts import read_whole
from rules.training.bounds import MOST_CLASSES, OLDEST_AT_SET_UP, TOP_SCORE
from rules.training.catalogues import ABILITIES, CLASSES, RACES
from rules.training.setup import Learn, SetUp
from rules.training.sheet import TrainingSheet
from rules.training.starting import SHORTER_REST, USUAL_REST

_SCORE_ORDER = " ".join(ABILITIES).upper()
_SKILLS = Question(
    "skills",
    "Skills, with their ranks",
    Typing(example="Climb 4, Craft (armour) 2", required=False, longest=1000),
)
_FEATS = Question(
    "feats", "Feats", Typing(example="Dodge, Alertness", required=False, longest=1000)
)


class ProfileForm(FormPage, frozen=True, tag="training.profile"):
    """Asks who a character is. They rest for as long as their race needs to."""

    def form(self, view: View) -> Form:
        sheet = TrainingSheet.opened(view.books, view.character)
        races = [row.name for row in RACES.rows(view.books)]
        classes = [row.name for row in CLASSES.rows(view.books)]
        scores = Typing(example="12 17 10 14 14 8")
        questions = [
            Question("race", "Race", one_of(races, [sheet.race])),
            Question("classes", "Class", one_of(classes, sheet.classes, MOST_CLASSES)),
            Question("scores", "Your six ability scores", scores, f"In order: {_SCORE_ORDER}"),
            number_box("age", "Age at level 1", 20, "Each further level adds a year."),
            _SKILLS,
        ]
        return Form("Set up Training", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        race = RACES.get(view.books, answers.text("race")).name
        set_up = SetUp(
            view.character.id,
            race,
            ";".join(answers.values("classes")),
            answers.whole("age", 0, OLDEST_AT_SET_UP, "Age"),
            _read_scores(answers.text("scores")),
            rest=SHORTER_REST.get(race, USUAL_REST),
            skills=answers.text("skills"),
        )
        return Do(set_up)


class LearnForm(FormPage, frozen=True, tag="training.learn"):
    """Records starting skills and feats, or those that a level gave."""

    def form(self, view: View) -> Form:
        return Form("Add skills and feats", [_SKILLS, _FEATS])

    def submit(self, view: View, answers: Answers) -> Do:
        return Do(Learn(view.character.id, answers.text("skills"), answers.text("feats")))


def _read_scores(text: str) -> dict[str, int]:
    figures = re.findall(r"[^\s,;/]+", text)
    if len(figures) != len(ABILITIES):
        raise Refusal(f"Give six numbers with spaces between, in the order {_SCORE_ORDER}.")
    return {
        ability: read_whole(figure, 1, TOP_SCORE, ABILITIES[ability])
        for ability, figure in zip(ABILITIES, figures, strict=True)
    }
