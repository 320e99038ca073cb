"""What was stored before the catalogue had an item, or had a count in its name."""

from msgspec.structs import replace

from rules.economy.grants import Grant
from rules.economy.shops.keeping import OpenShop, StockShop
from rules.economy.shops.records import find_shop, find_stock
from rules.economy.shops.selling import Sell as SellToShop
from rules.wealth.catalogue import ITEMS, Shift, WealthItem
from rules.wealth.goods import Wanted
from rules.wealth.possessions import POSSESSIONS, Possession
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.regions import Travel
from rules.wealth.trade.selling import WealthSell


def holding(desk, stack):
    mara = desk.character("Mara", player=1, wealth="+17")
    desk.put(stack, owner=mara, key=stack.stack_key())
    return mara


def test_dynamite_stacks_and_sells_under_either_name(desk):
    mara = holding(desk, Possession("Dynamite", 12, category="explosive", restriction="licensed"))
    desk.gm(Grant((mara,), "Dynamite (12)"))
    assert [each.quantity for each in desk.books.owned(Possession, mara)] == [2]
    for name in ("Dynamite (12)", "Dynamite"):
        desk.press(desk.gm(WealthSell(mara, name)), "Sell")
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
    assert "against PDC 15" in desk.play(1, WealthCheck(mara, Wanted("Dynamite (12)"), take=10))


def test_a_shop_knows_an_older_stack_as_its_own_ware(desk):
    mara = desk.character("Mara", player=1, wealth="$1")
    held = replace(POSSESSIONS.make(desk.books, "Dynamite", 1), name="Dynamite", owner=mara)
    desk.put(held, key=held.stack_key())
    desk.gm(OpenShop("Quarry", "wealth", buys_back=50))
    shop = find_shop(desk.books, "Quarry")
    desk.gm(StockShop(shop.id, "Dynamite (12)", "$10", "1"))
    desk.press(desk.play(1, SellToShop(mara, shop.id, "Dynamite")), "Sell", 1)
    assert sum(desk.books.find(WealthSheet, mara).purses) == 600
    assert find_stock(desk.books, shop, "Dynamite (12)").left == 2
