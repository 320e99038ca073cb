"""A desk with shortcuts for Training."""

from rules.calendar.actions import Advance
from rules.training.actions.planning import PlanBlock
from rules.training.actions.setup import TrainingSetUp
from rules.training.book import ABILITIES
from rules.training.sheet import TrainingSheet
from rules.values.settings import Calendar
from tests.support.desk import Desk


class School(Desk):
    def student(self, name="Lia", level=3, race="Human", classes="Rogue", scores=(), **options):
        character = self.character(name, level)
        scores = dict.fromkeys(ABILITIES, 10) | dict(scores)
        self.gm(TrainingSetUp(character, race, classes, 20, scores, **options))
        return character

    def plan(self, character, task, **options):
        return self.gm(PlanBlock(character, task, **options))

    def advance(self, days, *faces, duty=None, on_duty=None):
        options = {"duty": duty} if duty else {}
        preview = self.gm(Advance(self.books.get(Calendar).days, days, options, on_duty))
        self.dice.load(*faces)
        digest = self.press(preview, "Advance")
        assert not self.dice.faces
        return digest

    def sheet(self, character):
        return self.books.find(TrainingSheet, character)

    def imp(self, character):
        return [each.imp for each in self.sheet(character).progress.values()]
