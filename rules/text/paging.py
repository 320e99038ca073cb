"""Long lists, a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Paging(NamedTuple):
    """One page of a list. A page beyond the end, as on a stale panel, is the last."""

    total: int
    size: int
    wanted: int
    """The page that was asked for, counted from 0."""

    @property
    def pages(self) -> int:
        return max(1, ceil(self.total / self.size))

    @property
    def number(self) -> int:
        return max(0, min(self.wanted, self.pages - 1))

    @property
    def start(self) -> int:
        return self.number * self.size

    @property
    def caption(self) -> str:
        return f"Page {self.number + 1:,} of {self.pages:,}" if self.pages > 1 else ""

    def cut(self, things: Sequence[T]) -> Sequence[T]:
        return things[self.start : self.start + self.size]
