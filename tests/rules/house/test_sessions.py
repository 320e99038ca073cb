"""A session in one entry, and awards of any amounts, with figures worked out by hand."""

import pytest

from data.catalogues.bundled import open_books
from rules.campaign.settings import ChangeSetting
from rules.economy.lots import items_of
from rules.economy.money import MOST_UNITS, currency_called
from rules.economy.sharing.funds import funds_of, stashed
from rules.engine import Character, Refusal
from rules.engine.audience import report_for_viewer
from rules.house.amounts.situation import Situation
from rules.house.records import Counter, RollTable, TableRow
from rules.house.rewards.sessions import LogSession
from rules.ledger.undo.action import Undo
from rules.records.actors import THE_TABLE
from rules.records.records import CAMPAIGN

GEMS = (TableRow(gives="Ruby (50 gp)", text="It glows"), TableRow(gives="d4 gp"))


@pytest.fixture
def party(desk):
    desk.gm(ChangeSetting("systems", "coins"))
    desk.put(Counter("Favour", most=5, key="1"))
    desk.put(RollTable("Gems", GEMS, key="gems"))
    levels = {"Mara": 1, "Dex": 2, "Pip": 3}
    return tuple(desk.character(name, level, level) for name, level in levels.items())


def cast(desk, party):
    return [desk.books.find(Character, each) for each in party]


def copper(desk, party):
    coins = currency_called(desk.books, "coins")
    return [coins.held(desk.books, each) for each in cast(desk, party)]


def values(desk, party, name):
    return [Situation(desk.books, each).value(name) for each in cast(desk, party)]


def claimable(desk, character):
    funds = funds_of(desk.books, desk.books.find(Character, character))
    return [item.counted for fund in funds for item in stashed(desk.books, fund)]


def in_public(desk, played):
    report = report_for_viewer(open_books(desk.records, THE_TABLE), played.report)
    return [*report.lines, *(line for each in report.sections for line in each.lines)]


def test_each_is_worked_out_for_each_and_what_is_shared_is_rolled_once(desk, party):
    desk.dice.load(4)
    each, shared = "level * 10 gp; 100 xp; 1 favour", "d4 * 25 gp; 100 xp; 4 favour"
    card = desk.gm(LogSession("The salt mine", party, each, shared))
    assert copper(desk, party) == [1000 + 3334, 2000 + 3333, 3000 + 3333]
    assert values(desk, party, "xp") == [134, 133, 133]
    assert values(desk, party, "favour") == [3, 2, 2]
    assert card.report.title == "Session: The salt mine"
    assert (
        "3 characters came, and shared 100 gp, 100 XP and 4 Favour on top of their own rewards."
        in card
    )


def test_only_those_who_came_can_claim_the_loot_and_its_money_is_divided(desk, party):
    desk.dice.load(1, 2, 3)
    card = desk.gm(LogSession("Mine", party[:2], "", "2 x Torch", "Old gold; 2 x table Gems"))
    assert claimable(desk, party[1]) == ["Old gold", "Ruby (50 gp)", "2 × Torch"]
    assert claimable(desk, party[2]) == []
    assert copper(desk, party) == [150, 150, 0]
    assert "It glows" in card


def test_the_ledger_keeps_the_dice_of_what_is_shared_and_of_the_loot(desk, party):
    desk.dice.load(4, 2)
    logged = desk.gm(LogSession("Mine", party, shared="d4 gp", loot="d6 x Torch"))
    rolled = {each.owner: list(each.rolls) for each in logged.parts if each.rolls}
    assert rolled == {CAMPAIGN: [(4, 4), (6, 2)]}


def test_one_undo_takes_all_of_it_back(desk, party):
    logged = desk.gm(LogSession("Mine", party, "50 xp; 1 favour", "9 gp", "Torch"))
    desk.press(desk.gm(Undo(logged.entry)), "Undo")
    assert copper(desk, party) == values(desk, party, "xp") == [0, 0, 0]
    assert values(desk, party, "favour") == [0, 0, 0]
    assert claimable(desk, party[0]) == []


def test_no_one_is_paid_if_one_cannot_take_their_part(desk, party):
    desk.write(cast(desk, party)[1], "coins", f"{MOST_UNITS} cp")
    with pytest.raises(Refusal, match="Dex cannot take their part, so no one was paid"):
        desk.gm(LogSession("Mine", party, "1 gp"))


def test_what_a_counter_cannot_hold_is_told_in_private(desk, party):
    for card in (
        desk.gm(LogSession("Mine", party[:1], "7 favour")),
        desk.award(party[1], amount="7 favour"),
    ):
        assert "2 Favour did not fit" in card
        assert not any("did not fit" in line for line in in_public(desk, card))


@pytest.mark.parametrize(
    ("box", "text", "problem"),
    [
        ("each", "5 xp; 2 * levle gp", "Each gets: .*character 5.*Did you mean level"),
        ("each", "1 favuor", "Each gets: .*Did you mean Favour"),
        ("each", "5 amount", "Each gets: .*no known unit"),
        ("each", "item", "Each gets: "),
        ("shared", "level * 10 gp", "Shared: .*character 1"),
        ("loot", "table Gem", "Loot: .*Did you mean Gems"),
    ],
)
def test_a_mistake_names_its_box(desk, party, box, text, problem):
    with pytest.raises(Refusal, match=problem):
        desk.gm(LogSession("Mine", party, **{box: text}))


def test_a_misspelt_item_is_asked_about(desk, party):
    question = desk.gm(LogSession("Mine", party, loot="2 x Longswrod"))
    desk.press(question, "Correct it")
    assert claimable(desk, party[0]) == ["2 × Longsword"]


def test_a_crowd_is_summed_up_with_its_levels(desk, party):
    crowd = (*party, *(desk.character(f"Hero {each}", 3, each) for each in range(4, 41)))
    card = desk.gm(LogSession("Siege", crowd, "level * 10 gp; (level < 3) levels", "40 favour"))
    assert in_public(desk, card) == [
        "40 characters came, and shared 40 Favour on top of their own rewards.",
        "Each got 10 gp to 30 gp, up to 1 level and 1 Favour.",
        "Dex reached level 3.",
        "Mara reached level 2.",
    ]


def test_an_award_takes_a_list_beside_its_other_options(desk, party):
    desk.award(*party, amount="level * 2 gp; 30 xp; 1 favour; 2 x Torch", coins="5 cp")
    assert copper(desk, party) == [205, 405, 605]
    assert values(desk, party, "xp") == [30, 30, 30]
    assert values(desk, party, "favour") == [1, 1, 1]
    assert [each.counted for each in items_of(desk.books, cast(desk, party)[0])] == ["2 × Torch"]


def test_an_award_skips_whoever_its_list_fails_for(desk, party):
    card = desk.award(*party, amount="1 favour; 6 / (level - 1) gp")
    assert "Skipped Mara" in card
    assert copper(desk, party) == [0, 600, 300]
    assert values(desk, party, "favour") == [0, 1, 1]


def test_days_of_training_are_no_unit_since_they_pass_for_all_together(desk):
    with pytest.raises(Refusal, match="no known unit"):
        desk.award(desk.character("Mara"), amount="5 days")


def test_a_level_that_its_xp_brings_is_told_and_does_not_raise_that_sessions_pay(desk, party):
    desk.set("levels", "5e")
    card = desk.gm(LogSession("Mine", party[:1], "300 xp; level * 10 gp"))
    assert in_public(desk, card)[1] == "+300 XP; Reaches level 2 · +10 gp"
