"""Home is one screenful, with whatever waits at its top until it ends."""

from tests.support.panels import Tapper, at_home


async def test_home_has_three_buttons_and_a_menu_below_them(mara, gm):
    await gm("gm award", to="Mara", coins="1 gp")
    panel = await at_home(mara)
    assert panel.screen.buttons == ["Shop", "Money", "Belongings"]
    assert panel.screen.controls[-1]["placeholder"] == "More…"
    assert {"Wealth", "History", "Character", "Party"} <= set(panel.options("More…"))


async def test_a_find_waits_at_the_top_until_it_is_paid_for(mara, table):
    await mara("wealth check", item="Kite", pdc=15, take=20)
    await table.restart()
    panel = await at_home(mara)
    assert "Kite" in panel.screen.text.splitlines()[2]
    await (await panel.tap("Pay or walk away")).tap("Pay exactly")
    assert "Owns Kite" in panel
    assert "Pay or walk away" not in panel.screen.buttons


async def test_each_find_is_reached_and_can_be_walked_away_from(mara):
    await mara("wealth check", item="Kite", pdc=15, take=20)
    await mara("wealth check", item="Drum", pdc=15, take=20)
    panel = await at_home(mara, "Pay or walk away")
    assert "Drum" in panel
    assert "Kite" in await panel.tap("Next")
    await panel.tap("Walk away")
    assert "Next" not in (await panel.tap("Pay or walk away")).screen.buttons
    assert "Drum" in panel


async def test_a_failed_search_does_not_wait(mara, dice):
    dice.otherwise = lambda sides: 1
    assert (await mara("wealth check", item="Kite", pdc=25)).buttons
    assert "Kite" not in await at_home(mara)


async def test_an_offer_waits_for_its_maker_and_a_pool_then_for_its_buyer(mara, ben, gm):
    await ben("character create", name="Dex")
    await gm("gm award", to="Dex", wealth="+14")
    proposal = await mara("wealth pool", partners="Dex", item="Rapier", take=10)
    assert "Waiting for Dex to accept" in await at_home(mara)
    await ben.click(proposal, "Accept")
    assert "Pay or walk away" not in (await at_home(ben)).screen.buttons
    assert "Owns Rapier" in await at_home(mara, "Pay or walk away", "Pay exactly")


async def test_an_offer_is_withdrawn_by_its_maker(mara, dex):
    await mara("wealth pool", partners="Dex", item="Rapier", take=10)
    assert "Answer" in (await at_home(dex)).screen.buttons
    panel = await at_home(mara, "Your requests", "Withdraw")
    assert "Withdrawn: Mara" in panel
    assert "Answer" not in (await at_home(dex)).screen.buttons


async def test_one_who_only_trains_is_not_told_to_set_up_money(ana, gm):
    await gm("campaign set", setting="systems", value="wealth, coins, training")
    await ana("character create", name="Tess")
    assert "Next: set up Wealth" in await at_home(ana)
    scores = dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 10)
    await ana("training setup", race="Elf", age=120, **{"class": "Rogue"}, **scores)
    panel = await at_home(ana)
    assert "Wealth" not in panel
    assert "money" not in panel
    assert "Set up Wealth" in panel.options("More…")


async def test_one_who_was_given_money_is_not_pressed_to_set_up(ana, gm):
    await gm("campaign set", setting="systems", value="wealth")
    await ana("character create", name="Tess")
    await gm("gm award", to="Tess", wealth="$500")
    panel = await at_home(ana)
    assert "$500" in panel
    assert "Next:" not in panel
    assert "Set up Wealth" in panel.options("More…")


async def test_a_level_says_why_it_waits_in_plain_words(mara):
    card = await mara("character level")
    assert "Waiting for a GM: only a GM can grant a level." in card
    assert "→" not in card


async def test_switching_character_posts_nothing_for_the_table(mara):
    await mara("character create", name="Second")
    assert (await mara("character use", name="Mara")).private


async def test_a_long_sheet_is_read_a_screenful_at_a_time(mara, gm):
    names = [f"Relic {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    await gm.click(await gm.imports(f"name,inventory\nMara Voss,{'; '.join(names)}\n"), "Import")
    panel = await Tapper(mara).open("character sheet")
    pages = [panel.screen.text.splitlines()]
    while "Next" in panel.screen.buttons:
        pages.append((await panel.tap("Next")).screen.text.splitlines())
    assert max(map(len, pages)) <= 21
    assert [line for page in pages for line in page if line.startswith("Relic")] == names


async def test_help_opens_a_topic_from_its_menu(ana):
    panel = await Tapper(ana).open("help")
    assert "/wealth check" in (await panel.choose("Commands and rules", "wealth")).card


async def test_a_busy_home_keeps_what_waits_and_drops_the_belongings(mara, dex, gm):
    await gm("gm award", to="Dex", wealth="+14")
    await gm("gm grant", to="Mara", item="Katana")
    assert "Owns Katana" in await at_home(mara)
    await mara("wealth check", item="Kite", pdc=15, take=20)
    await mara("character level")
    await dex("wealth pool", partners="Mara", item="Rapier", take=10)
    await gm("gm award", to="Mara", coins="1 gp", points="2xR3", assets="1")
    panel = await at_home(mara)
    assert panel.screen.buttons[:2] == ["Pay or walk away", "Answer"]
    assert "Mara Voss asks for level 4" in panel
    assert "While you were away" in panel
    assert "Owns" not in panel


async def test_news_waits_while_a_result_is_shown(mara, gm):
    panel = await at_home(mara, "Character", "Rename")
    await gm("gm award", to="Mara", coins="4 gp")
    assert "While you were away" not in await panel.submit(name="Mara Kade")
    assert "While you were away" in await at_home(mara)


async def test_a_card_that_only_suggests_a_next_step_does_not_wait(dex, dice):
    dice.otherwise = lambda sides: sides
    assert (await dex("resources haggle", item="Ship", cost="71k", persuasion=10)).buttons
    assert "Pay or walk away" not in (await at_home(dex)).screen.buttons
