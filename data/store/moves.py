"""An action on its way to the store, and the rows that its outcome becomes."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from data.formats import codec
from data.sqlite.writer import Row, Statements
from data.tables import ledger, offers, people, records
from data.tables.people import People, User, UsersByNumber
from rules.campaign.imports import ImportCatalogue, ImportRegister, ImportRoster
from rules.campaign.judge import Outcome
from rules.core import Action, Report, Turn
from rules.core.characters import Actor
from rules.core.entries import Entry
from rules.core.offers import Offer
from rules.core.terms import Consent

_NOTE_EVENT = "INSERT INTO events VALUES (?, ?)"


class Caller(NamedTuple):
    """Who typed or pressed."""

    user: User
    gm: bool
    event: int | None
    """The interaction's id, which is applied only once."""
    reason: str = ""
    named: Sequence[User] = ()
    """Other users that the action refers to."""
    secret: bool = False
    channels: Sequence[int] = ()
    """Where it happened: a thread, its channel and its category."""


class Move(NamedTuple):
    """An action, with all that is needed to judge it."""

    call: Caller
    action: Action
    actor: Actor
    """Whom it runs as. For an approval, that is who asked, and not who pressed."""
    grants: frozenset[Consent] = frozenset()
    pressed: offers.Open | None = None
    done: str = ""
    """What the pressed card says afterwards."""
    repeats: offers.Open | None = None
    """A waiting request for the same thing, which this one joins or takes the place of."""

    @property
    def secret(self) -> bool:
        return self.call.secret or bool(self.pressed and self.pressed.offer.secret)

    @property
    def channels(self) -> Sequence[int] | None:
        """Whoever only allows an action may be anywhere. The asker's place was checked."""
        is_answer = self.pressed and self.pressed.offer.asker is not None
        return None if is_answer else self.call.channels

    @property
    def holds_upload(self) -> bool:
        return isinstance(self.action, ImportRoster | ImportCatalogue | ImportRegister)


class Result(NamedTuple):
    """What came of a command or a press, for its reply."""

    report: Report | None
    """None when a press only closed its card."""
    entry: int | None = None
    offer: Offer | None = None
    offer_id: int = 0
    """0 when there is nothing to press."""
    pressed: offers.Open | None = None
    done: str = ""
    secret: bool = False

    @property
    def private(self) -> bool:
        """Whether only whoever typed or pressed is to see the card."""
        return self.secret or bool(self.offer and self.offer.private)

    @property
    def slot(self) -> str:
        return self.offer.slot if self.offer else ""

    @property
    def asks_from_live_card(self) -> bool:
        """A press there led to a question. The table still needs that card, so it stays open."""
        return bool(self.pressed and self.pressed.offer.live and self.offer and self.offer.terms)


class NewPeople(NamedTuple):
    """The users that a move brings to a campaign."""

    saved: UsersByNumber
    pending: UsersByNumber
    """Kept with the move's offer, and gone with it unless it is taken."""


class Judged(NamedTuple):
    """A move's outcome: what to commit, and what to change in memory afterwards."""

    result: Result
    rows: Statements
    writes: records.Writes
    growth: int
    """How many more records the campaign will have."""
    people: NewPeople


def prepare_commit(
    campaign: int, known: People, move: Move, turn: Turn, outcome: Outcome
) -> Judged:
    now = int(time.time())
    result = _result(move, outcome, turn.entry)
    changes = outcome.changes
    writes = {change.record.ref: change.after for change in changes}
    growth = sum(bool(change.after) - bool(change.before) for change in changes)
    new_people = _new_people(known, move, result)
    presser = known.number(move.call.user.id)
    rows: Statements = {
        _NOTE_EVENT: [(move.call.event, now)] if move.call.event else [],
        people.SAVE: people.rows(campaign, new_people.saved),
        **_closed_offer_rows(campaign, move, turn, result),
        **_new_offer_rows(campaign, move, turn, result, new_people.pending),
        **_entry_rows(campaign, move, outcome, turn.entry, presser),
        **records.rows(campaign, writes),
    }
    return Judged(result, rows, writes, growth, new_people)


def _result(move: Move, outcome: Outcome, number: int) -> Result:
    entry = None if outcome.parts is None else number
    offer_id = _offer_id(outcome.offer, move)
    report = outcome.report
    return Result(report, entry, outcome.offer, offer_id, move.pressed, move.done, outcome.secret)


def _offer_id(offer: Offer | None, move: Move) -> int:
    if offer is None or not offer.controls:
        return 0
    for earlier in (move.pressed, move.repeats):
        if earlier and offer.terms and offer.terms == earlier.offer.terms:
            return earlier.id  # Its card still asks the right question, and may be pressed.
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
    rows: dict[str, Sequence[Row]] = {}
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
    row = offers.NewOffer(
        id=result.offer_id,
        campaign=campaign,
        time=int(time.time()),
        person=move.actor.person,
        follows=follows,
        request=bool(offer.request),
        encoded_offer=codec.encode(offer),
        holds_upload=move.holds_upload,
        pending_people=offers.encode_pending_people(pending),
    )
    return {offers.SAVE: [row]}


def _reply_to_late_press(result: Result) -> str:
    if result.entry and not (result.offer and result.offer.live):
        return f"That is already done: {result.done.lower()} in entry {result.entry}."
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
        report=outcome.report,
        reason=move.call.reason,
        separable=move.action.separable,
        secret=outcome.secret,
    )
    return ledger.rows(campaign, entry, move.action, outcome.parts)
