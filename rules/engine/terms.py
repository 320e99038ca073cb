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
    values: tuple[object, ...]
    """Whatever the action does not itself fix, and whose change calls for a new yes: a price."""
    shown: Report | None = None
    """Stands in for a card whose wording must stay, or whose figures the table may not see yet."""

    def digest(self, kind: ConsentKind) -> str:
        return digest_of([kind, self.values])

    def agreed(
        self,
        consents: Collection[Consent],
        kind: ConsentKind,
        why: str = "",
        character: int | None = None,
    ) -> bool:
        if not consents:
            return False
        # A card from database version 1 holds a digest of its wording instead.
        wording = digest_of([why, self.card])
        digests = (self.digest(kind), wording)
        return any(Consent(digest, character) in consents for digest in digests)

    def waiting_card(self, status: str = "", notes: Iterable[Section] = ()) -> Report:
        card = self.shown or self.card
        return replace(card, status=status, sections=[*notes, *card.sections], tone="waiting")


def digest_of(values: object) -> str:
    return blake2s(json.encode(values, order="deterministic"), digest_size=12).hexdigest()
