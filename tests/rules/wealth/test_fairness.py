"""Nothing from nothing, and no one's purses shown to another."""

import pytest

from rules.campaign.characters import GainLevel
from rules.campaign.columns import SetValue
from rules.economy.handover import GiveItem
from rules.engine import Refusal
from rules.wealth.goods import Wanted
from rules.wealth.possessions import Possession
from rules.wealth.profession.actions import WealthSetUp, Windfall
from rules.wealth.profession.occupation import ChooseOccupation, RollOccupation
from rules.wealth.purses import Fold, Split
from rules.wealth.readers import Sum
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.gm import GrantItem, ShiftPrice, Travel
from rules.wealth.trade.odds import WealthOdds
from rules.wealth.trade.pooling import Pledge, Pool
from rules.wealth.trade.selling import WealthSell
from tests.support.gifts import gift


def worth(*bonuses):
    return tuple(round(100 * 10 ** ((bonus + 30) / 10)) for bonus in bonuses)


def purses(desk, character):
    return desk.books.get(WealthSheet, character).purses


@pytest.fixture
def mara(desk):
    return desk.character("Mara", player=1)


@pytest.fixture
def dex(desk):
    return desk.character("Dex", player=2, wealth="+14")


@pytest.mark.parametrize(
    ("level", "claims", "waits"),
    [
        (1, {"wisdom": 5, "other": -1}, False),
        (1, {"wisdom": 6}, True),
        (1, {"other": 1}, True),
        (7, {"wisdom": 6}, True),
        (8, {"wisdom": 6}, False),
    ],
)
def test_a_setup_waits_when_it_claims_more_than_a_character_can_have(desk, level, claims, waits):
    desk.set("starting_level", "any")
    mara = desk.character("Mara", level, player=1)
    assert desk.play(1, WealthSetUp(mara, "4", **claims)).needs_gm == waits


def test_the_business_synergy_starts_at_level_two(desk, mara):
    desk.play(1, WealthSetUp(mara, "4", business=True))
    desk.gm(GainLevel(mara, 2, {}))
    assert purses(desk, mara) == worth(6, 4)


def test_a_correction_takes_back_all_that_the_figure_paid(desk, mara):
    desk.press(desk.play(1, WealthSetUp(mara, "4", wisdom=20, other=20)), "Approve")
    desk.gm(GainLevel(mara, 2, {}))
    desk.gm(Windfall(mara))
    assert "taken back" in desk.play(1, WealthSetUp(mara, "4", wisdom=0, other=0))
    assert purses(desk, mara) == worth(7, 4, 4)


def test_a_correction_finds_the_money_after_a_split(desk, mara):
    desk.play(1, WealthSetUp(mara, "4", wisdom=5))
    desk.play(1, Split(mara, Sum(9), "-3 -3"))
    desk.play(1, WealthSetUp(mara, "4", wisdom=0))
    assert (sum(purses(desk, mara)),) == worth(4)


def test_a_figure_that_paid_nothing_takes_nothing_back(desk, mara):
    desk.play(1, WealthSetUp(mara, "4"))
    desk.gm(WealthSetUp(mara, "4", wisdom=3))
    desk.play(1, WealthSetUp(mara, "4", wisdom=0))
    assert purses(desk, mara) == worth(4)


def test_a_correction_waits_when_the_money_has_gone(desk, mara, dex):
    desk.play(1, WealthSetUp(mara, "4", wisdom=5))
    desk.play(1, gift(mara, dex, "wealth", Sum(8).cents))
    request = desk.play(1, WealthSetUp(mara, "4", wisdom=0))
    assert request.needs_gm
    desk.press(request, "Approve")
    assert purses(desk, mara) == ()


def test_a_correction_waits_when_nothing_records_what_was_paid(desk, mara):
    desk.gm(SetValue(mara, "profession_wisdom", "5"))
    assert "no record" in desk.play(1, WealthSetUp(mara, "0", wisdom=0))


def test_a_correction_waits_when_only_later_pay_is_recorded(desk, mara):
    desk.gm(SetValue(mara, "profession_wisdom", "5"))
    desk.award(mara, levels="1")
    assert "no record" in desk.play(1, WealthSetUp(mara, "0", wisdom=0))


def test_an_occupations_penalty_after_setup_is_paid_for(desk, mara):
    desk.play(1, WealthSetUp(mara, "4"))
    desk.dice.load(1)
    desk.play(1, RollOccupation(mara))
    choices = {"feat": ("Brawl",), "skills": ("Drive",), "profession": ("-3",)}
    desk.play(1, ChooseOccupation(mara, final=True, **choices))
    assert purses(desk, mara) == worth(1)


def test_a_seller_cannot_declare_a_restriction_away(desk, mara):
    desk.gm(GrantItem(mara, "Tank gun", 30, unlicensed=True, restriction="military"))
    desk.press(desk.play(1, WealthSell(mara, "Tank gun", restriction="none")), "Sell", by=1)
    assert purses(desk, mara) == worth(30 - 23 - 3)
    assert "Being unlicensed, it sells 50% cheaper" in desk.play(
        1, WealthSell(mara, "M-60", restriction="none", loot=True)
    )


def test_granted_loot_sells_with_no_request_even_when_given_on(desk, mara, dex):
    desk.gm(GrantItem(mara, "Statue", 36, quantity=2))
    desk.play(1, GiveItem(mara, dex, "wealth", "Statue"))
    assert desk.play(1, WealthSell(mara, "Statue", pdc=37)).needs_gm
    assert desk.play(1, WealthSell(mara, "Statue", buyer_came=True)).needs_gm
    desk.press(desk.play(2, WealthSell(dex, "Statue")), "Sell", by=2)
    assert purses(desk, dex) == worth(14, 13)


