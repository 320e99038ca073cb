from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.assets.property import BuyProperty, GrantProperty, SellProperty
from rules.assets.refunds import LoseProperty, PayRefund
from rules.assets.setup import AssetsSetUp
from rules.assets.sheet import AssetsSheet, Property, Refund
from rules.campaign.awards import GiveAward
from rules.engine import Refusal
from tests.support.desk import Desk

CAPS = [1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 15, 15]
PRICES = {"Smithy": 4, "Apiary": 2, "Raft": 1, "Cog": 3}


def started(desk, level):
    desk.set("starting_level", "any")
    character = desk.character("Brannoch", level, player=1)
    desk.play(1, AssetsSetUp(character))
    return character


def unspent(desk, character):
    return desk.books.find(AssetsSheet, character).unspent


@pytest.mark.parametrize(("level", "cap"), list(enumerate(CAPS, start=1)))
def test_a_level_starts_with_the_last_ones_assets_and_is_awarded_up_to_its_cap(desk, level, cap):
    brannoch = started(desk, level)
    assert unspent(desk, brannoch) == [0, *CAPS][level - 1]
    while unspent(desk, brannoch) < cap:
        desk.gm(GiveAward((brannoch,), {"assets": "1"}))
    with pytest.raises(Refusal, match=f"the cap at this level is {cap}"):
        desk.gm(GiveAward((brannoch,), {"assets": "1"}))


def test_a_level_pays_only_what_is_still_owed(desk):
    brannoch = started(desk, 6)
    desk.gm(BuyProperty(brannoch, "Smithy"))
    desk.gm(GiveAward((brannoch,), {"assets": "1"}))
    assert "+1 Asset" in desk.gm(GiveAward((brannoch,), {"levels": "1"}))


def test_the_starting_asset_is_level_ones_paid_early(desk):
    desk.set("starting_asset", "on")
    brannoch = started(desk, 1)
    assert unspent(desk, brannoch) == 1
    desk.gm(GiveAward((brannoch,), {"levels": "1"}))
    assert unspent(desk, brannoch) == 1


def test_a_sale_refunds_what_was_paid(desk):
    brannoch = started(desk, 6)
    assert "3 Assets (changed from 4)" in desk.press(
        desk.play(1, BuyProperty(brannoch, "Smithy", 3)), "Approve"
    )
    sold = desk.press(desk.play(1, SellProperty(brannoch, "Smithy")), "Approve")
    assert "2 → 5" in desk.in_full(sold)


def test_granted_property_is_locked_until_the_cap_catches_up(desk):
    brannoch = started(desk, 2)
    desk.gm(GrantProperty(brannoch, "Cog"))
    for _ in range(2):
        with pytest.raises(Refusal, match="cannot be sold before level 4"):
            desk.gm(SellProperty(brannoch, "Cog"))
        desk.gm(GiveAward((brannoch,), {"levels": "1"}))
    assert "1 → 4" in desk.in_full(desk.press(desk.gm(SellProperty(brannoch, "Cog")), "Sell"))


def test_refunds_at_once_later_and_in_parts(desk):
    brannoch = started(desk, 9)
    for name, when in (("Apiary", "now"), ("Smithy", "later"), ("Cog", "in parts")):
        desk.gm(BuyProperty(brannoch, name))
        desk.gm(LoseProperty(brannoch, name, when, 2))
    assert [unspent(desk, brannoch)] + [
        desk.end_cycle() and unspent(desk, brannoch) for _ in range(3)
    ] == [4, 6, 7, 7]
    desk.gm(PayRefund(brannoch, 3))
    desk.gm(PayRefund(brannoch))
    assert (unspent(desk, brannoch), desk.books.owned(Refund, brannoch)) == (11, [])


MOVES = ["buy", "sell", "grant", "now", "later", "in parts", "refund", "award", "level", "cycle"]


@given(
    st.integers(1, 9),
    st.lists(
        st.tuples(st.sampled_from(MOVES), st.sampled_from(list(PRICES)), st.integers(1, 3)),
        max_size=40,
    ),
)
def test_unspent_property_and_refunds_add_up_to_what_was_gained(level, moves):
    desk = Desk()
    who, gained = started(desk, level), [0, *CAPS][level - 1]
    for move, name, number in moves:
        with suppress(Refusal):
            if move == "cycle":
                desk.end_cycle()
            elif move == "level":
                desk.gm(GiveAward((who,), {"levels": "1"}))
                gained, level = max(gained, CAPS[min(level, 12) - 1]), level + 1
            else:
                action, gain = {
                    "buy": (BuyProperty(who, name, number), 0),
                    "sell": (SellProperty(who, name), 0),
                    "grant": (GrantProperty(who, name), PRICES[name]),
                    "refund": (PayRefund(who, number), 0),
                    "award": (GiveAward((who,), {"assets": str(number)}), number),
                }.get(move, (LoseProperty(who, name, move, number), 0))
                played = desk.gm(action)
                if move == "sell":
                    desk.press(played, "Sell")
                gained += gain
        booked = sum(each.paid for each in desk.books.owned(Property, who))
        due = sum(each.due for each in desk.books.owned(Refund, who))
        assert unspent(desk, who) + booked + due == gained
        assert unspent(desk, who) >= 0


def test_a_level_does_not_refill_what_a_sale_price_took(desk):
    brannoch = started(desk, 5)
    desk.gm(BuyProperty(brannoch, "Smithy"))
    desk.press(desk.gm(SellProperty(brannoch, "Smithy", price=1)), "Sell")
    desk.gm(GiveAward((brannoch,), {"levels": "1"}))
    assert unspent(desk, brannoch) == 5 - 3
    desk.gm(BuyProperty(brannoch, "Raft"))
    desk.press(desk.gm(SellProperty(brannoch, "Raft", price=4)), "Sell")
    desk.gm(GiveAward((brannoch,), {"levels": "1"}))
    assert unspent(desk, brannoch) == 7


def test_a_level_does_not_refill_what_a_purchase_price_took(desk):
    brannoch = started(desk, 5)
    desk.gm(BuyProperty(brannoch, "Raft", price=4))
    desk.gm(GiveAward((brannoch,), {"levels": "1"}))
    assert unspent(desk, brannoch) == 5 - 4
