"""What a stretch of the ledger came to for one character, with all that cancelled out left out."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime

from rules.characters.experience import Experience
from rules.characters.secrets import may_see_books_of
from rules.engine import Books, Record, Refusal
from rules.engine.entries import History, Part
from rules.features.system import Gauge, System, gauges_of, systems_on
from rules.ledger.gains import Gain, sums_in
from rules.ledger.rewinding import Rewinder
from rules.records.records import CAMPAIGN, Change, Ref
from rules.text.names import quoted
from rules.values.settings import SECONDS_IN_A_DAY

_DAYS_AGO = re.compile(r"(\d{1,4}) ?(d|days?)?( ago)?")


def read_since(text: str, now: int) -> int:
    """Read a date, which begins at midnight in UTC, or a number of real days ago."""
    typed = text.strip().lower()
    if ago := _DAYS_AGO.fullmatch(typed):
        return max(0, now - int(ago[1]) * SECONDS_IN_A_DAY)
    try:
        start = int(datetime.strptime(typed, "%Y-%m-%d").replace(tzinfo=UTC).timestamp())
    except ValueError:
        raise Refusal(f"{quoted(text)} is not a date. Write 2026-03-01, or 7 days.") from None
    if start > now:
        raise Refusal(f"{quoted(text)} is still to come.")
    return max(0, start)


def steps_since(books: Books, history: History, owner: int, since: int) -> list[list[Change]]:
    """Give what each entry since a time, in seconds, did to a character, newest first."""
    if not may_see_books_of(books, owner):
        raise Refusal("Only their player or a GM can see what a character has gained and lost.")
    return list(wind_back(books, history, history.parts_after(history.last_before(since), owner)))


def sums_moved(
    books: Books, history: History, owner: int, entries: Collection[int]
) -> dict[int, list[Gain]]:
    """Give what these entries did to the amounts on a character's sheets, if that may be seen."""
    if owner == CAMPAIGN or not may_see_books_of(books, owner):
        return {}
    sheets = {each.sheet.tag() for each in books.declared(System).values()}
    sheets |= {Experience.tag(), *(each.kind.tag() for each in books.declared(Gauge).values())}
    rewinder = Rewinder(books.registry, history.record)
    moved = {}
    for part in history.parts_after(min(entries) - 1, owner):
        patches = [(ref, patch) for ref, patch in part.changed.items() if patch.kind in sheets]
        changes = [rewinder.past_patch(ref, patch) for ref, patch in patches]
        if part.entry in entries:
            moved[part.entry] = sums_in(books, changes)
    return moved


def wind_back(books: Books, history: History, parts: Iterable[Part]) -> Iterator[list[Change]]:
    """Give each part's changes. The parts are an owner's latest, newest first, with no gap."""
    return map(Rewinder(books.registry, history.record).past_part, parts)


def net_of(steps: Iterable[list[Change]]) -> list[Change]:
    """Join the changes of neighbouring parts, newest first, into one for each record."""
    then: dict[Ref, Record | None] = {}
    now: dict[Ref, Record | None] = {}
    for changes in steps:
        for change in changes:
            now.setdefault(change.record.ref, change.after)
            then[change.record.ref] = change.before
    return [Change(then[ref], now[ref]) for ref in sorted(now) if then[ref] != now[ref]]


def money_in_and_out(books: Books, steps: Sequence[list[Change]]) -> Iterator[str]:
    """Give a line for each game's money, such as `35 gp came in · 12 gp went out`."""
    for gauge in gauges_of(books, systems_on(books)):
        if not gauge.fortune.purse:
            continue
        sheets = (each for step in steps for each in step if gauge.reads(each.record))
        gains = list(map(gauge.fortune.gain, sheets))
        flows = {
            "came in": sum(gain for gain in gains if gain > 0),
            "went out": -sum(gain for gain in gains if gain < 0),
        }
        told = [f"{gauge.fortune.show(books, size)} {way}" for way, size in flows.items() if size]
        if told:
            yield " · ".join(told)
