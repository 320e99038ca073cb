"""Working a formula out with real dice. It is exact: only its user rounds."""

from collections.abc import Callable
from fractions import Fraction
from math import floor
from typing import Protocol

from rules.formulas.syntax import OPERATIONS, Formula, Named, Number, Operation, Throw
from rules.text.refusal import Refusal

MOST_DICE = 200
"""In one throw."""


class Names(Protocol):
    """What a formula's names stand for."""

    def value(self, name: str) -> Fraction | int: ...

    def look_up(self, name: str, key: Fraction) -> Fraction | int: ...


def work_out(formula: Formula, names: Names, die: Callable[[int], int]) -> Fraction:
    """`die` rolls one with so many sides. They are rolled from left to right."""
    match formula:
        case Number(value):
            return value
        case Named(name, argument=argument):
            if argument is None:
                return Fraction(names.value(name))
            return Fraction(names.look_up(name, work_out(argument, names, die)))
        case Operation(sign, operands):
            values = [work_out(each, names, die) for each in operands]
            return Fraction(OPERATIONS[sign](*values))
        case Throw(count, sides, kept, keeps_highest):
            faces = [die(sides) for _ in range(how_many(work_out(count, names, die)))]
            return Fraction(sum(sorted(faces, reverse=keeps_highest)[:kept]))


def how_many(count: Fraction) -> int:
    """A count of dice rounds down, and one below zero is none."""
    if count >= MOST_DICE + 1:
        raise Refusal(f"It throws more than {MOST_DICE} dice at once.")
    return max(0, floor(count))
