"""Making a character."""

from rules.campaign.characters import Create
from rules.core.forms import Answers, Form, Question, Typing
from rules.core.screens import Do, FormPage, View
from rules.core.settings import TOP_LEVEL, Settings
from rules.core.words import LONGEST_NAME


class NewCharacter(FormPage, frozen=True, tag="new"):
    """Asks for a name, and a level."""

    def form(self, view: View) -> Form:
        level = view.books.get(Settings).starting_level or 1
        name = Question("name", "Name", Typing(example="Mara Voss", longest=LONGEST_NAME))
        return Form("Make a character", [name, Question("level", "Level", Typing(str(level)))])

    def submit(self, view: View, answers: Answers) -> Do:
        level = answers.whole("level", 1, TOP_LEVEL, "The level")
        create = Create(answers.text("name"), level, view.actor.person)
        return Do(create, switches_character=True)


PAGES = (NewCharacter,)
