"""Arrears: what a charge could not take, and is still owed to the GM's world."""

from fractions import Fraction
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.engine import Books, Character, Record, Refusal
from rules.records.records import CAMPAIGN
from rules.records.reversal import Snag, Taken
from rules.text.facts import Facts
from rules.values.reader import Reader

MOST_OWED = 10**15

Owed = Annotated[int, Meta(ge=0, le=MOST_OWED)]


class Arrears(Record, frozen=True, tag="campaign.arrears"):
    """What its owner owes in one currency, whose name is the key."""

    called = "Arrears"

    owed: Owed = 0
    written_off: Owed = 0
    """All that has left it unpaid, so that undoing a charge refunds only what was paid."""

    def validate(self) -> None:
        if self.owner == CAMPAIGN or not self.key:
            raise Refusal("Arrears need a character and a currency.")

    def facts_in(self, books: Books) -> Facts:
        currency = books.declared(Reader).get(self.key)
        if currency is None or not self.owed:
            return {"debt": self.owed or None}
        return {"debt": currency.show(books, self.owed)}

    def undone_to(self, books: Books, restored: Record | None) -> tuple[str, str]:
        if isinstance(restored, Arrears) and restored.owed:
            return "owes", f"{restored.facts_in(books)['debt']} in arrears"
        return "is clear of", "arrears"

    def take_back(self, before: Self, after: Self, share: Fraction) -> Taken:
        """What has been paid since takes `owed` below zero, and the undo then refunds that."""
        added = int((after.owed - before.owed) * share)
        struck = int((after.written_off - before.written_off) * share)
        written_off_since = max(0, self.written_off - after.written_off)
        gone = min(max(0, added - max(0, self.owed)), written_off_since)
        owed = self.owed - added + gone
        undone = replace(self, owed=owed, written_off=max(0, self.written_off - struck))
        if not gone:
            return Taken(undone)
        return Taken(undone, (Snag(Fraction(added - gone, added), _wrote_off, ("owed",)),))


def _wrote_off(before: Arrears, after: Arrears) -> bool:
    return after.written_off > before.written_off


def owed_by(books: Books, character: Character, currency: str) -> int:
    return books.get(Arrears, character.id, currency).owed


def add_arrears(books: Books, character: Character, currency: str, units: int) -> None:
    """Raise what is owed, as far as its limit. A negative amount is one that has been paid."""
    arrears = books.get(Arrears, character.id, currency)
    keep_arrears(books, replace(arrears, owed=min(MOST_OWED, arrears.owed + units)))


def set_arrears(books: Books, character: Character, currency: str, owed: int) -> None:
    """Change what is owed although no money is paid, as when it is forgiven or inherited."""
    arrears = books.get(Arrears, character.id, currency)
    written_off = min(MOST_OWED, arrears.written_off + max(0, arrears.owed - owed))
    keep_arrears(books, replace(arrears, owed=owed, written_off=written_off))


def keep_arrears(books: Books, arrears: Arrears) -> None:
    if arrears.is_blank():
        books.drop(arrears)
    else:
        books.put(arrears)
