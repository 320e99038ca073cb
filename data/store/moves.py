"""An action on its way to the store, and the rows that its outcome becomes."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from data.formats import codec
from data.sqlite.writer import Statements
from data.tables import ledger, offers, people, records
from data.tables.people import People, User
from rules.campaign.judge import Outcome
from rules.core import Action, Check, Report, Turn
from rules.core.characters import Actor
from rules.core.entries import Entry
from rules.core.offers import Consent, Offer

_NOTE_EVENT = "INSERT INTO events VALUES (?, ?)"


class Caller(NamedTuple):
    """Who typed or pressed. `named` are other users that the action refers to."""

    user: User
    gm: bool
    event: int | None
    reason: str = ""
    named: Sequence[User] = ()


class Move(NamedTuple):
    call: Caller
    action: Action
    actor: Actor
    grants: frozenset[Consent] = frozenset()
    pressed: offers.Open | None = None
    done: str = ""


class Result(NamedTuple):
    report: Report | None
    entry: int | None = None
    offer: Offer | None = None
    offer_id: int = 0
    pressed: offers.Open | None = None
    done: str = ""


class Judged(NamedTuple):
    result: Result
    rows: Statements
    writes: records.Writes
    growth: int


def write_up(campaign: int, known: People, move: Move, turn: Turn, outcome: Outcome) -> Judged:
    call, result, now = move.call, _result(move, outcome, turn.entry), int(time.time())
    changes = [c for part in outcome.parts or () for c in part.changes if c.before != c.after]
    writes = {change.record.ref: change.after for change in changes}
    rows: Statements = {
        _NOTE_EVENT: [(call.event, now)] if call.event else [],
        people.SAVE: known.unsaved(campaign, [call.user, *call.named]),
        **_offer_rows(campaign, move, turn, result, now),
        **_entry_rows(campaign, move, outcome, turn.entry, known.number(call.user.id)),
        **records.rows(campaign, writes),
    }
    return Judged(result, rows, writes, sum(bool(c.after) - bool(c.before) for c in changes))


def _result(move: Move, outcome: Outcome, number: int) -> Result:
    offer, pressed = outcome.offer, move.pressed
    offer_id = offers.new_id() if offer and offer.controls else 0
    if offer and pressed and offer.terms and offer.terms == pressed.offer.terms:
        offer_id = pressed.id  # Others may be pressing Accept on this very card.
    entry = None if outcome.parts is None else number
    return Result(outcome.report, entry, offer, offer_id, pressed, move.done)


def _offer_rows(campaign: int, move: Move, turn: Turn, result: Result, now: int) -> Statements:
    rows: dict[str, Sequence[Sequence[object]]] = {}
    if move.pressed and move.pressed.id != result.offer_id:
        rows[offers.CLOSE] = [(_too_late(result), move.pressed.id)]
    if result.entry:
        rows[offers.WITHDRAW] = [(campaign, entry) for entry in turn.withdraws]
    if (offer := result.offer) and result.offer_id:
        # A live card's buttons are everyday play, not the sequel to the entry that posted it.
        follows = None if offer.live else result.entry or turn.follows
        whose = (result.offer_id, campaign, now, move.actor.person)
        rows[offers.SAVE] = [(*whose, follows, bool(offer.request), codec.encode(offer))]
    return rows


def _too_late(result: Result) -> str:
    if result.entry and not (result.offer and result.offer.live):
        return f"That is already done: {result.done.lower()} in entry {result.entry}."
    return "That card has just changed. Look at it again."


def _entry_rows(
    campaign: int, move: Move, outcome: Outcome, number: int, presser: int
) -> Statements:
    if outcome.parts is None:
        return {}
    action, person = move.action, move.actor.person
    who = (number, int(time.time()), person, presser if presser != person else None)
    entry = Entry(*who, action.tag(), outcome.report, move.call.reason, action.separable)
    return ledger.rows(
        campaign, entry, action if isinstance(action, Check) else None, outcome.parts
    )
