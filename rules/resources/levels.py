"""What a new level brings."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from rules.engine import Books, Character
from rules.resources.sheet import (
    STEP,
    Proceeds,
    account_of,
    adjust_balance,
)
from rules.text.amounts import read_switch
from rules.text.words import signed


def pay_level(books: Books, character: Character, jedi: str | None) -> Iterator[str]:
    account = account_of(books, character)
    sheet = account.sheet
    was = account._replace(holder=replace(character, level=character.level - 1))
    jedi_levels = sheet.jedi_levels + read_switch(jedi or "no")
    now = account._replace(sheet=books.put(sheet, jedi_levels=jedi_levels))
    if now.skill != was.skill:
        yield f"Resources {signed(was.skill)} → {signed(now.skill)}"
    if now.ascetic != was.ascetic:
        yield f"Jedi asceticism {'begins' if now.ascetic else 'ends'}"
    if sheet.wealth_talent:
        bonus = talent_bonus(character.level)
        proceeds = books.get(Proceeds, character.id)
        books.put(proceeds, talent_balance=proceeds.talent_balance + bonus)
        yield f"Wealth talent: {adjust_balance(books, now, bonus)}"


def talent_bonus(level: int) -> int:
    """Give the Balance that the Wealth talent pays: 5 for every five levels, rounded up."""
    return STEP * ceil(level / 5)
