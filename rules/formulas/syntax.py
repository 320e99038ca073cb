"""A formula as a tree, and what its signs mean."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.text.refusal import Refusal

_MOST_DIGITS = 100


@dataclass(frozen=True)
class Number:
    """A figure, as it was written."""

    value: Fraction


@dataclass(frozen=True)
class Named:
    """A value such as `level` or, with an `argument`, a lookup such as `pay(level)`."""

    name: str
    place: int
    """Where it starts in the formula, counted from 1."""
    argument: "Formula | None" = None


@dataclass(frozen=True)
class Throw:
    """Some dice, added up."""

    count: "Formula"
    sides: int
    kept: int | None = None
    """How many count, if not all."""
    keeps_highest: bool = True


@dataclass(frozen=True)
class Operation:
    """One of the `OPERATIONS`, on one value or two."""

    sign: str
    operands: tuple["Formula", ...]


Formula = Number | Named | Throw | Operation


def _divide(dividend: Fraction, divisor: Fraction) -> Fraction:
    if not divisor:
        raise Refusal("It divides by zero.")
    return _bounded(dividend / divisor)


def _multiply(one: Fraction, other: Fraction) -> Fraction:
    return _bounded(one * other)


def _bounded(result: Fraction) -> Fraction:
    """Lookups within lookups could otherwise make a number too long to work with."""
    if max(abs(result.numerator), result.denominator) > 10**_MOST_DIGITS:
        raise Refusal(f"It comes to a number of more than {_MOST_DIGITS} digits.")
    return result


COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
ROUNDINGS = {"floor": math.floor, "ceil": math.ceil}
EXTREMES = {"min": min, "max": max}
OPERATIONS: dict[str, Callable[..., Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _multiply,
    "/": _divide,
    **COMPARISONS,
    **ROUNDINGS,
    **EXTREMES,
}


def parts_of(formula: Formula) -> Iterator[Formula]:
    """Yield a formula, and all that is within it."""
    yield formula
    match formula:
        case Named(argument=inner) | Throw(count=inner) if inner:
            yield from parts_of(inner)
        case Operation(operands=operands):
            for operand in operands:
                yield from parts_of(operand)


def names_in(formula: Formula) -> list[Named]:
    return [part for part in parts_of(formula) if isinstance(part, Named)]


def has_dice(formula: Formula) -> bool:
    return any(isinstance(part, Throw) for part in parts_of(formula))
