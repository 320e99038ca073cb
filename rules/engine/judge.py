"""Running an action within its declarations."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.action import Action
from rules.engine.audience import is_secret_turn, with_npcs_private
from rules.engine.checks import FollowsTries, with_tries
from rules.engine.entries import Part
from rules.engine.offers import Offer, Waiting
from rules.engine.turn import Turn
from rules.records.patches import Patch, patch_for
from rules.records.records import Change
from rules.records.report import Report
from rules.records.stored import require_valid
from rules.values.settings import require_system

_LONGEST_GIST = 500


class Outcome(NamedTuple):
    """What came of an action. `parts` is None when it only waits, and so makes no entry."""

    report: Report
    offer: Offer | None
    parts: list[Part] | None = None
    changes: Sequence[Change] = ()
    """The records to save, of which the parts hold only the differences."""
    secret: bool = False


def judge(turn: Turn) -> Outcome:
    """Run an action. Nothing comes of it that could not be saved and read back."""
    action = turn.action
    assert isinstance(action, Action)
    require_system(turn.books, action.group())
    if action.policy.gm_only:
        turn.actor.require_gm()
    require_valid(action)
    try:
        report = with_npcs_private(turn.books, action.run(turn))
        outcome = _as_entry(turn, replace(report, icon=report.icon or action.icon))
    except Waiting as waiting:
        outcome = Outcome(_waiting_card(turn, waiting), waiting.offer)
    if is_secret_turn(turn):
        offer = outcome.offer and replace(outcome.offer, secret=True)
        outcome = outcome._replace(offer=offer, secret=True)
    _hold_to_policy(turn, outcome)
    for control in outcome.offer.controls if outcome.offer else ():
        if isinstance(control.action, Action) and control.action is not action:
            require_valid(control.action)
    return outcome


def _waiting_card(turn: Turn, waiting: Waiting) -> Report:
    """A question for others that comes of a check shows its tries, and so stays on its card."""
    if waiting.offer.asker and isinstance(turn.action, FollowsTries):
        return with_tries(waiting.report, turn.action.earlier, turn.entry)
    return waiting.report


def _hold_to_policy(turn: Turn, outcome: Outcome) -> None:
    """A rule that breaks its own declaration has a bug, and nothing of it is saved."""
    policy = turn.action.policy
    if policy.run_by == "player" and not turn.authorised:
        raise RuntimeError(
            f"{type(turn.action).__name__} never checked whose character it acts for"
        )
    is_private_answer = outcome.parts is None and outcome.offer and outcome.offer.private
    if policy.seen_by == "caller" and not is_private_answer:
        raise RuntimeError(
            f"{type(turn.action).__name__} is for its caller, but would be seen by others"
        )


def _as_entry(turn: Turn, report: Report) -> Outcome:
    patches: defaultdict[int, list[Patch]] = defaultdict(list)
    changes = []
    for change in turn.books.changes():
        patches[change.record.owner].append(patch_for(change))
        if change.before != change.after:
            changes.append(change)
            if change.after:
                require_valid(change.after)
                turn.involved.update(change.after.refers_to())
    if not (changes or _is_worth_recording(turn)):
        return _nothing_changed(report)
    return Outcome(report, turn.offered, _parts(turn, report, patches), changes)


def _is_worth_recording(turn: Turn) -> bool:
    """Tell whether something happened at the table, even though every record is as it was."""
    is_an_event = turn.action.always_recorded or any(turn.rolls.values())
    return bool(is_an_event or turn.offered or turn.reverses or turn.withdraws)


def _nothing_changed(report: Report) -> Outcome:
    """Tell only whoever asked, and make no entry."""
    told = Report("Nothing needed changing", report.opening, report.sections)
    return Outcome(told, Offer((), private=True))


def _gist(report: Report) -> str:
    """Every part holds a copy, so a line that names everyone must not go in whole."""
    line = next(iter(report.opening), "")
    return line if len(line) <= _LONGEST_GIST else f"{line[: _LONGEST_GIST - 1]}…"


def _parts(turn: Turn, report: Report, patches: dict[int, list[Patch]]) -> list[Part]:
    told: defaultdict[int, list[str]] = defaultdict(list)
    for section in report.sections:
        if section.about:
            told[section.about] += section.lines
    gist = _gist(report)
    return [
        Part(
            turn.entry,
            owner,
            "; ".join(told[owner]) or gist,
            patches.get(owner, ()),
            turn.rolls.get(owner, ()),
            turn.reverses.get(owner, ()),
            turn.follows,
        )
        for owner in sorted({*turn.involved, *patches, *turn.rolls, *turn.reverses})
    ]
