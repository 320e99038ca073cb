"""Set-ups, retries, haggles and loans give nothing for nothing."""

import pytest

from rules.calendar.actions import EndCycle
from rules.campaign.characters import GainLevel
from rules.characters.naming import character_named
from rules.economy.handover import Discard
from rules.engine import Character, Refusal
from rules.ledger.rejudge import Rejudge
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.paying import Outfit
from rules.resources.buying.preparing import ResourcesOdds, RollHaggle
from rules.resources.loans import Lend, Repay
from rules.resources.organisations import Authorise, Found
from rules.resources.purchase import Purchase
from rules.resources.setup import ResourcesSetUp
from rules.resources.sheet import Belonging, ResourcesSheet
from tests.support.gifts import gift

SPEEDER = Purchase("Speeder", 1000)  # DC 25


@pytest.fixture
def dex(desk):
    """Level 1, with Resources +10 and 5,000 starting credits."""
    dex = desk.character("Dex", player=1)
    assert desk.play(1, ResourcesSetUp(dex, {"charisma": 5, "trained": True})).entry
    return dex


def sheet(desk, character):
    return desk.books.find(ResourcesSheet, character)


def check(desk, dex, *faces, purchase=SPEEDER, **options):
    desk.dice.load(*faces)
    played = desk.play(1, ResourcesCheck(dex, purchase, **options))
    assert not desk.dice.faces
    return played


def haggle(desk, dex, face, purchase=SPEEDER):
    desk.dice.load(face)
    return desk.play(1, RollHaggle(dex, purchase, 10, "indifferent"))


@pytest.mark.parametrize(
    ("figures", "waits"),
    [
        ({"charisma": 5, "wisdom": 4, "trained": True, "focus": True, "gambler": 1}, False),
        ({"other": -2, "wealth_talent": True}, False),
        ({"charisma": 6}, True),
        ({"wisdom": 6}, True),
        ({"other": 1}, True),
        ({"gambler": 1, "wealth_talent": True}, True),
        ({"gambler": 1, "jedi_levels": 1}, True),
    ],
)
def test_a_first_set_up_waits_only_beyond_a_starting_character(desk, figures, waits):
    played = desk.play(1, ResourcesSetUp(desk.character("Dex", player=1), figures))
    assert played.needs_gm == waits
    assert not waits or desk.press(played, "Approve").entry


@pytest.mark.parametrize(
    ("figures", "left"), [({"trained": False}, 900), ({"jedi_levels": 1}, 400)]
)
def test_a_correction_takes_back_starting_credits(desk, dex, figures, left):
    desk.play(1, Outfit(dex, Purchase("Hat", 100)))
    desk.play(1, ResourcesSetUp(dex, figures))
    assert sheet(desk, dex).credits == left


def test_a_correction_waits_if_the_credits_are_spent_but_not_if_they_lapsed(desk, dex):
    mara = desk.character("Mara", player=2)
    desk.play(2, ResourcesSetUp(mara, {"trained": True}))
    desk.play(1, Outfit(dex, Purchase("Rifle", 1000, 3)))
    desk.press(desk.gm(EndCycle(1)), "End cycle")
    asked = desk.play(1, ResourcesSetUp(dex, {"trained": False}))
    assert asked.needs_gm
    assert "2,000 credits were spent" in asked
    assert desk.play(2, ResourcesSetUp(mara, {"trained": False})).entry


def test_dropping_the_wealth_talent_takes_back_its_balance(desk, dex):
    desk.gm(ResourcesSetUp(dex, {"wealth_talent": True}))
    desk.gm(GainLevel(dex, 2, {}))
    assert "taken back: −5 Balance" in desk.play(1, ResourcesSetUp(dex, {"wealth_talent": False}))


def test_outfitting_rounds_each_good(desk, dex):
    assert "5,000 → 2,500" in desk.in_full(desk.play(1, Outfit(dex, Purchase("Pistol", 500, 5))))


def test_belongings_are_found_loosely(desk, dex):
    desk.play(1, Outfit(dex, Purchase("Med-pac", 10)))
    desk.play(1, Outfit(dex, Purchase("medpac", 10)))
    assert [str(each) for each in desk.books.owned(Belonging, dex)] == ["2 × Med-pac"]
    assert "Discard Med-pac?" in desk.play(1, Discard(dex, "resources", "Med Pac"))


