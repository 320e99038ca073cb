"""The rows that a move's outcome becomes."""

import time
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from data.mail import outbox
from data.sqlite.writer import SqlRow, Statements
from data.store import lapsing, notices
from data.store.moves import Caller, Move, Result
from data.tables import ledger, offers, people, records
from data.tables.people import People, UsersByNumber
from rules.engine import Turn
from rules.engine.entries import Entry
from rules.engine.judge import Outcome
from rules.engine.offers import Offer

_NOTE_EVENT = "INSERT INTO events VALUES (?, ?)"


class NewPeople(Struct, frozen=True):
    """The users that a move brings to a campaign."""

    saved: UsersByNumber
    pending: UsersByNumber
    """Kept with the move's offer, and gone with it unless it is taken."""


class Judged(Struct, frozen=True):
    """A move's outcome: what to commit, and what to change in memory afterwards."""

    result: Result
    rows: Statements
    writes: records.Writes
    growth: int
    """How many more records the campaign will have."""
    people: NewPeople
    has_mail: bool
    """The outbox may have something to send, even if the reply arrives."""
    holds_mail: bool
    """Some of that waits for the reply."""
    interaction: int | None
    """The one that is to reply."""
    reach: lapsing.Reach = lapsing.Reach()

    @property
    def closes_upload(self) -> bool:
        return bool(self.result.pressed and self.result.pressed.holds_upload)


def prepare_commit(
    campaign: int, known: People, move: Move, turn: Turn, outcome: Outcome
) -> Judged:
    now = int(time.time())
    result = _result(move, outcome, turn)
    changes = outcome.changes
    writes = {change.record.ref: change.after for change in changes}
    growth = sum(bool(change.after) - bool(change.before) for change in changes)
    new_people = _new_people(known, move, result)
    presser = known.number(move.call.user.id)
    closed = _closed_offer_rows(campaign, move, turn, result)
    mail = list(notices.letters_for(turn.books, move, result, presser))
    rows: Statements = {
        _NOTE_EVENT: [(move.call.event, now)] if move.call.event else [],
        people.SAVE: people.rows(campaign, new_people.saved),
        **closed,
        **_new_offer_rows(campaign, move, turn, result, new_people.pending),
        **_entry_rows(campaign, move, outcome, turn.entry, presser),
        **records.rows(campaign, writes),
        **_mail_rows(campaign, move.call, result, mail),
    }
    has_mail = any(closed.values()) or not all(each.standby for each in mail)
    holds_mail = _any_held(mail)
    reach = lapsing.reach_of(changes)
    return Judged(
        result, rows, writes, growth, new_people, has_mail, holds_mail, move.call.interaction, reach
    )


def prepare_closing(campaign: int, known: People, call: Caller, result: Result) -> Judged:
    """For a press that runs nothing, such as Cancel or Decline."""
    assert result.pressed is not None
    mail = list(notices.letters_for_closing(call, result, known.number(call.user.id)))
    rows: Statements = {
        offers.CLOSE: [(f"{result.done}.", result.pressed.id)],
        **_mail_rows(campaign, call, result, mail),
    }
    return Judged(
        result,
        rows,
        {},
        0,
        NewPeople({}, {}),
        has_mail=True,
        holds_mail=_any_held(mail),
        interaction=call.interaction,
    )


def writes_of(moves: Sequence[Judged]) -> records.Writes:
    return {ref: record for each in moves for ref, record in each.writes.items()}


def rows_together(campaign: int, moves: Sequence[Judged]) -> list[Statements]:
    """Give the rows of moves that follow each other. A record is saved as the last leaves it."""
    if len(moves) == 1:
        return [moves[0].rows]
    last_states = records.rows(campaign, writes_of(moves))
    no_records = records.rows(campaign, {})
    return [*({**each.rows, **no_records} for each in moves), last_states]


def _any_held(mail: list[outbox.Addressed]) -> bool:
    return any(each.held and not each.standby for each in mail)


def _mail_rows(
    campaign: int, call: Caller, result: Result, mail: list[outbox.Addressed]
) -> Statements:
    """The reply edits the card that was pressed, so the outbox need do so only if that fails."""
    edits_card = result.pressed and call.message and not result.asks_from_live_card
    return {
        outbox.ADD: outbox.rows(campaign, mail, held_by=call.interaction),
        outbox.HOLD_CLOSING: [(call.interaction, call.message)] if edits_card else [],
    }


