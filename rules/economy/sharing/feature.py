"""What sharing puts in the registry."""

from rules.economy.sharing import drawing, estates, funds, payouts, stakes, trades
from rules.economy.sharing.register import FUNDS
from rules.features.feature import Feature
from rules.features.time import CycleStep
from rules.ledger.undo.steps import UndoStep


class Sharing(Feature):
    """Funds, payouts, trades and estates."""

    name = "sharing"
    records = (funds.FundMoney, stakes.Stake)
    actions = (
        drawing.Deposit,
        drawing.Withdraw,
        drawing.Stash,
        drawing.Claim,
        payouts.Payout,
        trades.Trade,
        estates.Bequeath,
    )
    parts = (
        FUNDS,
        CycleStep("decay of funds", stakes.decay_funds),
        UndoStep("decay of funds", stakes.undo_decay_with_payers),
    )
