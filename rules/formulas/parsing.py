"""Reading a formula. A mistake is named with its place."""

import re
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from functools import lru_cache, reduce

from rules.formulas.syntax import (
    COMPARISONS,
    EXTREMES,
    ROUNDINGS,
    Formula,
    Named,
    Number,
    Operation,
    Throw,
    names_in,
)
from rules.text.names import match_key, quoted, unknown_name
from rules.text.refusal import Refusal

LONGEST_FORMULA = 300
DEEPEST_NESTING = 12
MOST_SIDES = 100

_SIGNS_AS_PRINTED = {"<=": "≤", ">=": "≥", "!=": "≠", "*": "×", "/": "÷", "-": "−"}
_NUMBER = re.compile(r"[0-9]*\.?[0-9]+")
_WITH_THOUSANDS = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?")
_DICE = re.compile(r"d(?P<sides>[0-9]+)(?:k(?P<end>[hl])(?P<kept>[0-9]+))?(?!\w)", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d]\w*")
_ZERO, _ONE = Number(Fraction(0)), Number(Fraction(1))


def as_name(text: str) -> str:
    """Give the name by which a formula knows something, as `days_in_jail` for Days in jail."""
    return "_".join(re.findall(r"\w+", match_key(text)))


def read_formula(text: str) -> Formula:
    formula, rest = read_start(text)
    if rest:
        place = len(text.rstrip()) - len(rest) + 1
        raise mistake_at(text, place, f"{quoted(rest)} needs a sign before it, such as + or *.")
    return formula


@lru_cache(maxsize=4096)
def read_start(text: str) -> tuple[Formula, str]:
    """Read as much as is a formula, and give the rest too, such as the unit in `2d6 gp`."""
    if len(text) > LONGEST_FORMULA:
        raise Refusal(f"A formula can be {LONGEST_FORMULA} characters long at most.")
    parser = _Parser(text)
    formula = parser.comparison()
    return formula, text[parser.position :].strip()


def check_names(text: str, values: Collection[str], lookups: Collection[str]) -> None:
    """Refuse a formula that names something unknown, pointing to the nearest that is known."""
    formula, _ = read_start(text)
    for named in names_in(formula):
        what, known = ("lookup", lookups) if named.argument else ("value", values)
        if named.name not in known:
            offered = [*known, *ROUNDINGS, *EXTREMES] if named.argument else known
            unknown = unknown_name(f"{what} called", named.name, offered)
            raise mistake_at(text, named.place, str(unknown))


def mistake_at(text: str, place: int, problem: str) -> Refusal:
    return Refusal(f"In {quoted(text)}, at character {place}: {problem}")


class _Parser:
    """One method for each level of precedence, from the loosest to the tightest."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.position = 0
        self._brackets: list[bool] = []
        """For each that is open, whether commas in it part a function's values."""

    def comparison(self) -> Formula:
        left = self._sum()
        if sign := self._take_sign(COMPARISONS):
            return Operation(sign, (left, self._sum()))
        return left

    def _sum(self) -> Formula:
        return self._chain(self._product, "+-")

    def _product(self) -> Formula:
        return self._chain(self._signed, "*/")

    def _chain(self, operand: Callable[[], Formula], signs: Iterable[str]) -> Formula:
        formula = operand()
        while sign := self._take_sign(signs):
            formula = Operation(sign, (formula, operand()))
        return formula

    def _signed(self) -> Formula:
        is_negative = self._take_sign("+-") == "-"
        formula = self._throw()
        return Operation("-", (_ZERO, formula)) if is_negative else formula

    def _throw(self) -> Formula:
        if dice := self._take(_DICE):
            return self._dice(_ONE, dice)
        count = self._value()
        dice = self._take(_DICE)
        return self._dice(count, dice) if dice else count

    def _dice(self, count: Formula, dice: re.Match[str]) -> Throw:
        sides = int(dice["sides"])
        if not 1 <= sides <= MOST_SIDES:
            raise mistake_at(self._text, dice.start() + 1, f"A die has 1 to {MOST_SIDES} sides.")
        if dice["kept"] is None:
            return Throw(count, sides)
        return Throw(count, sides, int(dice["kept"]), keeps_highest=dice["end"] in "hH")

    def _value(self) -> Formula:
        if not any(self._brackets[-1:]) and (figure := self._take(_WITH_THOUSANDS)):
            return Number(Fraction(figure[0].replace(",", "")))
        if figure := self._take(_NUMBER):
            return Number(Fraction(figure[0]))
        if name := self._take(_NAME):
            return self._named(as_name(name[0]), name.start() + 1)
        if self._take_sign("("):
            (inner,) = self._bracketed(with_commas=False)
            return inner
        raise self._expected("A number, a die or a name")

    def _named(self, name: str, place: int) -> Formula:
        if not self._take_sign("("):
            return Named(name, place)
        values = self._bracketed(with_commas=True)
        if name in EXTREMES:
            return reduce(lambda left, right: Operation(name, (left, right)), values)
        if len(values) > 1:
            raise mistake_at(self._text, place, f"{name} takes just one value.")
        return Operation(name, (*values,)) if name in ROUNDINGS else Named(name, place, *values)

    def _bracketed(self, *, with_commas: bool) -> list[Formula]:
        if len(self._brackets) == DEEPEST_NESTING:
            raise mistake_at(
                self._text, self.position, f"Brackets go {DEEPEST_NESTING} deep at most."
            )
        self._brackets.append(with_commas)
        values = [self.comparison()]
        while with_commas and self._take_sign(","):
            values.append(self.comparison())
        if not self._take_sign(")"):
            raise self._expected("A closing bracket")
        self._brackets.pop()
        return values

    def _take_sign(self, signs: Iterable[str]) -> str:
        self._skip_spaces()
        for sign in signs:
            for spelling in (sign, _SIGNS_AS_PRINTED.get(sign, sign)):
                if self._text.startswith(spelling, self.position):
                    self.position += len(spelling)
                    return sign
        return ""

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self._skip_spaces()
        if found := pattern.match(self._text, self.position):
            self.position = found.end()
        return found

    def _skip_spaces(self) -> None:
        self.position = len(self._text) - len(self._text[self.position :].lstrip())

    def _expected(self, what: str) -> Refusal:
        return mistake_at(self._text, self.position + 1, f"{what} is missing.")
