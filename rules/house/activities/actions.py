"""What a player does with an activity: trying it, repeating it, and giving a project up."""

from collections.abc import Iterator, Sequence

from msgspec import field

from rules.campaign.admission import require_approved
from rules.engine import (
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Name,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
)
from rules.features.time import Happenings, RollingStep
from rules.house.activities import cards
from rules.house.activities.questions import answers_in, declared, situation_of
from rules.house.activities.trying import (
    answers_for,
    attempt,
    end_project,
    require_able,
)
from rules.house.amounts.situation import Situation
from rules.house.records import Activity, Answers, Project, Repeating
from rules.text.icons import Icon
from rules.text.names import get_named, match_key
from rules.values.settings import Settings

MOST_REPEATING = 10
"""For each character."""


def activities_for(books: Books) -> list[Activity]:
    """List those that the viewer may do."""
    return [each for each in books.owned(Activity) if each.who == "players" or books.viewer.gm]


def find_activity(books: Books, name: str) -> Activity | None:
    return books.find(Activity, key=match_key(name))


def activity_called(books: Books, name: str) -> Activity:
    if found := find_activity(books, name):
        return found
    return get_named("activity called", name, activities_for(books), lambda each: each.name)


class _OnActivity(Action, frozen=True):
    """Something that a character does about one activity."""

    policy = Policy("player", "purchases")
    icon = Icon.ACTIVITY

    character: Id
    activity: Name
    answers: Answers = field(default_factory=dict)

    def _allow(self, turn: Turn, activity: Activity, situation: Situation, title: str) -> Terms:
        """A GM's yes is to the activity as it is written, so an edit asks afresh."""
        figures = declared(activity, situation)
        card = cards.request(title, activity, situation.item, figures)
        terms = Terms(card, (activity, answers_in(activity, situation)))
        if activity.approval:
            turn.leave_to_gm(f"{activity.name} always needs one", terms)
        if turn.secret and figures:
            turn.ask_gm("it is secret, and rests on a declared figure", terms)
        turn.ask_gm_if_strict(terms)
        return terms

    def _activity(self, turn: Turn) -> Activity:
        activity = activity_called(turn.books, self.activity)
        if activity.who == "GMs":
            turn.actor.require_gm()
        return activity


class DoActivity(_OnActivity, frozen=True, tag="activity.do"):
    """One try. A project that is under way goes on with its own answers."""

    always_recorded = True

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        activity = self._activity(turn)
        answers = answers_for(turn.books, character, activity, self.answers)
        situation = require_able(turn, character, activity, answers)
        self._allow(turn, activity, situation, f"{character.name} would like to do {activity.name}")
        return cards.tried(character, attempt(turn, character, activity, situation))


class Repeat(_OnActivity, frozen=True, tag="activity.repeat"):
    """Has it tried at each cycle's end. One that needs a GM needs them now, and not each time."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        character = turn.acting(self.character)
        activity = self._activity(turn)
        require_approved(turn.actor, character)
        answers = answers_for(books, character, activity, self.answers)
        situation = situation_of(books, character, activity, answers)
        title = f"{character.name} would like to repeat {activity.name} each cycle"
        terms = self._allow(turn, activity, situation, title)
        vouched = turn.actor.gm or turn.is_approved(terms)
        repeating = Repeating(activity.name, answers_in(activity, situation), vouched)
        replaced = _stop_alternatives(books, character, activity)
        books.put(repeating, owner=character.id, key=activity.key)
        if books.count(Repeating, character.id) > MOST_REPEATING:
            raise Refusal(f"A character can repeat {MOST_REPEATING} activities at most.")
        turn.routine = not turn.is_approved(terms)
        return cards.will_repeat(character, activity, declared(activity, situation), replaced)


class _Ending(Action, frozen=True):
    """Ends something that a character has taken up. It works even if the activity is gone."""

    policy = UNCHECKED
    icon = Icon.ACTIVITY

    character: Id
    activity: Name


class StopRepeating(_Ending, frozen=True, tag="activity.stop"):
    """A project that it worked on stays under way."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        repeating = turn.books.find(Repeating, character.id, match_key(self.activity))
        if repeating is None:
            raise Refusal(f"{character.name} does not repeat that.")
        turn.books.drop(repeating)
        turn.routine = True
        return Report(f"{character.name} no longer repeats “{repeating.name}”")


class GiveUpProject(_Ending, frozen=True, tag="activity.give_up"):
    """Nothing that was paid comes back."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        project = turn.books.find(Project, character.id, match_key(self.activity))
        if project is None:
            raise Refusal(f"{character.name} has no such project under way.")
        turn.confirm("Give it up", Terms(cards.giving_up(project), (project,)))
        end_project(turn.books, project)
        return Report(f"{character.name} gave up “{project.title}”")


def _stop_alternatives(books: Books, character: Character, chosen: Activity) -> list[str]:
    """Names that are alike up to a colon, as those of lifestyles are, are one choice."""
    choice, colon, _ = chosen.key.partition(":")
    others = [each for each in books.owned(Repeating, character.id) if each.key != chosen.key]
    stopped = [each for each in others if colon and each.key.startswith(choice + colon)]
    for each in stopped:
        books.drop(each)
    return [each.name for each in stopped]


def _repeat_for_all(turn: Turn, characters: Sequence[Character]) -> Iterator[Section]:
    for character in _repeaters(turn.books, characters):
        turn.involved.add(character.id)
        lines = [*_stop_those_not_allowed(turn.books, character), *_repeat_for(turn, character)]
        yield from cards.digest_of_repeats(character, lines)


def _stop_those_not_allowed(books: Books, character: Character) -> Iterator[str]:
    is_strict = books.get(Settings).hold("purchases") == "all"
    for repeating in books.owned(Repeating, character.id):
        activity = books.find(Activity, key=repeating.key)
        needs_gm = activity and (is_strict or activity.approval or activity.who == "GMs")
        if activity is None or (needs_gm and not repeating.vouched):
            books.drop(repeating)
            yield cards.no_longer_repeated(repeating.name, is_removed=activity is None)


def _repeat_for(turn: Turn, character: Character) -> Iterator[str]:
    """One that is refused is tried again after the rest, since a job may pay for a lifestyle."""
    refused = []
    for repeating in turn.books.owned(Repeating, character.id):
        try:
            yield from _repeat(turn, repeating)
        except Refusal:
            refused.append(repeating)
    for repeating in refused:
        try:
            yield from _repeat(turn, repeating)
        except Refusal as refusal:
            yield from cards.skipped(repeating.name, refusal)


def _repeat(turn: Turn, repeating: Repeating) -> list[str]:
    """It runs as the player would, though a GM or the clock ends the cycle."""
    character = turn.character(repeating.owner)
    activity = activity_called(turn.books, repeating.key)
    answers = answers_for(turn.books, character, activity, repeating.answers)
    with turn.as_player_of(character):
        situation = require_able(turn, character, activity, answers)
        return cards.repeated(attempt(turn, character, activity, situation))


def _preview(books: Books, characters: Sequence[Character]) -> Happenings:
    for character in _repeaters(books, characters):
        chosen = books.owned(Repeating, character.id)
        if repeating := [each for each in chosen if books.find(Activity, key=each.key)]:
            yield character, cards.to_be_repeated(repeating)


def _repeaters(books: Books, characters: Sequence[Character]) -> list[Character]:
    active = (each for each in characters if each.status == "active")
    return [each for each in active if books.count(Repeating, each.id)]


REPEATING = RollingStep("activities", _repeat_for_all, _preview)
