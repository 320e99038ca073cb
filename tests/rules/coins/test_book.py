from random import Random

import pytest

from rules.coins.book import STANDARD, read_coinage, read_sum, show_coinage, show_sum
from rules.coins.economy import CoinsMarket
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
    assert read_money(desk.books, f"3 {coins.split()[-1]}").units == 3


@pytest.mark.parametrize(("edition", "rows", "rapier"), [("5e", 231, 2500), ("3.5", 245, 2000)])
def test_the_price_list_is_the_chosen_one(desk, edition, rows, rapier):
    desk.set("price_list", edition)
    assert len(list(CoinsMarket().wares(desk.books))) == rows
    assert CoinsMarket().find_ware(desk.books, None, "rapier").price == rapier
