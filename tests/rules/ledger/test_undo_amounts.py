"""An undo moves amounts back, and asks only when they are no longer there."""

from unittest.mock import Mock, call, patch

import pytest

from rules.assets import property as assets
from rules.assets.sheet import AssetsSheet, Property
from rules.assets.vehicles import scenarios
from rules.calendar.actions import Advance, EndCycle
from rules.campaign.characters import Rename, SetStatus
from rules.campaign.columns import SetValue
from rules.characters.experience import xp_of
from rules.economy.handover import Discard
from rules.engine import Character, Refusal
from rules.ledger.undo.action import Undo
from rules.ledger.undo.ways import Ways
from rules.points.actions import BuyEquipment, ConvertPoints
from rules.points.sheet import PointsSheet
from rules.records.patches import Patch
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.loans import Lend, Repay
from rules.resources.purchase import Purchase
from rules.resources.sheet import Loan, ResourcesSheet
from rules.training.actions.planning import SpendImp
from rules.values.settings import Calendar
from rules.wealth.goods import Wanted
from rules.wealth.possessions import Possession
from rules.wealth.purses import Fold, Split
from rules.wealth.readers import Sum
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.gm import GrantItem
from tests.support.gifts import gift
from tests.support.school import School

LEFT = "Undo, taking what is left"


@pytest.fixture
def desk():
    return School()


def undo(desk, played, label="Undo"):
    preview = desk.gm(Undo(played.entry))
    assert label in preview.labels, preview
    return desk.press(preview, label)


def ways(desk, played):
    return desk.gm(Undo(played.entry)).labels[:-1]


def account(desk, character):
    sheet = desk.books.get(ResourcesSheet, character)
    return sheet.balance, sheet.pot


def purses(desk, character):
    return desk.books.get(WealthSheet, character).purses


def buy(desk, character, item, dollars, quantity=1):
    found = desk.gm(WealthCheck(character, Wanted(item, None, 100 * dollars, quantity), take=20))
    return desk.press(found, "Pay exactly")


@pytest.fixture
def dex(desk):
    """In debt, with a pot, and training Climb with a d8."""
    dex = desk.student("Dex")
    desk.plan(dex, "Climb")
    for column, value in {"resources_skill": "30", "balance": "-15", "investment": "10"}.items():
        desk.gm(SetValue(dex, column, value))
    return dex


def test_an_award_goes_back_and_the_month_after_it_stays(desk, dex):
    award = desk.award(dex, balance="5")
    desk.end_cycle(*[5] * 6, 15)
    assert ways(desk, award) == ["Undo"]
    undo(desk, award)
    assert account(desk, dex) == (-10, 20)
    assert desk.sheet(dex).ranks == {"Climb": 2}
    assert desk.books.get(Calendar).cycle == 2


def test_someone_left_out_of_a_cycles_undo_does_not_get_it_twice(desk, dex):
    mara = desk.character("Mara", balance="-15")
    ended = desk.end_cycle(*[5] * 6, 15)
    desk.gm(ResourcesCheck(dex, Purchase("Rope", 10), take=10))
    undo(desk, ended, "Undo, leaving out Dex")
    assert account(desk, mara) == (-15, 0)
    assert "Has had this cycle's end already" in desk.gm(EndCycle(1))
    desk.end_cycle()  # No die is loaded, so none may be rolled.
    assert (account(desk, dex), account(desk, mara)) == ((-10, 20), (-10, 0))
    assert desk.sheet(dex).ranks == {"Climb": 2}
    desk.end_cycle(*[5] * 6, 15)
    assert account(desk, dex) == (-5, 40)


def test_kept_days_are_skipped_however_the_time_is_passed_again(desk, dex):
    passed = desk.advance(10, 3, 3)
    desk.plan(dex, "Hide")
    undo(desk, passed, "Undo, leaving out Dex")
    desk.advance(7)
    desk.advance(8, 4)
    assert desk.imp(dex) == [6, 4]
    assert desk.sheet(dex).age_in_days == 22 * 360 + 15


