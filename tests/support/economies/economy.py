"""What each part of the rules declares, so that it can be played at random and counted."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rules.economy.sharing.funds import FundMoney
from rules.engine import Books, Character
from tests.support.desk import Desk


class Scene(NamedTuple):
    """A player's character, about to act, and the id of anyone to deal with."""

    random: Random
    books: Books
    me: Character
    other: int

    def pick(self, *choices):
        return self.random.choice(choices)


class Measure(NamedTuple):
    """One thing of value, added up over the whole campaign."""

    worth: Callable[[Books], int]
    starting: int = 0
    """The most that one person's free set-up may bring."""
    grows_with_time: bool = False


class Economy(NamedTuple):
    """One part of the rules, as a determined player meets it."""

    moves: Callable[[Scene], list]
    measures: dict[str, Measure]
    endow: Callable[[int], list]
    """The GM's actions that make a character well off."""
    story: Callable[[Desk], None] = lambda desk: None
    """What a GM does now and then to give players new chances. It pays no one."""


def in_funds(books, currency):
    return sum(each.units for each in books.every(FundMoney) if each.currency == currency)
