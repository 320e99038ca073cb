"""Finding what records used to be. The ledger holds only differences, so they are wound back."""

from collections.abc import Callable

from rules.engine import Record
from rules.engine.entries import Part
from rules.records.patches import Patch
from rules.records.records import Change, Ref
from rules.records.registry import Registry


class Rewinder:
    """Steps records back from how they are now. Give it each one's patches newest first."""

    def __init__(self, registry: Registry, now: Callable[[Ref], Record | None]) -> None:
        self._registry = registry
        self._now = now
        self.records: dict[Ref, Record | None] = {}
        """Each that has been wound back, as it was before the oldest patch so far."""

    def past_patch(self, ref: Ref, patch: Patch) -> Change:
        """Step back over one patch, and give the whole record before and after it."""
        after = self.records[ref] if ref in self.records else self._now(ref)
        before = patch.reversed().apply(self._registry, ref.owner, after)
        self.records[ref] = before
        return Change(before, after)

    def past_part(self, part: Part) -> list[Change]:
        return [self.past_patch(ref, patch) for ref, patch in part.changed.items()]