def test_a_mentor_who_keeps_their_days_still_teaches_them(desk):
    mentor = desk.student("Kay", skills="Climb 5, Profession (Mentor) 5")
    student = desk.student("Lia")
    desk.plan(student, "Climb", mentor=mentor)
    passed = desk.advance(5, 1, 1, 1)
    desk.gm(SetValue(mentor, "rest", "7"))
    undo(desk, passed, "Undo, leaving out Kay")
    assert "Climb: +9 training points (mentor +7)" in desk.advance(5, 2, 2)


def test_the_preview_says_who_would_lose_a_cycle(desk, dex):
    ended = desk.end_cycle(*[5] * 6, 15)
    desk.gm(ResourcesCheck(dex, Purchase("Rope", 10), take=10))
    desk.gm(SetStatus(dex, "paused"))
    assert "Dex is paused, so will sit out cycle 1" in desk.gm(Undo(ended.entry))
    desk.gm(SetStatus(dex, "active"))
    undo(desk, ended, "Undo, leaving out Dex")
    assert "loses cycle" not in desk.gm(Undo(ended.entry))
    desk.end_cycle()
    assert "Dex loses cycle 1" in desk.gm(Undo(ended.entry))


def test_a_cycle_is_never_taken_back_in_part(desk, dex):
    ended = desk.end_cycle(*[5] * 6, 20)
    desk.gm(SetValue(dex, "investment", "5"))
    assert ways(desk, ended) == ["Undo with 1 later entry", "Undo, leaving out Dex"]


def test_with_no_way_open_the_reason_is_that_of_the_whole(desk, dex, monkeypatch):
    ended = desk.end_cycle(*[5] * 6, 20)
    monkeypatch.setattr(Ways, "_whole", Mock(side_effect=Refusal("Not whole.")))
    monkeypatch.setattr(Ways, "_leaving_out", Mock(side_effect=Refusal("Not without Dex.")))
    with pytest.raises(Refusal, match="Not whole"):
        desk.gm(Undo(ended.entry))


def test_an_undone_cycle_cannot_be_brought_back_on_top_of_its_rerun(desk, dex):
    undone = undo(desk, desk.end_cycle(15, days=0))
    desk.end_cycle(15, days=0)
    with pytest.raises(Refusal, match="could get it twice"):
        desk.gm(Undo(undone.entry))


def test_an_undone_cycle_can_be_brought_straight_back(desk, dex):
    undo(desk, undo(desk, desk.end_cycle(15, days=0)))
    assert (account(desk, dex), desk.books.get(Calendar).cycle) == ((-10, 20), 2)


def test_one_characters_undone_days_cannot_be_brought_back_after_their_rerun(desk, dex):
    passed = desk.advance(4)
    desk.plan(dex, "Hide")
    undo(desk, passed, "Undo, leaving out Dex")
    rest = undo(desk, passed)
    desk.advance(4)
    with pytest.raises(Refusal, match="could get it twice"):
        desk.gm(Undo(rest.entry))


def test_the_wrong_award_goes_and_the_right_one_stays(desk):
    dex, ione, mara = (desk.character(name) for name in ("Dex", "Ione", "Mara"))
    wrong = desk.award(dex, ione, balance="50")
    desk.gm(gift(dex, mara, "balance", 20))
    undo(desk, wrong, "Undo, leaving out Dex")
    desk.award(dex, ione, balance="5")
    undo(desk, wrong, "Undo with 1 later entry")
    assert [account(desk, each)[0] for each in (dex, ione, mara)] == [5, 5, 0]


def test_taking_what_is_left_leaves_no_debt_and_no_one_else_poorer(desk):
    dex, mara = desk.character("Dex"), desk.character("Mara")
    award = desk.award(dex, balance="50")
    desk.gm(gift(dex, mara, "balance", 20))
    assert "Dex no longer has all of it" in desk.gm(Undo(award.entry))
    undo(desk, award, LEFT)
    assert [account(desk, each)[0] for each in (dex, mara)] == [0, 20]


