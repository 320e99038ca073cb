"""Passing days, and ending the cycle. Each shows its preview before anything happens."""

from msgspec.structs import replace

from cogs.desk.calendar.schedule import Scheduling
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.pages import DeskForm, DeskPage, Do, Link, Screen, View
from rules.calendar.actions import Advance, EndCycle
from rules.calendar.preview import status
from rules.engine import Books
from rules.features.system import CommandOption
from rules.features.time import day_steps_on
from rules.values.settings import DAYS_TO_PASS, Calendar

_DAYS = Box("days", "How many days", DAYS_TO_PASS)


class TimePage(DeskPage, frozen=True, tag="d.time"):
    """The date, and the ways to move it."""

    def open(self, view: View) -> Screen:
        date = status(view.books, None)
        links = [
            Link("End cycle", EndThisCycle(view.books.get(Calendar).cycle), "primary"),
            Link("Pass days", PassDays()),
            Link("Schedule", Scheduling()),
        ]
        working = [
            *date.working,
            "End cycle passes all the days left. You see a preview before any time passes.",
        ]
        return Screen.of(replace(date, working=working), links)


class PassDays(DeskForm, frozen=True, tag="d.days"):
    """Asks how many, and whatever the systems want to know about them."""

    def form(self, view: View) -> Form:
        options = [
            Question(each.name, each.name.capitalize(), Typing(required=False), each.about)
            for each in _day_options(view.books)
        ]
        return Form("Pass days", [_DAYS.ask(view, 1), *options])

    def submit(self, view: View, answers: Answers) -> Do:
        days = _DAYS.read(view, answers)
        names = [each.name for each in _day_options(view.books)]
        options = {name: answers.text(name) for name in names if answers.text(name)}
        return Do(Advance(view.books.get(Calendar).days, days, options), TimePage())


class EndThisCycle(DeskPage, frozen=True, tag="d.end"):
    """Names its cycle, so that a stale panel cannot end the next one."""

    cycle: int

    def open(self, view: View) -> Do:
        return Do(EndCycle(self.cycle), TimePage())


def _day_options(books: Books) -> list[CommandOption]:
    return [option for step in day_steps_on(books) for option in step.options]
