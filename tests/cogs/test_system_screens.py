"""Playing each system by tapping."""

import pytest

from tests.support.panels import Tapper, at_home
from tests.support.table import text_of


async def only(gm, system):
    await gm("campaign set", setting="systems", value=system)


async def newcomer(gm, player, system, name="Mara", level=1):
    """Make a character, and tap the first step of their set-up."""
    await only(gm, system)
    await player("character create", name=name, level=level)
    return await (await Tapper(player).open()).tap("Set up")


async def desk_tool(gm, label):
    return await (await Tapper(gm).open("gm desk")).choose("More for your game", label)


async def find_in_menu(panel, menu, label):
    while not any(each.startswith(label) for each in panel.options(menu)):
        await panel.choose(menu, "More…")
    return await panel.choose(menu, label)


async def test_the_suggested_occupation_raises_the_first_wb(gm, ana, dice):
    dice.load(3)
    panel = await newcomer(gm, ana, "wealth")
    assert "3 of 3 points spent" in panel
    seen = ana.channel.history(viewer=ana.member)
    assert sum("points spent" in text_of(each) for each in seen) == 1
    assert not panel.card.controls
    await panel.tap("Confirm")
    await (await panel.tap("Set up Profession")).submit(ranks="4", wisdom="1")
    assert "Profession +7 = 4 skill ranks + 1 Wisdom + 2 from their Occupation" in await ana(
        "wealth show"
    )
    assert "No Occupation yet" not in panel.card


async def test_a_set_up_that_waits_for_a_gm_keeps_its_occupation(gm, ana, dice):
    dice.load(2)
    panel = await newcomer(gm, ana, "wealth")
    await panel.tap("Confirm")
    await (await panel.tap("Set up Profession")).submit(ranks="4", wisdom="9")
    assert "No money" in await ana("wealth show")
    await gm.click(panel.card, "Approve")
    assert "Profession +14" in await ana("wealth show")


async def test_the_commands_are_named_with_occupation_first(gm, ana):
    card = await ana("character create", name="Mara")
    refusal = await ana.refused("wealth fold")
    assert "/wealth occupation and then /wealth setup" in refusal
    assert "/wealth setup" not in card.text.partition("/wealth occupation")[0]


async def test_splitting_and_folding_what_was_picked(gm, mara):
    await only(gm, "wealth")
    panel = await at_home(mara, "Wealth")
    assert "Merge purses" not in panel.options("More")
    await (await panel.choose("Split a purse", "$50,118.72")).tap("Split")
    assert "$40,056.89 and $10,061.83" in panel.card
    await (await panel.choose("Split a purse", "$10,061.83")).tap("Split")
    await (await panel.tap("Merge purses")).choose("Or pick", "$8,04", "$2,02")
    assert "+10" in panel.card
    await (await panel.tap("Merge purses")).tap("Merge them all")
    assert "$50,118.72 (bonus +17)" in panel


async def test_a_check_from_the_catalogue_and_an_upgrade(gm, mara, dice):
    dice.load(10)
    await only(gm, "wealth")
    panel = await at_home(mara, "Wealth", "Find something")
    await (await panel.tap("Search")).submit(words="kata")
    await panel.choose("Which one?", "Katana")
    assert "must reach 12" in panel
    await (await panel.tap("Look")).submit(take="Take 10")
    await panel.tap("Pay exactly")
    panel = await at_home(mara, "Wealth", "Upgrade")
    await (await panel.choose("Which item?", "Katana")).submit()
    assert "an upgrade to Katana" in panel.card


@pytest.mark.parametrize("price", ["PDC 12", "$158.49", "158.49"])
async def test_a_price_may_be_dollars_or_a_pdc(gm, mara, dice, price):
    dice.load(10)
    await only(gm, "wealth")
    panel = await at_home(mara, "Wealth", "Find something", "Something not listed", "Look")
    await panel.submit(name="Lamp", price=price)
    assert "$158.49" in panel.card


async def test_a_pool_asks_the_players_picked(gm, mara, ben, dice):
    await only(gm, "wealth")
    await ben("character create", name="Dex")
    await gm("gm award", to="Dex", wealth="+17")
    panel = await at_home(mara, "Wealth", "Find something", "Something not listed", "Pool")
    dice.load(20)
    await panel.submit(name="Van", price="$60,000", partners=[ben.member])
    assert "Dex" in await ben.click(panel.card, "Accept")


