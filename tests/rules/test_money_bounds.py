"""Wealth, Points and Resources refuse an action that is out of bounds, whoever built it."""

import pytest

from rules.engine import Refusal
from rules.points.actions import BuyEquipment, PointsSetUp
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.paying import BuyAnyway, Outfit
from rules.resources.buying.preparing import RollHaggle
from rules.resources.investing import Invest, WithdrawFromPot
from rules.resources.loans import Forgive, Lend, Repay
from rules.resources.organisations import Found
from rules.resources.purchase import Purchase
from rules.resources.setup import ResourcesSetUp
from rules.wealth.goods import PricedGoods, Wanted
from rules.wealth.possessions import Possession
from rules.wealth.profession.occupation import ChooseOccupation
from rules.wealth.purses import Split
from rules.wealth.readers import Sum
from rules.wealth.trade.check import PayForFind, WealthCheck
from rules.wealth.trade.gm import GrantItem, ShiftPrice
from rules.wealth.trade.pooling import PayFromPool, PoolStake
from rules.wealth.trade.selling import WealthSell
from tests.support.bounds import broken
from tests.support.gifts import gift

THIEF = 1_000_001
VICTIM = 3_000_001
PURSE = 50_000
BLASTER = Purchase("Blaster", 500)
RADIO = PricedGoods("Radio", 100, Possession("Radio", 5))


def pay_for(upgrade):
    return PayForFind(THIEF, Wanted("Radio"), 100, "exactly", PURSE, 100, (), upgrade=upgrade)


FORGERIES = [
    (gift(THIEF, VICTIM, "balance", -50), broken("units", ">= 0")),
    (gift(THIEF, VICTIM, "balance", 7), "multiple of 5 Balance"),
    (Invest(THIEF, -5), broken("amount", ">= 5")),
    (WithdrawFromPot(THIEF, -5), broken("amount", ">= 5")),
    (Lend(THIEF, VICTIM, -5), broken("amount", ">= 5")),
    (Lend(THIEF, VICTIM, 10, -10), broken("interest", ">= 0")),
    (Repay(THIEF, VICTIM, -5), broken("amount", ">= 5")),
    (Repay(THIEF, VICTIM, 0), broken("amount", ">= 5")),
    (Forgive(THIEF, VICTIM, -5), broken("amount", ">= 5")),
    (Outfit(THIEF, Purchase("Blaster", -500)), broken("cost", ">= ")),
    (ResourcesCheck(THIEF, Purchase("Blaster", 500, -1)), broken("quantity", ">= 1")),
    (ResourcesCheck(THIEF, BLASTER, overspend=-5), broken("overspend", ">= 0")),
    (BuyAnyway(THIEF, Purchase("Moon", 10**15, 2), hopeless=False), "The total cost"),
    (RollHaggle(THIEF, BLASTER, 5, "smitten"), broken("attitude", "smitten")),
    (RollHaggle(THIEF, BLASTER, 101, "helpful"), broken("persuasion", "<= 100")),
    (ResourcesSetUp(THIEF, {"balance": 100}), "no figure called “balance”"),
    (ResourcesSetUp(THIEF, {"trained": 9}), broken("trained", "bool")),
    (ResourcesSetUp(THIEF, {"charisma": True}), broken("charisma", "got `bool`")),
    (ResourcesSetUp(THIEF, {"charisma": 21}), broken("charisma", "<= 20")),
    (Found("Guild", 10, 7), broken("balance", "multiple of 5")),
    (gift(THIEF, VICTIM, "wealth", -100), broken("units", ">= 0")),
    (gift(THIEF, VICTIM, "wealth", 10**18), broken("units", "<= ")),
    (pay_for(PricedGoods("Radio", -100, RADIO.becomes)), broken("cost", ">= ")),
    (pay_for(PricedGoods("Radio", 100, Possession("Radio", 999))), broken("pdc", "<= ")),
    (PayFromPool((), Wanted("Radio"), RADIO, "exactly", 100, 1), "2 to 50 people"),
    (
        PayFromPool((PoolStake(THIEF, PURSE),) * 2, Wanted("Radio"), RADIO, "exactly", 100, 1),
        "joins a pool once",
    ),
    (WealthCheck(THIEF, Wanted("Radio", upgrade_by=-1)), broken("upgrade_by", ">= ")),
    (WealthCheck(THIEF, Wanted(pdc=5), take=19), broken("take", "19")),
    (Split(THIEF, Sum(exactly=PURSE), "-0 -0"), broken("into", "-0 -0")),
    (WealthSell(THIEF, "Radio", 5, -1, loot=True), broken("quantity", ">= 1")),
    (GrantItem(THIEF, "Radio", 5, restriction="secret"), broken("restriction", "secret")),
    (ShiftPrice("Mars", "gear", 21), broken("by", "<= 20")),
    (ChooseOccupation(THIEF, "Alertness", profession=("9",)), "no option called"),
    (BuyEquipment(THIEF, "Ropes", -1), broken("bonus", ">= 0")),
    (PointsSetUp(THIEF, -1), broken("xp", ">= 0")),
]


@pytest.mark.parametrize(("action", "why"), FORGERIES, ids=lambda value: type(value).__name__)
def test_even_a_gm_cannot_run_a_forged_action(desk, action, why):
    assert desk.character("Thief", balance="50", wealth="$500") == THIEF
    assert desk.character("Victim", balance="50") == VICTIM
    with pytest.raises(Refusal, match=why):
        desk.gm(action)
