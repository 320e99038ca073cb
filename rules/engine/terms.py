"""Terms: what someone is asked to agree to, and telling whether they have."""

from collections.abc import Collection, Iterable
from hashlib import blake2s
from typing import Literal, NamedTuple

from msgspec import json
from msgspec.structs import replace

from rules.records.report import Report, Section
from rules.records.stored import Id, Value

ConsentKind = Literal["confirm", "approve", "accept"]

WAITING_FOR_A_GM = "Waiting for a GM"


class Consent(Value, frozen=True, array_like=True):
    """A yes to some terms, from a character's player or, with no character, the button's."""

    digest: str
    character: Id | None = None


class Terms(NamedTuple):
    """A consent is to the `values`, so the card can be reworded while someone decides."""

    card: Report
    values: tuple[object, ...] = ()
    """Whatever the action does not itself fix, and whose change calls for a new yes: a price."""

    def digest(self, kind: ConsentKind) -> str:
        return digest_of([kind, self.values])

    def agreed(
        self, consents: Collection[Consent], kind: ConsentKind, character: int | None = None
    ) -> bool:
        """A yes to any other values does not count, so a stale card is shown afresh."""
        return bool(consents) and Consent(self.digest(kind), character) in consents

    def waiting_card(
        self, notes: Iterable[Section] = (), status: str = "", prompt: str = ""
    ) -> Report:
        sections = [*notes, *self.card.sections]
        return replace(self.card, status=status, prompt=prompt, sections=sections, tone="waiting")


def digest_of(values: object) -> str:
    return blake2s(json.encode(values, order="deterministic"), digest_size=12).hexdigest()
