"""The home of /play, and the pages about the character."""

from tests.support.panels import Tapper

ROGUE = {"class": "Rogue", "str": 12, "dex": 17, "con": 10, "int": 14, "wis": 14, "cha": 8}


async def only(gm, systems):
    await gm("campaign set", setting="systems", value=systems)


async def newcomer(person, name="Tess"):
    panel = await Tapper(person).open()
    return await (await panel.tap("Make a character")).submit(name=name)


async def character_menu(person):
    return await (await Tapper(person).open()).tap("Character")


def primary(panel):
    return [each["label"] for each in panel.screen.controls if each.get("style") == 1]


async def test_a_server_with_no_game_says_what_to_do(ana, gm):
    assert "Your GM has yet to choose a game" in await Tapper(ana).open()
    assert "Choose yours at the GM's desk" in await Tapper(gm).open()
    await only(gm, "coins")
    assert "choose a game" not in await Tapper(ana).open()


async def test_a_newcomer_is_led_to_their_money_first(ana, gm):
    await only(gm, "training, resources")
    panel = await newcomer(ana)
    assert "Next: set up Resources" in panel
    assert primary(panel) == ["Set up"]
    await (await panel.tap("Set up")).submit()
    assert primary(panel) == ["Shop"]
    assert "Set up Training" in panel.options("More…")
    assert "Wealth" not in panel
    assert "Owns" not in panel


async def test_a_newcomer_chooses_among_several_kinds_of_money(ana):
    panel = await (await newcomer(ana)).tap("Set up")
    assert {"Set up Wealth", "Set up Resources"} <= set(panel.screen.buttons)


async def test_any_starting_level_suggests_the_first(ana, any_starting_level):
    assert "Level 1 " in await newcomer(ana)


async def test_a_game_without_money_offers_no_shop(ana, gm):
    await only(gm, "training")
    assert "Shop" not in (await newcomer(ana)).screen.buttons


async def test_an_empty_purse_says_where_money_comes_from(ana, gm):
    await only(gm, "coins")
    assert "Ask a GM for your starting money" in await newcomer(ana)


async def test_home_fits_with_everything_at_once(mara, gm):
    await gm("gm award", to="Mara", coins="4 gp")
    await gm("resources setup", charisma=2, character="Mara")
    await gm("points setup", xp="20", character="Mara")
    await gm("points buy", item="Ropes", character="Mara")
    await gm("assets setup", roles="Brute", character="Mara")
    await gm("training setup", race="Elf", age=120, character="Mara", **ROGUE)
    await gm("training plan", task="Climb", character="Mara")
    await mara("character level")
    await mara("character pause")
    panel = await Tapper(mara).open()
    assert "Paused" in panel
    assert "Mara Voss asks for level 4" in panel
    assert "Set up Wealth" in panel.options("More…")
    assert "4 gp" in await panel.tap("Money")


async def test_a_level_asks_each_systems_question_and_can_be_withdrawn(mara, gm):
    panel = await (await character_menu(mara)).tap("Gain a level")
    assert list(panel.fields) == ["ranks"]
    await panel.submit(ranks="99")
    assert "Ranks in Profession" in panel
    await (await panel.tap("Try again")).submit(ranks="7")
    assert panel.screen.text.count("Mara Voss asks for level 4") == 1
    assert "Waiting for a GM" in panel
    stale = await (await Tapper(mara).open()).tap("Your requests")
    await (await panel.tap("Your requests")).tap("Withdraw")
    assert "Your requests" not in panel.options("More…")
    assert "has closed" in await stale.tap("Withdraw")


async def test_a_jedi_level_is_passed_on(dex, gm):
    await gm("campaign set", setting="hold_levels", value="none")
    await gm("gm set", character="Dex", field="jedi_levels", value="6")
    panel = await (await character_menu(dex)).tap("Gain a level")
    await panel.submit(jedi="Yes")
    assert "Jedi asceticism begins" in panel.card


async def test_a_level_with_no_question_asks_for_a_yes(ana, gm):
    await gm("campaign set", setting="hold_levels", value="none")
    await newcomer(ana)
    panel = await (await character_menu(ana)).tap("Gain a level")
    await panel.tap("Gain level 2")
    assert "Level 2 " in panel


async def test_every_waiting_request_can_be_reached(ana):
    for number in range(8):
        await ana("character create", name=f"Twin {number}")
        await ana("character level")
    panel = await (await Tapper(ana).open()).tap("Your requests")
    assert "Twin 7" not in panel
    for _ in range(2):
        await panel.tap("Next")
    assert "Twin 7" in panel


