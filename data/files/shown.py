"""A cell's value as the text that a person sees, since a bare number would be read as another."""

import datetime
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from python_calamine import CellError

BUILT_IN_FORMATS = dict.fromkeys((5, 6, 7, 8, 42, 44), "$0") | dict.fromkeys((9, 10), "0%")
"""Those with a unit, of the formats that an xlsx file names by number alone."""

_LONGEST_FORMAT = 255  # Excel's own limit.
_BRACKETED_CURRENCY = re.compile(r"\[\$([^]-]+)[^]]*\]")
_NOT_SHOWN = re.compile(r"\[[^]]*\]|[_*].")  # Colours, conditions, locales and padding.
_LITERAL = re.compile(r'"[^"]*"|\\.')
_UNIT_WORD = re.compile(
    r"R\$|(?<![A-Za-z])([csegp]p|kr|zł|Kč|Ft|CHF|EUR|GBP|USD|kg|lbs?|oz)(?![A-Za-z])"
)
# With a larger exponent, a spreadsheet has dropped digits: of a user's id, as a rule.
_SCIENTIFIC = re.compile(r"\s*-?\d(\.\d{1,15})?E[+-]0\d\s*")


def shown_text(value: object, number_format: str) -> str:
    match value:
        case CellError():
            return value.value
        case bool():
            return str(value).upper()
        case int() | float():
            return _number_text(value, number_format)
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
    return str(value)


def without_exponent(cell: str) -> str:
    """Read `3E+00`, which is how a spreadsheet saves a 3 in its scientific format."""
    if _SCIENTIFIC.fullmatch(cell):
        return f"{Decimal(cell).normalize():f}"
    return cell


def _number_text(number: float, number_format: str) -> str:
    """Typing $20 or 20% leaves a number and a format. Without the mark, $20 is a WB of +20."""
    unit = unit_in(number_format)
    if not unit:
        return _digits(number)
    if unit == "%":
        return f"{_digits(number * 100)}%"
    if unit.isalpha():
        return f"{_digits(number)} {unit}"
    return f"{unit}{number:.2f}"


def _digits(number: float) -> str:
    """Keep the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3."""
    return f"{number:.15g}"


@lru_cache(maxsize=256)
def unit_in(number_format: str) -> str:
    number_format = number_format[:_LONGEST_FORMAT]
    if currency := _BRACKETED_CURRENCY.search(number_format):
        return currency[1].strip()
    visible = _NOT_SHOWN.sub("", number_format)
    if word := _UNIT_WORD.search(re.sub(r'["\\]', "", visible)):
        return word[0]
    for character in visible:
        if unicodedata.category(character) == "Sc":
            return character
    if "%" in _LITERAL.sub("", visible):
        return "%"
    return ""
