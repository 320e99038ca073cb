"""The ready-made sets, against the SRDs' figures."""

from fractions import Fraction

import pytest

from data.house_rules.bundled import EDITIONS, ready_made
from rules.engine import Refusal
from rules.house.activities.actions import Repeat
from rules.house.amounts.prospects import prospect_of
from rules.house.amounts.reading import Thing
from rules.house.amounts.situation import Situation
from rules.house.records import Activity
from rules.ledger.undo.action import Undo
from tests.support.house_sheets import ANA, Server, bring_in


def playing(desk, edition, level=1):
    server = Server(desk, level=level)
    desk.press(desk.gm(ready_made(edition)), "Add them")
    return server


@pytest.mark.parametrize(
    ("lifestyle", "copper_a_day"),
    [("wretched", 0), ("squalid", 10), ("poor", 20), ("modest", 100), ("comfortable", 200),
     ("wealthy", 400), ("aristocratic", 1000)],
)  # fmt: skip
def test_a_5e_lifestyle_costs_seven_days(desk, lifestyle, copper_a_day):
    server = playing(desk, "5e")
    server.do(f"Lifestyle: {lifestyle}")
    assert server.gained == Fraction(-7 * copper_a_day, 100)


def test_a_5e_longsword_takes_three_days_and_half_its_price(desk):
    server = playing(desk, "5e")
    for _ in range(3):
        assert not server.items
        server.do("Craft", item="Longsword", days=1)
    assert (server.items, server.gained, server.count("downtime")) == (["Longsword"], -7.5, 4)


def test_a_5e_language_takes_250_days_at_a_gold_piece_each(desk):
    server = playing(desk, "5e")
    for _ in range(5):
        desk.award(server.id, amount="50 downtime")
        server.do("Learn a tool or language", days=50)
    assert desk.entries[-1].report.title == "Mara finished “Learn a tool or language”"
    assert server.gained == -250


@pytest.mark.parametrize(
    ("activity", "answers", "faces", "copper"),
    [
        ("Craft or Profession", {"skill": 6}, [11], 850),
        ("Labour", {"days": 7}, [], 70),
        ("Perform", {"skill": 0}, [9], 0),
        ("Perform", {"skill": 0}, [10, 7], 7),
        ("Perform", {"skill": 0}, [15, 7], 70),
        ("Perform", {"skill": 0}, [20, 1, 2, 4], 70),
        ("Perform", {"skill": 5}, [20, 4], 400),
        ("Perform", {"skill": 10}, [20, 1, 2, 4], 700),
    ],
)
def test_work_in_3_5(desk, activity, answers, faces, copper):
    server = playing(desk, "3.5")
    server.do(activity, *faces, **answers)
    assert server.gained == Fraction(copper, 100)


def test_a_3_5_gem_is_worth_275_gp_on_average(desk):
    playing(desk, "3.5")
    gem = prospect_of("table Gems", Situation(desk.books, None)).gives[Thing("money", "coins")]
    assert gem == (400, 27_500, 800_000)


@pytest.mark.parametrize(("edition", "xp"), [("5e", 900), ("3.5", 3000)])
def test_each_brings_levels_and_a_week_of_downtime_a_cycle(desk, edition, xp):
    server = playing(desk, edition)
    desk.award(server.id, xp=str(xp))
    assert "7 days passed" in desk.end_cycle()
    assert (server.mara.level, server.count("downtime")) == (3, 14)


@pytest.mark.parametrize("edition", EDITIONS)
def test_one_undo_takes_a_set_back(desk, edition):
    playing(desk, edition)
    assert "in play already" in desk.gm(ready_made(edition))
    desk.press(desk.gm(Undo(len(desk.entries))), "Undo")
    assert not desk.books.has_any(Activity)


@pytest.mark.parametrize("name", ["Work", "work"])
def test_it_says_which_of_the_gms_own_it_would_replace(desk, name):
    desk.set("systems", "coins")
    bring_in(desk, f"activity,limit,gives\n{name},1 a cycle,9 gp")
    assert "Overwrites the rules of your activity “Work”." in desk.gm(ready_made("5e"))


def test_a_campaign_with_other_coins_is_told_why_not(desk):
    desk.set("coins", "credits")
    with pytest.raises(Refusal, match="do not fit this campaign"):
        desk.gm(ready_made("5e"))


def test_a_new_lifestyle_takes_the_place_of_the_old_and_of_no_job(desk):
    server = playing(desk, "5e")
    for name in ("Work", "Lifestyle: wealthy", "Lifestyle: poor"):
        card = desk.play(ANA, Repeat(server.id, name))
    assert "In place of Lifestyle: wealthy" in card
    desk.end_cycle()
    assert server.gained == Fraction(700 - 140, 100)