async def test_switching_changes_whom_commands_act_for(mara):
    await mara("character create", name="Second")
    panel = await (await character_menu(mara)).tap("Switch character")
    await panel.choose("Play as", "Mara")
    assert panel.screen.title == "Mara Voss"
    assert (await mara("character sheet")).title == "Mara Voss"


async def test_renaming_pausing_and_resuming(mara):
    panel = await (await character_menu(mara)).tap("Rename")
    await panel.submit(name="Mara Kade")
    await (await panel.tap("Character")).tap("Pause")
    assert "Mara Kade is paused" in panel.card
    assert "Paused" not in await panel.tap("Resume")


async def test_the_retired_can_be_brought_back(mara):
    panel = await (await character_menu(mara)).tap("Retire")
    await panel.tap("Retire with no heir")
    panel = await (await Tapper(mara).open()).tap("Retired characters")
    await (await panel.choose("Play as", "Mara")).tap("Resume")
    assert "Mara Voss is back in play" in panel.card


async def test_an_heir_is_picked_by_their_player(mara, dex):
    panel = await (await character_menu(mara)).tap("Retire")
    await panel.choose("Pick an heir", dex.member)
    await panel.choose("Retire, and leave", "Dex")
    assert "Waiting for Dex Órlan to accept" in panel.card


async def test_the_sheet_is_the_commands(mara):
    panel = await (await character_menu(mara)).tap("Full sheet")
    assert panel.screen.text == (await mara("character sheet")).text


async def test_history_turns_its_pages_and_opens_an_entry(mara, gm):
    for number in range(1, 9):
        await gm("gm award", to="Mara", coins=f"{number} gp", reason=f"Job {number}")
    panel = await (await Tapper(mara).open()).tap("History")
    newest = panel.screen.text
    assert "Today" in newest
    assert "Job 4" in panel
    assert "Job 3" not in panel
    await (await panel.tap("Older")).choose("Open one", "")
    assert "Job 3" in panel
    assert "Joins the campaign" in await panel.tap("Back")
    await panel.tap("Newer")
    assert panel.screen.text == newest
    assert "Newer" not in panel.screen.buttons


async def test_history_is_searched_and_the_search_survives_a_turn_of_the_page(mara, gm):
    for number in range(1, 9):
        await gm("gm award", to="Mara", coins="1 gp", reason=f"Job {number}")
    await gm("gm award", to="Mara", coins="1 gp", reason="Found")
    panel = await (await Tapper(mara).open()).tap("History")
    await (await panel.tap("Search")).submit(search="job")
    assert "Job 8" in panel
    assert "Found" not in panel
    await (await panel.tap("Older")).choose("Open one", "")
    await panel.tap("Back")
    assert "Job 1" in panel
    assert "Joins the campaign" not in panel
    assert "Nothing mentions" in await (await panel.tap("Search")).submit(search="dragon")


async def test_history_is_summed_up(mara, gm):
    await gm("gm award", to="Mara", coins="10 gp")
    await mara("coins spend", amount="3 gp")
    panel = await (await Tapper(mara).open()).tap("History")
    assert "+7 gp" in await panel.tap("Totals")
    assert "+7 gp" in await panel.tap("Last 30 days")


async def test_history_keeps_anothers_secret(mara, dex, gm):
    await gm("gm award", to="Dex", coins="7 gp", reason="Bribe", secret=True)
    panel = await (await Tapper(mara).open()).tap("History")
    assert "Bribe" not in panel
    assert "Bribe" in await (await Tapper(dex).open()).tap("History")


async def test_arrears_are_paid_from_the_outlook(ana, gm):
    await only(gm, "coins")
    await ana("character create", name="Tess")
    await gm.click(await gm("gm charge", to="Tess", amount="5 gp"), "Charge")
    panel = await Tapper(ana).open()
    assert "Owes 5 gp" in panel
    assert (await panel.tap("Details")).screen.buttons == ["Back"]
    await gm("gm award", to="Tess", coins="8 gp")
    await (await (await panel.tap("Back")).tap("Details")).tap("Pay")
    assert "3 gp" in panel
    assert "Owes" not in panel


async def test_a_gm_sees_whose_character_it_is(mara, gm):
    await gm("character use", name="Mara")
    panel = await Tapper(gm).open()
    assert "ana's character" in panel.screen.text.lower()
    assert "desk" in (await panel.tap("GM's desk")).screen.title