def test_only_as_many_later_entries_go_as_it_takes(desk):
    dex, mara = desk.character("Dex", balance="30"), desk.character("Mara")
    award = desk.award(dex, balance="50")
    for amount in (20, 10, 15):
        desk.gm(gift(dex, mara, "balance", amount))
    undo(desk, award, "Undo with 1 later entry")
    assert [account(desk, each)[0] for each in (dex, mara)] == [0, 30]


def test_a_giver_gets_back_only_what_can_be_recovered(desk):
    giver, taker = desk.character("Mara", wealth="$1,000"), desk.character("Dex")
    given = desk.gm(gift(giver, taker, "wealth", 50_000))
    buy(desk, taker, "Bicycle", 300)
    undo(desk, given, LEFT)
    assert (sum(purses(desk, giver)), purses(desk, taker)) == (70_000, ())


def test_a_purchase_is_refunded_and_later_ones_stay(desk):
    mara = desk.character("Mara", wealth="$1,000")
    bicycle = buy(desk, mara, "Bicycle", 300)
    buy(desk, mara, "Tent", 100)
    undo(desk, bicycle)
    assert sum(purses(desk, mara)) == 90_000
    assert [each.name for each in desk.books.owned(Possession, mara)] == ["Tent"]


def test_only_the_items_that_are_left_are_refunded(desk):
    mara = desk.character("Mara", wealth="$1,000")
    flares = buy(desk, mara, "Flare", 100, quantity=3)
    desk.press(desk.gm(Discard(mara, "wealth", "Flare")), "Discard")
    undo(desk, flares, LEFT)
    assert (sum(purses(desk, mara)), desk.books.owned(Possession, mara)) == (90_000, [])


def test_an_award_that_was_folded_away_comes_out_of_the_fold(desk):
    mara = desk.character("Mara", wealth="$1,000")
    award = desk.award(mara, wealth="$500")
    folded = desk.gm(Fold(mara))
    desk.gm(Split(mara, Sum(exactly=150_000), "-3 -3"))
    assert ways(desk, folded) == ["Undo with 1 later entry"]
    undo(desk, award)
    assert sum(purses(desk, mara)) == 100_000


def test_points_go_back_with_change_made(desk):
    ash = desk.character("Ash", points="1xR4")
    award = desk.award(ash, points="3xR2")
    desk.gm(ConvertPoints(ash, "3xR2", "R3"))
    desk.gm(BuyEquipment(ash, "Ropes"))
    undo(desk, award)
    assert desk.books.get(PointsSheet, ash).counts == ((2, 2), (3, 2))  # 27 less the ropes' 3.


def test_a_loan_half_repaid_is_half_undone(desk):
    dex, mara = desk.character("Dex", balance="50"), desk.character("Mara")
    loan = desk.gm(Lend(dex, mara, 20))
    desk.gm(Repay(mara, dex, 10))
    undo(desk, loan, LEFT)
    assert [account(desk, each)[0] for each in (dex, mara)] == [50, 0]
    assert desk.books.every(Loan) == []


def test_xp_that_was_spent_as_imp_is_no_longer_there(desk):
    lia = desk.student()
    award = desk.award(lia, xp="1000")
    desk.gm(SpendImp(lia, "Dodge", "hard feat", 4))
    assert ways(desk, award) == [LEFT, "Undo with 1 later entry"]
    undo(desk, award, LEFT)
    assert (xp_of(desk.books, lia), desk.imp(lia)) == (400, [4])


def test_a_vehicle_goes_back_without_the_scenarios_that_it_was_in(desk):
    dex = desk.character("Dex", level=8, assets="5")
    bought = desk.gm(assets.BuyProperty(dex, "Covered Wagon"))
    desk.gm(scenarios.StartScenario("combat"))
    desk.gm(scenarios.EndScenario())
    undo(desk, bought)
    assert (desk.books.get(AssetsSheet, dex).unspent, desk.books.every(Property)) == (5, [])


