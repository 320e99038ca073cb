"""News, the history and undo tell of events, in sums and names."""

import time

import pytest
from msgspec.structs import replace

from rules.ledger.lines import line_for
from rules.records.records import CAMPAIGN
from rules.text.icons import Icon
from tests.support.panels import Tapper, at_home


@pytest.fixture
async def kit(ana, ben, gm):
    """Ana, playing Kit, who has 100 gp and has just looked."""
    await ana("character create", name="Kit")
    await ben("character create", name="Tuck")
    await gm("gm award", to="Kit", coins="100 gp")
    await ana("play")
    return ana


async def test_a_cycles_end_is_news_and_a_rank_comes_before_it(kit, gm, dice):
    await gm("gm set", character="Kit", field="class", value="Rogue")
    await kit("training plan", task="Climb")
    await gm("gm standing add", name="Rent", to="Kit", charge="4 gp")
    await kit("play")
    dice.load(*[5] * 6)  # 30 IMP buy two ranks.
    await gm.confirms("cycle end", "End cycle")
    home = await kit("play")
    assert "Climb rose to rank 2\nCycle 1 has ended · −4 gp" in home
    assert "→" not in home
    summed = await at_home(kit, "History", "Totals")
    assert "+96 gp\n100 gp came in · 4 gp went out\nClimb rose to rank 2" in summed


async def test_the_history_is_a_statement_by_day_with_a_chart(kit, monkeypatch):
    later = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: later)
    await kit("shop buy", item="Longsword")
    panel = await at_home(kit, "History")
    assert "Today\nBought Longsword · −15 gp\nYesterday\nAward · +100 gp" in panel
    assert panel.screen.text.count("Kit") == 1
    assert Icon.PURCHASE in panel.screen.raw
    chart = await kit.click(await kit("ledger show"), "Chart")
    assert "Kit: 85 gp now" in chart


async def test_an_entry_stored_with_no_icon_takes_its_actions(kit, table):
    campaign = await table.home.campaign()
    award = await campaign.read_ledger(lambda past: past.entry(3))
    older = replace(award, report=replace(award.report, icon=""))
    assert line_for(campaign.books, older, CAMPAIGN).icon == award.report.icon != ""


async def test_a_search_puts_the_whole_phrase_first(kit, gm):
    await gm("gm award", to="Kit", coins="1 gp", reason="Session 3")
    await gm("gm award", to="Kit", coins="3 gp", reason="Session 4")
    text = (await kit("ledger show", search="session 3")).text
    assert text.index("“Session 3”") < text.index("“Session 4”")


async def test_a_gm_with_no_character_reveals_and_undoes_an_opened_entry(kit, ben, gm):
    award = await gm("gm award", to="Kit", coins="7 gp", secret=True)
    assert not (await kit("ledger entry", number=award.entry)).buttons
    panel = await (await Tapper(gm).open("ledger show")).tap("Open one…")
    await (await panel.tap("Reveal")).tap("Reveal")
    assert "7 gp" in await ben("ledger entry", number=award.entry)
    assert "Reveal" not in panel.screen.buttons
    assert "Kit loses 7 gp." in await panel.tap("Undo")
    await panel.tap("Undo")
    assert "Undo" not in panel.screen.buttons


async def test_an_undo_says_who_keeps_what_and_a_redo_brings_back(kit, gm):
    await kit("coins give", to="Tuck", amount="30 gp")
    preview = await gm("gm undo", entry=3)
    assert "Undo, taking what is left\nTuck keeps 30 gp." in preview
    assert "Whichever you choose\nKit loses 70 gp." in preview
    undone = await gm.confirms("gm undo", "Undo")
    assert undone.title.startswith("Undone: Kit gave Tuck")
    preview = await gm("gm undo", entry=undone.entry)
    assert preview.title == "Bring this back?"
    assert "Tuck gets back 30 gp." in preview
    redone = await gm.click(preview, "Undo")
    assert redone.title.startswith("Brought back: Kit gave Tuck")


async def test_the_list_to_undo_from_gives_names_and_sums(kit, gm):
    await gm("gm award", to="Kit, Tuck", coins="5 gp")
    listed = await (await Tapper(gm).open("gm desk")).tap("Undo")
    assert "+5 gp each\nKit and Tuck" in listed


async def test_an_undo_that_takes_a_gm_role_away_asks_first(gm, table):
    referee = table.home.join("referee", table.home.guild.create_role("Referee"))
    await gm.hands_over_to("referee")
    warning = await referee.confirms("gm undo", "Undo")
    assert warning.title == "Risk your own GM role?"
    await gm.refused("gm roster")
    await referee.click(warning, "Undo anyway")
    await referee.refused("gm roster")


async def test_details_tell_gains_and_losses_with_no_fields(kit, gm):
    await gm("gm award", to="Kit", coins="7 gp")
    panel = await at_home(kit, "History", "Open one…", "Details")
    assert "Kit gained 7 gp." in panel
    assert "→" not in panel


async def test_undoing_a_deposit_names_the_stash(kit, gm):
    await gm("gm grant", to="Kit", item="Torch", system="coins")
    await kit("party deposit", item="Torch")
    assert "The shared stash loses Torch." in await gm("gm undo")
