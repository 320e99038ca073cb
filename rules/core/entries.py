"""The ledger's entries, and what a rule may ask of the ledger."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from rules.core.action import Check
from rules.core.records import Change
from rules.core.report import Report


class Roll(NamedTuple):
    sides: int
    face: int


class Part(Struct, frozen=True):
    """What one entry did to one character, or to the campaign's own records."""

    entry: int
    owner: int
    summary: str
    changes: Sequence[Change] = ()
    rolls: Sequence[Roll] = ()
    reverses: Sequence[int] = ()
    follows: int | None = None
    """The entry whose button led here, or whose check this judges again."""


class Entry(Struct, frozen=True):
    number: int
    time: Annotated[int, Meta(ge=0, le=10**11)]
    person: int
    approver: Annotated[int, Meta(ge=0, le=10**11)] | None
    kind: str
    report: Report
    reason: str = ""
    separable: bool = False


class History(Protocol):
    def entry(self, number: int) -> Entry | None: ...

    def check(self, number: int) -> Check | None: ...

    def parts(self, number: int) -> list[Part]: ...

    def since(self, number: int, owner: int, limit: int) -> list[Part]:
        """List an owner's parts in later entries, oldest first."""

    def waiting_requests(self) -> int: ...
