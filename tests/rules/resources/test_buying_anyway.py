"""A failed purchase in a shop, or on the open market, can be bought anyway as after a check."""

import pytest

from rules.economy.shops.buying import Buy
from rules.economy.shops.keeping import CloseShop, OpenShop, StockShop
from rules.economy.shops.lines import read_lines
from rules.economy.shops.records import find_shop, find_stock
from rules.engine import Character, Refusal
from rules.ledger.undo.action import Undo
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.preparing import RollHaggle
from rules.resources.purchase import Good, ItemDie, Purchase
from rules.resources.sheet import Belonging, ResourcesSheet

COSTS = {"Rifle": 1000, "Speeder": 5000, "Yacht": 10_000, "Frigate": 5_000_000}
"""At DC 25, 30, 35 and 60."""


class Shopper:
    """Dex, who has Resources +10 and no starting credits, at a shop that has two of each."""

    def __init__(self, desk):
        self.desk = desk
        self.id = desk.character("Dex", player=1)
        desk.put(ResourcesSheet(owner=self.id, other=10))
        desk.gm(OpenShop("Watto's", "resources"))
        self.shop = find_shop(desk.books, "Watto's")
        for name, cost in COSTS.items():
            desk.put(Good(name, cost, key=name.lower()))
            desk.gm(StockShop(self.shop.id, name, str(cost), "2"))

    def buy(self, text, *faces, at_shop=True):
        books = self.desk.books
        shop = self.shop if at_shop else None
        lines = read_lines(books, books.find(Character, self.id), shop, text)
        return self.play(Buy(self.id, lines), *faces)

    def play(self, action, *faces):
        self.desk.dice.load(*faces)
        played = self.desk.play(1, action)
        assert not self.desk.dice.faces
        return played

    def anyway(self, failed):
        return self.desk.press(failed, "Buy anyway", by=1)

    def left(self, name):
        return find_stock(self.desk.books, self.shop, name).left

    @property
    def has(self):
        """His Balance, and then his belongings."""
        books = self.desk.books
        balance = books.find(ResourcesSheet, self.id).balance
        return [balance, *sorted(map(str, books.owned(Belonging, self.id)))]


@pytest.fixture
def dex(desk):
    return Shopper(desk)


def test_it_takes_the_shops_stock_and_five_balance(dex):
    failed = dex.buy("2 x Rifle", 3)
    assert failed.labels == ["Buy anyway (−5 Balance)", "Walk away"]
    assert (dex.has, dex.left("Rifle")) == ([0], 2)
    assert dex.anyway(failed).report.title == "Dex bought 2 × Rifle at Watto's anyway"
    assert (dex.has, dex.left("Rifle")) == ([-5, "2 × Rifle"], 0)


@pytest.mark.parametrize("name", ["Rifle", "Frigate"])
def test_the_open_market_gives_the_checks_own_cards(desk, dex, name):
    def cards(failed):
        played = [failed, dex.anyway(failed)]
        if played[-1].needs_gm:
            played.append(desk.press(played[-1], "Approve"))
        return [(each.report.title, each.report.opening, each.report.tone) for each in played]

    by_check = cards(dex.play(ResourcesCheck(dex.id, Purchase(name, 1)), 3))
    desk.end_cycle()
    assert cards(dex.buy(name, 3, at_shop=False)) == by_check
    assert (dex.has, dex.left(name)) == ([-5, f"2 × {name}"], 2)


@pytest.mark.parametrize(("name", "needs_gm"), [("Speeder", False), ("Yacht", True)])
def test_it_goes_to_a_gm_only_where_a_twenty_would_have_failed(dex, name, needs_gm):
    assert dex.anyway(dex.buy(name, 19)).needs_gm == needs_gm
    assert dex.has == ([0] if needs_gm else [-5, name])


def test_a_haggle_that_the_check_used_up_still_counts_against_hopelessness(dex):
    dex.play(RollHaggle(dex.id, Purchase("Yacht", 10_000), 10, "helpful"), 20)
    assert dex.anyway(dex.buy("Yacht", 19)).entry


