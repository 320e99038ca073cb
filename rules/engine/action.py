"""Actions: small frozen values that can be stored, and judged now or later."""

from typing import Annotated

from msgspec import Meta

from rules.engine.policy import AnyAction
from rules.engine.turn import Turn
from rules.records.report import Report
from rules.records.stored import Stored

WIDEST_MODIFIER = 100

Modifier = Annotated[int, Meta(ge=-WIDEST_MODIFIER, le=WIDEST_MODIFIER)]


class Action(AnyAction, Stored, frozen=True):
    """What someone asks to do. Its fields' bounds are checked before it runs, whoever built it.

    An action whose tag starts with a system's name is refused while that system is off.
    """

    def run(self, turn: Turn) -> Report:
        """Write to `turn.books` and report the working, or raise a Refusal."""
        raise NotImplementedError


class Check(Action, frozen=True, kw_only=True):
    """An action that a GM can judge again, with the same die and this modifier."""

    always_recorded = True

    modifier: Modifier = 0
