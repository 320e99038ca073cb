"""A check's earlier tries, which each button hands on so that one card can show them all."""

from fractions import Fraction
from typing import Annotated, Protocol, runtime_checkable

from msgspec import Meta
from msgspec.structs import replace

from rules.records.report import Report
from rules.records.stored import Id, PositiveCount, Value
from rules.text.words import percent

MOST_TRIES_SHOWN = 10


class Try(Value, frozen=True):
    """One check that a card has shown."""

    number: PositiveCount
    """Its place among the card's tries, from 1."""
    entry: Id
    working: Annotated[str, Meta(max_length=500)]


EarlierTries = Annotated[tuple[Try, ...], Meta(max_length=MOST_TRIES_SHOWN)]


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
