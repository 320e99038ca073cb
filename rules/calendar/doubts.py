"""Asking which zone, or which half of the day, a GM meant."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from rules.calendar.recurrence import Recurrence
from rules.calendar.zone_words import REGIONS
from rules.calendar.zones import UTC, by_clock, city_of, local_time, nearest_name, zones_meant
from rules.engine import Action, Report, Turn
from rules.engine.offers import Button, Menu
from rules.text.names import quoted
from rules.values.reader import Choice

_OTHERS_NAMED = 3


def settle_time(
    turn: Turn, readings: Sequence[Recurrence], retyped: Callable[[str], Action]
) -> Recurrence:
    if len(readings) > 1:
        buttons = [
            Button(each.twelve_hour_time, turn.caller, retyped(each.by_twelve_hours()))
            for each in readings
        ]
        line = f"Should cycles end {readings[0]}, or at {readings[1].at:%H:%M}?"
        turn.ask_which(Report("Which time of day?", [line]), *buttons)
    return readings[0]


def settle_zone(turn: Turn, typed: Sequence[str], now: int, answer: Action) -> str:
    """Give the one zone that all of `typed` means, or else ask. A menu fills `answer.picked`."""
    unknown = [each for each in typed if not zones_meant(each)]
    if unknown or not typed:
        _ask_region(turn, unknown, answer)
    clocks = by_clock({zone for each in typed for zone in zones_meant(each)}, now)
    if len(clocks) > 1:
        choices = [_as_choice(each, now) for each in clocks]
        card = Report("Which time zone?", ["Pick the place where the time is the same as yours."])
        turn.ask_which(card, Menu("Time zone…", turn.caller, answer, "picked", choices, least=1))
    return clocks[0][0]


def _ask_region(turn: Turn, unknown: Sequence[str], answer: Action) -> NoReturn:
    lines = [f"{quoted(each)} is not a place or a zone that the bot knows." for each in unknown]
    guesses = [guess for guess in map(nearest_name, unknown) if guess and guess not in REGIONS]
    lines += [f"Did you mean {each}?" for each in guesses]
    choices = [Choice(each, each) for each in dict.fromkeys([*guesses, *REGIONS, UTC])]
    card = Report("Where are you?", [*lines, "Pick a region, and then its time zone."])
    turn.ask_which(card, Menu("Region…", turn.caller, answer, "picked", choices, least=1))


def _as_choice(zones: Sequence[str], now: int) -> Choice:
    zone, *others = zones
    note = ", ".join(map(city_of, others[:_OTHERS_NAMED]))
    return Choice(f"{local_time(zone, now)} · {city_of(zone)}", zone, note and f"Also {note}")
