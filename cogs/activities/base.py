"""What an activity's pages are built on: which activity, and a player's answers to it."""

from typing import NamedTuple, TypeVar

from cogs.ui.lists import fit_search
from cogs.ui.pages import Page, View, page_tagged, short_id
from rules.engine import Books, Refusal
from rules.engine.terms import digest_of
from rules.house.activities.actions import activities_for
from rules.house.activities.questions import figures_asked, item_markets
from rules.house.activities.trying import answers_for
from rules.house.amounts.situation import ASKED_ITEM, Situation
from rules.house.records import Activity, Repeating
from rules.text.names import match_key

A = TypeVar("A", bound="AtActivity")

ACTIVITIES = "activities"
"""The tag of their list."""

_LONGEST_ID = 8
_LONGEST_SEARCH = 8


class Answered(NamedTuple):
    """A player's answers, as short as an address needs them."""

    figures: tuple[int, ...] = ()
    search: str = ""
    """The start of the item's name, by which it is found again."""
    item: str = ""

    @classmethod
    def of(cls, activity: Activity, situation: Situation) -> "Answered":
        figures = tuple(int(situation.values[each.name]) for each in figures_asked(activity))
        if not situation.item:
            return cls(figures)
        search = fit_search(match_key(situation.item).split()[0], _LONGEST_SEARCH)
        return cls(figures, search, _item_id(situation.item))

    def in_full(self, books: Books, activity: Activity) -> dict[str, str]:
        names = (each.name for each in figures_asked(activity))
        answers = dict(zip(names, map(str, self.figures), strict=False))
        if self.item:
            answers[ASKED_ITEM] = self._item_named(books)
        return answers

    def _item_named(self, books: Books) -> str:
        for market in item_markets(books):
            for ware in market.wares_found(books, self.search):
                if _item_id(ware.name) == self.item:
                    return ware.name
        raise Refusal("That item is no longer on the market.")


class AtActivity(Page, frozen=True):
    """A page of one activity."""

    activity: str
    answered: Answered = Answered()

    def here(self, kind: type[A], *fields: int) -> A:
        """Address another page of the same activity, with the same answers."""
        return kind(self.activity, self.answered, *fields)

    def fallback(self) -> Page:
        return page_tagged(ACTIVITIES)()

    def found(self, view: View) -> Activity:
        for activity in activities_for(view.books):
            if activity_id(activity) == self.activity:
                return activity
        raise Refusal("A GM has just changed that activity, so nothing was done. Look again.")

    def answers(self, view: View, activity: Activity) -> dict[str, str]:
        """A project's come first, then those that were just given, and then a repeat's."""
        repeating = view.books.find(Repeating, view.character.id, activity.key)
        given = self.answered.in_full(view.books, activity)
        kept = repeating.answers if repeating else {}
        return dict(answers_for(view.books, view.character, activity, given or kept))


def activity_id(activity: Activity) -> str:
    """All of its terms are part of it, so that a stale button never pays what was not shown."""
    return digest_of(activity)[:_LONGEST_ID]


def _item_id(name: str) -> str:
    return short_id(name)[:_LONGEST_ID]
