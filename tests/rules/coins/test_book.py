from random import Random

import pytest

from rules.campaign.settings import ChangeSetting
from rules.coins.book import STANDARD, Coin, read_coinage, read_sum, show_coinage, show_sum
from rules.coins.economy import CoinsMarket
from rules.coins.sheet import CoinsSettings, CoinsSheet
from rules.economy.money import read_money
from rules.engine import Refusal

CROWNS = "crown = 20 shilling = 240 penny"


@pytest.mark.parametrize(
    ("text", "copper"),
    [
        ("150 gp", 15_000),
        ("2gp 5sp", 250),
        ("2GP5SP", 250),
        ("0.1 gp", 10),
        ("1 pp, 1 ep and 3 cp", 1053),
        ("1,500 gold", 150_000),
        ("2k gp", 200_000),
    ],
)
def test_a_sum_is_read(text, copper):
    assert read_sum(STANDARD, text) == copper


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.005 gp", "smallest coin"),
        ("1.500 gp", "thousands or a fraction"),
        ("12,50 gp", "must be a number"),
        ("2 gp 5", "in gp, sp or cp"),
        ("2 gp -5 sp", "below zero"),
        ("99999999b gp", "at most"),
        ("1 gp " * 100, "300 characters"),
    ],
)
def test_a_doubtful_sum_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_sum(STANDARD, text)


def test_a_campaigns_own_coins_are_read_in_the_plural_too():
    assert read_sum(read_coinage(CROWNS), "2 crowns 1 shilling 6 pennies") == 498
    assert read_sum(read_coinage("credits"), "1 credit") == 1


@pytest.mark.parametrize(
    "text", ["", "5 credits", "gp = 3 sp = 10 cp", "gp = 10 sp = 10 cp", "gp = 10 GP", "$", "a=0 b"]
)
def test_coins_that_make_no_sense_are_refused(text):
    with pytest.raises(Refusal):
        read_coinage(text)


@pytest.mark.parametrize("text", [CROWNS, "credits", "m = 1,000 k", "Écu d'or = 60 sou = 120 sous"])
def test_what_is_shown_reads_back(text):
    coinage = read_coinage(text)
    assert show_coinage(coinage) == text
    for units in [0, *Random(1).sample(range(10**9), 50)]:
        assert read_sum(coinage, show_sum(coinage, units)) == units


@pytest.mark.parametrize("coins", [CROWNS, "credits", "gp = 10 sp", "r = 10 wb", "balance"])
def test_with_coins_alone_any_name_is_its_own(desk, coins):
    desk.set("systems", "coins")
    desk.set("coins", coins)
    three = f"3 {coins.split()[-1]}"
    assert read_money(desk.books, three).text(desk.books) == three


@pytest.mark.parametrize(("edition", "rows", "rapier"), [("5e", 231, 2500), ("3.5", 245, 2000)])
def test_the_price_list_is_the_chosen_one(desk, edition, rows, rapier):
    desk.set("price_list", edition)
    assert len(list(CoinsMarket().wares(desk.books))) == rows
    assert CoinsMarket().find_ware(desk.books, None, "rapier").price == rapier


def priced(desk, name):
    return CoinsMarket().show_price(
        desk.books, CoinsMarket().find_ware(desk.books, None, name).price
    )


@pytest.mark.parametrize(
    ("coins", "longsword", "candle"),
    [
        ("gp", "15 gp", "0.01 gp"),
        ("gold pieces", "15 gold pieces", "0.01 gold pieces"),
        ("sp", "150 sp", "0.1 sp"),
        ("pp", "1.5 pp", "0.001 pp"),
        ("gp = 10 sp", "15 gp", "0.1 sp"),
        ("gp = 20 bit", "15 gp", "0.2 bit"),
        ("credits", "1,500 credits", "1 credits"),
    ],
)
def test_a_coin_that_keeps_its_name_keeps_its_worth(desk, coins, longsword, candle):
    desk.set("coins", coins)
    assert (priced(desk, "Longsword"), priced(desk, "Candle")) == (longsword, candle)
    chosen = desk.books.get(CoinsSettings).coins
    for units in (1, 1234, 123_456_789):
        assert read_sum(chosen, show_sum(chosen, units)) == units
    desk.set("coins", "gp = 10 sp = 100 cp")
    assert desk.books.get(CoinsSettings).coins == STANDARD


def test_gp_alone_multiplies_no_purse_and_still_reads_the_small_coins(desk):
    desk.set("systems", "coins")
    tuck = desk.character("Tuck", coins="12 gp 5 sp")
    desk.press(desk.gm(ChangeSetting("coins", "gp")), "Change")
    for amount in ("2", "0.25", "3 sp"):
        desk.award(tuck, coins=amount)
    assert desk.books.get(CoinsSheet, tuck).facts_in(desk.books) == {"purse": "15.05 gp"}
    with pytest.raises(Refusal, match=r"finer than 0\.01 gp"):
        desk.award(tuck, coins="0.005")


def test_a_campaign_that_had_chosen_one_coin_keeps_its_figures(desk):
    desk.put(CoinsSettings((Coin("gp", 1),)))
    desk.set("coins", "gp")
    assert priced(desk, "Longsword") == "1,500 gp"


def test_a_coin_whose_change_is_no_decimal_cannot_stand_alone(desk):
    desk.set("coins", CROWNS)
    with pytest.raises(Refusal, match="1/240 crown"):
        desk.set("coins", "crown")
