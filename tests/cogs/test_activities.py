"""Activities, by command and by tap."""

import pytest

from tests.support.panels import at_desk, at_home

SHEETS = (
    "counter,start\nDowntime,3\n",
    """table,from,gives,text
Pay,1,-2 gp,
Pay,21,,A quiet week
Pay,31,10 gp,
Pay,61,10 gp,
Pay,91,2d6 * 10 gp,
""",
    """activity,about,who,asks,needs,limit,cost,roll,goal,upfront,gives
Job,Work at the docks,,,level >= 1,2 a cycle,1 downtime,d100,,,table Pay
Busk,,,skill -2 to 12,,,,d20 + skill,,,roll sp
Craft,,,item,,,,d6,price,price / 2 gp,item
Palace,,,,level >= 5; Signet ring,,70 gp,,,,
Suite,,,,,,60 gp,,,,
Reward,,GMs,,,,,,,,200 gp
""",
)


@pytest.fixture
async def mara(ana, gm):
    await gm("campaign set", setting="systems", value="coins")
    await ana("character create", name="Mara")
    await gm("gm award", to="Mara", coins="20 gp")
    for sheet in SHEETS:
        await gm.click(await gm.imports(sheet), "Import")
    return ana


async def test_home_leads_to_activities_only_if_there_are_any_for_the_viewer(ana, gm):
    await ana("character create", name="Mara")
    await gm.click(await gm.imports("activity,who,gives\nReward,GMs,2 gp\n"), "Import")
    assert "Activities" not in (await at_home(ana)).screen.buttons
    assert await ana.suggestions("activity do", "name") == []
    assert "Reward" not in await ana("activity list")
    assert "Only a GM" in await ana.refused("activity do", name="Reward")
    assert "Reward" in await gm("activity list")


async def test_the_page_gives_the_odds_and_the_result_lands_on_it(mara, dice):
    panel = await at_home(mara, "Activities", "Job")
    assert panel.screen.text.splitlines()[:11] == [
        "Job",
        "Work at the docks",
        "Costs 1 Downtime (you have 3)",
        "Needs level 1 or more (met)",
        "2 tries left this cycle",
        "Average gain 12 gp 6 sp",  # −0.4 + 6 + 7
        "20% chance: −2 gp",
        "10% chance: A quiet week",
        "60% chance: 10 gp",
        "10% chance: 20 gp to 120 gp",
        "Press Repeat to try it automatically at the end of each cycle of game time.",
    ]
    dice.load(45, 1)
    await panel.tap("Do it")
    assert "Mara did “Job” · +10 gp" in panel
    assert "+10 gp" in panel.card
    await panel.tap("Do it again")
    assert "No tries left this cycle" in panel
    assert (
        "You cannot do it now. Press Repeat to try it automatically at the end of each cycle"
        in panel
    )
    assert panel.screen.buttons == ["Repeat", "Back"]


async def test_what_stands_in_the_way_is_said(mara):
    panel = await at_home(mara, "Activities", "Palace")
    assert "You have only 20 gp" in panel
    assert "Needs level 5 or more and Signet ring (not met)" in panel
    assert "Do it" not in panel.screen.buttons


async def test_a_form_leads_to_the_odds_for_its_answers(mara, dice):
    panel = await at_home(mara, "Activities", "Busk")
    await panel.submit(answer1="13")
    assert "Skill must be from −2 to 12" in panel
    await (await panel.tap("Try again")).submit(answer1="4")
    assert "Skill 4 (player's own figure)" in panel
    assert "Average gain 1 gp 4 sp 5 cp" in panel
    assert "20% chance: 5 sp to 8 sp" in panel  # Four faces of the twenty.
    dice.load(6)
    assert "+1 gp" in await panel.tap("Do it")


async def test_a_project_shows_on_home_until_it_is_given_up(mara, dice):
    panel = await (await at_home(mara, "Activities", "Craft")).submit(answer1="longsword")
    assert "Starting costs 7 gp 5 sp" in panel
    assert "Takes about 5 tries\nYour rolls must add up to 15. The average roll is 3.5." in panel
    dice.load(6)
    assert "Still takes about 3 tries" in await panel.tap("Do it")
    home = await at_home(mara)
    assert "Craft: Longsword ▰▰▰▰▱▱▱▱▱▱ 6 of 15" in home
    for label in ("Craft: Longsword", "Give up", "Give it up"):
        await home.tap(label)
    assert "6 of 15" not in await at_home(mara)


async def test_a_stale_button_pays_nothing_that_was_not_shown(mara, gm):
    panel = await at_home(mara, "Activities", "Job")
    await gm.click(await gm.imports("activity,cost\nJob,3 downtime\n"), "Import")
    assert "nothing was done" in await panel.tap("Do it")


