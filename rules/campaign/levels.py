"""Gaining levels and XP. Where levels follow XP, any gain of it brings every level that is due."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.characters.character import character_by_id
from rules.characters.experience import MOST_XP, Experience, xp_of
from rules.engine import Books, Character, Refusal, Turn
from rules.features.feature import Award
from rules.features.system import systems_of
from rules.records.registry import Declared
from rules.text.refusal import require_range
from rules.text.words import signed
from rules.values.readers import Whole
from rules.values.settings import TOP_LEVEL

_XP_AWARDED = Whole("XP", -MOST_XP, MOST_XP)
_LEVELS_AWARDED = Whole("Levels", 1, TOP_LEVEL - 1)

Ladder = Callable[[int], int]
"""Gives the level that so much XP has earned. One that a GM wrote may refuse."""


@dataclass(frozen=True)
class Levelling(Declared):
    """Lets a feature make levels follow XP."""

    name: str
    ladder: Callable[[Books], Ladder | None]
    """Gives none while levels are given by hand."""


class Advancement(NamedTuple):
    """A character's XP, and what it comes to."""

    xp: int
    outlook: str = ""
    """The level that is due, or how far off the next one is."""

    @property
    def figure(self) -> str:
        return f"{self.xp:,} XP"


def ladder_in(books: Books) -> Ladder | None:
    ladders = (each.ladder(books) for each in books.registry.all(Levelling).values())
    return next(filter(None, ladders), None)


def has_levels(books: Books, character: Character) -> bool:
    return all(each.has_levels(books, character) for each in systems_of(books, character))


def level_due(books: Books, character: Character) -> int | None:
    """Give the level that their XP has earned, if it is above their own."""
    ladder = _ladder_for(books, character)
    if ladder is None:
        return None
    try:
        earned = _level_earned(books, character, ladder)
    except Refusal:
        return None  # `follow_xp` tells of the fault.
    return earned if earned > character.level else None


def may_take_a_level(books: Books, character: Character) -> bool:
    """Where levels follow XP, only a GM can give one that is not due."""
    return books.viewer.gm or ladder_in(books) is None or level_due(books, character) is not None


def progress_of(books: Books, character: Character) -> Advancement | None:
    """Give none where XP means nothing: they have none, and levels do not follow it."""
    xp = xp_of(books, character.id)
    ladder = _ladder_for(books, character)
    if ladder is None:
        return Advancement(xp) if xp else None
    if due := level_due(books, character):
        return Advancement(xp, f"enough for level {due}")
    following = character.level + 1
    needed = _xp_needed(ladder, following)
    if needed is None or needed <= xp:
        return Advancement(xp)
    return Advancement(xp, f"{needed - xp:,} more to level {following}")


def behind_their_xp(books: Books, characters: Iterable[Character]) -> Iterator[str]:
    """Say who has a level due, which only a correction or a change of rules can leave."""
    for each in characters:
        character = character_by_id(books, each.id)
        if character.status != "retired" and (due := level_due(books, character)):
            has = f"{character.as_subject} is level {character.level}, with the XP for {due}"
            yield f"{has}, and will rise with their next XP."


def gain_level(turn: Turn, character: Character, options: Mapping[str, str]) -> Iterator[str]:
    level = require_range(character.level + 1, 1, TOP_LEVEL, "The level")
    risen = turn.books.put(character, level=level)
    yield f"Reaches level {level}"
    for system in systems_of(turn.books, risen):
        yield from system.gain_level(turn, risen, options)


def add_xp(books: Books, character: Character, amount: int) -> tuple[Experience, Experience]:
    """Give it before and after. A loss stops at none. Call `follow_xp` after a gain."""
    before = books.get(Experience, character.id)
    return before, books.put(before, xp=max(0, min(MOST_XP, before.xp + amount)))


def follow_xp(turn: Turn, character: Character) -> list[str]:
    """Gain every level that is due. It never refuses, so that it holds up no cycle."""
    books = turn.books
    character = character_by_id(books, character.id)
    ladder = _ladder_for(books, character)
    if ladder is None:
        return []
    try:
        with books.all_or_nothing():
            earned = _level_earned(books, character, ladder)
            return _gain_levels(turn, character, earned - character.level)
    except Refusal as refusal:
        return [f"No level was gained. {refusal}"]


def _ladder_for(books: Books, character: Character) -> Ladder | None:
    ladder = ladder_in(books)
    return ladder if ladder and has_levels(books, character) else None


def _level_earned(books: Books, character: Character, ladder: Ladder) -> int:
    return min(TOP_LEVEL, ladder(xp_of(books, character.id)))


def _xp_needed(ladder: Ladder, level: int) -> int | None:
    try:
        needed = bisect_left(range(MOST_XP + 1), level, key=ladder)
    except Refusal:
        return None
    return needed if needed <= MOST_XP and level <= TOP_LEVEL else None


def _gain_levels(turn: Turn, character: Character, count: int) -> list[str]:
    """Tell only the level that they end at, and once whatever several levels brought."""
    if count <= 0:
        return []
    gains: Counter[str] = Counter()
    for _ in range(count):
        reached, *brought = gain_level(turn, character_by_id(turn.books, character.id), {})
        gains.update(brought)
    told = [gain if times == 1 else f"{gain}, {times} times" for gain, times in gains.items()]
    return [reached, *told]


def _give_levels(turn: Turn, character: Character, text: str) -> str:
    return "; ".join(_gain_levels(turn, character, _LEVELS_AWARDED.read(turn.books, text)))


def _give_xp(turn: Turn, character: Character, text: str) -> str:
    books = turn.books
    before, after = add_xp(books, character, _XP_AWARDED.read(books, text))
    moved = [f"{signed(after.xp - before.xp)} XP"]
    for system in systems_of(books, character):
        moved += system.comes_with_xp(before, after)
    levels = follow_xp(turn, character) if after.xp > before.xp else []
    return "; ".join([", ".join(moved), *levels])


LEVELS = Award("levels", "Levels gained, with all that they bring", _give_levels)
EXPERIENCE = Award("xp", "XP, or a loss of it", _give_xp)
