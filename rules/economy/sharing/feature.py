"""What sharing puts in the registry."""

from rules.economy.sharing import stakes
from rules.economy.sharing.register import FUNDS
from rules.features.feature import Feature
from rules.features.time import CycleStep
from rules.ledger.undo.steps import UndoStep


class Sharing(Feature):
    """Funds, payouts, trades and estates."""

    name = "sharing"
    parts = (
        FUNDS,
        CycleStep("decay of funds", stakes.decay_funds),
        UndoStep("decay of funds", stakes.undo_decay_with_payers),
    )