async def test_a_skipped_repeat_leads_the_news(mara, gm):
    panel = await at_home(mara, "Activities", "Suite", "Repeat")
    assert "Repeats Suite" in await mara("cycle status")
    digest = await gm.confirms("cycle end", "End cycle")
    assert "Mara · Suite was skipped" in digest
    assert "20 gp" not in digest
    assert "⚠️ Suite was skipped: Mara has 20 gp, less than 60 gp." in await at_home(mara)
    await panel.tap("Stop repeating")
    assert "Repeats" not in await mara("cycle status")


async def test_the_command_suggests_and_reads_answers(mara, dice):
    assert await mara.suggestions("activity do", "name", "bu") == ["Busk"]
    skills = await mara.suggestions("activity do", "answers", name="Busk")
    assert skills == [f"skill {each}" for each in range(-2, 13)]
    items = await mara.suggestions("activity do", "answers", "item longs", name="Craft")
    assert "item Longsword" in items
    assert "as in skill 5" in await mara.refused("activity do", name="Busk")
    dice.load(15)
    card = await mara("activity do", name="busk", answers="skill 5")
    assert ("+2 gp" in card, card.private) == (True, False)


async def test_a_secret_try_on_a_declared_figure_waits_for_a_gm(mara):
    request = await mara("activity do", name="Busk", answers="12", secret=True)
    assert "it is secret, and rests on a declared figure" in request


async def test_a_long_table_is_cut_and_slow_odds_say_so(mara, gm):
    rows = "".join(f"Long,{count} gp\n" for count in range(1, 21))
    await gm.click(await gm.imports(f"table,gives\n{rows}"), "Import")
    sheet = "activity,gives\nDig,table Long\nMint,20d100 * 20d100 cp\n"
    await gm.click(await gm.imports(sheet), "Import")
    assert "estimated" in await at_home(mara, "Activities", "Mint")
    panel = await at_home(mara, "Activities", "Dig")
    assert "more results" in panel
    for label in ("All chances", "Next"):
        await panel.tap(label)
    assert "5% chance: 20 gp" in panel


async def test_the_desk_adds_one_and_an_edit_keeps_the_other_cells(mara, gm):
    desk = await at_desk(gm, "House rules", "Activities", "Add one")
    assert "levle" in await desk.submit(name="Fish", gives="(levle)d4 sp")
    await (await desk.tap("Try again")).submit(gives="(level)d4 sp", limit="1 a day")
    assert "1 try left today" in await at_home(mara, "Activities", "Fish")
    desk = await at_desk(gm, "House rules", "Activities", "Job", "Edit")
    await desk.submit(cost="2 downtime")
    await desk.tap("Back")
    await (await desk.tap("Description and limit")).submit(limit="")
    page = await at_home(mara, "Activities", "Job")
    assert "Costs 2 Downtime (you have 3)" in page
    assert "Needs level 1 or more (met)\nAverage gain 12 gp 6 sp" in page


async def test_removing_one_says_who_repeats_it_and_tells_them(mara, gm):
    await at_home(mara, "Activities", "Job", "Repeat")
    desk = await at_desk(gm, "House rules", "Activities", "Job", "Remove")
    assert "Repeated by Mara" in desk
    await desk.tap("Remove it")
    await gm.confirms("cycle end", "End cycle")
    assert "Job no longer repeats, since a GM has removed it." in await at_home(mara)


async def test_history_shows_what_a_job_paid_before_the_counter_that_it_cost(mara, gm):
    sheet = "activity,cost,gives\nSweep,1 downtime,3 gp\n"
    await gm.click(await gm.imports(sheet), "Import")
    await mara("activity do", name="Sweep")
    assert "Did “Sweep” · +3 gp" in await mara("ledger show", character="Mara")


async def test_what_brings_nothing_is_listed_last(mara, gm):
    await gm.click(await gm.imports("activity,cost\nAle,1 gp\n"), "Import")
    listed = (await mara("activity list")).text
    assert listed.index("Job") < listed.index("Ale")


async def page_of(mara, gm, *sheets):
    for sheet in sheets:
        await gm.click(await gm.imports(sheet), "Import")
    return await at_home(mara, "Activities", "Venture")


async def test_long_results_that_start_alike_stay_apart_and_show_their_loss(mara, gm):
    sword = "1 x Ancient ceremonial sword of the northern kings; 1 x Ruby"
    table = f"table,gives\nTomb,{sword}; 500 gp\n,{sword}; -500 gp\n"
    panel = await page_of(mara, gm, table, "activity,limit,gives\nVenture,1 a day,2 x table Tomb\n")
    assert "In each of 2 draws:\n50% chance: 500 gp, Ancient" in panel
    assert "50% chance: −500 gp, Ancient" in panel


async def test_an_estimate_claims_no_range_and_a_rolled_cost_says_what_was_assumed(mara, gm):
    sheet = "activity,cost,gives\nVenture,1d2 downtime,20d100 * 20d100 cp\n"
    panel = await page_of(mara, gm, sheet)
    assert "estimated, and can miss rare results" in panel
    assert "It can be" not in panel
    assert "for the highest cost" in panel
