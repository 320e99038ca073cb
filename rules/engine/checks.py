"""The d20 check that several systems make, and its exact chance."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.characters.character import Character
from rules.engine.turn import Turn
from rules.records.report import Tone
from rules.text.refusal import Refusal
from rules.text.words import show_modifiers, show_number

Modifiers = Sequence[tuple[int, str]]


class Attempt(NamedTuple):
    """One d20 check. `taken` is for taking 10 or 20, which gives the face with no roll."""

    face: int
    taken: bool
    modifiers: Modifiers
    dc: int

    @property
    def total(self) -> int:
        return self.face + total(self.modifiers)

    @property
    def succeeded(self) -> bool:
        return self.total >= self.dc

    @property
    def tone(self) -> Tone:
        return "good" if self.succeeded else "bad"

    def __str__(self) -> str:
        die = f"Take {self.face}" if self.taken else f"d20 ({self.face})"
        if added := show_modifiers(*self.modifiers):
            return f"{die}{added} = {show_number(self.total)}"
        return die


def attempt(turn: Turn, who: Character, take: int | None, dc: int, modifiers: Modifiers) -> Attempt:
    if take not in (None, 10, 20):
        raise Refusal("You can take 10 or take 20. Leave take out to roll.")
    face = take or turn.roll(20, who)
    return Attempt(face, take is not None, modifiers, dc)


def total(modifiers: Modifiers) -> int:
    return sum(number for number, _ in modifiers)


def chance(modifier: int, dc: int, take: int | None = None) -> Fraction:
    """Give the chance of reaching the DC. Natural 1 and 20 are not special."""
    if take:
        return Fraction(take + modifier >= dc)
    faces_that_succeed = 21 + modifier - dc
    return Fraction(min(20, max(0, faces_that_succeed)), 20)
