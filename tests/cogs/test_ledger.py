import re
import time
import warnings
from collections import Counter

import pytest

from cogs.ledger import drawing
from tests.support.limits import nodes
from tests.support.panels import at_home

VIEWS = ["Chart", "Search", "Totals", "Everyone", "Back"]


def numbers(card):
    options = [each for node in nodes(card.message.components) for each in node.get("options", ())]
    return [int(re.match(r"Entry (\d+)", each["description"])[1]) for each in options]


async def test_an_entry_shows_who_the_dice_and_the_change(mara, dice):
    dice.load(14)
    paid = await mara.click(await mara("wealth check", pdc=31), "Pay exactly")
    assert "Dice: d20 (14)" in await mara("ledger entry", number=paid.entry - 1)
    card = await mara("ledger entry", number=paid.entry)
    assert "By ana" in card
    assert "Wealth: purse $50,118.72 (bonus +17) → $37,529.47 (bonus +15)" in card
    assert "no entry 99" in await mara.refused("ledger entry", number=99)


async def test_pages_turn_both_ways_even_after_a_restart(mara, table):
    for _ in range(15):
        await mara("wealth check", pdc=5, take=10)
    card = await mara("ledger show")
    assert (numbers(card), card.buttons) == (list(range(17, 12, -1)), ["Older", *VIEWS])
    await table.restart()
    await mara.click(card, "Older")
    await mara.click(card, "Older")
    await mara.click(card, "Older")
    assert (numbers(card), card.buttons) == ([2, 1], ["Newer", *VIEWS])
    await mara.click(card, "Newer")
    assert (numbers(card), card.buttons) == (list(range(7, 2, -1)), ["Newer", "Older", *VIEWS])


async def test_filtering_by_character_and_by_words(mara, dex, gm):
    await gm("gm award", to="Mara, Dex", balance="5", reason="Café job: 100%")
    assert numbers(await gm("ledger show", character="Dex")) == [5, 4, 3]
    assert numbers(await gm("ledger show", search="CAFE job: 100%")) == [5]
    assert numbers(await gm("ledger show", character="Mara", search="gains")) == [2]
    assert numbers(await gm("ledger show", search="' OR 1=1 --")) == []
    assert numbers(await gm("ledger show", search="heading")) == []


async def test_the_ledger_is_dated_and_a_player_sees_their_own_first(mara, dex, gm):
    card = await mara("ledger show")
    assert numbers(card) == [2, 1]
    assert card.text.count("Today") == 1
    assert numbers(await mara.click(card, "Everyone")) == [4, 3, 2, 1]
    assert numbers(await mara.click(card, "Only mine")) == [2, 1]
    assert numbers(await gm("ledger show")) == [4, 3, 2, 1]


async def test_words_are_found_apart_and_in_any_order(mara, dex):
    found = await mara("wealth check", item="Small condo", take=20)
    paid = await mara.click(found, "Pay exactly")
    for words in ("Mara condo", "CONDO mara"):
        assert paid.entry in numbers(await dex("ledger show", search=words))
    assert numbers(await dex("ledger show", search="Dex condo")) == []


@pytest.mark.parametrize("reason", ["w" * 39 + "x", '"' * 39 + "x", "🎲" * 39 + "x"])
async def test_the_longest_search_survives_a_turn_of_the_page(mara, gm, reason):
    awards = [await gm("gm award", to="Mara", coins="1 gp", reason=reason) for _ in range(6)]
    card = await gm("ledger show", character="Mara", search=reason)
    assert numbers(await gm.click(card, "Older")) == [awards[0].entry]


async def test_every_letter_of_a_long_search_counts(mara, gm):
    sought = await gm("gm award", to="Mara", coins="1 gp", reason="w" * 39 + "x")
    await gm("gm award", to="Mara", coins="1 gp", reason="w" * 40)
    assert numbers(await gm("ledger show", search="w" * 39 + "x")) == [sought.entry]


async def test_the_command_opens_the_panels_history(mara):
    assert (await mara("ledger show")).text == (await at_home(mara, "History")).screen.text


async def test_a_summary_nets_out_everything_since_a_date(mara, gm, table, monkeypatch):
    await gm("gm award", to="Mara", coins="7 gp")
    later = time.time() + 3 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    await gm("gm award", to="Mara", coins="5 gp", xp="50")
    await gm("gm award", to="Mara", xp="-50", coins="3 sp")
    card = await mara("ledger show", since="1 day")
    assert "\n+5 gp 3 sp\n" in card
    assert "5 gp 3 sp came in" in card
    assert "XP" not in card
    assert "+12 gp 3 sp · +$50,118.72" in await mara.click(card, "Last 7 days")
    assert "+$50,118.72" in await mara("ledger show", since="2001-02-03")


async def test_a_summary_refuses_other_peoples_books_and_bad_dates(mara, dex):
    await dex.refused("ledger show", character="Mara", since="7")
    assert "Totals" not in (await dex("ledger show", character="Mara")).buttons
    assert "not a date" in await mara.refused("ledger show", since="2026-02-30")
    assert "still to come" in await mara.refused("ledger show", since="9999-01-01")
    assert "either" in await mara.refused("ledger show", since="7", search="wb")


async def test_a_chart_has_its_names_and_figures_in_text(mara, gm):
    await gm("character create", name="龍")
    await gm("gm award", to="龍", coins="150 gp")
    await gm("gm award", to="Mara", coins="2 sp")
    await gm("gm set", character="龍", field="coins", value="40 gp")
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")
        card = await gm("ledger chart", character="Mara, 龍")
    assert "Coins (gp)\n🟦 1 · Mara Voss: 2 sp now\n🟧 2 · 龍: 40 gp now, 150 gp at most" in card
    galleries = [node for node in nodes(card.message.components) if "items" in node]
    wealth, coins = (gallery["items"][0]["description"] for gallery in galleries)
    assert "Mara Voss: $50,118.72 now" in wealth
    assert "龍: 40 gp now" in coins


def test_a_charts_lettering_is_legible_on_a_phone():
    points_across = 72 * drawing.INCHES[0]
    assert 265 * drawing.LETTERING_POINTS / points_across >= 12


def test_a_dies_chart_shows_its_highest_faces_too():
    assert drawing.die(100, Counter([1, 99])) != drawing.die(100, Counter([1, 100]))


async def test_a_gift_of_an_item_is_not_listed_as_no_change(mara, dex, gm):
    await gm("gm grant", to="Mara", item="Torch", system="coins")
    await mara("coins give", to="Dex", item="Torch")
    assert "No change" not in await mara("ledger show")
