"""How often a character may do an activity."""

import re
from datetime import datetime
from typing import Annotated, NamedTuple

from rules.calendar.schedule import Schedule
from rules.calendar.zones import read_zone
from rules.engine import Books, Character, Record, Refusal
from rules.house.records import Activity
from rules.records.reversal import Tally
from rules.records.stored import Count
from rules.text.names import match_key, quoted
from rules.text.words import plural
from rules.values.settings import Calendar

_LIMIT = re.compile(
    r"(?P<times>[1-9][0-9]{0,5}|once|twice)(?: times?)?"
    r" ?(?:a|per|each|/) ?(?P<period>cycle|week|day)"
)
_TIMES_IN_WORDS = {"once": 1, "twice": 2}
_PERIODS_KEPT = 4
"""Either side of this one, since an undo or a new time zone can bring a period back."""
_THIS = {"cycle": "this cycle", "week": "this week", "day": "today"}


class Tries(Record, frozen=True, tag="house.tries"):
    """How often its owner has done an activity. The key is that one's, and then the period."""

    called = ""

    times: Annotated[Count, Tally(things=True)] = 0


class TryLimit(NamedTuple):
    """So many times in a cycle, or in a real day or week."""

    times: int
    period: str

    def __str__(self) -> str:
        return f"{'once' if self.times == 1 else plural(self.times, 'time')} a {self.period}"

    @property
    def this_period(self) -> str:
        return _THIS[self.period]

    def number_at(self, books: Books, now: int) -> int:
        """Number the period. A week starts on Monday, as does the first day of all."""
        if self.period == "cycle":
            return books.get(Calendar).cycle
        day = datetime.fromtimestamp(now, read_zone(books.get(Schedule).timezone)).toordinal()
        return (day - 1) // 7 if self.period == "week" else day

    def key_for(self, activity: Activity, number: int) -> str:
        return f"{_start_of_keys(activity)}{self.period} {number}"


def read_limit(text: str) -> TryLimit | None:
    if not text:
        return None
    found = _LIMIT.fullmatch(match_key(text))
    if not found:
        raise Refusal(f"{quoted(text)} is no limit. Write it like 1 a cycle, 3 a week or 2 a day.")
    return TryLimit(_TIMES_IN_WORDS.get(found["times"]) or int(found["times"]), found["period"])


def tries_left(books: Books, character: Character, activity: Activity, now: int) -> int | None:
    """Give None where there is no limit."""
    if limit := read_limit(activity.limit):
        key = limit.key_for(activity, limit.number_at(books, now))
        return max(0, limit.times - books.get(Tries, character.id, key).times)
    return None


def count_try(books: Books, character: Character, activity: Activity, now: int) -> None:
    """Refuse one too many. The counts of far periods go, so that they do not pile up."""
    limit = read_limit(activity.limit)
    if limit is None:
        return
    number = limit.number_at(books, now)
    tries = books.get(Tries, character.id, limit.key_for(activity, number))
    if tries.times >= limit.times:
        had = f"{character.name} has had that {limit.this_period}"
        raise Refusal(f"{activity.name} can be done {limit}, and {had}.")
    near = range(number - _PERIODS_KEPT, number + _PERIODS_KEPT + 1)
    kept = {limit.key_for(activity, each) for each in near}
    for each in books.owned(Tries, character.id):
        if each.key.startswith(_start_of_keys(activity)) and each.key not in kept:
            books.drop(each)
    books.put(tries, times=tries.times + 1)


def _start_of_keys(activity: Activity) -> str:
    """No name holds a tab."""
    return f"{activity.key}\t"
