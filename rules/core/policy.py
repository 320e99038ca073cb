"""What every action declares: who may run it, what approval it falls under, and who sees it."""

from dataclasses import dataclass
from typing import Literal, get_args

Approval = Literal[
    "setups", "levels", "sales", "transfers", "investments", "property", "purchases"
]  # fmt: skip
APPROVALS: tuple[Approval, ...] = get_args(Approval)

Hold = Literal["all", "gains", "none"]
"""Which actions of a kind wait for a GM. `gains` are those that could make value from nothing."""


@dataclass(frozen=True)
class Policy:
    """The judge holds an action to all three."""

    run_by: Literal["gm", "player", "anyone"]
    """A `player` must be one who may act for the character concerned. A GM always may."""
    approval: Approval | None = None
    """The kind of request that it may become. With none, it can never wait for a GM."""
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
