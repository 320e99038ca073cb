"""Activities, with scripted dice and figures worked out by hand."""

from fractions import Fraction

import pytest

from cogs.render.cards import LONGEST_TEXT, as_text
from rules.calendar.schedule import Schedule
from rules.coins.economy import COINS
from rules.economy.arrears import owed_by
from rules.economy.grants import Grant
from rules.engine import Character, Refusal
from rules.engine.audience import report_for_viewer
from rules.house.activities.actions import DoActivity, GiveUpProject, Repeat, StopRepeating
from rules.house.activities.questions import read_answers
from rules.house.amounts.prospects import prospect_of
from rules.house.amounts.situation import Situation
from rules.house.records import Activity, Counter, Project, Repeating, RollTable, TableRow
from rules.ledger.undo.action import Undo
from rules.records.actors import THE_TABLE
from tests.support.mara import ANA, Mara

DAY = 24 * 60 * 60


@pytest.fixture
def mara(desk):
    return Mara(desk)


def test_a_try_pays_rolls_and_gives(mara):
    mara.can(
        "Work",
        asks="skill -2 to 12",
        cost="1 downtime",
        roll="d20 + skill",
        gives="roll * level sp",
    )
    card = mara.do("work", 13, skill="4")
    assert card.text == (
        "Mara did “Work”\n+8 gp 5 sp\n"
        "Rolled 17 (the dice showed 13) · skill 4 (player's own figure) · paid 1 Downtime"
    )
    assert mara.gold == Fraction(37, 2)


@pytest.mark.parametrize(
    ("cells", "answers", "refusal"),
    [
        ({"asks": "skill -2 to 12"}, {"skill": "13"}, "Skill must be from −2 to 12"),
        ({"asks": "skill -2 to 12"}, {}, "asks for skill"),
        ({"asks": "item"}, {"item": "Vorpal sword"}, "no ware on the open market"),
        ({"needs": "level >= 6; Smith's tools"}, {}, "needs level >= 6 and Smith's tools"),
        ({"cost": "3 downtime"}, {}, "has 2 Downtime, less than 3 Downtime"),
        ({"cost": "2d6 gp"}, {}, "less than 12 gp"),
        ({"cost": "2 x Wolf pelt"}, {}, "uses up 2 × Wolf pelt"),
        ({"who": "GMs"}, {}, "GM"),
    ],
)
def test_a_refusal_comes_before_any_die(mara, cells, answers, refusal):
    mara.can("Work", roll="d20", gives="roll gp", **cells)
    mara.desk.dice.load(20)
    with pytest.raises(Refusal, match=refusal):
        mara.desk.play(ANA, DoActivity(mara.id, "Work", answers))
    assert list(mara.desk.dice.faces) == [20]


def test_items_in_a_cost_are_used_up_and_those_needed_are_not(mara):
    mara.can("Tan", needs="Dagger", cost="2 x Wolf pelt", gives="1 x Fur cloak")
    for name, count in (("Dagger", 1), ("Wolf pelt", 3)):
        mara.desk.gm(Grant((mara.id,), name, count, as_typed=True))
    mara.do("Tan")
    assert mara.items == ["Dagger", "Fur cloak", "Wolf pelt"]


def test_a_loss_beyond_the_purse_is_owed_and_only_the_player_reads_so(mara):
    mara.can("Job", roll="d100", gives="table Job")
    card = mara.do("Job", 30).report
    assert card.opening == ["−20 gp · A bad week"]
    assert [(each.private, each.lines) for each in card.sections] == [
        (True, ["10 gp of that is owed, as arrears"])
    ]
    assert (mara.gold, owed_by(mara.desk.books, mara.character, "coins")) == (0, 1000)


def test_a_limit_is_for_the_cycle_and_an_undo_gives_the_try_back(mara, desk):
    mara.can("Work", limit="1 a cycle", gives="1 gp")
    first = mara.do("Work")
    with pytest.raises(Refusal, match="once a cycle"):
        mara.do("Work")
    desk.press(desk.gm(Undo(first.entry)), "Undo")
    mara.do("Work")
    desk.end_cycle()
    mara.do("Work")
    assert mara.gold == 12


def test_a_day_turns_at_the_campaigns_midnight(mara, desk):
    desk.put(Schedule(timezone="Asia/Tokyo"))
    mara.can("Busk", limit="once a day", gives="1 gp")
    desk.now = 20_000 * DAY + 14 * 3600  # 23:00 in Tokyo.
    mara.do("Busk")
    desk.now += 3599
    with pytest.raises(Refusal, match="today"):
        mara.do("Busk")
    desk.now += 1
    assert mara.do("Busk").entry


def test_an_approval_comes_before_the_dice(mara, desk):
    mara.can("Heist", approval=True, roll="d20", gives="roll gp")
    request = mara.do("Heist")
    assert request.needs_gm
    desk.dice.load(7)
    desk.press(request, "Approve")
    assert mara.gold == 17


