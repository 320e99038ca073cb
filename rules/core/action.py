"""Actions: small frozen values that can be stored, and judged now or later."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, ClassVar

from msgspec import Meta

from rules.core.policy import Policy
from rules.core.report import Report, Section
from rules.core.stored import Stored

if TYPE_CHECKING:
    from rules.core.books import Books
    from rules.core.turn import Turn

WIDEST_MODIFIER = 100

Modifier = Annotated[int, Meta(ge=-WIDEST_MODIFIER, le=WIDEST_MODIFIER)]


class Runnable:
    """The behaviour of an action. Not a Struct, so that a button can hold any kind of action."""

    __slots__ = ()

    policy: ClassVar[Policy]
    """It has no default, so that start-up refuses an action that does not declare one."""
    bulk: ClassVar[bool] = False
    """Runs in a thread, and may read the ledger."""
    separable: ClassVar[bool] = False
    """Treats each character alone, so an undo may leave some out."""
    always_recorded: ClassVar[bool] = False
    """Makes an entry even when it changes nothing."""
    irreversible: ClassVar[str] = ""
    """Why its entry cannot be undone, if it cannot."""

    def run(self, turn: "Turn") -> Report:
        """Write to `turn.books` and report the working, or raise a Refusal."""
        raise NotImplementedError

    def people_named(self, books: "Books", person_name: Callable[[int], str]) -> list[Section]:
        """Add users' names to its preview. A report is stored, so it could not forget them."""
        return []


class Action(Runnable, Stored, frozen=True):
    """What someone asks to do. Its fields' bounds are checked before it runs, whoever built it.

    An action whose tag starts with a system's name is refused while that system is off.
    """


class Check(Action, frozen=True, kw_only=True):
    """An action that a GM can judge again, with the same die and this modifier."""

    always_recorded = True

    modifier: Modifier = 0
