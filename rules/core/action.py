"""Actions: small frozen values that can be stored, and judged now or later."""

from typing import TYPE_CHECKING, ClassVar

from rules.core.records import Stored
from rules.core.report import Report

if TYPE_CHECKING:
    from rules.core.turn import Turn


class Rule:
    """The behaviour of an action. Not a Struct, so that a button can hold any kind of action."""

    __slots__ = ()

    gm_only: ClassVar[bool] = False
    bulk: ClassVar[bool] = False
    """Runs in a thread, and may read the ledger."""
    separable: ClassVar[bool] = False
    """Treats each character alone, so an undo may leave some out."""

    def run(self, turn: "Turn") -> Report:
        """Write to `turn.books` and report the working, or raise a Refusal."""
        raise NotImplementedError


class Action(Rule, Stored, frozen=True):
    """An action whose tag starts with a system's name is refused while that system is off."""


class Check(Action, frozen=True, kw_only=True):
    """An action that a GM can judge again, with the same die and this modifier."""

    modifier: int = 0
