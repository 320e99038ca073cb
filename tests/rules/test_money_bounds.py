"""Wealth, Points and Resources refuse an action that is out of bounds, whoever built it."""

import pytest

from rules.core import Refusal
from rules.points import equipment, spending
from rules.resources.haggling import RollHaggle
from rules.resources.investing import Invest, Withdraw
from rules.resources.organisations import Found
from rules.resources.outfitting import Outfit
from rules.resources.purchases import Purchase
from rules.resources.setup import SetUp
from rules.resources.shopping import BuyAnyway, ResourcesCheck
from rules.resources.transfers import Forgive, Give, Lend, Repay
from rules.wealth.folding import Split
from rules.wealth.goods import Goods, Wanted
from rules.wealth.market import ShiftPrice
from rules.wealth.occupation import Choose
from rules.wealth.pooling import PayFromPool, Stake
from rules.wealth.possessions import Possession
from rules.wealth.purses import Sum
from rules.wealth.selling import Sell
from rules.wealth.shopping import Pay, WealthCheck
from rules.wealth.trading import GiveMoney, GrantItem

THIEF = 1_000_001
VICTIM = 3_000_001
PURSE = 50_000
BLASTER = Purchase("Blaster", 500)
RADIO = Goods("Radio", 100, Possession("Radio", 5))


def pay_for(goods):
    return Pay(THIEF, goods, "exactly", PURSE, 100, ())


FORGERIES = [
    (Give(THIEF, VICTIM, -50), "Amount must be at least 5, so it cannot be −50."),
    (Give(THIEF, VICTIM, 7), "Amount must be a multiple of 5, so it cannot be 7."),
    (Invest(THIEF, -5), "Amount .* cannot be −5"),
    (Withdraw(THIEF, -5), "Amount .* cannot be −5"),
    (Lend(THIEF, VICTIM, -5), "Amount .* cannot be −5"),
    (Lend(THIEF, VICTIM, 10, -10), "Interest .* cannot be −10"),
    (Repay(THIEF, VICTIM, -5), "Amount .* cannot be −5"),
    (Repay(THIEF, VICTIM, 0), "Amount .* cannot be 0"),
    (Forgive(THIEF, VICTIM, -5), "Amount .* cannot be −5"),
    (Outfit(THIEF, Purchase("Blaster", -500)), "Cost .* cannot be −500"),
    (ResourcesCheck(THIEF, Purchase("Blaster", 500, -1)), "Quantity .* cannot be −1"),
    (ResourcesCheck(THIEF, BLASTER, overspend=-5), "Overspend .* cannot be −5"),
    (BuyAnyway(THIEF, Purchase("Moon", 10**15, 2), hopeless=False), "The total cost"),
    (RollHaggle(THIEF, BLASTER, 5, "smitten"), "Attitude .*smitten"),
    (RollHaggle(THIEF, BLASTER, 101, "helpful"), "Persuasion .* cannot be 101"),
    (SetUp(THIEF, {"balance": 100}), "no figure called “balance”"),
    (SetUp(THIEF, {"trained": 9}), "Trained must be yes or no"),
    (SetUp(THIEF, {"charisma": True}), "Charisma must be a number"),
    (SetUp(THIEF, {"charisma": 21}), "Charisma must be from −5 to 20"),
    (Found("Guild", 10, 7), "Balance .* cannot be 7"),
    (GiveMoney(THIEF, VICTIM, Sum(exactly=-100)), "Exactly .* cannot be −100"),
    (GiveMoney(THIEF, VICTIM, Sum(bonus=10**9)), "Bonus must be at most 100"),
    (pay_for(Goods("Radio", -100, RADIO.becomes)), "Cost .* cannot be −100"),
    (pay_for(Goods("Radio", 100, Possession("Radio", 999))), "Pdc .* cannot be 999"),
    (PayFromPool((), RADIO, "exactly", 100), "A pool takes 2 to 50"),
    (PayFromPool((Stake(THIEF, PURSE),) * 2, RADIO, "exactly", 100), "joins a pool once"),
    (WealthCheck(THIEF, Wanted("Radio", upgrade_by=-1)), "Upgrade by .* cannot be −1"),
    (WealthCheck(THIEF, Wanted(pdc=5), take=19), "Take .* cannot be 19"),
    (Split(THIEF, Sum(exactly=PURSE), "-0 -0"), "Into must be one of its choices"),
    (Sell(THIEF, "Radio", 5, -1, loot=True), "Quantity .* cannot be −1"),
    (GrantItem(THIEF, "Radio", 5, restriction="secret"), "Restriction .*secret"),
    (ShiftPrice("Mars", "gear", 21), "By .* cannot be 21"),
    (Choose(THIEF, "Alertness", profession=("Profession +9",)), "no option called"),
    (equipment.Buy(THIEF, "Ropes", -1), "Bonus .* cannot be −1"),
    (spending.SetUp(THIEF, -1), "Xp .* cannot be −1"),
]


@pytest.mark.parametrize(("action", "why"), FORGERIES, ids=lambda value: type(value).__name__)
def test_even_a_gm_cannot_run_a_forged_action(desk, action, why):
    assert desk.character("Thief", balance="50", wealth="$500") == THIEF
    assert desk.character("Victim", balance="50") == VICTIM
    with pytest.raises(Refusal, match=why):
        desk.gm(action)
