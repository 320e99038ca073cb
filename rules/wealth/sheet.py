"""The Wealth system's records."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta

from rules.characters.character import character_by_id
from rules.engine import Books, Character, Name, Record, Refusal, Sheet
from rules.records.reversal import CHANGED_SINCE, WHOLE, Amount, Taken, Tally, Versions
from rules.records.stored import Count
from rules.text.amounts import MOST_CENTS, dollars
from rules.text.facts import Facts, Labels
from rules.values.describing import plain_facts
from rules.values.settings import TOP_LEVEL
from rules.wealth.scale import Cents, show_worth

MOST_PURSES = 500
WINDFALL_BONUS = 3
SYNERGY_BONUS = 2
RANKS_ABOVE_LEVEL = 3
SYNERGY_RANKS = 5
MOST_SKILLS = 3
WISDOM = (-5, 20)
OTHER = (-20, 20)

Figure = Literal["ranks", "Wisdom", "occupation", "Windfall", "business", "other"]
"""A part of the Profession modifier."""
Wisdom = Annotated[int, Meta(ge=WISDOM[0], le=WISDOM[1])]
OtherModifier = Annotated[int, Meta(ge=OTHER[0], le=OTHER[1])]
Purses = Annotated[tuple[Cents, ...], Meta(max_length=MOST_PURSES)]
Skills = Annotated[tuple[Name, ...], Meta(max_length=MOST_SKILLS)]


@dataclass(frozen=True)
class _Purses(Amount):
    """An undo puts back the very purses if it can, and otherwise moves their cents."""

    def worth(self, value: tuple[int, ...]) -> int:
        return sum(value)

    def moved(self, value: tuple[int, ...], by: int) -> tuple[int, ...]:
        if by >= 0:
            return _largest_first([*value, by])
        purses = sorted(value)  # The smallest go first, to spare the best one.
        while by < 0:
            by += purses.pop(0)
        return _largest_first([*purses, by])

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        before, after, now = map(Counter[int], versions)
        gained = after - before
        if share == WHOLE and gained <= now:
            return Taken(_largest_first((now - gained + (before - after)).elements()))
        if sum(versions.before) == sum(versions.after):  # A fold or a split has no cents to move.
            return Taken(versions.now, (CHANGED_SINCE,))
        return super().take_back(versions, share)


class WealthSettings(Record, frozen=True, tag="wealth.settings"):
    """What a GM has chosen for Wealth."""

    called = "Wealth settings"

    wealth_payment: Literal["choice", "exact"] = "choice"
    """With `choice`, a buyer may pay by the table instead."""
    waive_small: bool = False
    """The table's starred row costs nothing."""
    region: Name | None = None
    """Where everyone shops, unless their sheet says otherwise."""
    black_market: bool = False
    """A buyer with no licence pays more for a restricted item, and holds it unlicensed."""
    wealth_math: Literal["dollars", "printed"] = "dollars"
    """With `printed`, folds and splits go by whole WBs, and so make and lose money."""


class WealthSheet(Sheet, frozen=True, tag="wealth.sheet"):
    """A character's WBs, and what makes up their Profession."""

    before_setup = "occupation"
    called = "Wealth"
    labels = Labels(
        set_up="set up",
        ranks="Profession ranks",
        wisdom="Wisdom modifier",
        business="with Knowledge (business)",
        other="other modifiers",
        windfalls="Windfall feats",
        region="region",
    )

    purses: Annotated[Purses, _Purses()] = ()
    """Cents, largest first."""
    ranks: Annotated[int, Meta(ge=0, le=TOP_LEVEL + RANKS_ABOVE_LEVEL)] = 0
    """In Profession."""
    wisdom: Wisdom = 0
    business: bool = False
    """Has five ranks of Knowledge (business), which help Profession."""
    other: OtherModifier = 0
    windfalls: Annotated[int, Meta(ge=0, le=100), Amount(things=True)] = 0
    """How many times the Windfall feat was taken."""
    region: Name | None = None
    """Where they shop, if not with the rest."""

    def validate(self) -> None:
        if sum(self.purses) > MOST_CENTS:
            total = dollars(sum(self.purses))
            raise Refusal(f"A character can hold {dollars(MOST_CENTS)} at most, so not {total}.")
        for purse, following in pairwise(self.purses):
            if purse < following:
                order = f"{dollars(purse)} cannot come before {dollars(following)}"
                raise Refusal(f"Purses are kept largest first, so {order}.")

    def facts_in(self, books: Books) -> Facts:
        return {"WB": [show_worth(purse) for purse in self.purses]} | plain_facts(books, self)


class Occupation(Record, frozen=True, tag="wealth.occupation"):
    """The Occupation Points that a character rolled, and what they bought."""

    called = "Occupation"
    labels = Labels(
        points="points rolled",
        chosen="chosen",
        feat="feat",
        skills="skills",
        profession="Profession modifier",
        reputation="Reputation",
    )
    undone = "in order"

    points: Annotated[int, Meta(ge=0, le=4)] = 0
    """The d4, or 0 until it is rolled."""
    chosen: bool = False
    """The points have been spent."""
    feat: Name | None = None
    skills: Skills = ()
    profession: Annotated[int, Meta(ge=-3, le=2)] = 0
    """A modifier to Profession. A penalty refunds points."""
    reputation: Annotated[int, Meta(ge=0, le=1)] = 0


class Legwork(Record, frozen=True, tag="wealth.legwork"):
    """Hours spent finding sellers and buyers."""

    called = "Shopping"
    labels = Labels(hours="hours spent")

    hours: Annotated[Count, Tally()] = 0


def profession_figures(books: Books, sheet: WealthSheet, level: int) -> dict[Figure, int]:
    has_synergy = sheet.business and level + RANKS_ABOVE_LEVEL >= SYNERGY_RANKS
    return {
        "ranks": sheet.ranks,
        "Wisdom": sheet.wisdom,
        "occupation": books.get(Occupation, sheet.owner).profession,
        "Windfall": WINDFALL_BONUS * sheet.windfalls,
        "business": SYNERGY_BONUS * has_synergy,
        "other": sheet.other,
    }


def current_figures(books: Books, sheet: WealthSheet) -> dict[Figure, int]:
    return profession_figures(books, sheet, character_by_id(books, sheet.owner).level)


def profession_modifier(books: Books, sheet: WealthSheet) -> int:
    return sum(current_figures(books, sheet).values())


def exchange_purses(
    books: Books, sheet: WealthSheet, spent: Iterable[int] = (), gained: Iterable[int] = ()
) -> WealthSheet:
    """Swap some purses for others. This is the one door to a character's money."""
    purses = list(sheet.purses)
    for purse in spent:
        purses.remove(purse)
    purses += filter(None, gained)
    if len(purses) > MOST_PURSES:
        raise Refusal(f"A sheet holds {MOST_PURSES} WBs at most. Make room with /wealth fold.")
    if sum(purses) > MOST_CENTS:
        raise Refusal(f"A character can hold {dollars(MOST_CENTS)} at most.")
    return books.put(sheet, purses=_largest_first(purses))


def _largest_first(purses: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(filter(None, purses), reverse=True))


def spend_hours(books: Books, character: Character, hours: int) -> None:
    if hours:
        legwork = books.get(Legwork, character.id)
        books.put(legwork, hours=legwork.hours + hours)
