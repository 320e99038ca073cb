"""Judging a check again, with the same die, against the books as they stood then."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine import GM_ONLY, Action, Books, Check, Id, Refusal, Report, Turn
from rules.engine.action import Modifier
from rules.engine.audience import is_still_secret
from rules.engine.entries import Part
from rules.ledger.aftermath import Aftermath
from rules.ledger.history import entry_numbered
from rules.ledger.rewinding import Rewinder
from rules.records.records import CAMPAIGN
from rules.text.icons import Icon
from rules.text.words import join_words, signed

_ENTRIES_NAMED = 20


class Rejudge(Action, frozen=True, tag="gm.rejudge"):
    """Runs an entry's check again with a modifier, and writes only the difference."""

    policy = GM_ONLY
    icon = Icon.UNDONE
    bulk = True

    entry: Id
    modifier: Modifier

    def run(self, turn: Turn) -> Report:
        entry = entry_numbered(turn.history, self.entry)
        check = replace(self._check(turn, entry.report.title), modifier=self.modifier)
        parts = turn.history.parts(self.entry)
        later = self._later(turn, parts)
        faces = iter([roll.face for part in parts for roll in part.rolls])
        before = _rewound(turn.books, [*parts, *later])
        again = Turn(check, before, turn.actor, lambda _: next(faces), self.entry, turn.history)
        again.secret, again.now = entry.secret, turn.now
        report = check.run(again)
        _carry_over(turn.books, _rewound(turn.books, later), again.books, later)
        turn.offered = again.offered
        turn.involved = again.involved
        turn.secret = is_still_secret(turn.books, entry)
        turn.follows = self.entry
        turn.withdraws = {self.entry}
        note = f"A GM gave the same roll {signed(self.modifier)}. This replaces its first result."
        return replace(report, lines=[*report.lines, note])

    def _check(self, turn: Turn, title: str) -> Check:
        action = turn.history.action(self.entry)
        if not isinstance(action, Check):
            raise Refusal(
                f"Entry {self.entry}, “{title}”, is not an original check.",
                for_typists="See /gm undo.",
            )
        return action

    def _later(self, turn: Turn, parts: list[Part]) -> list[Part]:
        aftermath = Aftermath(turn.books, turn.history, self.entry)
        if not aftermath.standing(parts):
            raise Refusal(f"Entry {self.entry} was undone, so there is nothing to judge.")
        owners = {CAMPAIGN, *(part.owner for part in parts)}
        later = [part for owner in owners for part in aftermath.later(owner)]
        _refuse_over(each for each in aftermath.standing(later) if each.follows == self.entry)
        return later


def _rewound(books: Books, parts: list[Part]) -> Books:
    """Give the books as they were before these parts."""
    past = books.scratch()
    rewinder = Rewinder(books.registry, past.at)
    for part in sorted(parts, key=lambda each: each.entry, reverse=True):
        rewinder.past_part(part)
    for ref, record in rewinder.records.items():
        past.place(ref, record)
    return past


def _carry_over(books: Books, first_time: Books, second_time: Books, later: list[Part]) -> None:
    """Write only what the two judgements differ in, and only where no one has played since."""
    changes = [*first_time.changes(), *second_time.changes()]
    for ref in {change.record.ref for change in changes}:
        if first_time.at(ref) == second_time.at(ref):
            continue
        if books.at(ref) != first_time.at(ref):
            _refuse_over(part for part in later if ref in part.changed)
        books.place(ref, second_time.at(ref))


def _refuse_over(parts: Iterable[Part]) -> None:
    if numbers := sorted({part.entry for part in parts}):
        entries = join_words(map(str, numbers[:_ENTRIES_NAMED]))
        raise Refusal(f"Undo what rests on that check first: entry {entries}.")
