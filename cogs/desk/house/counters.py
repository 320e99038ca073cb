"""The desk's pages for counters: adding, editing, renaming and removing one."""

from cogs.ui.forms import Answers, Form, Question, Ticking, Typing
from cogs.ui.pages import Choose, DeskForm, DeskPage, Do, Link, Option, Page, Screen, View
from rules.formulas.parsing import LONGEST_FORMULA
from rules.house.checking import LONGEST_COUNTER_NAME
from rules.house.dependents import resting_on_counter
from rules.house.records import MOST_COUNTED, Counter
from rules.house.sheets import MOST_COUNTERS
from rules.house.upkeep import (
    MOST_NAMED,
    AddCounter,
    EditCounter,
    RemoveCounter,
    RenameCounter,
    counter_at,
    terms_of,
)
from rules.text.icons import Icon
from rules.text.words import join_first

_LONGEST_FIGURE = 20


class CountersPage(DeskPage, frozen=True, tag="d.counters"):
    """Lists them, in the order in which sheets show them."""

    def open(self, view: View) -> Screen:
        counters = view.books.owned(Counter)
        options = [Option(each.name, CounterPage(each.key), terms_of(each)[0]) for each in counters]
        has_room = len(counters) < MOST_COUNTERS
        return Screen(
            "Counters",
            lines=[
                join_first([each.name for each in counters], MOST_NAMED)
                if counters
                else "There are none yet."
            ],
            working=["Pay or charge one like money, by its name, as in 2 downtime."],
            menus=[Choose("Edit or remove one…", options)],
            links=[Link("Add a counter", NewCounterForm(), "primary")] if has_room else [],
            icon=Icon.SETTINGS,
        )


class CounterPage(DeskPage, frozen=True, tag="d.counter"):
    """How one works, and what uses it."""

    bulk = True

    counter: str

    def fallback(self) -> Page:
        return CountersPage()

    def open(self, view: View) -> Screen:
        counter = counter_at(view.books, self.counter)
        resting = resting_on_counter(view.books, counter)
        links = [
            Link("Edit", EditCounterForm(self.counter), "primary"),
            Link("Rename", RenameCounterForm(self.counter)),
        ]
        if not resting:
            links.append(Link("Remove", RemoveCounterPage(self.counter), "danger"))
        return Screen(
            counter.name,
            lines=terms_of(counter),
            working=[f"It cannot be removed while used by {join_first(resting, MOST_NAMED)}."]
            if resting
            else [],
            links=links,
            back=CountersPage(),
            icon=Icon.SETTINGS,
        )


class NewCounterForm(DeskForm, frozen=True, tag="d.new_counter"):
    """A form holds five questions, so a least value is left to the edit."""

    def form(self, view: View) -> Form:
        terms = [each for each in _ask_terms(Counter("")) if each.name != "min"]
        return Form("Add a counter", [_ask_name(""), *terms])

    def submit(self, view: View, answers: Answers) -> Do:
        return Do(AddCounter(answers.text("name"), _cells(answers)), CountersPage())


class EditCounterForm(DeskForm, frozen=True, tag="d.edit_counter"):
    """Changes all but its name."""

    edits = True

    counter: str

    def fallback(self) -> Page:
        return CountersPage()

    def form(self, view: View) -> Form:
        counter = counter_at(view.books, self.counter)
        return Form(f"Edit {counter.name}", _ask_terms(counter))

    def submit(self, view: View, answers: Answers) -> Do:
        return Do(EditCounter(self.counter, _cells(answers)), CounterPage(self.counter))


class RenameCounterForm(DeskForm, frozen=True, tag="d.rename_counter"):
    """Gives it a new name."""

    edits = True

    counter: str

    def fallback(self) -> Page:
        return CountersPage()

    def form(self, view: View) -> Form:
        name = counter_at(view.books, self.counter).name
        return Form(f"Rename {name}", [_ask_name(name, "Every rule that names it will follow")])

    def submit(self, view: View, answers: Answers) -> Do:
        return Do(RenameCounter(self.counter, answers.text("name")), CounterPage(self.counter))


class RemoveCounterPage(DeskPage, frozen=True, tag="d.remove_counter"):
    """Asks first, saying who holds any."""

    counter: str

    def fallback(self) -> Page:
        return CountersPage()

    def open(self, view: View) -> Do:
        return Do(RemoveCounter(self.counter), CountersPage())


def _ask_name(name: str, hint: str = "") -> Question:
    return Question("name", "Name", Typing(name, "Downtime", longest=LONGEST_COUNTER_NAME), hint)


def _ask_terms(counter: Counter) -> list[Question]:
    """Each question has the name of the sheet's column."""
    formula = Typing(counter.each_cycle, "Such as 7, or downtime + 7", False, LONGEST_FORMULA)
    return [
        Question("start", "Everyone starts with", _figure(counter.start, 0, "0")),
        Question("min", "The least that one can have", _figure(counter.least, 0, "0")),
        Question(
            "max", "The most that one can have", _figure(counter.most, MOST_COUNTED, "No limit")
        ),
        Question(
            "each_cycle", "At each cycle's end it becomes", formula, "If empty, it is left as it is"
        ),
        Question("tradeable", "Players can give and trade it", Ticking(counter.tradeable)),
    ]


def _figure(figure: int, usual: int, if_empty: str) -> Typing:
    return Typing("" if figure == usual else str(figure), if_empty, False, _LONGEST_FIGURE)


def _cells(answers: Answers) -> dict[str, str]:
    cells = {name: answers.text(name) for name in ("start", "min", "max", "each_cycle")}
    cells["tradeable"] = "yes" if answers.ticked("tradeable") else "no"
    return {name: text for name, text in cells.items() if name not in answers.untouched}
