"""The kinds of letter. They name people by number and hold no reasons, so erasure skips them."""

from rules.engine import Id, Report
from rules.records.stored import Stored


class Post(Stored, frozen=True, omit_defaults=True, tag="post"):
    """A result's public card."""

    report: Report | None = None
    """With none, it is the entry's own."""
    entry: Id | None = None
    offer: Id | None = None
    """Gives it buttons, if that is still open when it is sent."""
    people: tuple[Id, ...] = ()
    """Whom it pings."""
    late: bool = False
    """It stands in for a reply that never arrived."""


class Ping(Stored, frozen=True, omit_defaults=True, tag="ping"):
    """One line whose only purpose is to notify, so it is not sent if they have all opted out."""

    text: str
    people: tuple[Id, ...]
    offer: Id | None = None
    """What they are asked. Once it is answered, there is nothing to ping about."""


class Summons(Stored, frozen=True, omit_defaults=True, tag="summons"):
    """A request, for the GMs' channel. With none, it is a bare ping where it was asked."""

    offer: Id


class Reminder(Stored, frozen=True, omit_defaults=True, tag="reminder"):
    """A list of the requests that still wait, for the GMs' channel. Elsewhere, their count."""


class Forewarning(Stored, frozen=True, omit_defaults=True, tag="forewarning"):
    """The GMs' notice of a scheduled end, with the buttons that put it off."""

    due: int
    report: Report


class Alarm(Stored, frozen=True, omit_defaults=True, tag="alarm"):
    """A public card that pings the GMs, because something needs them."""

    report: Report
    entry: Id
    urgent: bool = True
    """It pings even if they have just been pinged. Nothing that a player can repeat is urgent."""


class Closing(Stored, frozen=True, omit_defaults=True, tag="closing"):
    """Shows on a card how its offer ended. It stays in the outbox until then."""

    offer: Id
    report: Report
    entry: Id | None = None
    ended: str = ""
    """How, if its own campaign has gone and another carries the letter."""


Letter = Post | Ping | Summons | Reminder | Forewarning | Alarm | Closing
FOR_GMS = (Summons, Reminder, Forewarning, Alarm)
