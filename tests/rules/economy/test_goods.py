"""Bundles, treasure and free wares."""

import pytest

from rules.campaign.columns import column_called
from rules.campaign.upgrading import FinishUpgrade
from rules.economy.carrying import weight_of
from rules.economy.enlisting import Enlist
from rules.economy.grants import Grant
from rules.economy.handover import Discard, GiveItem
from rules.economy.inventory import Inventory
from rules.economy.lots import ITEMS, items_of
from rules.economy.market import Market
from rules.economy.sharing.funds import COMMON_FUND, stashed
from rules.economy.sharing.payouts import Payout
from rules.economy.shops.basket import BuyBasket
from rules.economy.shops.buying import Buy
from rules.economy.shops.keeping import OpenShop, StockShop
from rules.economy.shops.lines import read_lines
from rules.economy.shops.records import find_shop, find_stock
from rules.economy.shops.register import STOCK
from rules.economy.shops.selling import Sell, sale_without_a_shop
from rules.engine import Character, Refusal
from rules.ledger.undo.action import Undo
from rules.resources.buying.paying import deliver
from rules.resources.purchase import Purchase
from rules.wealth.goods import Wanted
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.gm import GrantItem
from rules.wealth.trade.selling import WealthSell

PURSES = {"coins": "100 gp", "wealth": "$5,000", "points": "2xR5"}
COLUMNS = {"coins": "inventory", "wealth": "possessions", "resources": "belongings"}
TREASURES = [("coins", "50 gp"), ("wealth", "$50.00"), ("points", "2 points of size 3")]


class Town:
    """One game, with Tuck, who has money, and a shop that buys at half price if it can."""

    def __init__(self, desk, system):
        self.desk, self.system = desk, system
        desk.set("systems", system)
        money = {system: PURSES[system]} if system in PURSES else {}
        self.tuck = desk.character("Tuck", player=1, **money)
        if system == "resources":
            desk.award(self.tuck, balance="5")
        desk.gm(OpenShop("Forge", system, buys_back=50 if money else 0))
        self.shop = find_shop(desk.books, "Forge")

    @property
    def character(self):
        return self.desk.books.find(Character, self.tuck)

    @property
    def held(self):
        return {each.title: each.quantity for each in items_of(self.desk.books, self.character)}

    @property
    def money(self):
        books = self.desk.books
        return books.declared(Market)[self.system].currency.held(books, self.character)

    def stock(self, *ware):
        return self.desk.gm(StockShop(self.shop.id, *ware, as_typed=True))

    def left(self, name):
        return find_stock(self.desk.books, self.shop, name).left

    def buy(self, text, action=Buy, *, in_shop=True):
        lines = read_lines(self.desk.books, self.character, self.shop if in_shop else None, text)
        return self.desk.play(1, action(self.tuck, lines))

    def offer(self, item, quantity=1):
        return self.desk.play(1, Sell(self.tuck, self.shop.id, item, quantity))

    def sell(self, item, quantity=1):
        before = self.money
        self.desk.press(self.offer(item, quantity), "Sell", 1)
        return self.money - before

    def use(self, item, quantity):
        self.desk.press(
            self.desk.play(1, Discard(self.tuck, self.system, item, quantity)), "Discard", 1
        )

    def undo(self, entry):
        preview = self.desk.gm(Undo(entry))
        return self.desk.press(preview, preview.labels[0])


@pytest.fixture
def town(desk):
    return Town(desk, "coins")


@pytest.mark.parametrize("action", [Buy, BuyBasket])
@pytest.mark.parametrize("name", ["Arrows", "arrow", "Arrows (20)"])
def test_buy_twenty_arrows_use_seven_and_thirteen_are_left(town, action, name):
    town.buy("Arrows (20)", action, in_shop=False)
    town.use(name, 7)
    assert town.held == {"Arrows": 13}
    assert weight_of(town.desk.books, items_of(town.desk.books, town.character)) == "0.65 lb"


@pytest.mark.parametrize("system", COLUMNS)
def test_a_bundle_arrives_as_its_count_from_a_grant_a_payout_and_a_cell(desk, system):
    town = Town(desk, system)
    bundle, size = ("Arrows (12)", 12) if system == "wealth" else ("Arrows (20)", 20)
    if system == "resources":
        desk.gm(Enlist("good", bundle, {"cost": "10"}))
    desk.write(town.character, COLUMNS[system], f"2 x {bundle}; 3 arrows")
    desk.gm(Grant((town.tuck,), bundle))
    assert town.held == {"Arrows": 3 * size + 3}
    desk.gm(Payout((town.tuck,), items=ITEMS.read(desk.books, f"{bundle}; 5 arrows")))
    assert [each.counted for each in stashed(desk.books, COMMON_FUND)] == [f"{size + 5} × Arrows"]

    before = items_of(desk.books, town.character)
    exported = column_called(desk.books, COLUMNS[system]).text(desk.books, town.character)
    for cell in ("none", exported):
        desk.write(town.character, COLUMNS[system], cell)
    assert items_of(desk.books, town.character) == before