async def test_resources_from_set_up_to_starting_credits(gm, ana):
    panel = await newcomer(gm, ana, "resources")
    await panel.submit(charisma="2", traits=["Trained"])
    assert "5,000 starting credits" in panel
    for label in ("Resources", "Buy something", "Spend"):
        await panel.tap(label)
    await panel.submit(name="Blaster", cost="500")
    assert "4,500 left" in panel


async def test_investing_is_offered_once_a_cycle(gm, dex):
    await only(gm, "resources")
    panel = await at_home(dex, "Resources", "Investing", "Invest")
    await panel.submit(amount="10")
    await gm.click(panel.card, "Approve")
    panel = await at_home(dex, "Resources", "Investing")
    assert "Invest" not in panel.screen.buttons
    await (await panel.tap("Withdraw")).submit(amount="5")
    assert "5 Balance invested" in panel


async def test_an_organisation_opens_only_to_its_agents(gm, dex):
    await only(gm, "resources")
    desk = await desk_tool(gm, "Organisations")
    await (await desk.tap("Found")).submit(name="Rebels", balance="35")
    await (await desk.choose("Open an", "Rebels")).choose("Give authority", dex.member)
    panel = await (await at_home(dex, "Resources")).choose("Act for", "Rebels")
    assert "Balance +35" in panel
    await desk.choose("Take authority", "Dex")
    assert "no authority" in await panel.tap("Investing")


async def test_points_from_set_up_to_equipment(gm, ana):
    panel = await newcomer(gm, ana, "points")
    await panel.submit()
    await gm("gm award", to="Mara", points="1xR9")
    await (await panel.tap("Points")).choose("Convert", "1 point of size 9")
    await panel.submit(to="Size 8")
    assert "3 points of size 8" in panel.card
    await (await panel.tap("Buy equipment")).choose("Which equipment?", "Ropes")
    await (await panel.tap("Buy +1")).tap("My bonuses")
    assert "Climbing +1" in panel


async def test_spending_coins(gm, ana):
    await only(gm, "coins")
    await ana("character create", name="Mara")
    await gm("gm award", to="Mara", coins="3 gp")
    panel = await (await at_home(ana, "Spend")).submit(amount="5 sp", on="Stew")
    assert "2 gp 5 sp" in panel


async def test_buying_and_selling_property(gm, ana, any_starting_level):
    panel = await newcomer(gm, ana, "assets", level=8)
    await panel.submit(roles=["Brute"])
    await (await panel.tap("Property")).tap("Buy on your own terms")
    await panel.submit(what="Covered Wagon", name="Bess")
    await gm.click(panel.card, "Approve")
    await gm("gm scenario start", kind="combat")
    panel = await (await at_home(ana, "Property")).choose("Open your", "Bess")
    await (await panel.tap("Ride")).tap("Enter")
    await (await panel.choose("More", "Record a hit")).submit(points="3")
    assert "Hit for 3" in panel.card
    assert "Aboard Bess" in await at_home(ana)
    panel = await (await at_home(ana, "Property")).choose("Open your", "Bess")
    assert "Ask to sell it" not in panel.screen.buttons
    await gm("gm scenario end")
    panel = await (await at_home(ana, "Property")).choose("Open your", "Bess")
    await (await panel.tap("Ask to sell")).submit()
    await gm.click(panel.card, "Approve")
    assert "9 Assets" in await at_home(ana)


async def test_a_gm_grants_destroys_and_refunds_property(gm, ana):
    await (await newcomer(gm, ana, "assets")).submit()
    desk = await (await desk_tool(gm, "Property")).choose("Whose", ana.member)
    await find_in_menu(desk, "Give them", "Smithy")
    assert "Smithy" in await ana("assets show")
    await (await desk.choose("Record one as lost", "Smithy")).submit(refund="Later")
    assert "4 Assets will be refunded" in desk
    await desk.tap("Pay the refunds")
    assert "will be refunded" not in await ana("assets show")


async def test_a_gm_runs_a_scenario(gm):
    desk = await (await desk_tool(gm, "Scenario")).tap("Start combat")
    await (await desk.tap("Add an enemy")).submit(model="Covered Wagon", passengers="2")
    assert "Passengers 2" in desk.card
    assert "round 2" in await desk.tap("Next round")
    assert "Start combat" in (await desk.tap("End")).screen.buttons


