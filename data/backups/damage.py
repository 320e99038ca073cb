"""Saying what is wrong with a backup."""

from collections.abc import Iterator
from contextlib import contextmanager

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