def _result(move: Move, outcome: Outcome, turn: Turn) -> Result:
    return Result(
        report=outcome.report,
        entry=None if outcome.parts is None else turn.entry,
        offer=outcome.offer,
        offer_id=_offer_id(outcome.offer, move),
        pressed=move.pressed,
        done=move.done,
        secret=outcome.secret,
        elsewhere=move.home != move.call.channel,
        routine=turn.routine and outcome.parts is not None,
    )


def _offer_id(offer: Offer | None, move: Move) -> int:
    if offer is None or not offer.controls:
        return 0
    for earlier in move.earlier:
        if offer.terms and offer.terms == earlier.offer.terms:
            return earlier.id  # Its card still asks the right question, and may be pressed.
    if move.repeats and offer.question == move.repeats.offer.question:
        return move.repeats.id  # A new card would tell that figures which it does not show changed.
    return offers.new_id()


def _new_people(known: People, move: Move, result: Result) -> NewPeople:
    """Save everyone involved, unless this is a preview, which may yet be cancelled."""
    users = [*move.call.named, move.call.user]
    if move.pressed:
        users = [*known.pending_in(move.pressed.id).values(), *users]
    if result.entry or not move.holds_upload:
        return NewPeople(saved=known.unsaved(users), pending={})
    return NewPeople(saved={}, pending=known.unsaved(users))


def _closed_offer_rows(campaign: int, move: Move, turn: Turn, result: Result) -> Statements:
    rows: dict[str, Sequence[SqlRow]] = {}
    closed = []
    if move.pressed and move.pressed.id != result.offer_id and not result.asks_from_live_card:
        closed.append((_reply_to_late_press(result), move.pressed.id))
    if move.repeats and move.repeats.id != result.offer_id:
        closed.append(("That was asked again. Answer the newer card.", move.repeats.id))
    if closed:
        rows[offers.CLOSE] = closed
    if result.slot:
        rows[offers.VACATE] = [(campaign, result.slot, result.offer_id)]
    if result.entry:
        rows[offers.WITHDRAW] = [(campaign, entry) for entry in turn.withdraws]
    return rows


def _new_offer_rows(
    campaign: int, move: Move, turn: Turn, result: Result, pending: UsersByNumber
) -> Statements:
    offer = result.offer
    if offer is None or not result.offer_id:
        return {}
    if offer.private and not result.entry:
        offer = replace(offer, reason=move.call.reason)
    # A live card's buttons are everyday play, not the sequel to the entry that posted it.
    follows = None if offer.live else result.entry or turn.follows
    made = offers.Open(
        id=result.offer_id,
        person=move.actor.person,
        follows=follows,
        content=offer,
        holds_upload=move.holds_upload,
        channel=move.home,
        time=_first_asked(move, result.offer_id),
    )
    return {offers.SAVE: [offers.row(campaign, made, pending)]}


def _first_asked(move: Move, offer_id: int) -> int:
    """Asking again does not make a question younger, or put off the GMs' reminder."""
    for earlier in move.earlier:
        if earlier.id == offer_id:
            return earlier.time
    return int(time.time())


def _reply_to_late_press(result: Result) -> str:
    if result.entry and not (result.offer and result.offer.live):
        return f"{result.done} in entry {result.entry}."
    if result.pressed and result.pressed.offer.asker:
        return "That has moved on to a newer card."
    return "That card has just changed. Look at it again."


def _entry_rows(
    campaign: int, move: Move, outcome: Outcome, number: int, presser: int
) -> Statements:
    if outcome.parts is None:
        return {}
    entry = Entry(
        number=number,
        time=int(time.time()),
        person=move.actor.person,
        approver=None if presser == move.actor.person else presser,
        kind=move.action.tag(),
        report=replace(outcome.report, status=""),  # A request on its card will not wait for ever.
        reason=move.call.reason,
        separable=move.action.separable,
        secret=outcome.secret,
    )
    return ledger.rows(campaign, entry, move.action, outcome.parts)
