"""How an undo takes back each field of a record, on the sheet as it is today.

A field declares its way in its annotation, as in `pot: Annotated[int, Amount(step=5)]`. One that
declares none goes back only if nothing has changed it since.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from operator import methodcaller, ne
from typing import Any, NamedTuple

WHOLE = Fraction(1)


class Versions(NamedTuple):
    """One value before an entry, after it, and today."""

    before: Any
    after: Any
    now: Any


class Snag(NamedTuple):
    """Why something cannot go back in full."""

    left: Fraction | None
    """The share of an amount that is still there, or None for what cannot be taken in part."""
    caused_by: Callable[[Any, Any], bool]
    """Tells, from a later entry's before and after, whether that entry is in the way."""
    path: tuple[str, ...] = ()
    """The field, and any key within it, that holds the value."""

    def within(self, name: str, pick: Callable[[Any], Any]) -> "Snag":
        """Restate this for the whole from which `pick` takes the value of this name."""

        def caused_by(before: Any, after: Any) -> bool:
            return self.caused_by(pick(before), pick(after))

        return Snag(self.left, caused_by, (name, *self.path))


class Taken(NamedTuple):
    """What a value becomes, and whatever kept it from going back in full."""

    value: Any
    snags: tuple[Snag, ...] = ()


CHANGED_SINCE = Snag(None, ne)


@dataclass(frozen=True)
class Reversal:
    """A plain value, such as a name. It goes back only if it is as the entry left it."""

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        """Reverse this share of what the entry did."""
        if versions.now == versions.after:
            return Taken(versions.before)
        return Taken(versions.now, (CHANGED_SINCE,))

    def was_paid(self, before: Any, after: Any) -> bool:
        """Tell whether the entry took something, which an undo would hand back."""
        return False


@dataclass(frozen=True)
class Note(Reversal):
    """A value that later play may simply have replaced. If it has, it stays."""

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        return Taken(super().take_back(versions, share).value)


@dataclass(frozen=True)
class Amount(Reversal):
    """Money, or a count. The difference moves back, whatever has come and gone since.

    A subclass for money that is not one number overrides `worth` and `moved`.
    """

    step: int = 1
    least: int = 0
    things: bool = False
    """A share of some things rounds up, since half an item cannot come back."""

    def worth(self, value: Any) -> int:
        return int(value)

    def moved(self, value: Any, by: int) -> Any:
        return value + by

    def lowest(self, versions: Versions) -> int:
        """Give the worth below which the amount counts as no longer there."""
        return self.least

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        gained = self._share_of(self.worth(versions.after) - self.worth(versions.before), share)
        there = max(0, self.worth(versions.now) - self.lowest(versions))
        if gained <= there:
            return Taken(self.moved(versions.now, -gained))
        snag = Snag(Fraction(there, gained), self.was_paid)
        return Taken(self.moved(versions.now, -there), (snag,))

    def was_paid(self, before: Any, after: Any) -> bool:
        return self.worth(after) < self.worth(before)

    def _share_of(self, amount: int, share: Fraction) -> int:
        """Round by size, so that the two sides of a transfer stay equal."""
        if share == WHOLE:
            return amount
        rounded = ceil if self.things else floor
        size = self.step * rounded(abs(amount) * share / self.step)
        return size if amount > 0 else -size


@dataclass(frozen=True)
class Tally(Amount):
    """A count that is only kept for the record. It stops at zero, and holds up no undo."""

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        return Taken(super().take_back(versions, share).value)

    def was_paid(self, before: Any, after: Any) -> bool:
        return False


@dataclass(frozen=True)
class Members(Reversal):
    """A tuple of names. Those that the entry added go, and those that it removed return."""

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        before, after, now = versions
        if now == after:
            return Taken(before)
        kept = [name for name in now if name in before or name not in after]
        returning = [name for name in before if name not in after and name not in now]
        return Taken((*kept, *returning))


@dataclass(frozen=True)
class EachKey(Reversal):
    """A mapping, whose values go back one by one. `absent` stands in for a missing one."""

    reversal: Reversal = Reversal()
    absent: Any = None

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        values = dict(versions.now)
        snags: list[Snag] = []
        for key in versions.before | versions.after:
            pick = methodcaller("get", key, self.absent)
            one = Versions(*map(pick, versions))
            if one.before == one.after:
                continue
            taken = self.reversal.take_back(one, share)
            snags += [snag.within(key, pick) for snag in taken.snags]
            values[key] = taken.value
            if taken.value == self.absent and key not in versions.before:
                del values[key]
        return Taken(values, tuple(snags))


@dataclass(frozen=True)
class EachSlot(Reversal):
    """A tuple of fixed length. A slot that has been filled anew since stays as it is."""

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        slots = zip(*versions, strict=True)
        return Taken(tuple(before if now == after else now for before, after, now in slots))