def test_a_sheet_stays_while_something_is_shown_on_it(desk):
    mara = desk.character("Mara")
    award = desk.award(mara, wealth="$500")
    desk.gm(GrantItem(mara, "Katana"))
    undo(desk, award)
    assert desk.books.find(WealthSheet, mara).purses == ()


def test_a_value_that_was_changed_since_takes_that_change_with_it(desk):
    mara = desk.character("Mara")
    renamed = desk.gm(Rename(mara, "Kane"))
    desk.award(mara, levels="1")
    assert ways(desk, renamed) == ["Undo"]
    desk.gm(Rename(mara, "Voss"))
    undo(desk, renamed, "Undo with 1 later entry")
    assert desk.books.find(Character, mara) == Character("Mara", 2, owner=mara)


def test_an_entry_is_never_taken_back_twice_through_its_undos(desk):
    dex = desk.character("Dex", balance="100")
    award = desk.award(dex, balance="10")
    redone = undo(desk, undo(desk, award))
    again = undo(desk, award)
    with pytest.raises(Refusal, match=f"Entry {again.entry}, an undo, rests on that"):
        desk.gm(Undo(redone.entry))


def test_a_press_does_only_what_its_preview_showed(desk, dex):
    award = desk.award(dex, balance="50")
    preview = desk.gm(Undo(award.entry))
    desk.press(desk.gm(Advance(0, 1)), "Advance")
    desk.award(dex, balance="5")
    assert desk.press(preview, "Undo").waits


def test_a_later_entry_for_everyone_is_read_once_and_not_once_for_each(desk):
    cast = [desk.character(f"Hero {number}") for number in range(20)]
    first = desk.award(*cast, balance="10")
    second = desk.award(*cast, balance="5")
    with patch.object(desk, "entry", wraps=desk.entry) as read:
        ways(desk, first)
    assert read.call_args_list.count(call(second.entry)) == 1


def test_later_play_is_not_wound_back_anew_for_each_entry_that_goes(desk):
    dex, mara = desk.character("Dex"), desk.character("Mara")
    award = desk.award(dex, balance="100")
    for _ in range(20):
        desk.gm(gift(dex, mara, "balance", 5))
    for number in range(1000):
        desk.gm(SetValue(dex, "charisma", str(1 + number % 2)))
    with patch.object(Patch, "apply", autospec=True, side_effect=Patch.apply) as wind:
        assert ways(desk, award) == ["Undo with 20 later entries"]
    assert wind.call_count < 3000


@pytest.mark.parametrize("savings", ["", "$100"])
def test_a_purchase_that_was_used_up_is_refunded_with_its_award_and_no_other_is(desk, savings):
    mara = desk.character("Mara")
    award = desk.award(mara, wealth="$300")
    if savings:
        desk.award(mara, wealth=savings)
        desk.gm(Fold(mara))
        buy(desk, mara, "Tent", 100)
    buy(desk, mara, "Flare", 100, quantity=3)
    desk.press(desk.gm(Discard(mara, "wealth", "Flare")), "Discard")
    undo(desk, award, "Undo with 2 later entries")
    kept = [each.name for each in desk.books.owned(Possession, mara)]
    assert (sum(desk.books.get(WealthSheet, mara).purses), kept) == (0, ["Tent"] * bool(savings))


def test_an_award_that_is_beyond_recovery_says_who_lacks_it_and_why(desk):
    dex, mara = desk.character("Dex"), desk.character("Mara")
    award = desk.award(dex, wealth="$500")
    given = desk.gm(gift(dex, mara, "wealth", 50_000))
    buy(desk, mara, "Bicycle", 300)
    undone = undo(desk, given, LEFT)
    buy(desk, dex, "Tent", 200)
    why = f"Dex no longer has it, even after .* entry {undone.entry}. A GM can charge them"
    with pytest.raises(Refusal, match=why):
        desk.gm(Undo(award.entry))
