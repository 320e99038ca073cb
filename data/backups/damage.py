"""Saying what is wrong with a backup."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from rules.engine import Refusal

_LONGEST_FAULT = 500


def damaged(fault: str) -> Refusal:
    return Refusal(f"That backup is damaged: {fault[:_LONGEST_FAULT]}")


@contextmanager
def damaged_at(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise damaged(f"{where}: {refusal}") from None


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    unreadable = (OSError, EOFError, zlib.error, msgspec.DecodeError, RecursionError, UnicodeError)
    try:
        yield
    except unreadable as error:
        raise Refusal(f"That file is not a whole Ledgerdemain backup: {str(error)[:200]}") from None
