"""What a player is told before the roll: the cost, the needs, the chances and the average gain."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from cogs.render.markup import shortened
from cogs.ui.pages import Row, View
from rules.economy.money import currency_called
from rules.engine import Books
from rules.house.activities.cards import show_progress
from rules.house.activities.costs import can_pay, is_condition, most_it_can_cost, unmet_needs
from rules.house.activities.limits import read_limit, tries_left
from rules.house.activities.trying import cost_of_next_try, project_of, upfront_due
from rules.house.amounts.prospects import (
    Outcome,
    Prospect,
    Span,
    Spans,
    prospect_of,
    tries_to_reach,
)
from rules.house.amounts.reading import Thing, pieces_of
from rules.house.amounts.situation import Situation
from rules.house.amounts.wording import show_average, show_figure, show_range
from rules.house.records import Activity
from rules.text.icons import Icon
from rules.text.words import capitalised, join_words, percent, plural, true_phrases

_LONGEST_RESULT = 55
_LONGEST_GAINS = 100
_BOUND = re.compile(r"(?P<name>\w+) ?(?P<sign>[<>=≤≥]=?) ?(?P<figure>[0-9,]+)")
_BOUNDS_IN_WORDS = {
    ">=": "{} or more",
    "≥": "{} or more",
    "<=": "{} or less",
    "≤": "{} or less",
    ">": "over {}",
    "<": "under {}",
}


@dataclass
class Briefing:
    """One try at an activity, as it stands for one character."""

    terms: list[Row]
    gains: list[Row]
    chances: list[Row] = field(default_factory=list)
    caveats: Sequence[str] = ()

    @property
    def is_open(self) -> bool:
        return all(row.icon != Icon.FAILED for row in self.terms)


class _Costs(NamedTuple):
    """What a try can cost."""

    to_start: Spans
    each_try: Spans
    is_project: bool


def briefing_for(view: View, activity: Activity, situation: Situation) -> Briefing:
    cost = most_it_can_cost(cost_of_next_try(view.books, view.character, activity), situation)
    once_paid = replace(situation, books=_after_paying(view, cost))
    prospect = prospect_of(activity.gives, once_paid, activity.roll)
    costs = _likely_costs(view, activity, situation)
    terms = [
        *_cost_rows(view, costs, cost),
        *_need_rows(view, activity, situation),
        *_limit_rows(view, activity),
        *_project_rows(view, activity, once_paid, prospect),
    ]
    gains = list(_gain_rows(view.books, activity, prospect))
    is_cost_in_doubt = _spends_a_rolled_counter(view.books, costs.each_try)
    caveats = {
        "These figures are estimated, and can miss rare results.": not prospect.is_exact,
        "The gains are worked out for the highest cost.": is_cost_in_doubt,
    }
    return Briefing(terms, gains, _chance_rows(view.books, prospect), true_phrases(caveats))


def _likely_costs(view: View, activity: Activity, situation: Situation) -> _Costs:
    upfront = upfront_due(view.books, view.character, activity)
    to_start, each_try = (prospect_of(each, situation).gives for each in (upfront, activity.cost))
    return _Costs(to_start, each_try, is_project=bool(activity.goal))


def _spends_a_rolled_counter(books: Books, costs: Spans) -> bool:
    """What is left of it can change what the try gives."""
    rolled = (thing for thing, each in costs.items() if each.least != each.greatest)
    money = (each.name for each in rolled if each.kind == "money")
    return any(currency_called(books, each).secondary for each in money)


def _after_paying(view: View, cost: Mapping[Thing, int]) -> Books:
    """The roll will read each counter as the cost leaves it."""
    draft = view.books.scratch()
    for thing, count in cost.items():
        if thing.kind == "money" and can_pay(draft, view.character, thing, count):
            currency_called(draft, thing.name).adjust(draft, view.character, -count)
    return draft


def _cost_rows(view: View, costs: _Costs, most: Mapping[Thing, int]) -> Iterator[Row]:
    books, character = view.books, view.character
    labelled = {
        "Starting costs": costs.to_start,
        "Each try costs" if costs.is_project else "Costs": costs.each_try,
    }
    for label, spans in labelled.items():
        if amounts := _ranges(books, spans):
            affordable = (
                each for each in spans if can_pay(books, character, each, most.get(each, 0))
            )
            yield Row(label, amounts + _counters_held(view, affordable))
    for thing, count in most.items():
        if not can_pay(books, character, thing, count):
            yield Row("", _lack(view, thing, count), icon=Icon.FAILED)


def _counters_held(view: View, things: Iterable[Thing]) -> str:
    currencies = (currency_called(view.books, each.name) for each in things if each.kind == "money")
    held = [f"{each.held(view.books, view.character):,}" for each in currencies if each.secondary]
    return f" (you have {join_words(held)})" if held else ""


def _lack(view: View, thing: Thing, count: int) -> str:
    if thing.kind != "money":
        return f"Not enough of {thing.name}"
    currency = currency_called(view.books, thing.name)
    if currency.held(view.books, view.character) >= count:
        return "Your arrears come first"
    return f"You have only {currency.show_held(view.books, view.character)}"


def _need_rows(view: View, activity: Activity, situation: Situation) -> Iterator[Row]:
    unmet = unmet_needs(view.character, activity.needs, situation)
    met = [need for need in pieces_of(activity.needs) if need not in unmet]
    for needs, icon, note in ((unmet, Icon.FAILED, "not met"), (met, Icon.DONE, "met")):
        if needs:
            yield Row("Needs", f"{join_words(map(need_in_words, needs))} ({note})", icon=icon)


def need_in_words(need: str) -> str:
    if bound := _BOUND.fullmatch(need):
        figure = _BOUNDS_IN_WORDS.get(bound["sign"], "{}").format(bound["figure"])
        need = f"{bound['name']} {figure}"
    return need.replace("_", " ") if bound or is_condition(need) else need


def _limit_rows(view: View, activity: Activity) -> Iterator[Row]:
    if limit := read_limit(activity.limit):
        if left := tries_left(view.books, view.character, activity, view.now):
            yield Row(plural(left, "try", "tries"), f"left {limit.this_period}")
        else:
            yield Row("No tries", f"left {limit.this_period}", icon=Icon.FAILED)


def _project_rows(
    view: View, activity: Activity, situation: Situation, prospect: Prospect
) -> Iterator[Row]:
    if project := project_of(view.books, view.character, activity):
        left = Span.exactly(project.goal - project.progress)
        yield Row("", show_progress(project))
        yield _tries_row("Still takes", left, prospect)
    elif activity.goal:
        goal = prospect_of("", situation, activity.goal).roll
        assert goal is not None
        yield _tries_row("Takes", goal, prospect)


def _tries_row(label: str, left: Span, prospect: Prospect) -> Row:
    """With no roll, each try counts one."""
    roll = prospect.roll or Span.exactly(1)
    if roll.mean <= 0:
        return Row("", "An average try brings it no nearer")
    goal = max(1, ceil(left.mean))
    about = "" if left.least == left.greatest else "about "
    if roll.least == roll.greatest:
        return Row(label, about + plural(ceil(goal / roll.mean), "try", "tries"))
    tries = plural(max(1, round(tries_to_reach(goal, prospect.rolls))), "try", "tries")
    average = f"The average roll is {show_figure(roll.mean)}."
    return Row(label, f"about {tries}", f"Your rolls must add up to {about}{goal:,}. {average}")


def _gain_rows(books: Books, activity: Activity, prospect: Prospect) -> Iterator[Row]:
    gives = prospect.gives
    if not (amounts := _ranges(books, gives)):
        return
    if all(each.least == each.greatest for each in gives.values()):
        yield Row("At the end you get" if activity.goal else "Gives", amounts)
    else:
        means = [show_average(books, thing, each) for thing, each in _money_first(gives)]
        label = "Average gain at the end" if activity.goal else "Average gain"
        says_range = prospect.is_exact and not prospect.breakdowns
        note = shortened(f"It can be {amounts}", _LONGEST_GAINS) if says_range else ""
        yield Row(label, shortened(join_words(means), _LONGEST_GAINS), note)


def _chance_rows(books: Books, prospect: Prospect) -> list[Row]:
    rows: list[Row] = []
    for outcomes, draws in prospect.breakdowns:
        also = "and as well as that" if rows else ""
        if heading := ", ".join(filter(None, [also, _each_of(draws)])):
            rows.append(Row("", note=f"{capitalised(heading)}:"))
        rows += _rows_of_one_amount(books, outcomes)
    return rows


def _each_of(draws: Span | None) -> str:
    if draws is None:
        return ""
    fewest = "" if draws.least == draws.greatest else f"{draws.least} to "
    return f"in each of {fewest}{draws.greatest} draws"


def _rows_of_one_amount(books: Books, outcomes: Iterable[Outcome]) -> list[Row]:
    """Those that read alike are shown as one."""
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    for each in outcomes:
        chances[_ranges(books, each.gives) or each.row.text or "Nothing"] += each.chance
    return [
        Row(percent(chance), f"chance: {shortened(result, _LONGEST_RESULT)}")
        for result, chance in chances.items()
    ]


def _money_first(spans: Spans) -> list[tuple[Thing, Span]]:
    """Give what can be gained or lost, so that a line which is cut short hides no loss."""
    possible = [(thing, each) for thing, each in spans.items() if any(each)]
    return sorted(possible, key=lambda each: each[0].kind == "item")


def _ranges(books: Books, spans: Spans) -> str:
    return ", ".join(show_range(books, thing, each) for thing, each in _money_first(spans))
