"""What every action declares: who may run it, what approval it falls under, and who sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.records.books import Books
from rules.records.report import Section
from rules.values.settings import Approval


@dataclass(frozen=True)
class Policy:
    """The judge holds an action to all three."""

    run_by: Literal["gm", "player", "anyone"]
    """A `player` must be one who may act for the character concerned. A GM always may."""
    approval: Approval | None = None
    """The kind of request that it becomes, where `Turn.ask_gm` is given no other."""
    seen_by: Literal["caller", "involved", "table", "everyone"] = "involved"
    """Who sees it, unless it was asked for in secret.

    - caller: it is a private answer, and never an entry;
    - involved: the table does, unless it concerns only NPCs or any hidden one;
    - table: the table does, unless it concerns a hidden NPC;
    - everyone: it is about the whole campaign, and its card must leave hidden NPCs out.
    """

    @property
    def gm_only(self) -> bool:
        return self.run_by == "gm"


GM_ONLY = Policy("gm")
UNCHECKED = Policy("player")
"""For what a player does that makes no one richer."""
ENQUIRY = Policy("player", seen_by="caller")


class AnyAction:
    """What is known of an action before it runs. Not a Struct, so that a button can hold any."""

    __slots__ = ()

    policy: ClassVar[Policy]
    """It has no default, so that start-up refuses an action that does not declare one."""
    icon: ClassVar[str] = ""
    """Marks its card and its line in a history, unless the report has one of its own."""
    bulk: ClassVar[bool] = False
    """Runs in a thread, and may read the ledger."""
    separable: ClassVar[bool] = False
    """Treats each character alone, so an undo may leave some out."""
    always_recorded: ClassVar[bool] = False
    """Makes an entry even when it changes nothing."""
    irreversible: ClassVar[str] = ""
    """Why its entry cannot be undone, if it cannot."""

    def people_named(self, books: Books, person_name: Callable[[int], str]) -> list[Section]:
        """Add users' names to its preview. A report is stored, so it could not forget them."""
        return []
