"""Readers: each kind of thing that people type, declared once for every door."""

from typing import Generic, TypeVar

from rules.records.books import Books
from rules.records.registry import Declared

T = TypeVar("T")


class Reader(Declared, Generic[T]):
    """A command's option, a form's box and a spreadsheet's cell all read through one of these."""

    def read(self, books: Books, text: str) -> T:
        raise NotImplementedError

    def show(self, books: Books, value: T, /) -> str:
        """Write a value so that `read` takes it back."""
        raise NotImplementedError
