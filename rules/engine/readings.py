"""Asking a GM which way a typed sum is meant, before it makes money."""

from collections.abc import Callable, Sequence

from rules.engine.action import Action
from rules.engine.offers import Button
from rules.engine.turn import Turn
from rules.records.report import Report
from rules.text.amounts import Reading
from rules.text.names import quoted
from rules.text.words import capitalised


def ask_which_reading(
    turn: Turn, verb: str, typed: str, readings: Sequence[Reading], retyped: Callable[[str], Action]
) -> None:
    """Offer a button for each reading, if there are any. `retyped` makes what a button runs."""
    if not readings:
        return
    buttons = [
        Button(f"{verb} {each.pays}", turn.caller, retyped(each.text), "primary", "Answered")
        for each in readings
    ]
    lines = [f"{capitalised(each.because)}: {each.pays}." for each in readings]
    card = Report(f"What does {quoted(typed)} mean?", [*lines, "Nothing has changed yet."])
    turn.ask_which(card, *buttons)
