"""XP, and levels that follow it. The thresholds are the SRDs'."""

import pytest

from rules.campaign.characters import GainLevel
from rules.campaign.columns import SetValue
from rules.campaign.levels import progress_of
from rules.campaign.roster import concerns
from rules.campaign.settings import ChangeSetting
from rules.campaign.sheets import sheet
from rules.characters.character import character_by_id
from rules.characters.experience import xp_of
from rules.engine import Refusal
from rules.house import book
from rules.house.activities.actions import DoActivity, Repeat
from rules.house.levels import LEVELS_SETTING
from rules.house.records import Activity, RollTable, TableRow
from rules.ledger.undo.action import Undo
from rules.training.sheet import TrainingSheet
from tests.support.school import School

ANA = 7
FIFTH_EDITION = (
    "300 900 2700 6500 14000 23000 34000 48000 64000 85000 100000 120000 140000 165000 195000 "
    "225000 265000 305000 355000"
)


@pytest.fixture
def mara(desk):
    desk.set("systems", "coins")
    return desk.character("Mara", player=ANA)


def standing(desk, character):
    return character_by_id(desk.books, character).level, xp_of(desk.books, character)


def progress(desk, character):
    return progress_of(desk.books, character_by_id(desk.books, character))


def test_the_rulebooks_thresholds():
    for level, xp in enumerate(map(int, FIFTH_EDITION.split()), start=2):
        assert (book.level_in_5e(xp - 1), book.level_in_5e(xp)) == (level - 1, level)
    assert (book.level_in_5e(0), book.level_in_5e(10**9)) == (1, 20)
    for level, xp in {2: 1000, 3: 3000, 4: 6000, 10: 45_000, 20: 190_000, 21: 210_000}.items():
        assert (book.level_in_3_5(xp - 1), book.level_in_3_5(xp)) == (level - 1, level)
    assert book.level_in_3_5(0) == 1


def test_xp_needs_no_game_and_brings_no_level_at_first(desk, mara):
    assert progress(desk, mara) is None
    assert "+1,000 XP" in desk.award(mara, xp="1000")
    assert standing(desk, mara) == (1, 1000)
    assert desk.books.every(TrainingSheet) == []
    assert "1,000 XP" in sheet(desk.books, character_by_id(desk.books, mara), str).lines


def test_reaching_levels_gains_them_and_one_undo_takes_all_back(desk, mara):
    desk.set("levels", "5E")
    assert "level" not in desk.award(mara, xp="299")
    assert progress(desk, mara).outlook == "1 more to level 2"
    award = desk.award(mara, xp="701")
    assert "Reaches level 3" in award
    assert progress(desk, mara) == (1000, "1,700 more to level 4")
    preview = desk.gm(Undo(award.entry))
    assert "701 XP" in preview
    desk.press(preview, "Undo")
    assert standing(desk, mara) == (1, 299)


def test_losing_xp_takes_no_level_and_stops_at_none(desk, mara):
    desk.set("levels", "3.5")
    desk.award(mara, xp="1000")
    assert "−1,000 XP" in desk.award(mara, xp="-5000")
    assert standing(desk, mara) == (2, 0)


def test_each_game_pays_as_it_does_for_a_level_by_hand():
    by_xp, by_hand = School(), School()
    for school, award in ((by_xp, {"xp": "3000"}), (by_hand, {"levels": "2"})):
        lia = school.student(level=1)
        school.set("levels", "3.5")
        school.award(lia, **award)
    assert by_xp.sheet(lia) == by_hand.sheet(lia)
    assert by_xp.sheet(lia).skill_points


def test_xp_from_training_brings_a_level_in_the_digest():
    school = School()
    lia = school.student(level=1)
    school.set("levels", "5e")
    school.award(lia, xp="295")
    school.plan(lia, "simEXP")
    assert "Reaches level 2" in school.advance(5, 10)
    assert standing(school, lia) == (2, 305)


