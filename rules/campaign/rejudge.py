"""Judging a check again, with the same die, against the books as they stood then."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from rules.campaign.dependence import Aftermath
from rules.campaign.history import entry_numbered
from rules.core import Action, Books, Refusal, Report, Turn
from rules.core.entries import Part
from rules.core.records import CAMPAIGN
from rules.core.refusal import require_range
from rules.core.words import join_words, signed

WIDEST_MODIFIER = 100


class Rejudge(Action, frozen=True, tag="gm.rejudge"):
    gm_only: ClassVar[bool] = True
    bulk: ClassVar[bool] = True

    entry: int
    modifier: int

    def run(self, turn: Turn) -> Report:
        title, check = (
            entry_numbered(turn.history, self.entry).report.title,
            turn.history.check(self.entry),
        )
        if check is None:
            raise Refusal(f"Entry {self.entry}, “{title}”, is not an original check. See /gm undo.")
        check = replace(
            check,
            modifier=require_range(
                self.modifier, -WIDEST_MODIFIER, WIDEST_MODIFIER, "The modifier"
            ),
        )
        parts = turn.history.parts(self.entry)
        later = self._later(turn, parts)
        faces = iter([roll.face for part in parts for roll in part.rolls])
        before = _rewound(turn.books, [*parts, *later])
        again = Turn(check, before, turn.actor, lambda _: next(faces), self.entry, turn.history)
        report = check.run(again)
        _carry_over(turn.books, _rewound(turn.books, later), again.books, later)
        turn.offered, turn.involved = again.offered, again.involved
        turn.follows, turn.withdraws = self.entry, {self.entry}
        note = f"Entry {self.entry}, judged again at {signed(self.modifier)}."
        return replace(report, lines=[*report.lines, note])

    def _later(self, turn: Turn, parts: list[Part]) -> list[Part]:
        aftermath = Aftermath(turn.history, self.entry)
        if not aftermath.standing(parts):
            raise Refusal(f"Entry {self.entry} was undone, so there is nothing to judge.")
        later = [
            each
            for owner in {CAMPAIGN, *(part.owner for part in parts)}
            for each in aftermath.later(owner)
        ]
        _refuse_over(each for each in aftermath.standing(later) if each.follows == self.entry)
        return later


def _rewound(books: Books, parts: list[Part]) -> Books:
    past = books.scratch()
    for part in sorted(parts, key=lambda each: -each.entry):
        for change in part.changes:
            past.place(change.record.ref, change.before)
    return past


def _carry_over(books: Books, first_time: Books, second_time: Books, later: list[Part]) -> None:
    """Write only what the two judgements differ in, and only where no one has played since."""
    for ref in {
        change.record.ref for each in (first_time, second_time) for change in each.changes()
    }:
        if first_time.at(ref) != second_time.at(ref):
            if books.at(ref) != first_time.at(ref):
                _refuse_over(
                    p
                    for p in later
                    if any(c.record.ref == ref and c.before != c.after for c in p.changes)
                )
            books.place(ref, second_time.at(ref))


def _refuse_over(parts: Iterable[Part]) -> None:
    if numbers := sorted({part.entry for part in parts}):
        raise Refusal(
            f"Undo what rests on that check first: entry {join_words(map(str, numbers[:20]))}."
        )