def test_what_a_bundle_holds_takes_its_listed_name_and_a_year_is_no_count(town):
    town.desk.write(town.character, "inventory", "Torches (5); Torch; Port (1963)")
    assert town.held == {"Torch": 6, "Port (1963)": 1}


@pytest.mark.parametrize(("system", "price"), [("coins", "2 gp"), ("wealth", "$2")])
def test_part_of_a_bundle_brings_its_share_and_the_shelf_takes_whole_ones(desk, system, price):
    town = Town(desk, system)
    town.stock("Quills (20)", price, "3")
    town.buy("2 x Quills (20)")
    assert (town.sell("Quills", 7), town.left("Quills (20)")) == (35, 1)
    assert (town.sell("Quills", 15), town.left("Quills (20)")) == (75, 2)
    town.undo(len(desk.entries))
    assert (town.held, town.left("Quills (20)")) == ({"Quills": 33}, 1)
    assert (town.sell("Quills", 33), town.left("Quills (20)")) == (165, 3)


def test_pieces_never_bring_more_than_was_paid_without_a_gm(town):
    town.stock("Arrows (20)", "2 sp")
    town.buy("Arrows (20)")
    town.stock("Arrows (20)", "none")
    assert town.offer("Arrows", 10).needs_gm


def test_cheap_pieces_that_are_used_one_by_one_leave_the_rest_their_share(town):
    town.buy("Sling bullets (20)", in_shop=False)
    for _ in range(5):
        town.use("Sling bullets", 1)
    assert town.sell("Sling bullets", 15) == 1  # Half of three quarters of 4 cp, rounded down.


def test_wealths_open_market_deals_in_boxes_and_pays_a_share_for_part(desk):
    town = Town(desk, "wealth")
    found = desk.play(1, WealthCheck(town.tuck, Wanted("Arrows", quantity=2), take=10))
    desk.press(found, "Pay exactly", 1)
    assert town.held == {"Arrows": 24}
    gains = []
    for quantity in (12, 6):
        before = town.money
        desk.press(desk.play(1, WealthSell(town.tuck, "Arrows", quantity=quantity)), "Sell", 1)
        gains.append(town.money - before)
    assert gains[1] == gains[0] // 2 > 0


def test_a_buyers_own_name_makes_no_bundle_and_no_treasure(desk):
    town = Town(desk, "wealth")
    for name in ("Quills (100)", "Ruby ($5,000)"):
        found = desk.play(1, WealthCheck(town.tuck, Wanted(name, cents=200), take=10))
        desk.press(found, "Pay by the table", 1)
    desk.gm(FinishUpgrade(()))
    column = column_called(desk.books, "possessions")
    desk.write(town.character, "possessions", column.text(desk.books, town.character) + "; Rapier")
    assert town.held == {"Quills (100)": 1, "Ruby ($5,000)": 1, "Rapier": 1}
    with pytest.raises(Refusal, match="no price for Ruby"):
        town.offer("Ruby")


@pytest.mark.parametrize(("listed", "held"), [(True, "20 × Darts"), (False, "Darts (20)")])
def test_in_resources_only_a_gms_bundle_is_opened(desk, listed, held):
    town, books = Town(desk, "resources"), desk.books
    deliver(books, town.character, Purchase("Darts (20)", 10, listed=listed))
    assert [each.counted for each in items_of(books, town.character)] == [held]


@pytest.mark.parametrize(("system", "worth"), TREASURES)
def test_treasure_sells_for_all_its_worth_whoever_holds_it(desk, system, worth):
    town = Town(desk, system)
    dex = desk.character("Dex", player=2, **{system: PURSES[system]})
    desk.gm(Grant((dex,), f"Ruby ({worth})", 3))
    desk.gm(GiveItem(dex, town.tuck, system, "Ruby", 3))
    units = desk.books.declared(Market)[system].read_price(desk.books, worth)
    assert town.sell("Ruby", 2) == 2 * units
    assert isinstance(sale_without_a_shop(desk.books, town.character, "Ruby", 1, None), Sell)