def test_a_failed_die_stands_under_todays_modifiers(desk, dex):
    check(desk, dex, 12)
    assert "d20 (12) + 10 skill = 22" in check(desk, dex, purchase=Purchase("Speeder", 900))
    assert "No Overspend: fails\nOverspend 5: succeeds" in desk.play(
        1, ResourcesOdds(dex, SPEEDER, in_full=True)
    )
    desk.award(dex, balance="5")
    assert "= 27, needed 25: bought" in check(desk, dex)
    assert "d20 (2)" in check(desk, dex, 2)


def test_no_trinket_organisation_or_take_10_clears_a_failed_die(desk, dex):
    desk.gm(Found("Guild", 12))
    guild = character_named(desk.books, "Guild").id
    desk.gm(Authorise(guild, (dex,)))
    check(desk, dex, 3)
    assert "bought" in check(desk, dex, purchase=Purchase("Gum", 1), take=10)
    assert "d20 (3) + 12 skill" in check(desk, dex, organisation=guild)
    with pytest.raises(Refusal, match="you cannot take 10"):
        check(desk, dex, take=10)
    with pytest.raises(Refusal, match="only reach 18"):
        check(desk, dex, overspend=5)


@pytest.mark.parametrize(
    "clear",
    [
        lambda desk, failed: desk.press(failed, "Buy anyway", 1),
        lambda desk, failed: desk.press(desk.gm(EndCycle(1)), "End cycle"),
        lambda desk, failed: desk.gm(Rejudge(failed.entry, 15)),
        lambda desk, failed: desk.set("retries", "free"),
    ],
)
def test_what_brings_a_fresh_die(desk, dex, clear):
    clear(desk, check(desk, dex, 3))
    assert "d20 (4)" in check(desk, dex, 4)


def test_a_repeated_check_is_judged_again_with_the_standing_die(desk, dex):
    check(desk, dex, 3)
    assert "= 25, needed 25: bought" in desk.gm(Rejudge(check(desk, dex).entry, 12))


@pytest.mark.parametrize(
    "again", [Purchase("Speeder.", 5000), Purchase("Speeder", 1), Purchase("Swoop", 1001)]
)
def test_a_lost_haggle_is_not_rolled_again(desk, dex, again):
    haggle(desk, dex, 1)
    check(desk, dex, purchase=Purchase("Speeder", 1), take=10)
    with pytest.raises(Refusal, match="haggled over this already"):
        desk.play(1, RollHaggle(dex, again, 10, "indifferent"))


def test_a_haggle_is_good_only_at_its_own_cost(desk, dex):
    haggle(desk, dex, 20, Purchase("Speeder", 1))
    assert "haggling" not in check(desk, dex, 1)


def test_a_declared_haggle_or_an_impossible_persuasion_waits(desk, dex):
    asked = check(desk, dex, take=10, haggled=True)
    assert asked.needs_gm
    assert "= 25, needed 25: bought" in desk.press(asked, "Approve")
    assert desk.play(1, RollHaggle(dex, SPEEDER, 16, "helpful", 10)).needs_gm
    assert desk.play(1, RollHaggle(dex, SPEEDER, 15, "helpful", 10)).entry


def borrow(desk, dex, interest=0):
    mara = desk.character("Mara", player=2, balance="35")
    desk.press(desk.play(2, Lend(mara, dex, 10, interest)), "Accept", 1)
    return mara


@pytest.mark.parametrize("before", [-10, 5])
def test_an_unspent_loan_goes_back_with_no_request(desk, dex, before):
    desk.award(dex, balance=str(before))
    mara = borrow(desk, dex)
    assert desk.play(1, gift(dex, mara, "balance", 10)).needs_gm
    assert "settled" in desk.play(1, Repay(dex))
    assert (sheet(desk, dex).balance, sheet(desk, dex).received_this_cycle) == (before, 0)


def test_a_spent_loan_or_unearned_interest_waits(desk, dex):
    borrow(desk, dex, interest=5)
    assert desk.play(1, Repay(dex)).needs_gm
    check(desk, dex, 20, overspend=5)
    assert desk.play(1, Repay(dex, amount=10)).needs_gm
    assert desk.play(1, Repay(dex, amount=5)).entry


def test_a_repayment_shows_neither_a_hidden_lender_nor_their_balance(desk, dex):
    mara = borrow(desk, dex)
    desk.put(desk.books.find(Character, mara), hidden=True, npc=True, player=None)
    report = desk.play(1, Repay(dex)).report
    public = [each for each in report.sections if not each.private]
    assert report.title == "Dex repaid someone"
    assert (report.opening, public) == (["10 Balance (savings)"], [])