@pytest.mark.parametrize(
    "rows",
    [
        (TableRow(gives="3 + xp / 4"),),
        tuple(TableRow(reached=4 * step, gives=str(3 + step)) for step in range(18)),
    ],
)
def test_level_is_three_and_a_quarter_of_the_quests(desk, rows):
    mara = desk.character("Mara", 3, ANA)
    desk.put(RollTable("Quest levels", rows, key="quest_levels"))
    desk.set("levels", "quest levels")
    for quests in range(1, 10):
        desk.award(mara, xp="1")
        assert standing(desk, mara) == (3 + quests // 4, quests)
    assert progress(desk, mara).outlook == "3 more to level 6"


def test_an_activity_brings_a_level_with_no_approval_and_so_does_its_repeat(desk, mara):
    desk.set("levels", "5e")
    desk.put(Activity("Spar", gives="300 + xp xp", key="spar"))
    assert "Reaches level 2" in desk.play(ANA, DoActivity(mara, "Spar", {}))
    desk.play(ANA, Repeat(mara, "Spar", {}))
    assert "Reaches level 3" in desk.end_cycle()
    assert standing(desk, mara) == (3, 900)


@pytest.mark.parametrize(
    ("value", "why"),
    [("Ranks", "no table called"), ("gems", "no lookup"), ("dice", "cannot roll dice")],
)
def test_only_a_lookup_will_do(desk, value, why):
    desk.put(RollTable("Gems", (TableRow(reached=1, gives="5 gp"),), key="gems"))
    desk.put(RollTable("Dice", (TableRow(reached=1, gives="d4"),), key="dice"))
    with pytest.raises(Refusal, match=why):
        desk.set("levels", value)


def test_a_table_that_is_spoilt_later_holds_up_no_xp(desk, mara):
    table = RollTable("Ranks", (TableRow(gives="1 + xp"),), key="ranks")
    desk.put(table)
    desk.set("levels", "ranks")
    desk.put(table, rows=(TableRow(gives="d4"),))
    assert "No level was gained" in desk.award(mara, xp="5")
    assert (standing(desk, mara), progress(desk, mara)) == ((1, 5), (5, ""))


def test_turning_it_on_asks_first_and_changes_no_one(desk, mara):
    desk.award(mara, xp="900")
    dex = desk.character("Dex", 5)
    question = desk.gm(ChangeSetting("levels", "5e"))
    assert question.waits
    assert "Due to rise: Mara from 1 to 3." in question
    assert "short of the XP for theirs: Dex." in question
    desk.press(question, "Change")
    assert [standing(desk, each) for each in (mara, dex)] == [(1, 900), (5, 0)]
    assert concerns(desk.books).sections[0].lines == ["Mara: level 3 is due"]
    assert "Reaches level 3" in desk.award(mara, xp="1")


def test_a_player_takes_only_a_level_that_is_due_and_needs_no_gm(desk, mara):
    desk.set("levels", "5e")
    desk.set("hold_levels", "all")
    assert "with the XP for 2" in desk.gm(SetValue(mara, "xp", "300"))
    assert standing(desk, mara) == (1, 300)
    assert not desk.play(ANA, GainLevel(mara, 2, {})).waits
    with pytest.raises(Refusal, match="Levels follow XP"):
        desk.play(ANA, GainLevel(mara, 3, {}))
    desk.gm(GainLevel(mara, 3, {}))
    assert standing(desk, mara) == (3, 300)


def test_the_choices_offered_include_each_lookup(desk):
    desk.put(RollTable("Gems", (TableRow(reached=1, gives="5 gp"),), key="gems"))
    desk.put(RollTable("Ranks", (TableRow(gives="1 + xp"),), key="ranks"))
    choices = LEVELS_SETTING.field.reader.choices_in(desk.books)
    assert [each.value for each in choices] == ["by hand", "5e", "3.5", "Ranks"]
