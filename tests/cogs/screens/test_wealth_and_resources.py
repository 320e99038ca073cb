import pytest

from rules.resources import book
from tests.support.panels import at_home


@pytest.mark.parametrize(
    ("pdc", "verdict"),
    [(31, "the worse deal"), (37, "the better deal"), (12, "can take it free")],
)
async def test_a_find_leads_with_its_price_and_roll_and_explains_the_table(
    mara, dice, pdc, verdict
):
    dice.load(20)
    card = await mara("wealth check", item="Lab rig", pdc=pdc)
    assert f" · rolled 20 + 17 for wealth = 37, needed {pdc} to find it\n" in card
    assert "a rulebook chart that takes a share" in card or "rulebook's table of costs" in card
    assert verdict in card
    assert "PDC" not in card


async def test_compare_leads_with_its_advice_and_the_odds_can_still_buy(mara):
    card = await mara("wealth odds", item="Lab rig", pdc=31)
    assert " · sure to find it\n" in card
    assert "%" not in card
    buy = card.buttons[0]
    odds = await mara.click(card, "Show the odds")
    assert "Roll a d20: 35%" in odds
    assert "bought Lab rig" in await mara.click(odds, buy)


@pytest.mark.parametrize("points", [1, 2, 3, 4])
async def test_the_suggested_occupation_spends_every_point(ana, dice, points):
    await ana("character create", name="Mara")
    dice.load(points)
    panel = await at_home(ana, "Set up", "Set up Wealth")
    assert f"{points} of {points} point" in panel
    assert "Set up Profession" in (await panel.tap("Confirm")).screen.buttons


async def test_a_point_is_lost_only_by_a_button_that_says_so(ana, dice):
    await ana("character create", name="Mara")
    dice.load(4)
    panel = await at_home(ana, "Set up", "Set up Wealth", "Drop Reputation")
    assert "3 of 4 points spent · Spend 1 more, or it is lost for good." in panel
    assert "Confirm" not in panel.screen.buttons
    assert "Confirm, and lose 1 point" in panel.screen.buttons


@pytest.mark.parametrize(
    ("total", "cost"), [(4, 0), (5, 10), (14, 50), (20, 500), (25, 1000), (44, 50_000)]
)
def test_the_chart_read_backwards(total, cost):
    assert book.cost_within(total) == cost


async def test_home_says_what_resources_can_buy(dex, gm):
    await gm("gm set", character="Dex", field="credits", value="0")
    assert "Can afford anything up to 5,000 credits" in await at_home(dex)  # 10 + 22 reaches DC 30.


async def test_the_item_carries_from_compare_through_a_haggle_to_the_roll(dex, dice):
    panel = await at_home(dex, "Resources", "Buy something", "Compare")
    await panel.submit(name="Speeder", cost="71k")
    assert "15% chance" in panel  # DC 40 with +22 takes an 18.
    await panel.tap("Haggle first")
    await panel.choose("Your Persuasion", "Persuasion +10")
    await panel.choose("The seller", "The seller is friendly")
    assert "55% chance" in panel  # DC 20 with +10 takes a 10.
    dice.load(10, 13)
    await panel.tap("Haggle")
    await panel.tap("Compare first")
    await panel.tap("Roll to buy (40%)")
    assert "Speeder" in await dex("resources show")


async def test_the_haggle_form_shows_the_chance_before_it_rolls(dex, dice):
    panel = await at_home(dex, "Resources", "Buy something", "Haggle")
    await panel.submit(name="Speeder", cost="71k")
    await panel.choose("Your Persuasion", "Persuasion +10")
    assert "30% chance" in panel  # DC 25 with +10 takes a 15.
    dice.load(15)
    assert "won a haggle over Speeder" in await panel.tap("Haggle")


async def test_a_won_haggle_waits_on_the_buying_page(dex, dice):
    dice.load(20)
    await dex("resources haggle", item="Old Speeder", cost="71k", persuasion=10)
    panel = await at_home(dex, "Resources", "Buy something", "Old Speeder")
    assert "22 skill + 5 haggling must reach 40" in panel
    assert "Roll to buy (40%)" in panel.screen.buttons


async def test_a_ban_is_told_with_its_cause_and_its_end(dex, gm):
    await gm("gm set", character="Dex", field="credits", value="0")
    await gm("gm award", to="Dex", balance="-30")
    why = "a debt of 30 Balance outweighs a skill of +22"
    until = "lifts in 2 cycles, or with a gift or an award of 10"
    assert "No buying for 2 cycles" in await at_home(dex)
    for shown in (
        await at_home(dex, "Resources"),
        await at_home(dex, "Shop", "Buy something unlisted"),
        await dex.refused("resources check", cost="10"),
    ):
        assert why in shown
        assert until in shown


async def test_a_ban_is_told_on_the_shelf(dex, gm):
    await gm("gm set", character="Dex", field="credits", value="0")
    await gm("gm award", to="Dex", balance="-30")
    await gm("gm catalogue good", name="Yacht", cost="76k")
    assert "outweighs your skill: no buying for 2 cycles" in await dex("shop browse")
    assert "debt outweighs the skill" in await dex.refused("shop buy", item="Yacht")


async def test_a_basket_that_runs_into_a_ban_keeps_the_debt_from_the_table(dex, gm, dice):
    await gm("gm set", character="Dex", field="credits", value="0")
    await gm("gm award", to="Dex", balance="-20")
    for name in ("Speeder", "Swoop"):
        await gm("gm catalogue good", name=name, cost="500")
    dice.load(1, 1)
    failed = await dex.confirms("shop basket", "Buy", add="Speeder; Swoop")
    card = await dex.click(failed.first, "Buy anyway")
    assert not card.private
    assert "bought" in card
    assert "debt of" not in card


async def test_every_way_counts_a_won_haggle_and_says_when_a_gm_must_agree(dex, dice):
    dice.load(20)
    await dex("resources haggle", item="Frigate", cost="500k", persuasion=10)
    panel = await at_home(dex, "Resources", "Buy something", "Frigate", "Compare all ways")
    assert "22 skill + 5 haggling must reach 50" in panel
    assert "a GM must agree to that" in panel  # 20 + 27 falls short.
