"""What a card says. It is plain text throughout: the Discord side escapes all of it."""

from collections.abc import Sequence
from typing import Literal

from rules.core.records import CAMPAIGN, Owner
from rules.core.stored import Value

Tone = Literal["plain", "good", "bad", "waiting"]


class Section(Value, frozen=True, omit_defaults=True):
    """Lines under a heading; left out when there are none. `about` ties them to a character."""

    heading: str
    lines: Sequence[str]
    about: Owner = CAMPAIGN
    private: bool = False
    """Only for GMs and that character's player. Whatever is about an NPC becomes so."""


class Report(Value, frozen=True, omit_defaults=True):
    """The title and the first line are what `/ledger show` lists, so they carry the result."""

    title: str
    lines: Sequence[str] = ()
    sections: Sequence[Section] = ()
    tone: Tone = "plain"