def test_a_project_is_paid_for_once_and_keeps_its_answers(mara):
    mara.can("Craft", asks="item", upfront="price / 2 gp", goal="price", roll="d20", gives="item")
    assert "▰▰▰▰▰▰▱▱▱▱ 9 of 15" in mara.do("Craft", 9, item="longsword")
    assert "finished “Craft: Longsword”" in mara.do("Craft", 6, item="Plate")
    assert (mara.gold, mara.items) == (Fraction(5, 2), ["Longsword"])
    assert not mara.desk.books.has_any(Project)


def test_giving_a_project_up_asks_first(mara, desk):
    mara.can("Learn", goal="250", cost="1 gp")
    mara.do("Learn")
    desk.press(desk.play(ANA, GiveUpProject(mara.id, "Learn")), "Give it up", ANA)
    assert not desk.books.has_any(Project)
    assert mara.gold == 9


def test_a_job_pays_for_a_lifestyle_and_what_cannot_be_paid_is_skipped(mara, desk):
    mara.can("Comfort", cost="14 gp")
    mara.can("Palace", cost="70 gp")
    mara.can("Work", roll="d20", gives="roll gp")
    for name in ("Comfort", "Palace", "Work"):
        mara.repeat(name)
    digest = desk.end_cycle(5).report
    told = {each.urgent: each.lines for each in digest.sections if each.about == mara.id}
    assert told[False] == ["Work: +5 gp; Comfort: paid 14 gp; Palace was skipped"]
    assert told[True] == ["Palace was skipped: Mara has 1 gp, less than 70 gp."]
    assert mara.gold == 1


def test_a_rule_that_fails_holds_up_no_cycle_and_takes_nothing(mara, desk):
    mara.can("Odd", cost="1 gp", gives="1 / (level - 5) gp")
    mara.repeat("Odd")
    assert "divides by zero" in desk.end_cycle()
    assert mara.gold == 10


def test_a_repeat_stops_when_asked_or_when_it_comes_to_need_a_gm(mara, desk):
    mara.can("Work", gives="1 gp")
    mara.repeat("Work")
    mara.can("Work", gives="1 gp", approval=True)
    assert "needs a GM" in desk.end_cycle()
    desk.press(mara.repeat("Work"), "Approve")
    desk.end_cycle()
    desk.play(ANA, StopRepeating(mara.id, "Work"))
    desk.end_cycle()
    assert mara.gold == 11


def test_a_finished_project_is_not_begun_again_unasked(mara, desk):
    mara.can("Learn", goal="2", upfront="1 gp")
    mara.repeat("Learn")
    for _ in range(3):
        desk.end_cycle()
    assert mara.gold == 9
    assert not desk.books.has_any(Repeating)


@pytest.mark.parametrize(
    ("asks", "text", "answers"),
    [
        (
            "tool bonus 0 to 9; item",
            "Tool bonus 5; item Long bow",
            {"tool_bonus": "5", "item": "Long bow"},
        ),
        ("skill -2 to 12", "-1", {"skill": "-1"}),
    ],
)
def test_answers_are_read_by_name(asks, text, answers):
    assert read_answers(Activity("Work", asks=asks), text) == answers


def test_a_roll_that_breaks_the_rule_still_costs_the_try(mara):
    mara.can("Odd", limit="1 a cycle", cost="1 gp", roll="d6", gives="6 / (roll - 1) gp")
    assert "divides by zero" in mara.do("Odd", 1)
    assert mara.gold == 9
    with pytest.raises(Refusal, match="once a cycle"):
        mara.do("Odd")


def test_a_full_pack_is_no_way_to_dodge_a_loss(mara, monkeypatch):
    monkeypatch.setattr("rules.economy.inventory.MOST_KINDS", 0)
    mara.can("Fish", roll="d6", gives="1 x Old boot; -roll gp")
    assert "kinds of item" in mara.do("Fish", 4)
    assert (mara.gold, mara.items) == (6, [])


def test_a_cost_that_a_die_lowers_must_be_held_at_its_worst(mara):
    mara.can("Haggle", cost="12 - d6 gp")
    with pytest.raises(Refusal, match="less than 11 gp"):
        mara.do("Haggle")


def test_undoing_a_cycles_end_brings_no_fresh_tries(mara, desk):
    mara.can("Work", limit="1 a cycle", gives="1 gp")
    mara.do("Work")
    ended = desk.end_cycle()
    mara.do("Work")
    desk.press(desk.gm(Undo(ended.entry)), "Undo")
    with pytest.raises(Refusal, match="once a cycle"):
        mara.do("Work")


