"""What was stored before the catalogue had an item or its count, or a payment its request."""

import json

import pytest
from msgspec.structs import replace

from data.formats.upgrades import read_action
from rules.campaign.upgrading import FinishUpgrade
from rules.economy.grants import Grant
from rules.economy.shops.keeping import OpenShop, StockShop
from rules.economy.shops.records import find_shop, find_stock
from rules.economy.shops.selling import Sell as SellToShop
from rules.wealth.catalogue import ITEMS, Shift, WealthItem
from rules.wealth.goods import Wanted
from rules.wealth.possessions import POSSESSIONS, Possession
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.gm import ShiftPrice, Travel
from rules.wealth.trade.selling import WealthSell


def holding(desk, stack):
    mara = desk.character("Mara", player=1, wealth="+17")
    desk.put(stack, owner=mara, key=stack.stack_key())
    return mara


def test_dynamite_stacks_and_sells_under_either_name(desk):
    mara = holding(desk, Possession("Dynamite", 12, category="explosive", restriction="licensed"))
    desk.gm(FinishUpgrade(()))
    desk.gm(Grant((mara,), "Dynamite (12)"))
    assert [each.quantity for each in desk.books.owned(Possession, mara)] == [24]
    for name in ("Dynamite (12)", "Dynamite"):
        desk.press(desk.gm(WealthSell(mara, name, quantity=12)), "Sell")
    assert desk.books.owned(Possession, mara) == []


def test_a_declared_compass_stacks_with_the_catalogues(desk):
    mara = holding(desk, Possession("Compass", 5))
    desk.gm(Grant((mara,), "Compass"))
    assert [each.quantity for each in desk.books.owned(Possession, mara)] == [2]


def test_a_campaigns_row_and_regional_price_still_apply(desk):
    mara = desk.character("Mara", player=1, wealth="+17")
    desk.put(WealthItem("Smoke grenade", 20, key="smoke grenade"))
    assert [row.pdc for row in ITEMS.rows(desk.books) if "Smoke" in row.name] == [20]
    desk.put(Shift("Mars", "Dynamite", 3, key="mars\ndynamite"))
    desk.gm(Travel("Mars"))
    assert "needed 15" in desk.play(1, WealthCheck(mara, Wanted("Dynamite (12)"), take=10))


def test_a_shop_knows_an_older_stack_as_its_own_ware(desk):
    mara = desk.character("Mara", player=1, wealth="$1")
    held = replace(POSSESSIONS.make(desk.books, "Dynamite", 1), per=1, owner=mara)
    desk.put(held, key=held.stack_key())
    desk.gm(FinishUpgrade(()))
    desk.gm(OpenShop("Quarry", "wealth", buys_back=50))
    shop = find_shop(desk.books, "Quarry")
    desk.gm(StockShop(shop.id, "Dynamite (12)", "$10", "1"))
    desk.press(desk.play(1, SellToShop(mara, shop.id, "Dynamite", 12)), "Sell", 1)
    assert sum(desk.books.find(WealthSheet, mara).purses) == 600
    assert find_stock(desk.books, shop, "Dynamite (12)").left == 2


def stored_pay(tag, **fields):
    """Two Rapiers at $100 each, as version 1 stored a Pay button."""
    rapiers = {"is": "wealth.possession", "name": "Rapier", "pdc": 10, "quantity": 2}
    goods = {"name": "2 × Rapier", "cost": 200_00, "becomes": rapiers}
    action = {"is": tag, "goods": goods, "way": "exactly", "quoted": 200_00, **fields}
    return read_action(json.dumps(action), 1)


@pytest.mark.parametrize(("shift", "left"), [(0, 800_00), (-3, 800_00), (3, 1000_00)])
def test_an_old_pay_charges_the_price_that_it_showed_or_nothing(desk, shift, left):
    mara = desk.character("Mara", player=1, wealth="$1,000")
    if shift:
        desk.gm(ShiftPrice("Mars", "Rapier", shift))
        desk.gm(Travel("Mars"))
    card = desk.play(1, stored_pay("wealth.pay", character=mara, purse=1000_00, others=[]))
    assert desk.books.get(WealthSheet, mara).purses == (left,)
    if shift > 0:  # Two at PDC 13, which is $199.53.
        assert desk.press(card, "Pay exactly ($399.06)", by=1).entry


@pytest.mark.parametrize(("cycle", "asks"), [("1", False), ("2", True)])
def test_an_old_pool_asks_again_once_a_cycle_may_have_ended(desk, cycle, asks):
    members = [desk.character(f"P{player}", player=player, wealth="$500") for player in (1, 2)]
    desk.set("cycle", cycle)
    pay = stored_pay("wealth.pay_from_pool", stakes=[[each, 500_00] for each in members])
    assert desk.play(1, pay).waits == asks
