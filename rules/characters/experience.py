"""A character's XP, which is one figure whichever games are played."""

from fractions import Fraction
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.records.books import Books
from rules.records.records import Record
from rules.records.reversal import Amount, Snag, Taken
from rules.text.facts import Facts, Labels
from rules.values.readers import Whole

MOST_XP = 10**12
"""No campaign plays its way to this. XP stops there, so that days can always pass."""
_MOST_USED = 100 * MOST_XP

XP = Whole("XP", 0, MOST_XP)


class Experience(Record, frozen=True, tag="campaign.experience"):
    """Its owner's XP."""

    called = "Experience"
    labels = Labels(xp="XP")

    xp: Annotated[int, XP.bounds, Amount()] = 0
    used: Annotated[int, Meta(ge=-_MOST_USED, le=_MOST_USED), Amount(least=-_MOST_USED)] = 0
    """How much of it a game has drawn on. It is negative where a GM has given more to draw on."""

    def take_back(self, before: Self, after: Self, share: Fraction) -> Taken:
        """XP that has been drawn on is no longer there to take."""
        taken, snags = super().take_back(before, after, share)
        in_use = min(self.xp, taken.used)
        if taken.xp >= in_use:
            return Taken(taken, snags)
        left = Fraction(self.xp - in_use, after.xp - before.xp)
        used = Snag(left, lambda old, new: new.used > old.used or new.xp < old.xp)
        return Taken(replace(taken, xp=in_use), (*snags, used))

    def facts_in(self, books: Books) -> Facts:
        return {"XP": self.xp, "XP drawn on": self.used}


def xp_of(books: Books, character: int) -> int:
    return books.get(Experience, character).xp
