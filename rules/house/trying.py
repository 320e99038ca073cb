"""One try at an activity, whether a player presses for it or a cycle's end repeats it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from math import ceil, floor

from rules.engine import Books, Character, Refusal, Turn
from rules.house.costs import most_it_can_cost, pay, unmet_needs
from rules.house.gains import give, roll_amounts
from rules.house.limits import count_try
from rules.house.questions import declared, situation_of
from rules.house.records import MOST_COUNTED, Activity, Project
from rules.house.situation import ROLL, Situation
from rules.text.words import join_words


@dataclass
class Attempt:
    """What came of a try, for its card."""

    activity: Activity
    item: str
    declared: list[str]
    paid: list[str] = field(default_factory=list)
    roll: Fraction | None = None
    faces: list[int] = field(default_factory=list)
    """Those of the dice in `roll`."""
    project: Project | None = None
    """As it stands afterwards."""
    texts: list[str] = field(default_factory=list)
    gains: list[str] = field(default_factory=list)


def answers_for(
    books: Books, character: Character, activity: Activity, given: Mapping[str, str]
) -> Mapping[str, str]:
    """A project keeps the answers that it began with, since its price and goal came of them."""
    project = books.find(Project, character.id, activity.key)
    return project.answers if project else given


def cost_of_next_try(books: Books, character: Character, activity: Activity) -> str:
    is_starting = activity.goal and not books.find(Project, character.id, activity.key)
    return f"{activity.upfront};{activity.cost}" if is_starting else activity.cost


def require_able(
    turn: Turn, character: Character, activity: Activity, answers: Mapping[str, str]
) -> Situation:
    """Make every refusal that a character can earn, before any die is rolled. Nothing changes."""
    books = turn.books
    if not (character.approved or turn.actor.gm):
        raise Refusal(f"{character.name} is waiting for a GM's approval.")
    situation = situation_of(books, character, activity, answers)
    if unmet := unmet_needs(character, activity.needs, situation):
        raise Refusal(f"{activity.name} needs {join_words(unmet)}.")
    cost = most_it_can_cost(cost_of_next_try(books, character, activity), situation)
    mark = books.mark()
    count_try(books, character, activity, turn.now)
    list(pay(turn, character, cost))
    books.rewind(mark)
    return situation


def attempt(
    turn: Turn, character: Character, activity: Activity, answers: Mapping[str, str]
) -> Attempt:
    """Call `require_able` first. Counters in its formulas are as they stand once it is paid for."""
    books = turn.books
    dice = partial(turn.roll, character=character)
    situation = situation_of(books, character, activity, answers)
    result = Attempt(activity, situation.item, declared(activity, situation))
    count_try(books, character, activity, turn.now)
    cost = roll_amounts(cost_of_next_try(books, character, activity), situation, dice)
    result.paid += pay(turn, character, +cost.totals)
    if activity.roll:
        rolled = len(turn.rolls[character.id])
        result.roll = situation.work_out(activity.roll, dice)
        result.faces = [each.face for each in turn.rolls[character.id][rolled:]]
        situation = situation.knowing(ROLL, result.roll)
    if activity.goal:
        result.project = _work_on_project(turn, character, activity, situation, answers)
    if result.project is None or result.project.is_finished:
        gains = roll_amounts(activity.gives, situation, dice)
        result.texts = gains.texts
        result.gains += give(turn, character, gains.totals)
    return result


def _work_on_project(
    turn: Turn,
    character: Character,
    activity: Activity,
    situation: Situation,
    answers: Mapping[str, str],
) -> Project:
    books = turn.books
    project = books.find(Project, character.id, activity.key)
    if project is None:
        goal = ceil(situation.work_out(activity.goal, partial(turn.roll, character=character)))
        goal = min(MOST_COUNTED, max(1, goal))
        project = Project(activity.name, dict(answers), goal, owner=character.id, key=activity.key)
    progress = project.progress + floor(situation.values.get(ROLL, 1))
    project = books.put(project, progress=min(project.goal, max(0, progress)))
    if project.is_finished:
        books.drop(project)
    return project
