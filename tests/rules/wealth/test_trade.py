"""Finding, paying, selling, upgrading and pooling."""

import pytest

from rules.campaign.awards import GiveAward
from rules.economy.catalogue import OffMarket
from rules.economy.handover import GiveItem
from rules.economy.shops.lines import offering_called
from rules.engine import Character, Refusal
from rules.wealth.book import cents, price
from rules.wealth.goods import Wanted
from rules.wealth.possessions import Possession
from rules.wealth.readers import Sum
from rules.wealth.sheet import Legwork, WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.gm import GrantItem, ShiftPrice, Travel
from rules.wealth.trade.pooling import Pledge, Pool
from rules.wealth.trade.selling import WealthSell
from tests.support.gifts import gift


@pytest.fixture
def mara(desk):
    return desk.character("Mara", player=1, wealth="+17")


def purses(desk, character):
    return desk.books.find(WealthSheet, character).purses


def check(desk, character, take=20, purse=None, **wanted):
    return desk.play(1, WealthCheck(character, Wanted(**wanted), purse, take))


def buy(desk, character, way="Pay exactly", **wanted):
    return desk.press(check(desk, character, **wanted), way, by=1)


def test_what_is_off_the_market_can_still_be_had_from_another_game(desk, mara):
    desk.put(OffMarket("item", "Longsword", key="wealth.item longsword"))
    offering = offering_called(desk.books, desk.books.find(Character, mara), None, "Longsword")
    assert offering.market.system != "wealth"


def test_natural_one_and_twenty_are_not_special(desk, mara):
    desk.dice.load(1, 20)
    assert "Mara found" in check(desk, mara, None, pdc=18)
    assert "did not find" in check(desk, mara, None, pdc=38)


def test_an_uncommon_item_takes_its_pdc_in_hours_and_twenty_times_that_on_take_20(desk, mara):
    check(desk, mara, 10, pdc=31)
    assert desk.books.get(Legwork, mara).hours == 0
    assert "31 hours" in check(desk, mara, 10, pdc=31, uncommon=True)
    assert "620 hours" in check(desk, mara, 20, pdc=31, uncommon=True)
    assert desk.books.get(Legwork, mara).hours == 651


def test_a_purse_labelled_pdc_minus_twenty_suffices_and_is_used_up(desk):
    poor = desk.character("Poor", player=1, wealth="$31,428.43, $5")
    buy(desk, poor, pdc=35)
    assert purses(desk, poor) == (5_00,)
    assert desk.books.owned(Possession, poor)[0].paid == 31_428_43


def test_a_dollar_price_is_topped_up_from_other_purses_and_never_forgiven(desk):
    poor = desk.character("Poor", player=1, wealth="+10, $1300, $1000")
    assert check(desk, poor, cents=12_300_01).labels[0].startswith("Pay by the table")
    buy(desk, poor, cents=12_000_00)
    assert purses(desk, poor) == (300_00,)


def test_a_wb_can_fall_below_zero(desk):
    poor = desk.character("Poor", player=1, wealth="+5")
    assert "→ $31.62 (bonus −15)" in desk.in_full(buy(desk, poor, "Pay by the table", pdc=25))


def test_the_gms_settings_for_payment(desk, mara):
    desk.set("waive_small", "on")
    assert "Pay by the table (free)" in check(desk, mara, pdc=24).labels
    offered = check(desk, mara, pdc=25)
    assert "Pay by the table ($10,308.01)" in offered.labels
    desk.set("wealth_payment", "exact")
    assert check(desk, mara, pdc=24).labels == ["Pay exactly ($2,511.89)", "Walk away"]
    assert desk.press(offered, "Pay by the table", by=1).waits


def test_a_quantity_is_totalled(desk, mara):
    assert (
        "10 × Compound bow (Archaic) for sale\n"
        "$1,000.00 · kept trying: 20 + 17 for wealth = 37, needed 20 to find it"
        in check(desk, mara, item="Compound bow", quantity=10)
    )


def test_the_catalogues_price_wins_over_a_lower_typed_one(desk, mara):
    assert "needed 12" in check(desk, mara, item="Katana", pdc=2)
    assert "needed 14" in check(desk, mara, item="Katana", pdc=14)


def test_a_restricted_item_needs_a_licence_or_the_black_market(desk, mara):
    desk.set("black_market", "on")
    assert "Black market: 58% dearer" in check(desk, mara, item="Uzi")
    buy(desk, mara, item="Uzi")
    assert "It takes 2 days to issue" in check(desk, mara, item="Licence (restricted)")
    buy(desk, mara, item="Licence (restricted)")
    assert "needed 18 to find it, after 360 hours of looking" in check(desk, mara, item="Uzi")
    assert "needed 18" in check(desk, mara, item="Glock 17")
    assert "needed 24" in check(desk, mara, item="M-60")
    sale = desk.play(1, WealthSell(mara, "Uzi"))
    assert "gun) at this price?\n$199.53" in sale  # PDC 18 − 23 − 2 is a WB of −7.
    assert "Being unlicensed, it sells 37% cheaper." in sale
    with pytest.raises(Refusal, match="personal"):
        desk.play(1, WealthSell(mara, "Licence (restricted)"))


