"""Catching a misspelt item, in the systems that would take it for a new one."""

import re
from collections.abc import Mapping, Sequence
from typing import NoReturn

from rapidfuzz import fuzz, process

from rules.economy.market import Market
from rules.engine import Action, Books, Button, Report, Turn, Who
from rules.text.names import LONGEST_NAME, quoted

_NUMBER = re.compile(r"\d+")
_LEAST_LIKENESS = 80
"""In per cent. It admits a slip or two, but not a new name that only shares a word."""


def likely_meant(books: Books, markets: Sequence[Market], name: str) -> str | None:
    """Give the listed name that an unlisted one is probably a slip for."""
    if not any(market.grants_any_name for market in markets):
        return None  # They refuse what they do not list, and offer their own guess.
    if any(market.recognises(books, name) for market in markets):
        return None
    return slip_for(name, [ware.name for market in markets for ware in market.wares(books, None)])


def slip_for(name: str, known: Sequence[str]) -> str | None:
    """Give the known name that is very like this one. A different number, as in `+1`, is meant."""
    nearest = process.extractOne(
        name[:LONGEST_NAME],
        known,
        scorer=fuzz.ratio,
        processor=str.casefold,
        score_cutoff=_LEAST_LIKENESS,
    )
    if nearest and _NUMBER.findall(nearest[0]) == _NUMBER.findall(name):
        return nearest[0]
    return None


def ask_about_spelling(
    turn: Turn, guesses: Mapping[str, str], corrected: Action, as_typed: Action
) -> NoReturn:
    """`guesses` holds each doubtful name, with the listed one that `corrected` has instead."""
    caller = Who(person=turn.actor.person)
    lines = [f"{quoted(typed)} is not listed, but {meant} is." for typed, meant in guesses.items()]
    turn.wait(
        Report("Is that a misspelling?", lines, tone="waiting", status="Nothing is done yet."),
        Button("Correct it", caller, corrected, "primary", "Corrected"),
        Button("Keep as typed", caller, as_typed, done="Kept as typed"),
        Button("Cancel", caller, done="Cancelled"),
        private=True,
    )
