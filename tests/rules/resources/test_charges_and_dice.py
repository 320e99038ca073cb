"""A charge is a debt of Balance like any other, and each purchase has its own die."""

import pytest

from rules.calendar.preview import status
from rules.characters.groups import Group
from rules.economy.arrears import Arrears
from rules.economy.charges.charge import Charge, PayArrears
from rules.economy.charges.orders import AddOrder
from rules.economy.money import Money
from rules.engine import Character
from rules.ledger.rejudge import Rejudge
from rules.ledger.undo.action import Undo
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.purchase import Purchase
from rules.resources.readers import MOST_BALANCE
from rules.resources.setup import ResourcesSetUp
from rules.resources.sheet import ResourcesSheet


@pytest.fixture
def dex(desk):
    """Resources +10, so 1,000 credits, at DC 25, take a 15."""
    dex = desk.character("Dex", player=1)
    desk.play(1, ResourcesSetUp(dex, {"charisma": 5, "trained": True}))
    return dex


def balance(units):
    return (Money("balance", units),)


def standing(desk, dex):
    books = desk.books
    return books.find(ResourcesSheet, dex).balance, books.get(Arrears, dex, "balance").owed


def test_a_charge_goes_below_zero_and_recovers_by_five_a_cycle(desk, dex):
    desk.award(dex, balance="5")
    assert desk.gm(Charge((dex,), balance(15))).entry
    for left in (-10, -5, 0, 0):
        assert standing(desk, dex) == (left, 0)
        desk.end_cycle()


def test_undoing_a_charge_lifts_the_debt(desk, dex):
    charged = desk.gm(Charge((dex,), balance(15)))
    desk.press(desk.gm(Undo(charged.entry)), "Undo")
    assert standing(desk, dex) == (0, 0)


def test_a_standing_charge_comes_before_the_cycles_recovery(desk, dex):
    desk.gm(AddOrder("Berth", Group((dex,)), charge=balance(15)))
    (outlook,) = status(desk.books, desk.books.find(Character, dex)).sections
    assert outlook.lines[:2] == ["Berth takes 15 Balance", "Balance recovers by 5, to −10"]
    desk.end_cycle()
    assert standing(desk, dex) == (-10, 0)


def test_older_arrears_move_into_balance_when_paid_or_at_the_cycles_end(desk, dex):
    desk.put(Arrears(20, owner=dex, key="balance"))
    desk.end_cycle()
    assert standing(desk, dex) == (-15, 0)
    desk.put(Arrears(20, owner=dex, key="balance"))
    desk.play(1, PayArrears(dex))
    assert standing(desk, dex) == (-35, 0)


def test_what_a_balance_has_no_room_for_stays_owed_and_holds_up_no_cycle(desk, dex):
    desk.gm(AddOrder("Fleet", Group((dex,)), charge=balance(MOST_BALANCE)))
    desk.end_cycle()
    desk.end_cycle()
    assert standing(desk, dex) == (5 - MOST_BALANCE, MOST_BALANCE - 5)


def check(desk, dex, item, *faces, cost=1000):
    desk.dice.load(*faces)
    played = desk.play(1, ResourcesCheck(dex, Purchase(item, cost)))
    assert not desk.dice.faces
    return played


def test_a_2_for_a_rifle_fails_only_the_rifle(desk, dex):
    assert "the d20 for Rifle stays at 2" in check(desk, dex, "Rifle", 2)
    assert "d20 (18) + 10 skill = 28, needed 25: bought" in check(desk, dex, "Armour", 18)
    assert "d20 (2)" in check(desk, dex, "rifle.", cost=900)
    assert "d20 (2)" in check(desk, dex, "Rifle", cost=5000)


def test_a_high_die_that_failed_at_a_high_price_is_no_use_at_a_low_one(desk, dex):
    check(desk, dex, "Rifle", 19, cost=1_000_000)
    assert "d20 (3)" in check(desk, dex, "Rifle", 3)


def test_a_failure_is_judged_again_after_another_at_its_dc(desk, dex):
    rifle = check(desk, dex, "Rifle", 14)
    check(desk, dex, "Armour", 2)
    assert "bought" in desk.gm(Rejudge(rifle.entry, 1))
    assert "d20 (2)" in check(desk, dex, "Armour")


def test_unnamed_purchases_are_told_apart_by_their_cost(desk, dex):
    check(desk, dex, None, 2)
    assert "d20 (3)" in check(desk, dex, None, 3, cost=1200)
    assert "d20 (2)" in check(desk, dex, None)


@pytest.fixture
def fourth(desk, dex):
    """Four rolls fail at DC 25. A repeat, a take 10 and another DC are not among them."""
    for face, item in enumerate("ABC", start=1):
        check(desk, dex, item, face)
    check(desk, dex, "A")
    desk.play(1, ResourcesCheck(dex, Purchase("Cloak", 1000), take=10))
    check(desk, dex, "Speeder", 9, cost=5000)
    return check(desk, dex, "D", 4)


def test_the_fourth_failure_stands_for_its_whole_dc_until_the_cycle_ends(desk, dex, fourth):
    assert "any try that needs 25 keeps the d20 at 4" in fourth
    assert "d20 (4)" in check(desk, dex, "E")
    assert "d20 (1)" in check(desk, dex, "A")
    desk.end_cycle()
    check(desk, dex, "A", 5)
    assert "d20 (6)" in check(desk, dex, "E", 6)


def test_buying_at_that_dc_brings_one_fresh_die_and_not_four(desk, dex, fourth):
    desk.press(fourth, "Buy anyway", 1)
    check(desk, dex, "E", 7)
    assert "d20 (7)" in check(desk, dex, "F")