def test_treasure_comes_in_a_payout_a_cell_and_wealths_own_grant(desk):
    town = Town(desk, "wealth")
    desk.gm(Payout((town.tuck,), items=ITEMS.read(desk.books, "2 Opal ($1,200), Rapier")))
    assert [(each.quantity, each.worth) for each in stashed(desk.books, COMMON_FUND)] == [
        (2, 1200_00),
        (1, 0),
    ]
    desk.gm(GrantItem(town.tuck, "Idol ($70)", pdc=9))
    column = column_called(desk.books, "possessions")
    desk.write(
        town.character, "possessions", column.text(desk.books, town.character) + "; Ruby ($5)"
    )
    assert (town.sell("Idol"), town.sell("Ruby")) == (70_00, 5_00)


def test_treasure_is_counted_in_a_list(town):
    cell = "Torch, 2 x Ruby (50 gp), 3 Opal (1,000 gp), Jade (worth 5 gp) x4"
    town.desk.write(town.character, "inventory", cell)
    stacks = items_of(town.desk.books, town.character)
    assert [(each.quantity, each.worth) for each in stacks] == [
        (4, 500),
        (3, 100_000),
        (2, 5000),
        (1, 0),
    ]


def test_treasure_that_was_a_bargain_needs_a_gm(town):
    town.stock("Ruby (50 gp)", "10 gp")
    town.buy("Ruby (50 gp)")
    assert town.offer("Ruby").needs_gm


@pytest.mark.parametrize("price", ["0", "Free", "0 gp", "$0.00"])
@pytest.mark.parametrize(
    ("system", "ware"),
    [("coins", "Map"), ("wealth", "Leaflet"), ("resources", "Map"), ("points", "Telescope +1")],
)
def test_a_shops_ware_can_be_free(desk, system, ware, price):
    town = Town(desk, system)
    before = town.money
    assert "for free" in town.stock(ware, price)
    town.buy(ware)
    assert (town.held, town.money) == ({ware: 1}, before)
    assert [row["price"] for row in STOCK.rows(desk.books)] == ["free"]


@pytest.mark.parametrize(
    ("system", "row"), [("coins", ("ware", "price")), ("resources", ("good", "cost"))]
)
def test_a_catalogues_ware_can_be_free(desk, system, row):
    town = Town(desk, system)
    desk.gm(Enlist(row[0], "Map", {row[1]: "free"}))
    assert "free" in town.buy("3 x Map", in_shop=False)
    assert town.held == {"Map": 3}


def test_a_free_ware_makes_no_money(town):
    town.stock("Longsword", "free")
    town.buy("Longsword")
    with pytest.raises(Refusal, match="would pay nothing"):
        town.offer("Longsword")
    town.stock("Longsword", "none")
    assert town.offer("Longsword").needs_gm


@pytest.fixture
def upgraded(town, monkeypatch):
    """Tuck's things came as they did in earlier releases. It gives those entries by name."""
    desk = town.desk
    with monkeypatch.context() as earlier:
        earlier.setattr(Inventory, "unpack", lambda self, books, item: item)
        earlier.setattr(Inventory, "worth_in", lambda self, books, name: 0)
        for name in ("Room key (12)", "Ruby (50 gp)", "Caltrops (bag of 20)"):
            desk.gm(Grant((town.tuck,), name))
        desk.gm(Payout((town.tuck,), items=ITEMS.read(desk.books, "2 x Arrows (20)")))
        entries = {"purchase": town.buy("3 x Arrows (20)", in_shop=False).entry}
        town.use("Caltrops (bag of 20)", 1)
        entries["discard"] = len(desk.entries)
    desk.put(town.character, approved=False)
    desk.gm(FinishUpgrade((town.tuck,)))
    return entries


def test_what_people_held_is_converted(town, upgraded):
    assert town.held == {"Arrows": 60, "Room key (12)": 1, "Ruby (50 gp)": 1}
    assert [each.counted for each in stashed(town.desk.books, COMMON_FUND)] == ["40 × Arrows"]
    town.desk.write(town.character, "inventory", "60 x Arrows; 2 x Room key (12); Ruby (50 gp)")
    assert (town.sell("Ruby"), town.sell("Arrows", 20)) == (5000, 50)
    assert town.held == {"Arrows": 40, "Room key (12)": 2}


def test_older_entries_are_undone_in_pieces(town, upgraded):
    town.undo(upgraded["discard"])
    assert town.held["Caltrops"] == 20
    town.undo(upgraded["purchase"])
    assert ("Arrows" in town.held, town.money) == (False, 100_00)
    assert town.sell("Ruby") == 5000
    assert town.character.approved
