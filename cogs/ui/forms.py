"""Forms, described as data, and what was entered in one."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.values.reader import Choice

LONGEST_FIGURE = 20


class Picking(NamedTuple):
    """What a menu offers: up to 25 choices, or one of Discord's own pickers."""

    among: Sequence[Choice] | Literal["roles", "channels", "users", "players"]
    """`players`, in a form, offers users and roles, and answers with their characters' ids."""
    chosen: Sequence[str] = ()
    least: int = 1
    most: int = 1


class Typing(NamedTuple):
    """A box for text."""

    text: str = ""
    example: str = ""
    required: bool = True
    longest: int = 100
    """Above 200, it has several lines."""


class Ticking(NamedTuple):
    """A checkbox."""

    ticked: bool = False


class Uploading(NamedTuple):
    """A place for one file, which only a cog's own route can read."""


class Question(NamedTuple):
    """One field of a form. Its label may have 45 characters, and its hint 100."""

    name: str
    label: str
    takes: Typing | Picking | Ticking | Uploading
    hint: str = ""

    @property
    def opens_with(self) -> Sequence[str]:
        """Give its answer if it is left alone."""
        match self.takes:
            case Typing(text, longest=longest) if text:
                return [text[:longest]]
            case Picking(str(), chosen):
                return chosen
            case Picking(among, chosen) if not isinstance(among, str):
                return [each.value for each in among if each.value in chosen]
            case Ticking(ticked=True):
                return [str(True)]
        return []


class Form(NamedTuple):
    """Up to five questions, under a title of 45 characters."""

    title: str
    questions: Sequence[Question]

    def filled_with(self, answers: "Answers") -> "Form":
        """Put back what was entered in each field that was touched."""
        questions = [
            each if each.name in answers.untouched else _filled(each, answers)
            for each in self.questions
        ]
        return self._replace(questions=questions)


class Answers(NamedTuple):
    """What was entered, by each question's name. A ticked box holds one value, and another none."""

    entered: Mapping[str, Sequence[str]]
    untouched: Collection[str] = ()
    """In a form that edits, the questions that were left as they opened."""

    def brought_up_to(self, form: Form) -> "Answers":
        """Give each untouched field what the form would open with now, so that it moves nothing."""
        now = {each.name: each.opens_with for each in form.questions if each.name in self.untouched}
        return self._replace(entered={**self.entered, **now})

    def edit(self, name: str, emptied: str) -> str:
        """Give a box's text for an action to which no text means no change."""
        if name in self.untouched:
            return ""
        return self.text(name) or emptied

    def values(self, name: str) -> Sequence[str]:
        return self.entered.get(name, ())

    def text(self, name: str) -> str:
        """Give what was typed, or the one value picked."""
        return next(iter(self.values(name)), "").strip()

    def ticked(self, name: str) -> bool:
        return bool(self.values(name))


def _filled(question: Question, answers: Answers) -> Question:
    match question.takes:
        case Typing() as typing:
            return question._replace(takes=typing._replace(text=answers.text(question.name)))
        case Picking() as picking:
            return question._replace(takes=picking._replace(chosen=answers.values(question.name)))
        case Ticking():
            return question._replace(takes=Ticking(answers.ticked(question.name)))
        case Uploading():
            return question
