"""The d20 check that several systems make: its exact chance, and the tries that its card shows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple, Protocol, runtime_checkable

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import Character
from rules.engine.turn import Turn
from rules.records.report import Report, Tone
from rules.records.stored import Id, PositiveCount, Value
from rules.text.refusal import Refusal
from rules.text.words import percent, show_modifiers, show_number

MOST_TRIES_SHOWN = 10

Modifiers = Sequence[tuple[int, str]]
FROM_THE_GM = "from the GM"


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
        die = f"Without rolling: {self.face} base" if self.taken else f"d20 ({self.face})"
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


class Try(Value, frozen=True):
    """One check that a card has shown."""

    number: PositiveCount
    """Its place among the card's tries, from 1."""
    entry: Id
    working: Annotated[str, Meta(max_length=500)]


EarlierTries = Annotated[tuple[Try, ...], Meta(max_length=MOST_TRIES_SHOWN)]
"""Each button hands these on, so that one card can show them all."""


@runtime_checkable
class FollowsTries(Protocol):
    """An action behind a button on a check's card."""

    @property
    def earlier(self) -> EarlierTries: ...


def add_try(earlier: EarlierTries, entry: int, working: str) -> EarlierTries:
    number = earlier[-1].number + 1 if earlier else 1
    return (*earlier, Try(number, entry, working))[-MOST_TRIES_SHOWN:]


def with_tries(report: Report, tries: EarlierTries, entry: int) -> Report:
    """Put the tries at the head of the working of this entry's report."""
    if len(tries) == 1:
        lines = [tries[0].working]
    else:
        lines = [f"Try {each.number}: {each.working}" for each in tries]
    continues = [each.entry for each in tries if each.entry != entry]
    return replace(report, working=[*lines, *report.working], continues=continues or ())


def retry_label(take: int | None, chance: Fraction | None, cost: str) -> str:
    """Word the button for another try. Only a roll is in doubt, so only it shows a chance."""
    if take:
        return f"Take {take} ({cost})"
    if chance is None:
        return f"Roll again ({cost})"
    return f"Roll again ({percent(chance)} chance, {cost})"
