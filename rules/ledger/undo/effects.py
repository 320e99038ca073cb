"""What an undo does to each record, as the words that follow its owner's name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol, runtime_checkable

from msgspec.structs import replace

from rules.characters.sheets import Sheet
from rules.engine import Books, Character, Record
from rules.features.system import System
from rules.ledger.differences import stand_in_for
from rules.ledger.gains import Gain, sums_in, things_in
from rules.records.records import CAMPAIGN, Change
from rules.text.facts import Unsaid, show_fact
from rules.text.words import join_words
from rules.values.describing import Countable, facts_of, heading_of

LOSES = "loses"
_GETS_BACK = "gets back"
_MOST_IN_A_SENTENCE = 8
_WITH_NO_OWNER = {
    LOSES: "This removes",
    _GETS_BACK: "This brings back",
    "has": "This leaves",
    "sets": "This sets",
}


@runtime_checkable
class _WordsItsUndo(Protocol):
    """A record whose fields would read stiffly, so it gives its own verb and object."""

    def undone_to(self, books: Books, restored: Record | None) -> tuple[str, str] | None:
        """Give None where its fields read well enough."""


class Effect(NamedTuple):
    """One thing that happens to an owner, such as `gets back` and `2 gp`.

    The campaign is no one at the table, so its verb starts a sentence of its own.
    """

    owner: int
    verb: str
    what: str


def effects_of(books: Books, change: Change) -> list[Effect]:
    """Give none for a record that means nothing at the table."""
    if change.before == change.after or not heading_of(books, change.record):
        return []
    record = change.record
    phrases = _phrases(books, change)
    if record.owner == CAMPAIGN:
        phrases = (_as_sentence(record, *each) for each in phrases)
    return [Effect(record.owner, *each) for each in phrases]


def _as_sentence(record: Record, verb: str, what: str) -> tuple[str, str]:
    if isinstance(record, Countable) and record.whereabouts():
        return f"The shared stash {verb}", what.removesuffix(record.whereabouts())
    return _WITH_NO_OWNER.get(verb, f"The campaign {verb}"), what


def predicates(effects: Iterable[Effect]) -> list[str]:
    """Word one owner's effects as the rest of one sentence or, if they are many, a line each."""
    effects = list(effects)
    if effects[0].owner == CAMPAIGN:
        return [f"{each.verb} {each.what}." for each in effects]
    if len(effects) > _MOST_IN_A_SENTENCE:
        return [f"{each.verb} {each.what}" for each in effects]
    by_verb: defaultdict[str, list[str]] = defaultdict(list)
    for each in effects:
        by_verb[each.verb].append(each.what)
    *most, last = (f"{verb} {join_words(whats)}" for verb, whats in by_verb.items())
    return [f"{', '.join(most)}, and {last}." if most else f"{last}."]


def _phrases(books: Books, change: Change) -> Iterator[tuple[str, str]]:
    record = change.record
    things = list(things_in(books, [change]))
    sums = sums_in(books, [change])
    for gain in (*sums, *things):
        yield _GETS_BACK if gain.size > 0 else LOSES, gain.what
    if things:
        return
    if isinstance(record, _WordsItsUndo) and (own := record.undone_to(books, change.after)):
        yield own
        return
    blank = stand_in_for(record)
    before = change.before or blank
    after = change.after or blank
    if before and after:
        yield from _restored(books, _with_sums_of(after, before, sums), after)
    else:
        yield _came_or_went(books, change)


def _with_sums_of(after: Record, before: Record, sums: list[Gain]) -> Record:
    """Leave out of a comparison the amounts that have been told already."""
    return replace(before, **{each.field: getattr(after, each.field) for each in sums})


def _came_or_went(books: Books, change: Change) -> tuple[str, str]:
    record = change.record
    if isinstance(record, Character):
        return "rejoins" if change.after else "leaves", "the campaign"
    if isinstance(record, Sheet):
        game = books.declared(System)[record.group()].title
        return "is set up again for" if change.after else "is no longer set up for", game
    return _GETS_BACK if change.after else LOSES, heading_of(books, record)


def _restored(books: Books, before: Record, after: Record) -> Iterator[tuple[str, str]]:
    old = facts_of(books, before)
    new = facts_of(books, after)
    where = "" if isinstance(after, Sheet | Character) else f" ({heading_of(books, after)})"
    if not (old or new) and before != after:
        yield _GETS_BACK, f"the earlier {heading_of(books, after)}"
    for label in old | new:
        was = old.get(label)
        now = new.get(label)
        if was == now or not (was or now):
            continue
        if isinstance(now, bool):
            yield "is once more" if now else "is no longer", label + where
        elif isinstance(now, Unsaid):
            yield "goes back to", f"the earlier {label}{where}"
        elif (now or now == 0) and where:
            verb = "sets" if after.owner == CAMPAIGN else "has"
            yield verb, f"{label} back to {show_fact(now)}{where}"
        elif now or now == 0:
            yield "goes back to", f"{label} {show_fact(now)}"
        else:
            yield "no longer has", f"{label} {show_fact(was)}{where}"
