"""The Wealth system's records."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta

from rules.engine import Books, Character, Name, Record, Refusal, Sheet
from rules.records.reversal import CHANGED_SINCE, WHOLE, Amount, Taken, Tally, Versions
from rules.records.stored import Count
from rules.text.amounts import MOST_CENTS, dollars
from rules.text.facts import Facts, Labels
from rules.values.describing import plain_facts
from rules.wealth import book, readers
from rules.wealth.notation import show_purse
from rules.wealth.readers import MOST_PURSES, Cents

Figure = Literal["ranks", "Wisdom", "occupation", "Windfall", "business", "other"]
Figures = Mapping[Figure, int]
"""The parts of the Profession modifier."""
Purses = Annotated[tuple[Cents, ...], Meta(max_length=MOST_PURSES)]
Skills = Annotated[tuple[Name, ...], Meta(max_length=book.MOST_SKILLS)]


@dataclass(frozen=True)
class _Purses(Amount):
    """An undo puts back the very purses if it can, and otherwise moves their cents."""

    def worth(self, value: tuple[int, ...]) -> int:
        return sum(value)

    def moved(self, value: tuple[int, ...], by: int) -> tuple[int, ...]:
        return _largest_first([*value, by] if by >= 0 else book.left_after(value, -by))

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

    def ways_to_pay(
        self, cost: int, checked: Sequence[int], purses: Sequence[int]
    ) -> list[book.WayToPay]:
        table = self.wealth_payment == "choice"
        return book.ways_to_pay(cost, checked, purses, by_table=table, waive_small=self.waive_small)

    def every_way_to_pay(
        self, cost: int, checked: Sequence[int], purses: Sequence[int]
    ) -> list[book.WayToPay]:
        """List the ways of the purse that checked, after the smallest WB that is enough.

        No larger WB pays for less, and coming first wins it a tie, which spares the best.
        """
        ways = self.ways_to_pay(cost, checked, purses)
        smallest = book.wbs_to_give_up(cost, purses)[:1]
        return ways if all(each in ways for each in smallest) else [*smallest, *ways]

    def fold(self, purses: Sequence[int]) -> list[int]:
        """Give what these purses become, largest first."""
        return book.fold_as_printed(purses) if self.wealth_math == "printed" else [sum(purses)]

    def splits(self, purse: int) -> dict[book.SplitName, list[int]]:
        """Give the parts of each split that leaves none under a cent."""
        split = book.split_as_printed if self.wealth_math == "printed" else book.split_cents
        splits = {into: split(purse, into) for into in book.SPLITS}
        return {into: parts for into, parts in splits.items() if all(parts)}


class WealthSheet(Sheet, frozen=True, tag="wealth.sheet"):
    """A character's WBs, and what makes up their Profession."""

    called = "Wealth"
    labels = Labels(
        set_up="set up",
        ranks="Profession ranks",
        wisdom="Wisdom modifier",
        business="with Knowledge (business)",
        other="other modifiers",
        windfalls="Windfall",
        region="region",
    )

    purses: Annotated[Purses, _Purses()] = ()
    """Cents, largest first."""
    ranks: Annotated[int, readers.RANKS.bounds] = 0
    """In Profession."""
    wisdom: Annotated[int, readers.WISDOM.bounds] = 0
    business: bool = False
    """Has five ranks of Knowledge (business), which help Profession."""
    other: Annotated[int, readers.OTHER.bounds] = 0
    windfalls: Annotated[int, readers.WINDFALLS.bounds, Amount(things=True)] = 0
    """How many times the Windfall feat was taken."""
    region: Name | None = None
    """Where they shop, if not with the rest."""

    @classmethod
    def first_steps(cls) -> str:
        return "/wealth occupation and then /wealth setup"

    def validate(self) -> None:
        if sum(self.purses) > MOST_CENTS:
            total = dollars(sum(self.purses))
            raise Refusal(f"A character can hold {dollars(MOST_CENTS)} at most, so not {total}.")
        for purse, following in pairwise(self.purses):
            if purse < following:
                order = f"{dollars(purse)} cannot come before {dollars(following)}"
                raise Refusal(f"Purses are kept largest first, so {order}.")

    def facts_in(self, books: Books) -> Facts:
        return {"purse": [show_purse(purse) for purse in self.purses]} | plain_facts(books, self)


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

    points: Annotated[int, readers.OCCUPATION_POINTS.bounds] = 0
    """The d4, or 0 until it is rolled."""
    chosen: bool = False
    """The points have been spent."""
    feat: Name | None = None
    skills: Skills = ()
    profession: Annotated[int, readers.PROFESSION_CHANGE.bounds] = 0
    """A modifier to Profession. A penalty refunds points."""
    reputation: Annotated[int, readers.REPUTATION.bounds] = 0

    @property
    def cost(self) -> int:
        return book.occupation_cost(
            len(self.skills), self.profession, self.reputation, feat=bool(self.feat)
        )


class Legwork(Record, frozen=True, tag="wealth.legwork"):
    """Hours spent finding sellers and buyers."""

    called = "Shopping"
    labels = Labels(hours="hours spent")

    hours: Annotated[Count, Tally()] = 0


def profession_figures(books: Books, sheet: WealthSheet, level: int) -> Figures:
    return {
        "ranks": sheet.ranks,
        "Wisdom": sheet.wisdom,
        "occupation": books.get(Occupation, sheet.owner).profession,
        "Windfall": book.WINDFALL_BONUS * sheet.windfalls,
        "business": book.synergy(level) if sheet.business else 0,
        "other": sheet.other,
    }


def exchange_purses(
    books: Books, sheet: WealthSheet, spent: Iterable[int] = (), gained: Iterable[int] = ()
) -> None:
    """Swap some purses for others. This is the one door to a character's money."""
    purses = list(sheet.purses)
    for purse in spent:
        purses.remove(purse)
    purses += filter(None, gained)
    if len(purses) > MOST_PURSES:
        raise Refusal(
            f"A sheet holds {MOST_PURSES} purses at most.",
            for_typists="Make room with /wealth fold.",
        )
    if sum(purses) > MOST_CENTS:
        raise Refusal(f"A character can hold {dollars(MOST_CENTS)} at most.")
    books.put(sheet, purses=_largest_first(purses))


def _largest_first(purses: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(filter(None, purses), reverse=True))


def spend_hours(books: Books, character: Character, hours: int) -> None:
    if hours:
        legwork = books.get(Legwork, character.id)
        books.put(legwork, hours=legwork.hours + hours)
