"""What charges put in the registry."""

from rules.economy.arrears import Arrears
from rules.economy.charges.charge import ARREARS, Charge, PayArrears
from rules.economy.charges.orders import STANDING_ORDERS, AddOrder, RemoveOrder, StandingOrder
from rules.economy.charges.payroll import settle_standing_orders
from rules.features.feature import CycleStep, Feature


class Charges(Feature):
    """Charges, arrears and standing orders."""

    name = "charges"
    records = (Arrears, StandingOrder)
    actions = (Charge, PayArrears, AddOrder, RemoveOrder)
    columns = (ARREARS,)
    parts = (STANDING_ORDERS, CycleStep("standing orders", settle_standing_orders))