def test_it_is_offered_again_where_a_failed_die_stands(desk, dex):
    dex.play(ResourcesCheck(dex.id, Purchase("Rifle", 1000)), 3)
    again = dex.buy("Rifle")
    assert "d20 (3) + 10 skill = 13, needed 25: failed" in again
    assert dex.anyway(again).entry
    assert [die.spent for die in desk.books.owned(ItemDie, dex.id)] == [True]


def test_a_basket_offers_it_once_for_all_that_failed(dex):
    failed = dex.buy("Speeder; Rifle; Yacht", 20, 1, 1)
    assert failed.labels == ["Buy anyway (−5 Balance) for each of 2", "Walk away"]
    assert "Yacht: d20 (1) + 10 skill = 11, needed 35: failed. Even a 20" in failed
    bought = dex.desk.press(dex.anyway(failed), "Approve")
    assert "Rifle: −5 Balance\nYacht: −5 Balance" in bought
    assert dex.has == [-10, "Rifle", "Speeder", "Yacht"]
    assert [dex.left(name) for name in COSTS] == [1, 1, 1, 2]


def test_a_yes_to_one_hopeless_line_is_no_yes_to_another(desk, dex):
    first = dex.anyway(dex.buy("Yacht; Frigate", 1, 1))
    second = desk.press(first, "Approve")
    assert first.report.title == "Dex asks to buy Yacht at Watto's anyway"
    assert second.report.title == "Dex asks to buy Frigate at Watto's anyway"
    assert dex.has == [0]
    desk.press(second, "Approve")
    assert dex.has == [-10, "Frigate", "Yacht"]


def test_a_basket_stops_where_the_debt_outweighs_the_skill(desk, dex):
    failed = dex.buy("Rifle; Speeder", 1, 1)
    desk.award(dex.id, balance="-10")
    assert "Speeder: Dex can make no more purchases" in dex.anyway(failed)
    assert (dex.has, dex.left("Speeder")) == ([-15, "Rifle"], 2)
    with pytest.raises(Refusal, match="no more purchases"):
        dex.buy("Speeder")


@pytest.mark.parametrize("name", ["Rifle", "Frigate"])
@pytest.mark.parametrize(
    ("meanwhile", "why"),
    [
        (lambda dex, _: dex.desk.award(dex.id, balance="-15"), "no more purchases"),
        (lambda dex, _: dex.desk.gm(CloseShop(dex.shop.id)), "is closed"),
        (lambda dex, name: dex.desk.gm(StockShop(dex.shop.id, name, stock="0")), "sold out"),
        (lambda dex, name: dex.desk.gm(StockShop(dex.shop.id, name, "9b")), "price has gone"),
    ],
)
def test_what_refuses_it_does_so_before_a_gm_is_asked(dex, name, meanwhile, why):
    failed = dex.buy(name, 3)
    meanwhile(dex, name)
    with pytest.raises(Refusal, match=why):
        dex.anyway(failed)


def test_a_gm_who_holds_all_purchases_is_asked_only_for_the_check(desk, dex):
    desk.set("hold_purchases", "all")
    asked = dex.buy("Rifle")
    desk.dice.load(3)
    assert dex.anyway(desk.press(asked, "Approve")).entry


@pytest.mark.parametrize(("undone", "dice"), [(0, []), (1, [3])])
def test_undoing_it_or_its_check_puts_everything_back(desk, dex, undone, dice):
    failed = dex.buy("Rifle", 3)
    entries = [failed.entry, dex.anyway(failed).entry]
    preview = desk.gm(Undo(entries[undone]))
    desk.press(preview, preview.labels[0])
    assert (dex.has, dex.left("Rifle")) == ([0], 2)
    assert [die.face for die in desk.books.owned(ItemDie, dex.id) if not die.spent] == dice


def test_another_spelling_of_a_listed_good_does_not_dodge_its_price(dex):
    assert "needed 60" in dex.play(ResourcesCheck(dex.id, Purchase("frigates", 10)), 20)