def test_a_gms_yes_is_to_the_figure_that_was_shown(mara, desk):
    mara.can("Forge", asks="skill 0 to 12", goal="50", roll="skill", approval=True)
    desk.press(mara.do("Forge", skill="1"), "Approve")
    request = mara.do("Forge", skill="12")
    assert "Skill 1 (player's own figure)" in request
    desk.press(desk.play(ANA, GiveUpProject(mara.id, "Forge")), "Give it up", ANA)
    afresh = desk.press(request, "Approve")
    assert afresh.needs_gm
    assert "Skill 12 (player's own figure)" in afresh


def test_a_project_that_is_finished_by_hand_stops_repeating(mara, desk):
    mara.can("Learn", goal="1", upfront="1 gp")
    mara.repeat("Learn")
    mara.do("Learn")
    desk.end_cycle()
    assert mara.gold == 9


def test_a_repeat_shares_the_cycles_limit_and_marks_what_is_declared(mara, desk):
    mara.can("Work", asks="skill 0 to 9", limit="1 a cycle", gives="skill gp")
    mara.repeat("Work", skill="3")
    assert "Work: +3 gp · skill 3 (player's own figure)" in desk.end_cycle()
    mara.do("Work", skill="3")
    assert "Work was skipped" in desk.end_cycle()
    assert mara.gold == 16


def test_a_repeat_stops_once_the_campaign_checks_all_purchases(mara, desk):
    mara.can("Work", gives="1 gp")
    mara.repeat("Work")
    desk.set("approvals", "everything")
    assert "no longer repeats, since it now needs a GM" in desk.end_cycle()
    assert mara.gold == 10


def test_a_digest_has_one_heading_for_a_characters_training_and_work(mara, desk):
    desk.set("systems", "coins, training")
    desk.write(mara.character, "class", "Rogue")
    desk.write(mara.character, "plan", "Climb")
    desk.dice.otherwise = lambda sides: sides
    mara.can("Work", gives="1 gp")
    mara.repeat("Work")
    (section,) = (each for each in desk.end_cycle().report.sections if not each.private)
    assert (section.heading, section.lines[-1]) == ("Mara", "Work: +1 gp")
    assert "Climb" in section.lines[0]


def test_a_digest_of_forty_repeaters_fits_on_one_card(mara, desk):
    mara.can("Job", cost="1 downtime", roll="d100", gives="table Job")
    mara.can("Modest living", cost="7 gp")
    for player in range(2, 42):
        character = desk.character(f"Adventurer {player}", 1, player, coins="90 gp")
        for name in ("Job", "Modest living"):
            desk.play(player, Repeat(character, name))
    digest = desk.end_cycle(*[1, 50, 3, 4] * 20).report
    posted = report_for_viewer(desk.books.scratch(THE_TABLE), digest)
    assert [len(each.lines) for each in posted.sections] == [1] * 40
    assert len(as_text(posted)) < LONGEST_TEXT


def test_a_table_that_is_too_much_work_is_refused_and_holds_up_no_cycle(mara, desk):
    rows = tuple(TableRow(when=f"{each}{' + 1' * 70}", gives="1 gp") for each in range(500))
    desk.put(RollTable("Maze", rows, key="maze"))
    mara.can("Wander", gives="table Maze")
    with pytest.raises(Refusal, match="too much working out"):
        prospect_of("table Maze", Situation(desk.books, mara.character))
    mara.repeat("Wander")
    assert "Wander was skipped: It takes too much working out" in desk.end_cycle()
    assert mara.gold == 10


def test_a_hundred_draws_from_a_full_table_are_not_too_much_work(mara, desk):
    rows = tuple(TableRow(reached=each, gives="1 gp") for each in range(500))
    desk.put(RollTable("Hoard", rows, key="hoard"))
    mara.can("Dig", gives="100 x table Hoard")
    mara.do("Dig", *[50] * 100)
    assert mara.gold == 110


def test_whoever_an_undo_leaves_out_has_no_second_repeat_or_renewal(mara, desk):
    desk.put(Counter("Downtime", start=2, each_cycle="downtime + 7", key="1"))
    mara.can("Work", cost="1 downtime", gives="5 gp")
    mara.can("Build", goal="9")
    dex = desk.character("Dex", 1, 2, coins="10 gp")
    desk.play(2, Repeat(dex, "Work"))
    mara.repeat("Work")
    mara.repeat("Build")
    ended = desk.end_cycle()
    mara.do("Build")
    preview = desk.gm(Undo(ended.entry))
    (partly,) = (each for each in preview.offer.controls[:-1] if each.action.way == "leaving out")
    desk.press(preview, partly.label)

    def held():
        cast = [mara.character, desk.books.find(Character, dex)]
        books = desk.books
        return [
            (COINS.held(books, each), Situation(books, each).value("downtime")) for each in cast
        ]

    assert held() == [(1500, 8), (1000, 2)]
    desk.end_cycle()
    assert held() == [(1500, 8), (1500, 8)]
    assert desk.books.find(Project, mara.id, "build").progress == 2
