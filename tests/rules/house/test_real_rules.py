"""Rules that real servers have published, each run from its sheets with their figures."""

from random import Random

import pytest

from rules.coins.economy import PRICES
from rules.economy.arrears import owed_by
from rules.economy.shops.buying import Buy
from rules.economy.shops.lines import read_lines
from rules.economy.shops.records import Shop
from rules.engine import Refusal
from tests.support.house_sheets import ANA, Server

DAY = 24 * 60 * 60


# FredericF-IT/Westmarch-Trader

JOB_PAY = {
    2: [-10, -5, 0, 20, 22, 27, 36, 51, 77, 124],
    5: [-20, -10, 0, 50, 55, 66, 86, 121, 182, 292],
}
JOB_TABLE = """table,when,from,gives
Job,level = 2,1,-10 gp
,level = 2,11,-5 gp
,level = 2,21,0 gp
,level = 2,31,20 gp
,level = 2,41,22 gp
,level = 2,51,27 gp
,level = 2,61,36 gp
,level = 2,71,51 gp
,level = 2,81,77 gp
,level = 2,91,124 gp
,level = 5,1,−20 gp
,level = 5,11,−10 gp
,level = 5,21,0 gp
,level = 5,31,50 gp
,level = 5,41,55 gp
,level = 5,51,66 gp
,level = 5,61,86 gp
,level = 5,71,121 gp
,level = 5,81,182 gp
,level = 5,91,292 gp"""
JOB = "activity,limit,roll,gives\nJob,1 a week,d100,table Job"


@pytest.mark.parametrize("level", JOB_PAY)
def test_a_job_pays_by_bands_of_ten_once_a_week(desk, level):
    server = Server(desk, JOB_TABLE, JOB, level=level)
    for band, pay in enumerate(JOB_PAY[level]):
        for face in (10 * band + 1, 10 * band + 10):
            before = server.gained
            server.do("Job", face)
            assert server.gained - before == pay
            with pytest.raises(Refusal, match="once a week"):
                server.do("Job")
            desk.now += 7 * DAY


@pytest.mark.parametrize(
    ("price", "faces", "gold"),
    [
        ("(2d6kh1 + 1) * 10 gp", (2, 5), 60),
        ("(2d6kh1 + 2d6kh1) * 50 gp", (1, 4, 6, 3), 500),
        ("(2d10kh1 + 2d10kh1) * 1,000 gp", (7, 2, 1, 9), 16_000),
    ],
)
def test_prices_are_rolled_each_week_with_the_better_of_two_dice(desk, price, faces, gold):
    desk.dice.otherwise = lambda sides: 1
    stock = f'shop,name,picks,price\nTrader,table Wares,1,"{price}"'
    server = Server(desk, "table,gives\nWares,Dagger", stock)
    desk.end_cycle(1, *faces)  # The first die picks the ware.
    assert server.shelf == {"Dagger": gold}


# remnantwestmarches/quil

QUIL = "counter,each_cycle\nTickets,\nDowntime points,downtime_points + 14"
CLAIM_TABLE = """table,from,gives
Claim,1-4,200 gp; 3 tickets
,5-10,600 gp; 4 tickets
,11-16,"1,500 gp; 5 tickets"
,17+,"2,500 gp; 6 tickets"
"""
CLAIM = "activity,who,roll,gives\nClaim,GMs,level,table Claim"


def test_points_accrue_and_gold_tickets_or_points_can_be_a_price(desk):
    stock = """shop,system,name,price
Quil,coins,Dagger,2 gp
Quil,coins,Longbow,2 tickets
Quil,coins,Shield,20 downtime points"""
    server = Server(desk, QUIL, CLAIM_TABLE, CLAIM, stock)
    server.do("Claim", as_gm=True)
    desk.end_cycle()
    desk.end_cycle()
    assert server.count("downtime_points") == 28
    (shop,) = desk.books.owned(Shop)
    for ware in ("Dagger", "Longbow", "Shield"):
        desk.play(ANA, Buy(server.id, read_lines(desk.books, server.mara, shop, ware)))
    assert (server.gained, server.count("tickets"), server.count("downtime_points")) == (198, 1, 8)
    assert sorted(server.items) == ["Dagger", "Longbow", "Shield"]


def test_levels_follow_the_5e_table(desk):
    server = Server(desk, "activity,who,asks,gives\nReward,GMs,earned 1 to 355000,earned xp")
    desk.set("levels", "5e")
    total = 0
    for xp, level in {299: 1, 300: 2, 6499: 4, 6500: 5, 85_000: 11, 355_000: 20}.items():
        server.do("Reward", as_gm=True, earned=xp - total)
        total = xp
        assert server.mara.level == level


@pytest.mark.parametrize(
    ("levels", "gold", "tickets"),
    [((1, 4), 200, 3), ((5, 10), 600, 4), ((11, 16), 1500, 5), ((17, 20), 2500, 6)],
)
def test_a_gm_claims_by_the_tier_of_their_own_character(desk, levels, gold, tickets):
    for level in levels:
        server = Server(desk.copy(), QUIL, CLAIM_TABLE, CLAIM, level=level)
        with pytest.raises(Refusal):
            server.do("Claim")
        server.do("Claim", as_gm=True)
        assert (server.gained, server.count("tickets")) == (gold, tickets)


# Continuation-of-Ashford/ashford-docs

