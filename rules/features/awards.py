"""Declaring an award: something that `/gm award` can give."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.engine import Character, Turn
from rules.records.registry import Declared
from rules.text.amounts import Reading, never_in_doubt

GiveTogether = Callable[[Turn, Sequence[Character], str], Iterable[tuple[Character, str]]]


@dataclass(frozen=True)
class Award(Declared):
    """An option of `/gm award`. `give` makes a missing sheet; its refusal skips that character."""

    name: str
    about: str
    give: Callable[[Turn, Character, str], str]
    doubts: Callable[[str], Sequence[Reading]] = never_in_doubt
    """Gives the readings to ask about first, or none for text that is clear."""
    together: GiveTogether | None = None
    """Then runs once for all who were not skipped, where one's award shapes another's."""
