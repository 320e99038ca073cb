"""An action on its way to the store, and what came of it."""

from collections.abc import Sequence

from msgspec import Struct

from data.tables import offers
from data.tables.people import User
from rules.engine import Action, Report
from rules.engine.offers import Offer
from rules.engine.terms import Consent
from rules.imports.actions import ImportCatalogue, ImportRegister, ImportRoster
from rules.records.actors import Actor


class HoldsUpload(Exception):
    """The pressed offer holds a file's rows, so the press must come again in its turn."""


class Caller(Struct, frozen=True):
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
    interaction: int | None = None
    """The one whose reply will show the result. Without one, the outbox posts it."""
    message: int | None = None
    """The card that was pressed."""
    on_offers_card: bool = False
    """That card is the offer's own, and not a queue or a panel that lists it."""
    may_read_upload: bool = True
    """Unset for a press that has not taken a turn in the queue of uploads."""
    pinged: frozenset[int] = frozenset()
    """The people whom an earlier move of the same interaction has pinged."""

    @property
    def channel(self) -> int | None:
        return next(iter(self.channels), None)


HOST = Caller(User(1, "the bot's host"), gm=True, event=None)


class Move(Struct, frozen=True):
    """An action, with all that is needed to judge it."""

    call: Caller
    action: Action
    actor: Actor
    """Whom it runs as. For an approval, that is who asked, and not who pressed."""
    consents: frozenset[Consent] = frozenset()
    pressed: offers.Open | None = None
    done: str = ""
    """What the pressed card says afterwards."""
    repeats: offers.Open | None = None
    """A waiting request or proposal for the same thing, which this one joins or replaces."""
    rolled: Sequence[tuple[int, int]] = ()
    """The sides and face of each die that it rolled when it was judged ahead of its turn."""

    @property
    def secret(self) -> bool:
        return self.call.secret or bool(self.pressed and self.pressed.offer.secret)

    @property
    def earlier(self) -> list[offers.Open]:
        """The offers that it may carry on: the one that was pressed, then the one it repeats."""
        return [each for each in (self.pressed, self.repeats) if each]

    @property
    def follows(self) -> int | None:
        """The entry whose button led here."""
        return self.pressed.follows if self.pressed else None

    @property
    def channels(self) -> Sequence[int] | None:
        """Whoever only allows an action may be anywhere. The asker's place was checked."""
        is_answer = self.pressed and self.pressed.offer.asker is not None
        return None if is_answer else self.call.channels

    @property
    def home(self) -> int | None:
        """The channel in which the matter began, wherever it is now being answered."""
        if self.pressed and self.pressed.offer.asker and self.pressed.channel:
            return self.pressed.channel
        return self.call.channel

    @property
    def holds_upload(self) -> bool:
        return isinstance(self.action, (ImportRoster, ImportCatalogue, ImportRegister))


class Result(Struct, frozen=True):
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
    elsewhere: bool = False
    """It answers what was asked in another channel."""
    routine: bool = False
    """It is no secret, but the table is posted no card."""
    told_of_lapse: frozenset[int] = frozenset()
    """The people who have heard that it made a question of theirs lapse."""
    failed: bool = False
    """The press was a yes, but what was agreed could not be done."""

    @property
    def private(self) -> bool:
        """Whether only whoever typed or pressed is to see the card."""
        return self.routine or self.confidential

    @property
    def confidential(self) -> bool:
        """Whether no one else may see it."""
        return self.secret or bool(self.offer and self.offer.private)

    @property
    def posted_elsewhere(self) -> bool:
        """Whether the outbox takes its card to that other channel, in place of a reply."""
        return self.elsewhere and not self.private

    @property
    def pressed_reason(self) -> str:
        """The reason that was given with the command whose card was pressed."""
        return self.pressed.offer.reason if self.pressed else ""

    @property
    def slot(self) -> str:
        return self.offer.slot if self.offer else ""

    @property
    def asks_from_live_card(self) -> bool:
        """A press there led to a question or an aside. The table still needs that card open."""
        return bool(self.pressed and self.pressed.offer.live and self.offer and not self.offer.live)
