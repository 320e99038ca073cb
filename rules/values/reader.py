"""What every kind of typed value declares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from rules.records.books import Books
from rules.records.registry import Declared

T = TypeVar("T")


class Choice(NamedTuple):
    """One value in a menu."""

    label: str
    value: str
    note: str = ""


class Reader(Declared, ABC, Generic[T]):
    """One kind of thing that people type, such as a sum or a count.

    A command's option, a form's box and a spreadsheet's cell all read through it, so that no door
    accepts what another refuses.
    """

    @abstractmethod
    def read(self, books: Books, text: str) -> T:
        """Give what the text means, or refuse it and say what would do."""

    def show(self, books: Books, value: T, /) -> str:
        """Write a value so that `read` takes it back."""
        return str(value)

    def examples(self, books: Books) -> Sequence[str]:
        """Give what to suggest, as someone would type it."""
        return [each.value for each in self.choices_in(books)]

    def choices(self) -> Sequence[Choice]:
        """List every value that it takes, in plain words, if there are only a few."""
        return ()

    def choices_in(self, books: Books) -> Sequence[Choice]:
        """List its `choices`, with any that this campaign has added."""
        return self.choices()