def test_a_meal_is_not_kept(desk, mara):
    buy(desk, mara, item="Fast food")
    assert desk.books.owned(Possession, mara) == []


@pytest.mark.parametrize(
    ("options", "wb", "hours"),
    [
        ({}, 13, 36),
        ({"buyer_came": True}, 16, 0),
        ({"stolen": True, "restriction": "military"}, 10, 36),
        ({"stolen": True, "restriction": "military", "buyer_came": True}, 19, 0),
    ],
)
def test_selling_a_pdc_36_item(desk, mara, options, wb, hours):
    request = desk.play(1, WealthSell(mara, "Statue", 36, loot=True, **options))
    assert request.needs_gm
    desk.press(request, "Approve")
    assert sorted(purses(desk, mara)) == sorted([cents(17), cents(wb)])
    assert desk.books.get(Legwork, mara).hours == hours


def test_a_sale_needs_a_gm_when_it_brings_more_than_was_really_paid(desk, mara):
    buy(desk, mara, "Pay by the table", item="Katana")
    assert "more than the $0.00 paid" in desk.play(1, WealthSell(mara, "Katana"))
    buy(desk, mara, item="Rapier")
    assert desk.play(1, WealthSell(mara, "Rapier", buyer_came=True)).needs_gm
    assert desk.play(1, WealthSell(mara, "Rapier", pdc=14)).needs_gm
    assert desk.press(desk.play(1, WealthSell(mara, "Rapier")), "Sell", by=1).entry


def test_goods_can_be_sold_dearer_in_another_region(desk, mara):
    buy(desk, mara, item="Katana")
    desk.gm(ShiftPrice("Texas", "melee weapon", 1))
    desk.gm(ShiftPrice("Texas", "Katana", 5))
    desk.gm(Travel("Texas"))
    sale = desk.play(1, WealthSell(mara, "Katana"))
    assert "sell Katana\n$251.19" in sale  # PDC 12 + 5 − 23 is a WB of −6.
    assert "Prices in Texas: 216% dearer." in sale
    assert "needed 11" in check(desk, mara, item="Rapier")


@pytest.mark.parametrize(
    ("item", "by", "cost", "becomes"),
    [("Desktop computer", 1, 16, 23), ("Notebook computer", 2, 21, 25), ("Katana", 3, 12, 15)],
)
def test_an_upgrade_costs_the_current_pdc_less_six_two_or_nothing(
    desk, mara, item, by, cost, becomes
):
    desk.gm(GrantItem(mara, item))
    buy(desk, mara, item=item, upgrade_by=by)
    (upgraded,) = desk.books.owned(Possession, mara)
    assert (upgraded.pdc, upgraded.paid) == (becomes, price(cost))


def test_mastercraft_stops_at_three_and_one_find_upgrades_one_item(desk, mara):
    desk.gm(GrantItem(mara, "Katana"))
    stale = check(desk, mara, item="Katana", upgrade_by=3)
    for _ in range(3):
        buy(desk, mara, item="Katana", upgrade_by=3)
    with pytest.raises(Refusal, match=r"mastercraft \+3"):
        check(desk, mara, item="Katana", upgrade_by=3)
    with pytest.raises(Refusal, match="no longer has"):
        desk.press(stale, "Pay exactly", by=1)


def test_a_gift_carries_what_was_paid_for_it(desk, mara):
    dex = desk.character("Dex", player=2)
    buy(desk, mara, item="Rapier", quantity=4)
    desk.play(1, GiveItem(mara, dex, "wealth", "Rapier", 3))
    assert [desk.books.owned(Possession, each)[0].paid for each in (mara, dex)] == [100_00, 300_00]


def test_a_failed_transfer_charges_no_one(desk, mara):
    rich = desk.character("Rich", player=2, wealth="+100")
    with pytest.raises(Refusal, match="at most"):
        desk.play(1, gift(mara, rich, "wealth", Sum(3).cents))
    with pytest.raises(Refusal, match="less than"):
        desk.play(1, gift(mara, desk.character("Dex"), "wealth", Sum(18).cents))
    assert purses(desk, mara) == (cents(17),)


def test_a_pledged_wb_that_has_gone_stops_the_pool(desk, mara):
    dex = desk.character("Dex", player=2, wealth="+14")
    pool = Pool((Pledge(mara, None), Pledge(dex, None)), Wanted(pdc=38), 20)
    found = desk.press(desk.play(1, pool), "Accept", by=2)
    desk.play(2, gift(dex, mara, "wealth", Sum(0).cents))
    with pytest.raises(Refusal, match="no longer has"):
        desk.press(found, "Pay exactly", by=1)


def test_consent_is_asked_again_when_the_stake_has_changed(desk, mara):
    dex = desk.character("Dex", player=2, wealth="+14")
    asked = desk.play(1, Pool((Pledge(mara, None), Pledge(dex, None)), Wanted(pdc=38), 20))
    desk.gm(GiveAward((dex,), {"wealth": "+30"}))
    assert desk.press(asked, "Accept", by=2).waits


def test_a_failed_check_says_when_folding_would_have_helped(desk):
    twin = desk.character("Twin", player=1, wealth="+14, +14")
    assert "With all their purses merged into one" in check(desk, twin, 10, pdc=27)
    assert "Folding" not in check(desk, twin, 10, pdc=28)
