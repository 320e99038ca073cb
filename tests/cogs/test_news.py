"""While you were away: `/play` tells a player, once, what others did to their character."""

import pytest

from rules.ledger import news
from tests.support.panels import Tapper

AWAY = "While you were away"


@pytest.fixture
async def kit(ana, ben, gm):
    """Ana, playing Kit, who has 100 gp and has just looked."""
    await ana("character create", name="Kit")
    await ben("character create", name="Tuck")
    await gm("gm award", to="Kit, Tuck", coins="100 gp")
    await ana("play")
    return ana


async def test_money_in_and_out_is_told_once_and_leaves_out_ones_own(kit, ben, gm, table):
    await gm("gm award", to="Kit", coins="30 gp")
    await kit("coins give", to="Tuck", amount="7 gp")
    await ben("coins give", to="Kit", amount="5 gp")
    await gm("coins give", to="Tuck", amount="12 gp", character="Kit")
    await gm("gm award", to="Kit", levels="1")
    await table.restart()
    home = await kit("play")
    assert "35 gp came in · 12 gp went out" in home
    assert "Reached level 2" in home
    assert AWAY not in await kit("play")


async def test_with_no_news_nothing_is_written(kit, table):
    before = table.sql("SELECT * FROM last_looks")
    await kit("coins give", to="Tuck", amount="7 gp")
    assert AWAY not in await kit("play")
    assert table.sql("SELECT * FROM last_looks") == before


async def test_a_gm_who_looks_does_not_use_it_up(kit, gm):
    await gm("gm award", to="Kit", coins="4 gp")
    gms = await Tapper(gm).open("gm desk")
    await (await gms.tap("Roster")).tap("Open")
    assert gms.screen.title == "Kit"
    assert AWAY not in gms
    assert "Award · +4 gp" in await kit("play")


async def test_a_secret_is_news_only_to_those_in_it(kit, ben, gm):
    await gm("gm award", to="Kit", coins="77 gp", secret=True)
    assert "77" not in await ben("play")
    assert "+77 gp" in await kit("play")


async def test_a_long_absence_reads_only_the_latest_entries(kit, gm, monkeypatch):
    monkeypatch.setattr(news, "MOST_ENTRIES", 3)
    for amount in (1, 2, 4, 8, 16):
        await gm("gm award", to="Kit", coins=f"{amount} gp")
    home = await kit("play")
    assert "Award · +16 gp\nAward · +8 gp\nThere is more in History." in home


async def test_the_last_look_is_erased_with_the_person(kit, table):
    assert table.sql("SELECT * FROM last_looks")
    await kit.click(await kit("privacy forget"), "Forget me")
    assert not table.sql("SELECT * FROM last_looks")


@pytest.mark.parametrize(
    ("award", "told"),
    [
        ({"coins": "4 gp"}, "+4 gp"),
        ({"wealth": "$500"}, "+$500.00"),
        ({"points": "2xR3"}, "+2 points of size 3"),
        ({"balance": "+5"}, "+5 Balance"),
        ({"assets": "1"}, "+1 unspent Assets"),
    ],
)
async def test_each_kind_of_money_takes_one_line(kit, gm, award, told):
    await gm("gm award", to="Kit", **award)
    home = await kit("play")
    assert f"{AWAY}\nAward · {told}" in home


async def test_the_rest_of_a_sheet_is_told_beside_its_money(kit, gm):
    await gm("gm award", to="Kit", wealth="$500")
    await gm("gm set", character="Kit", field="windfalls", value="1")
    assert "+1 Windfall\nAward · +$500.00" in await kit("play")


async def test_money_that_only_changed_its_form_is_still_told(kit, gm):
    await gm("gm award", to="Kit", points="1xR2")
    await kit("play")
    await gm("points convert", points="1xR2", to="R1", character="Kit")
    assert "Converted 1 point of size 2 · into 3 points of size 1" in await kit("play")


async def test_the_newest_is_told_first(kit, gm):
    await gm("gm grant", to="Kit", item="Torch", quantity=3, system="coins")
    await kit("coins spend", amount="1 gp")
    await gm("gm grant", to="Kit", item="Torch", system="coins")
    newer, older = (await kit("play")).text.partition(AWAY)[2].splitlines()[1:3]
    assert "Torch" in newer
    assert "3 × Torch" not in newer
    assert "3 × Torch" in older