ACTIONS = "counter,start\nActions,3"
ASHFORD = """activity,asks,cost,roll,goal,upfront,gives
Work,skill -2 to 15,1 action,d20 + skill,,,roll * level gp
Craft,item; tool -2 to 15,1 action,d20 + tool,price / 50,price / 2 gp,item"""
WINNINGS = """table,from,gives,text
Winnings,0,-stake gp,Lost twice over
,1,,Lost
,2,2 * stake gp,Won
,3,2.5 * stake gp,Won handsomely"""
GAMBLE = f"""activity,asks,cost,roll,gives
Gamble,stake 1 to 350; skill -2 to 15,stake gp,{" + ".join(["(d20 + skill >= 2d10 + 5)"] * 3)},\
table Winnings"""


def test_work_pays_a_check_times_the_level(desk):
    server = Server(desk, ACTIONS, ASHFORD, level=4)
    server.do("Work", 12, skill=5)
    assert (server.gained, server.count("actions")) == (17 * 4, 2)


def test_crafting_costs_half_and_checks_add_up_to_a_fiftieth_of_the_price(desk):
    """Plate costs 1,500 gp, so the checks must reach 30."""
    server = Server(desk, ACTIONS, ASHFORD)
    server.do("Craft", 10, item="Plate armor", tool=4)
    server.do("Craft", 11)
    assert (server.gained, server.items) == (-750, [])
    server.do("Craft", 1)
    assert (server.gained, server.count("actions")) == (-750, 0)
    assert server.items == ["Plate armor"]


@pytest.mark.parametrize(("successes", "gain"), [(0, -700), (1, -350), (2, 350), (3, 525)])
def test_gambling_is_three_checks(desk, successes, gain):
    server = Server(desk, WINNINGS, GAMBLE)
    with pytest.raises(Refusal, match="1 to 350"):
        server.do("Gamble", stake=351, skill=3)
    hit, miss = (13, 5, 6), (12, 5, 6)  # Each against 16.
    server.do("Gamble", *hit * successes, *miss * (3 - successes), stake=350, skill=3)
    assert (server.gained, owed_by(desk.books, server.mara, "coins")) == (gain, 0)


# Mehmango/RoI-Avrae-Aliases

DOWNTIME = """counter,start,each_cycle
Downtime,7,7 - days_in_jail
Days in jail,,days_in_jail - 7"""
BAR_TABLES = """table,from,gives
Proficiency,1,2
,5,3
,9,4
,13,5
,17,6
Tips,0,proficiency(level) / 2 gp
,1,(3 * proficiency(level) + 6d2) / 2 gp
,3,3 * proficiency(level) + 6d2 gp"""
BAR = f"""activity,who,asks,cost,roll,gives
Keep bar,,skill -2 to 15,1 downtime,{" + ".join(["(d20 + skill >= 1d4 + 6)"] * 3)},table Tips
Sentence,GMs,days 1 to 99,,,days days in jail"""


def test_downtime_is_set_to_seven_less_days_in_jail(desk):
    server = Server(desk, DOWNTIME, BAR_TABLES, BAR)
    server.do("Sentence", as_gm=True, days=10)
    for downtime in (0, 4, 7, 7):
        desk.end_cycle()
        assert server.count("downtime") == downtime


@pytest.mark.parametrize(("successes", "pay"), [(0, 1.5), (1, 9.5), (2, 9.5), (3, 19)])
def test_keeping_bar_pays_by_proficiency(desk, successes, pay):
    """At level 5, proficiency is 3. The 6d2 come to 10."""
    server = Server(desk, DOWNTIME, BAR_TABLES, BAR, level=5)
    hit, miss = (7, 3), (6, 3)  # Each against 9.
    tips = (2, 2, 2, 2, 1, 1) if successes else ()
    server.do("Keep bar", *hit * successes, *miss * (3 - successes), *tips, skill=2)
    assert (server.gained, server.count("downtime")) == (pay, 6)


# adamhstewart/triboar-avrae


def test_once_a_day_a_check_pays_half_of_as_many_d4(desk):
    odd_job = (
        "activity,asks,limit,roll,gives\nBusk,skill -5 to 15,1 a day,d20 + skill,(roll)d4 / 2 gp"
    )
    server = Server(desk, odd_job)
    server.do("Busk", 3, 4, 3, 2, 1, 1, skill=2)
    assert server.gained == 5.5
    with pytest.raises(Refusal, match="once a day"):
        server.do("Busk", skill=2)
    desk.now += DAY
    server.do("Busk", 1, skill=-3)
    assert server.gained == 5.5


# Jonathan-Havener/WestMarchBot


def test_level_is_three_and_a_quarter_of_the_quests(desk):
    """Each quest is kept as 1 XP."""
    sheets = "table,gives\nQuest levels,3 + xp / 4", "activity,who,gives\nQuest,GMs,1 xp"
    server = Server(desk, *sheets, level=3)
    desk.set("levels", "Quest levels")
    levels = []
    for _ in range(9):
        server.do("Quest", as_gm=True)
        levels.append(server.mara.level)
    assert levels == [3, 3, 3, 4, 4, 4, 4, 5, 5]


def test_a_shop_draws_five_magic_items_by_kind_and_rarity(desk):
    random = Random(5)
    desk.dice.otherwise = lambda sides: random.randint(1, sides)
    server = Server(desk, "shop,name,picks\nArmoury,rare weapons,5")
    first = server.shelf
    desk.end_cycle()
    assert server.shelf != first
    for shelf in (first, server.shelf):
        rows = [PRICES.find(desk.books, name) for name in shelf]
        assert [(each.rarity, each.category) for each in rows] == [("rare", "weapon")] * 5
