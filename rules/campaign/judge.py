"""Running a rule, and deciding what a press on a button runs."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.core import Action, Books, Button, Refusal, Report, Turn, Who
from rules.core.characters import Actor, name_of
from rules.core.entries import Part
from rules.core.offers import Consent, Control, Offer, Waiting
from rules.core.records import Change
from rules.core.settings import Settings
from rules.core.words import join_words


class Outcome(NamedTuple):
    """`parts` is None when the action only waits, and so makes no entry."""

    report: Report
    offer: Offer | None
    parts: list[Part] | None = None


class Press(NamedTuple):
    action: Action | None
    actor: Actor
    grants: frozenset[Consent]


def judge(turn: Turn) -> Outcome:
    action = turn.action
    assert isinstance(action, Action)
    require_system(turn.books, action.tag().partition(".")[0])
    if action.gm_only:
        turn.actor.require_gm()
    try:
        report = action.run(turn)
    except Waiting as waiting:
        return Outcome(waiting.report, waiting.offer)
    return Outcome(report, turn.offered, _parts(turn, report))


def press(books: Books, offer: Offer, control: Control, by: Actor, picked: Sequence[str]) -> Press:
    """Work out the action that a press stands for, whom it runs as, and what is now granted."""
    if not control.who.admits(books, by):
        raise Refusal(f"That button is for {_audience(books, control.who)}.")
    action = control.action
    assert action is None or isinstance(action, Action)
    if action and not isinstance(control, Button):
        action = replace(
            action, **{control.fills: tuple(o for o in control.options if o in picked)}
        )
    # A GM who plays none of those asked answers for them all, as for an NPC or an absent player.
    speaks_for: Sequence[int | None] = (
        control.who.own(books, by) or control.who.characters or [None]
    )
    grants = offer.grants | {Consent(offer.terms, each) for each in speaks_for if offer.terms}
    return Press(action, by if offer.asker is None else Actor(offer.asker), grants)


def require_system(books: Books, name: str) -> None:
    if name in books.get(Settings).systems_off:
        raise Refusal(
            f"{name.title()} is off here. A GM can turn it on with /campaign set systems."
        )


def _audience(books: Books, who: Who) -> str:
    players = [f"{name_of(books, each)}'s player" for each in who.characters[:10]]
    return join_words([*players, *(["whoever asked"] if who.person else []), "a GM"], "or")


def _parts(turn: Turn, report: Report) -> list[Part]:
    changes: defaultdict[int, list[Change]] = defaultdict(list)
    for change in turn.books.changes():
        changes[change.record.owner].append(change)
        turn.involved.update(change.after.refers_to() if change.after else ())
    told = {each.about: "; ".join(each.lines) for each in report.sections if each.about}
    gist = next(iter(report.lines), "")
    return [
        Part(
            turn.entry,
            owner,
            told.get(owner) or gist,
            changes.get(owner, ()),
            turn.rolls.get(owner, ()),
            turn.reverses.get(owner, ()),
            turn.follows,
        )
        for owner in sorted({*turn.involved, *changes, *turn.rolls, *turn.reverses})
    ]
