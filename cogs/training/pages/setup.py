"""Setting up Training, and adding skills and feats from outside it."""

import re

from msgspec.structs import replace

from cogs.training.pages.tasks import plan_page, trainee_in
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import one_of
from cogs.ui.pages import Do, FormPage, View
from rules.engine import Books, Refusal
from rules.training.actions.setup import Learn, TrainingSetUp
from rules.training.book import ABILITIES, starting_age
from rules.training.bounds import AGE, MOST_CLASSES, REST, SCORES, STARTING_AGE
from rules.training.catalogues import CLASSES, RACES
from rules.training.reading import RACE_NAME
from rules.training.sheet import TrainingSheet

_SCORE_ORDER = ", ".join(ABILITIES.values())
_AGE = Box("age", "Age at level 1", STARTING_AGE)
_AGE_NOW = Box("age", "Age", AGE)
_REST = Box("rest", "Hours of rest each day", REST)
_USUAL_AGE = 20
_SKILLS = Question(
    "skills",
    "Skills, with their ranks",
    Typing(example="Climb 4, Craft (armour) 2", required=False, longest=1000),
)
_FEATS = Question(
    "feats",
    "Feats (special talents)",
    Typing(example="Dodge, Alertness", required=False, longest=1000),
)


class ProfileForm(FormPage, frozen=True, tag="training.profile"):
    """Asks who a character is."""

    edits = True

    def form(self, view: View) -> Form:
        sheet = TrainingSheet.opened(view.books, view.character)
        questions = [*_who_they_are(view.books, sheet), _AGE.ask(view, _USUAL_AGE), _SKILLS]
        return Form("Set up Training", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        set_up = _set_up(view, answers, _AGE.read(view, answers))
        return Do(replace(set_up, skills=answers.text("skills")))


class CorrectionForm(FormPage, frozen=True, tag="training.correct"):
    """Corrects race, class and scores."""

    edits = True

    def form(self, view: View) -> Form:
        sheet = TrainingSheet.of(view.books, view.character)
        scores = " ".join(str(sheet.scores[each]) for each in ABILITIES)
        return Form("Correct my set-up", _who_they_are(view.books, sheet, scores))

    def submit(self, view: View, answers: Answers) -> Do:
        now = _as_it_stands(view)
        said = _set_up(view, answers, now.age)
        return Do(replace(said, ecl=now.ecl, rest=now.rest, eats=now.eats), plan_page())


class AgeAndRestForm(FormPage, frozen=True, tag="training.age_and_rest"):
    """Corrects age, and hours of rest."""

    edits = True

    def form(self, view: View) -> Form:
        sheet = TrainingSheet.of(view.books, view.character)
        return Form("Age and rest", [_AGE_NOW.ask(view, sheet.age), _REST.ask(view, sheet.rest)])

    def submit(self, view: View, answers: Answers) -> Do:
        age = _age_at_first_level(view, _AGE_NOW.read(view, answers))
        correction = replace(_as_it_stands(view), age=age, rest=_REST.read(view, answers))
        return Do(correction, plan_page())


class LearnForm(FormPage, frozen=True, tag="training.learn"):
    """Records starting skills and feats, or those that a level gave."""

    def form(self, view: View) -> Form:
        return Form("Add skills and feats", [_SKILLS, _FEATS])

    def submit(self, view: View, answers: Answers) -> Do:
        learn = Learn(view.character.id, answers.text("skills"), answers.text("feats"))
        return Do(learn, plan_page())


def _as_it_stands(view: View) -> TrainingSetUp:
    """Give the set-up that would change nothing."""
    trainee = trainee_in(view)
    sheet = trainee.sheet
    age = _age_at_first_level(view, sheet.age)
    return TrainingSetUp(
        view.character.id,
        sheet.race,
        ";".join(sheet.classes),
        age,
        dict(sheet.scores),
        trainee.ecl,
        sheet.rest,
        sheet.eats,
    )


def _age_at_first_level(view: View, age: int) -> int:
    return max(0, age - starting_age(0, view.character.level))


def _who_they_are(books: Books, sheet: TrainingSheet, scores: str = "") -> list[Question]:
    races = [row.name for row in RACES.rows(books)]
    classes = [row.name for row in CLASSES.rows(books)]
    box = Typing(scores, example="12 17 10 14 14 8")
    return [
        Question("race", "Race", one_of(races, [sheet.race])),
        Question("classes", "Class", one_of(classes, sheet.classes, MOST_CLASSES)),
        Question("scores", "Your six ability scores, in this order", box, _SCORE_ORDER),
    ]


def _set_up(view: View, answers: Answers, age: int) -> TrainingSetUp:
    return TrainingSetUp(
        view.character.id,
        RACE_NAME.read(view.books, answers.text("race")),
        ";".join(answers.values("classes")),
        age,
        _read_scores(view.books, answers.text("scores")),
    )


def _read_scores(books: Books, text: str) -> dict[str, int]:
    figures = re.findall(r"[^\s,;/]+", text)
    if len(figures) != len(ABILITIES):
        raise Refusal(f"Give six numbers with spaces between, in the order {_SCORE_ORDER}.")
    typed = zip(SCORES.items(), figures, strict=True)
    return {ability: reader.read(books, figure) for (ability, reader), figure in typed}
