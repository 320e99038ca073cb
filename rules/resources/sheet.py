"""What Resources keeps of a campaign and its characters."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from rules.characters.character import public_name
from rules.characters.standing import Institution
from rules.economy.inventory import Item
from rules.engine import Books, Name, Record, Refusal, Sheet, Stack
from rules.records.reversal import Amount, Note, Tally, Versions
from rules.records.stored import HIGHEST_ID, Count, PositiveCount
from rules.resources.book import STEP
from rules.resources.readers import (
    CHARISMA,
    GAMBLER,
    MOST_BALANCE,
    MOST_CREDITS,
    MOST_GAMBLING_ROWS,
    POT,
    USUAL_TABLE,
    WISDOM,
    Balance,
    GamblingRow,
)
from rules.text.facts import BOOKKEEPING, Labels
from rules.text.names import loose_key, quoted
from rules.values.settings import TOP_LEVEL

_ID = re.compile(r"[1-9][0-9]{0,18}")


@dataclass(frozen=True)
class _Balance(Amount):
    """A Balance can be a debt, so it has no bottom. Only what was there to spend can be gone."""

    def lowest(self, versions: Versions) -> int:
        if versions.after <= 0:
            return -MOST_BALANCE
        return int(min(0, versions.before))


class ResourcesSettings(Record, frozen=True, tag="resources.settings"):
    """What a GM has chosen for Resources."""

    called = "Resources settings"

    balance_decay: bool = False
    """A positive Balance loses a step at each cycle's end."""
    gambling_table: Annotated[
        tuple[GamblingRow, ...], Meta(min_length=1, max_length=MOST_GAMBLING_ROWS)
    ] = USUAL_TABLE
    retries: Literal["same die", "free"] = "same die"
    """Whether a failed die stands, or each check is rolled afresh."""

    def validate(self) -> None:
        totals = [row.least for row in self.gambling_table]
        if totals != sorted(set(totals)):
            raise Refusal(f"A gambling table's totals must rise, so they cannot be {totals}.")


class ResourcesSheet(Sheet, frozen=True, tag="resources.sheet"):
    """What makes up a character's Resources skill, and what they have to spend."""

    called = "Resources"
    labels = Labels(
        set_up="set up",
        balance="Balance",
        pot="in the pot",
        credits="starting credits",
        charisma="Charisma modifier",
        wisdom="Wisdom modifier",
        trained="trained",
        focus="with Skill Focus",
        other="other modifiers",
        jedi_levels="Jedi levels",
        wealth_talent="with the Wealth talent",
        gambler="Gambler talents",
    )

    charisma: Annotated[int, CHARISMA.bounds] = 0
    wisdom: Annotated[int, WISDOM.bounds] = 0
    """It counts when the pot is gambled."""
    trained: bool = False
    focus: bool = False
    """Has Skill Focus in Resources."""
    other: Annotated[int, Meta(ge=-180, le=305)] = 0
    """Other modifiers. A roster that gives the whole skill makes up the difference here."""
    jedi_levels: Annotated[Count, Amount(things=True)] = 0
    """Levels in Jedi or Sith classes."""
    wealth_talent: bool = False
    gambler: Annotated[int, GAMBLER.bounds] = 0
    """How many Gambler talents they have."""
    balance: Annotated[Balance, _Balance(step=STEP)] = 0
    """It is added to every check. Below zero, it is a debt."""
    pot: Annotated[int, POT.bounds, Amount(step=STEP)] = 0
    """Balance that is invested, and gambled at each cycle's end."""
    credits: Annotated[int, Meta(ge=0, le=MOST_CREDITS), Amount()] = 0
    """Starting credits, which lapse at the cycle's end."""
    invested_this_cycle: Annotated[bool, Note()] = False
    received_this_cycle: Annotated[Count, Tally()] = 0
    """Balance that others passed to them, which they cannot freely pass on."""


class Proceeds(Record, frozen=True, tag="resources.proceeds"):
    """What a character's figures have paid them, so that a correction can take it back."""

    called = BOOKKEEPING

    level: Annotated[int, Meta(ge=0, le=TOP_LEVEL)] = 0
    """At which starting credits were paid. It is 0 where that is unknown, as after an import."""
    credits_spent: Annotated[Count, Tally()] = 0
    talent_balance: Annotated[Count, Meta(multiple_of=STEP), Tally(step=STEP)] = 0
    """All that the Wealth talent has paid."""


class Belonging(Item, frozen=True, tag="resources.belonging"):
    """Something bought with Resources. Its key is its name, as `match_key` reduces it."""

    name: Name = ""
    quantity: Annotated[PositiveCount, Amount(things=True)] = 0

    def lookups(self) -> Iterator[str]:
        yield from super().lookups()
        yield alike_key(self.owner, self.name)


def alike_key(owner: int, name: str) -> str:
    """Give what a character's belongings share, if their names differ only in punctuation."""
    return f"{owner} {loose_key(name)}"


class Organisation(Institution, frozen=True, tag="resources.organisation"):
    """Marks its owner as an organisation, which characters with authority draw on."""

    called = "Standing as an organisation"
    noun = "Organisation"


class Tie(Record, frozen=True):
    """A record between its owner and another character, whose id is its key."""

    @property
    def other(self) -> int:
        return int(self.key)

    def validate(self) -> None:
        if not _ID.fullmatch(self.key) or self.other > HIGHEST_ID:
            what = "A lender or an organisation"
            raise Refusal(f"{what} must be a character's id, so it cannot be {quoted(self.key)}.")

    def lookups(self) -> Iterable[str]:
        return (self.key,)

    def refers_to(self) -> Iterable[int]:
        return (self.other,)


class Authority(Tie, frozen=True, tag="resources.authority"):
    """Lets its owner draw on the other, who is an organisation."""

    def heading(self, books: Books) -> str:
        return f"Authority to draw on {public_name(books, self.other)}"


class Loan(Tie, Stack, frozen=True, tag="resources.loan"):
    """What its owner owes the other."""

    labels = Labels(owed="Balance owed")
    counted_by = "owed"

    owed: Annotated[PositiveCount, Meta(multiple_of=STEP), Amount(step=STEP)] = 0

    def validate(self) -> None:
        super().validate()
        if self.other == self.owner:
            raise Refusal(f"Character {self.key} cannot be their own lender.")

    def heading(self, books: Books) -> str:
        return f"Loan from {public_name(books, self.other)}"


class FreshLoan(Tie, frozen=True, tag="resources.fresh_loan"):
    """What its owner borrowed from the other this cycle, and may hand back."""

    called = BOOKKEEPING

    amount: Annotated[Count, Meta(multiple_of=STEP), Tally(step=STEP)] = 0
    floor: Annotated[Balance, Note()] = 0
    """The debt that they had before it. Going any lower would mean that the loan was spent."""

    def refers_to(self) -> Iterable[int]:
        """It is only a note beside the loan, so dropping it draws no lender into an entry."""
        return ()
