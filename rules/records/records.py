"""Records, the one shape of all campaign state."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Final, Literal, NamedTuple, Self

from msgspec import Meta, structs

from rules.records.reversal import Amount, Reversal, Snag, Taken, Versions
from rules.records.stored import HIGHEST_ID, Stored
from rules.text.facts import BOOKKEEPING, Labels

CAMPAIGN: Final = 0
"""The owner of a record that belongs to no character."""

Owner = Annotated[int, Meta(ge=CAMPAIGN, le=HIGHEST_ID)]
Key = Annotated[str, Meta(max_length=6000)]
Undoing = Literal["by field", "in order", "if untouched", "never"]


class Ref(NamedTuple):
    """Where a record is kept."""

    kind: str
    owner: int
    key: str


class Record(Stored, frozen=True, kw_only=True):
    """One piece of state. `owner` is a character's id; `key` tells records of one kind apart.

    `rules/values/describing.py` has the methods that it may add, to word itself for a reader.
    """

    undone: ClassVar[Undoing] = "by field"
    """How an undo treats it, once later entries have touched it.

    - by field: each field goes back in the way that it declares;
    - in order: those entries must be undone first, since its fields only make sense together;
    - if untouched: it is left alone, being a passing note;
    - never: it is left alone even if they have not, being about real time.
    """
    shown_on_sheet: ClassVar[bool] = False
    """It is seen only through its system's sheet, so its owner must have one."""
    called: ClassVar[str] = BOOKKEEPING
    """What a card calls it. `{0.name}` stands for that field."""
    labels: ClassVar[Labels] = Labels()

    owner: Owner = CAMPAIGN
    key: Key = ""

    @property
    def ref(self) -> Ref:
        return Ref(self.tag(), self.owner, self.key)

    def lookups(self) -> Iterable[str]:
        """Name what else this record is looked up by."""
        return ()

    def search_lookups(self) -> Iterable[str]:
        """Name more that only a search of what is saved uses, so that no draft need file them."""
        return ()

    def refers_to(self) -> Iterable[int]:
        """Name the other characters without whom this record makes no sense."""
        return ()

    def blank(self) -> Self | None:
        """Give the record that means the same as having none, if there is such a record."""
        if not _starts_blank(type(self)):
            return None
        return type(self)(owner=self.owner, key=self.key)

    def is_blank(self) -> bool:
        return self == self.blank()

    def can_be_handed_back(self) -> bool:
        """Tell whether an undo may remove this, although later entries have used it."""
        return False

    def is_passing(self) -> bool:
        """Tell whether it goes by itself in time. Once it has, an undo has nothing to put back."""
        return False

    def take_back(self, before: Self, after: Self, share: Fraction) -> Taken:
        """Reverse a share of what an entry did, on this record as it is today."""
        values: dict[str, Any] = {}
        snags: list[Snag] = []
        for name, reversal in reversals_of(type(self)).items():
            pick = attrgetter(name)
            versions = Versions(pick(before), pick(after), pick(self))
            if versions.before != versions.after:
                taken = reversal.take_back(versions, share)
                values[name] = taken.value
                snags += [snag.within(name, pick) for snag in taken.snags]
        return Taken(structs.replace(self, **values), tuple(snags))


class Stack(Record, frozen=True, kw_only=True):
    """Some number of one thing. It exists only while there is at least one."""

    counted_by: ClassVar[str] = "quantity"
    shown_on_sheet = True

    def blank(self) -> Self:
        return structs.replace(self, **dict.fromkeys(amount_fields(type(self)), 0))

    def is_blank(self) -> bool:
        return not getattr(self, self.counted_by)


class Change(NamedTuple):
    """A record before and after. The two are equal where an entry only relied on it."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record is not None
        return record


@cache
def reversals_of(kind: type[Record]) -> dict[str, Reversal]:
    """Give each of a kind's own fields, with the way in which an undo takes it back."""
    return {field.name: _declared_reversal(field.type) for field in _own_fields(kind)}


@cache
def amount_fields(kind: type[Record]) -> Sequence[str]:
    """Name the fields that hold money or a count."""
    return [name for name, reversal in reversals_of(kind).items() if isinstance(reversal, Amount)]


@cache
def _starts_blank(kind: type[Record]) -> bool:
    """A kind with no fields has no blank, since that it exists is all that it says."""
    fields = _own_fields(kind)
    return bool(fields) and not any(field.required for field in fields)


def _own_fields(kind: type[Record]) -> list[structs.FieldInfo]:
    return [field for field in structs.fields(kind) if field.name not in ("owner", "key")]


def _declared_reversal(annotation: object) -> Reversal:
    marks = getattr(annotation, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, Reversal)), Reversal())
