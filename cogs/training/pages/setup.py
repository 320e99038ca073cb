"""Setting up Training, and adding skills and feats from outside it."""

import re

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import one_of
from cogs.ui.pages import Do, FormPage, View
from rules.engine import Books, Refusal
from rules.training.actions.setup import Learn, TrainingSetUp
from rules.training.book import ABILITIES, rest_needed
from rules.training.bounds import MOST_CLASSES, SCORES, STARTING_AGE
from rules.training.catalogues import CLASSES, RACES
from rules.training.reading import RACE_NAME
from rules.training.sheet import TrainingSheet

_SCORE_ORDER = " ".join(ABILITIES).upper()
_AGE = Box("age", "Age at level 1", STARTING_AGE, "Each further level adds a year.")
_USUAL_AGE = 20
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

    edits = True

    def form(self, view: View) -> Form:
        sheet = TrainingSheet.opened(view.books, view.character)
        races = [row.name for row in RACES.rows(view.books)]
        classes = [row.name for row in CLASSES.rows(view.books)]
        scores = Typing(example="12 17 10 14 14 8")
        questions = [
            Question("race", "Race", one_of(races, [sheet.race])),
            Question("classes", "Class", one_of(classes, sheet.classes, MOST_CLASSES)),
            Question("scores", "Your six ability scores", scores, f"In order: {_SCORE_ORDER}"),
            _AGE.ask(view, _USUAL_AGE),
            _SKILLS,
        ]
        return Form("Set up Training", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        race = RACE_NAME.read(view.books, answers.text("race"))
        set_up = TrainingSetUp(
            view.character.id,
            race,
            ";".join(answers.values("classes")),
            _AGE.read(view, answers),
            _read_scores(view.books, answers.text("scores")),
            rest=rest_needed(race),
            skills=answers.text("skills"),
        )
        return Do(set_up)


class LearnForm(FormPage, frozen=True, tag="training.learn"):
    """Records starting skills and feats, or those that a level gave."""

    def form(self, view: View) -> Form:
        return Form("Add skills and feats", [_SKILLS, _FEATS])

    def submit(self, view: View, answers: Answers) -> Do:
        return Do(Learn(view.character.id, answers.text("skills"), answers.text("feats")))


def _read_scores(books: Books, text: str) -> dict[str, int]:
    figures = re.findall(r"[^\s,;/]+", text)
    if len(figures) != len(ABILITIES):
        raise Refusal(f"Give six numbers with spaces between, in the order {_SCORE_ORDER}.")
    typed = zip(SCORES.items(), figures, strict=True)
    return {ability: reader.read(books, figure) for (ability, reader), figure in typed}