async def test_a_gm_makes_a_region_dearer(gm, mara):
    await only(gm, "wealth")
    desk = await (await desk_tool(gm, "Regions")).tap("Change")
    await desk.submit(region="Outback", goods="melee", by="3")
    await (await desk.tap("Travel")).submit(region="Outback")
    panel = await (await at_home(mara, "Wealth", "Find something")).choose("What kind", "Melee")
    assert "must reach 15" in await find_in_menu(panel, "Melee", "Katana")


async def test_selling_loot_waits_for_a_gm(gm, mara):
    await only(gm, "wealth")
    panel = await (await at_home(mara, "Wealth", "Sell loot")).submit(name="Idol", price="$1k")
    assert "Idol" in panel.card
    assert "Approve" in panel.card.buttons


async def test_the_form_rests_an_elf_for_as_long_as_the_command_does(gm, ana):
    panel = await newcomer(gm, ana, "training")
    await panel.submit(race="Elf", classes="Rogue", scores="10 10 10 10 10 10")
    assert "24 hours − 8 resting" in panel.card
    assert "may cut its rest to 4 hours" in panel.card


@pytest.fixture
async def pupil(gm, ana):
    panel = await newcomer(gm, ana, "training")
    await panel.submit(race="Human", classes="Rogue", scores="10 10 10 10 10 10", skills="Climb 1")
    return await panel.tap("Train")


async def test_planning_from_a_long_menu(pupil):
    await pupil.tap("Plan")
    assert pupil.options("Train a skill")[0] == "Climb"
    await find_in_menu(pupil, "Train a skill", "Tumble")
    assert "Rank 1 in about" in pupil
    await (await pupil.tap("Change")).choose("An ability", "A specialist")
    await pupil.submit(name="armour")
    assert "Craft (armour)" in pupil.card


async def test_finding_a_mentor_and_leaving_keeps_the_goal(gm, pupil):
    desk = await desk_tool(gm, "Mentors")
    await (await desk.choose("Add a skill mentor", "Climb")).submit(npc="Teague")
    await gm("gm mentor", name="Novice", task="Climb", ranks=1)
    await pupil.tap("Find a mentor")
    assert pupil.options("Pick a lesson") == ["Teague teaches Climb"]
    await (await pupil.choose("Pick a lesson", "Teague")).tap("Ask for lessons")
    await gm.click(pupil.card, "Approve")
    panel = await at_home(pupil.person, "Train", "Change", "Set a goal")
    await panel.submit(until="3")
    assert "to 3 with Teague" in panel
    await (await panel.tap("Change")).tap("Leave Teague")
    assert "Climb to 3" in panel
    assert "Teague" not in panel


async def test_teaching_what_one_knows(gm, ben, pupil):
    assert "Teach" not in pupil.options("More")
    await (await pupil.tap("Add skills")).submit(skills="Profession (Mentor) 2", feats="Dodge")
    panel = await at_home(pupil.person, "Train", "Teach")
    await (await panel.choose("What will you teach?", "Dodge")).submit()
    assert "Teaching Dodge" in panel


async def test_spending_generic_imp(gm, pupil):
    await gm("gm award", to="Mara", xp="500")
    panel = await at_home(pupil.person, "Train", "Spend 5 spare points", "A new feat")
    await panel.submit(name="Dodge", imp="2")
    await panel.tap("Spend 3 spare points")
    assert panel.options("Put them")[0] == "Dodge (non-combat feat)"


async def test_lessons_in_a_feat_keep_the_kind_that_the_student_gave_it(gm, pupil):
    await gm("gm mentor", name="Teague", task="soft feat: Dodge", ranks=8)
    await (await pupil.tap("Plan")).choose("An ability", "A feat")
    await pupil.submit(name="Dodge", kind="Combat")
    await pupil.tap("Find a mentor")
    await (await pupil.choose("Pick a lesson", "Teague")).tap("Ask for lessons")
    await gm.click(pupil.card, "Approve")
    panel = await at_home(pupil.person, "Train")
    assert "Dodge (combat feat)" in panel
    assert "with Teague" in panel
    assert "earning d6 every 5 days" in panel  # A rogue's hit die, not their 8 skill points.
