"""Checks, haggles and levels, as they are played."""

from copy import deepcopy
from itertools import product

import pytest

from rules.campaign.awards import GiveAward
from rules.campaign.characters import GainLevel
from rules.characters.naming import character_named
from rules.engine import Refusal
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.preparing import ResourcesOdds, RollHaggle
from rules.resources.cards.buying import price
from rules.resources.organisations import Authorise, Found
from rules.resources.purchase import Purchase
from rules.resources.setup import ResourcesSetUp
from rules.resources.sheet import ResourcesSheet

SHIP = Purchase("Ship", 71_000)


def trader(desk, level=12, **figures):
    """Make a character whose skill is 22, unless the figures say otherwise."""
    desk.set("starting_level", "any")
    dex = desk.character("Dex", level, player=1)
    desk.gm(ResourcesSetUp(dex, {"charisma": 6, "trained": True, "focus": True} | figures))
    return dex


def sheet(desk, character):
    return desk.books.find(ResourcesSheet, character)


def test_a_price_of_one_credit_is_singular():
    assert price(Purchase(None, 1)).title == "To buy something worth 1 credit"


def test_a_purchase_is_totalled_before_it_is_rounded():
    assert Purchase(None, 38_000, 2).dc == 45


@pytest.mark.parametrize(
    ("figures", "credits_"),
    [
        ({"trained": False, "focus": False}, 12_000),
        ({}, 60_000),
        ({"jedi_levels": 7}, 6000),
        ({"jedi_levels": 6}, 60_000),
    ],
)
def test_starting_credits(desk, figures, credits_):
    assert sheet(desk, trader(desk, **figures)).credits == credits_


def test_take_ten_but_not_twenty(desk):
    dex = trader(desk)
    assert "Without rolling: 10 base + 22 skill = 32, needed 30: bought" in desk.play(
        1, ResourcesCheck(dex, Purchase(None, 5000), 10)
    )
    with pytest.raises(Refusal, match="not 20"):
        desk.play(1, ResourcesCheck(dex, SHIP, 20))


def test_three_failures_bought_anyway_are_minus_fifteen(desk):
    dex = trader(desk)
    for _ in range(3):
        desk.dice.load(1)
        failed = desk.play(1, ResourcesCheck(dex, Purchase(None, 5000)))
        desk.press(failed, "Buy anyway", by=1)
    assert sheet(desk, dex).balance == -15
    assert "− 10 Balance" in failed
    assert "third try this cycle" in failed


@pytest.mark.parametrize(
    ("skill", "balance", "stopped"),
    [(20, -20, False), (19, -20, True), (-2, 0, False), (-2, -5, True)],
)
def test_purchases_stop_once_the_debt_exceeds_the_skill(desk, skill, balance, stopped):
    dex = desk.character("Dex", player=1)
    desk.put(ResourcesSheet(owner=dex, other=skill, balance=balance))
    try:
        desk.play(1, ResourcesCheck(dex, SHIP, 10))
    except Refusal as refusal:
        message = str(refusal)
    else:
        message = ""
    assert ("no more purchases" in message) == stopped


def test_the_stop_also_holds_for_a_button_saved_from_before(desk):
    dex = trader(desk)
    failed = desk.play(1, ResourcesCheck(dex, SHIP, 10))
    desk.gm(GiveAward((dex,), {"balance": "-25"}))
    with pytest.raises(Refusal, match="no more purchases"):
        desk.press(failed, "Buy anyway", by=1)


@pytest.mark.parametrize(("face", "balance"), [(8, -10), (7, -20)])
def test_overspend_costs_its_size_or_double(desk, face, balance):
    dex = trader(desk)
    desk.dice.load(face)
    desk.play(1, ResourcesCheck(dex, SHIP, overspend=10))
    assert sheet(desk, dex).balance == balance


def test_buying_anyway_is_free_of_a_gm_only_if_a_twenty_would_have_done(desk):
    dex = trader(desk, charisma=4)
    assert not desk.press(desk.play(1, ResourcesCheck(dex, SHIP, 10)), "Buy anyway", by=1).waits
    assert desk.press(desk.play(1, ResourcesCheck(dex, SHIP, 10)), "Buy anyway", by=1).needs_gm