def test_a_grant_does_not_cover_what_was_had_free_by_the_table(desk, dex):
    desk.gm(GrantItem(dex, "Katana"))
    desk.press(desk.play(2, WealthCheck(dex, Wanted("Katana"), take=10)), "Pay by the table", by=2)
    assert [each.quantity for each in desk.books.owned(Possession, dex)] == [2]
    assert desk.play(2, WealthSell(dex, "Katana", quantity=2)).needs_gm
    assert desk.press(desk.play(2, WealthSell(dex, "Katana")), "Sell", by=2).entry
    assert desk.play(2, WealthSell(dex, "Katana")).needs_gm


def test_a_free_upgrade_of_granted_loot_does_not_sell_freely(desk, dex):
    desk.gm(GrantItem(dex, "Katana"))
    found = desk.play(2, WealthCheck(dex, Wanted("Katana", upgrade_by=3), take=10))
    desk.press(found, "Pay by the table", by=2)
    assert desk.play(2, WealthSell(dex, "Katana")).needs_gm


@pytest.mark.parametrize("typed", ["glock17", "Glock–17", "GLOCK  17."])
def test_a_possession_is_found_by_a_loosely_typed_name(desk, mara, dex, typed):
    desk.gm(GrantItem(mara, "Glock 17"))
    assert "Glock 17" in desk.play(1, GiveItem(mara, dex, "wealth", typed))


def test_with_no_black_market_a_restricted_item_is_lawful_at_its_own_pdc(desk, dex):
    found = desk.play(2, WealthCheck(dex, Wanted("Uzi"), take=10))
    assert "needed 18" in found
    desk.press(found, "Pay exactly", by=2)
    assert "(9mm submachine gun) at this price?\n$316.23\nA new one costs $630.96" in desk.play(
        2, WealthSell(dex, "Uzi")
    )


def test_approving_a_purchase_whose_price_has_changed_shows_the_new_one(desk, dex):
    desk.set("approvals", "everything")
    found = desk.play(2, WealthCheck(dex, Wanted("Rapier"), take=10))
    request = desk.press(found, "Pay exactly", by=2)
    desk.gm(ShiftPrice("Texas", "Rapier", 10))
    desk.gm(Travel("Texas"))
    again = desk.press(request, "Approve")
    assert again.report.figure == "$1,000.00"
    assert "Its price was $100.00" in again
    assert purses(desk, dex) == worth(14)


@pytest.mark.parametrize(
    ("held", "folded"),
    [
        ((14, 8, 9, 10), (17,)),
        ((14, 8), (15,)),
        ((14, 12), (16,)),
        ((14, 11, 3), (16,)),
        ((14, 14), (17,)),
        ((14, 14, 11), (18,)),
        ((14, 8, 0), (15, 0)),
    ],
)
def test_folding_as_printed(desk, mara, held, folded):
    desk.set("wealth_math", "printed")
    desk.award(mara, wealth=", ".join(f"+{bonus}" for bonus in held))
    desk.play(1, Fold(mara))
    assert purses(desk, mara) == worth(*folded)


def test_splitting_and_planning_as_printed(desk, mara):
    desk.set("wealth_math", "printed")
    desk.award(mara, wealth="+17")
    desk.play(1, Split(mara, Sum(17), "-2 -5 -13"))
    assert purses(desk, mara) == worth(15, 12, 4)
    with pytest.raises(Refusal, match="at most 6 points higher"):
        desk.play(1, Fold(mara, (Sum(15), Sum(4))))
    assert "Merge 3 purses into $50,118.72" in desk.play(1, WealthOdds(mara, Wanted(pdc=37)))


def propose(desk, mara, dex, pledge=None):
    desk.award(mara, wealth="+17")
    return desk.play(1, Pool((Pledge(mara, None), Pledge(dex, pledge)), Wanted(pdc=38), 20))


@pytest.mark.parametrize(("pledge", "held"), [(None, "+30"), (Sum(14), "+3"), (Sum(3), "+3")])
def test_a_proposal_shows_nothing_of_what_the_partner_holds(desk, mara, dex, pledge, held):
    first = propose(desk, mara, dex, pledge)
    desk.gm(SetValue(dex, "wealth", held))
    assert propose(desk, mara, dex, pledge).report == first.report


def test_a_partner_without_the_wb_is_told_so_on_accepting(desk, mara, dex):
    with pytest.raises(Refusal, match="Dex has no such purse"):
        desk.press(propose(desk, mara, dex, Sum(15)), "Accept", by=2)


def test_a_partner_can_walk_away_but_not_pay(desk, mara, dex):
    found = desk.press(propose(desk, mara, dex), "Accept", by=2)
    with pytest.raises(Refusal, match="That button is for"):
        desk.press(found, "Pay exactly", by=2)
    assert desk.press(found, "Walk away", by=2) is None


def test_paying_for_a_pool_a_cycle_later_asks_the_partner_again(desk, mara, dex):
    found = desk.press(propose(desk, mara, dex), "Accept", by=2)
    desk.set("cycle", "2")
    asked = desk.press(found, "Pay exactly", by=1)
    assert purses(desk, dex) == worth(14)
    assert "bought an unnamed item with pooled money" in desk.press(asked, "Accept", by=2)


def test_a_gift_shows_neither_sides_figures(desk, mara, dex):
    report = desk.play(2, gift(dex, mara, "wealth", 1)).report
    assert report.title.endswith(" $0.01")
    assert not report.opening
    assert not report.sections