def test_the_jedi_penalty_is_on_the_check_and_not_on_an_organisations(desk):
    dex = trader(desk, jedi_levels=7)
    assert "22 skill − 5 Jedi = 27" in desk.play(1, ResourcesCheck(dex, SHIP, 10))
    assert sheet(desk, dex).balance == 0
    desk.gm(Found("Empire", 100))
    empire = character_named(desk.books, "Empire").id
    desk.gm(Authorise(empire, (dex,)))
    assert "10 base + 100 skill = 110" in desk.play(
        1, ResourcesCheck(dex, SHIP, 10, organisation=empire)
    )


@pytest.mark.parametrize(
    ("attitude", "dc"), [("unfriendly", 30), ("indifferent", 25), ("friendly", 20), ("helpful", 15)]
)
def test_haggling_gives_five_on_one_check_and_nothing_to_balance(desk, attitude, dc):
    dex = trader(desk)
    desk.play(1, RollHaggle(dex, SHIP, dc - 11, attitude, 10))
    with pytest.raises(Refusal, match="was lost"):
        desk.play(1, ResourcesCheck(dex, SHIP, 10, haggled=True))
    speeder = Purchase("Speeder", 10_000)
    desk.play(1, RollHaggle(dex, speeder, dc - 10, attitude, 10))
    assert "+ 5 haggling = 37" in desk.play(1, ResourcesCheck(dex, speeder, 10))
    assert "22 skill = 32" in desk.play(1, ResourcesCheck(dex, speeder, 10))
    assert sheet(desk, dex).balance == 0


@pytest.mark.parametrize(
    ("level", "bonus"), [(2, 5), (5, 5), (6, 10), (10, 10), (11, 15), (15, 15), (16, 20), (20, 20)]
)
def test_the_wealth_talent_pays_for_each_level_gained_and_not_backwards(desk, level, bonus):
    dex = trader(desk, level - 1, wealth_talent=True)
    assert sheet(desk, dex).balance == 0
    desk.gm(GainLevel(dex, level, {}))
    assert sheet(desk, dex).balance == bonus


def test_a_jedi_level_can_bring_asceticism(desk):
    dex = trader(desk, 2, jedi_levels=1)
    assert "asceticism begins" in desk.gm(GainLevel(dex, 3, {"jedi": "yes"}))


def wins(desk, faces, *actions):
    """Play the actions from the same start with each set of faces, and count the purchases."""
    start, bought = desk.records, 0
    for rolled in faces:
        desk.records = deepcopy(start)
        desk.dice.load(*rolled)
        bought += ": bought" in [desk.gm(action) for action in actions][-1]
    desk.records = start
    return 100 * bought / len(faces)


@pytest.mark.parametrize("cost", [500, 5000, 71_000, 100_000, 1_000_000])
def test_odds_equal_a_count_over_the_dice(desk, cost):
    dex, purchase = trader(desk, jedi_levels=7), Purchase("Thing", cost)
    card, d20 = (
        desk.play(1, ResourcesOdds(dex, purchase, 12, in_full=True)),
        list(product(range(1, 21))),
    )
    for section, haggled in zip(card.report.sections, (False, True), strict=False):
        for row, overspend in zip(section.lines, (0, 5, 10), strict=False):
            roll = wins(desk, d20, ResourcesCheck(dex, purchase, None, haggled, overspend))
            ten = wins(desk, [()], ResourcesCheck(dex, purchase, 10, haggled, overspend))
            assert row.endswith(
                f": {roll:g}% chance, or sure by taking 10 (no roll)"
                if ten
                else f": {roll:g}% chance"
            )
        assert ten or len(section.lines) == 3  # The list ends early only at a sure way.
    both = RollHaggle(dex, purchase, 12, "indifferent"), ResourcesCheck(dex, purchase)
    assert f"then rolling: {wins(desk, list(product(range(1, 21), repeat=2)), *both):g}%" in card
