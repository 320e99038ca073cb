import pytest

from tests.support.panels import Tapper


async def test_setup_pays_a_wb_for_each_level_and_offers_the_occupation(ana, any_starting_level):
    await ana("character create", name="Mara", level=3)
    card = await ana("wealth setup", ranks="6", wisdom=2)
    assert not card.private
    assert "Profession +8 = 6 skill ranks + 2 Wisdom" in card
    assert "$3,981.07\n$5,011.87\n$6,309.57" in card
    assert "Occupation (their job's perks) is still to be chosen" in card


async def test_a_check_shows_its_working_and_both_costs(mara, dice):
    dice.load(14)
    card = await mara("wealth check", pdc=31)
    assert "Mara Voss" in card.title
    assert "rolled 14 + 17 for wealth = 31, needed 31 to find it" in card
    assert "as declared" in card
    assert card.buttons == [
        "Pay exactly ($12,589.25)",
        "Pay by the table ($18,495.95)",
        "Walk away",
    ]
    assert card.entry == 3


@pytest.mark.parametrize(
    ("way", "left"),
    [("Pay exactly", "$37,529.47 (bonus +15)"), ("Pay by the table", "$31,622.77 (bonus +15)")],
)
async def test_paying(mara, way, left):
    card = await mara("wealth check", item="Lab rig", pdc=31, take=20)
    paid = await mara.click(card, way)
    assert f"$50,118.72 (bonus +17) → {left}" in await mara.in_full(paid)
    assert not paid.private
    assert card.buttons == []
    sheet = await mara("wealth show")
    assert left in sheet
    assert "Lab rig · $12,589.25 · PDC 31" in sheet


async def test_a_failed_check_offers_no_way_to_pay(mara, dice):
    dice.load(13)
    card = await mara("wealth check", pdc=31)
    assert (
        "did not find an unnamed item for sale\n"
        "$12,589.25 · rolled 13 + 17 for wealth = 30, needed 31 to find it" in card
    )
    assert card.buttons == [
        "Take 20 (sure to work, free)",
        "Roll again (35% chance, free)",
        "Walk away",
    ]


async def test_a_dollar_price_is_paid_to_the_cent(mara):
    card = await mara("wealth check", price="$1,200.50", take=10)
    assert "no roll: 10 + 17 for wealth = 27, needed 20 to find it" in card
    assert "→ $48,918.22 (bonus +16)" in await mara.in_full(await mara.click(card, "Pay exactly"))


async def test_walking_away_costs_nothing(mara):
    card = await mara("wealth check", pdc=31, take=20)
    await mara.click(card, "Walk away")
    assert card.buttons == []
    assert "Walked away without buying" in card.footer
    assert "$50,118.72" in await mara("wealth show")


async def test_split_and_fold(mara):
    card = await mara("wealth split", bonus="17", into="-2 -5 -13")
    assert "into $31,708.28, $15,891.77 and $2,518.67" in card
    folded = await mara("wealth fold", bonuses="15, 4")
    assert "$34,226.95 · now in one purse, which adds +15" in folded
    assert "merged 2 purses" in folded
    assert "$50,118.72 · now in one purse, which adds +17" in await mara("wealth fold")


async def test_a_split_between_check_and_payment_shows_the_new_cost_first(mara):
    card = await mara("wealth check", pdc=31, take=20)
    await mara("wealth split", bonus="+17", into="-3 -3")
    again = await mara.click(card, "Pay by the table")
    assert "nothing was paid" in again
    # PDC 31 is 17 above +14, so that part falls by 3: 25,059.36 × (1 − 10^−0.3).
    assert again.buttons[1] == "Pay by the table ($12,499.93)"
    assert "→ $12,559.43 (bonus +11)" in await mara.in_full(
        await mara.click(again, "Pay by the table")
    )


async def test_a_payment_that_can_no_longer_be_met_is_refused(mara):
    first, second = [await mara("wealth check", pdc=37, take=20) for _ in range(2)]
    assert "purse $50,118.72 (bonus +17) → none" in await mara.in_full(
        await mara.click(first, "Pay exactly")
    )
    assert "more than there is" in await mara.refused_click(second, "Pay exactly")


async def test_a_suggested_purse_is_accepted(mara):
    (suggested,) = await mara.suggestions("wealth split", "bonus")
    assert "$40,056.89 and $10,061.83" in await mara("wealth split", bonus=suggested, into="-1 -7")


@pytest.mark.parametrize(
    ("command", "options", "advice"),
    [
        ("wealth check", {}, "Say what to buy"),
        ("wealth check", {"item": "Katanna"}, "Did you mean Katana?"),
        ("wealth check", {"price": "lots"}, "such as $1,200.50"),
        ("wealth check", {"price": "1.200"}, "thousands or a fraction"),
        ("wealth check", {"price": "9" * 30}, "to $10,000,000,000,000.00"),
        ("wealth check", {"price": "$5", "pdc": 3}, "not both"),
        ("wealth check", {"pdc": 5, "bonus": "+3"}, "no purse of +3, only +17"),
        ("wealth check", {"pdc": 5, "character": "Nobody"}, "/character list"),
        ("wealth fold", {}, "two purses or more"),
        ("wealth fold", {"bonuses": "17, 17"}, "Each can be used once"),
        ("wealth split", {"bonus": "+9999", "into": "-3 -3"}, "from −30 to 100"),
        ("wealth setup", {"ranks": "7"}, "from 0 to 6"),
        ("wealth setup", {"ranks": "4, 5"}, "one for each of 3 levels"),
        ("wealth give", {"to": "Mara", "amount": "+3"}, "both sides"),
        ("wealth give", {"to": "Mara"}, "either an amount, or an item"),
        ("wealth sell", {}, "an item, or a pdc"),
        ("wealth upgrade", {"item": "Katana"}, "no possession"),
        ("wealth pool", {"partners": "Mara", "pdc": 5}, "joins a pool once"),
        ("wealth convert", {"value": "17"}, "PDC 31"),
    ],
)
async def test_bad_input_is_refused_with_advice(mara, command, options, advice):
    assert advice in await mara.refused(command, **options)


async def test_a_newcomer_is_told_each_next_step(ana):
    assert "/character create" in await ana.refused("wealth check", pdc=5)
    await ana("character create", name="Mara")
    assert "/wealth setup" in await ana.refused("wealth check", pdc=5)
    assert "/wealth setup" in await ana.refused("wealth show")


async def test_occupation_points_are_spent_through_menus(ana, dice, table):
    await ana("character create", name="Mara")
    dice.load(3)
    panel = await Tapper(ana).open("wealth occupation", feat="Alertness")
    assert "d4 gives 3 points" in panel
    assert panel.screen.private  # The table hears only of the set-up that follows.
    panel.screen = panel.screen.first
    assert panel.screen.private
    await panel.choose("Skills: 1 point each (26", "Swim", "Spot", "Ride")
    assert "and at most 3" in panel  # With the suggested one, in the first stretch.
    await panel.choose("Skills: 1 point each (26")
    assert "3 of 3 points spent" in panel
    await panel.choose("Skills: 1 point each (1", "Drive")
    await panel.choose("Bonus feat", "Alertness (+2 to two skills)")
    await panel.tap("Reputation")
    assert "Your picks cost 7 points, but you have 3 · That is 4 too many" in panel
    assert "Confirm" not in panel.screen.buttons
    await table.restart()
    await panel.choose("Profession", "Profession −2")
    assert (await panel.tap("Confirm")).card is None
    perks = "Feat: Alertness (+2 to two skills) · Profession −2 (worse pay) · Reputation +1"
    assert f"Drive · {perks}" in await ana("ledger entry", number=3)
    assert "Profession +2 = 4 skill ranks − 2 from their Occupation" in await ana(
        "wealth setup", ranks="4"
    )
    assert "no Occupation Points to spend" in await ana("wealth occupation")


async def test_asking_again_does_not_reroll_the_occupation(mara, dice):
    dice.load(1)
    assert "d4 gives 1 point" in await mara("wealth occupation")
    assert "1 of 1 point spent" in await Tapper(mara).open("wealth occupation")


async def test_the_planner_prepares_the_cheapest_way(mara, gm):
    await gm("gm award", to="Mara", wealth="+17")
    card = await mara("wealth odds", pdc=20)
    assert card.private
    assert (
        "Step 1: Merge 2 purses into $100,237.44.\n"
        "Step 2: Find a seller without rolling.\n"
        "Step 3: Take it free: $1,000.00 is small change to a purse that large." in card
    )
    odds = await mara.click(await mara("wealth odds", pdc=20), "Show the odds")
    assert "Roll a d20: 90%\nCount the die as 10: 100%\nTry until a 20: 100%" in odds
    folded = await mara.click(card, "Only merge")
    assert not folded.private
    assert "$100,237.44 · now in one purse, which adds +20" in folded


async def test_a_pool_waits_for_every_contributor(mara, ben, gm, table, dice):
    cy = table.home.join("cy")
    await ben("character create", name="Dex")
    await cy("character create", name="Cyrus")
    await gm("gm award", to="Dex, Cyrus", wealth="+14, +2")
    card = await mara("wealth pool", partners="Dex, Cyrus +14", item="Van", pdc=39)
    assert "Waiting for Dex and Cyrus" in card
    await mara.refused_click(card, "Accept")
    await ben.click(card, "Accept")
    assert "Waiting for Cyrus" in card
    await ben.refused_click(card, "Accept")
    dice.load(19)
    found = await cy.click(card, "Accept")
    assert "rolled 19 + 20 for wealth = 39, needed 39 to find it" in found
    paid = await mara.click(found, "Pay exactly")
    # 100,356.44 − 79,432.82 = 20,923.62 goes back in the proportion 50,118.72 : 25,118.86 each.
    assert "→ $10,449.42 (bonus +10)" in await mara.in_full(paid)
    assert "→ $5,237.10 (bonus +7)" in await gm.in_full(paid)
    assert "Dex pays $19,881.76" in paid
    assert "Van" in await mara("wealth show")
    assert "Van" not in await ben("wealth show")


async def test_possessions_are_granted_given_upgraded_sold_and_discarded(mara, ben, gm):
    await ben("character create", name="Dex")
    await gm("gm grant", to="Mara", item="katana", quantity=3)
    (key,) = await mara.suggestions("wealth give", "item", "kat")
    assert "gave Katana to Dex" in await mara("wealth give", to="Dex", item=key)
    assert "Katana · $158.49 · PDC 12" in await ben("wealth show")
    await mara.click(await mara("wealth discard", item="Katana"), "Discard")
    await mara.click(await mara("wealth upgrade", item="Katana", by=3, take=10), "Pay exactly")
    assert "Katana · $316.23 · PDC 15, mastercraft +1" in await mara("wealth show")
    assert "sold Katana\n$158.49\nA new one costs $316.23" in await mara.click(
        await mara("wealth sell", item="Katana"), "Sell"
    )
    assert "Katana" not in await mara("wealth show")


async def test_a_wb_of_minus_three_is_a_legal_gift(mara, ben):
    await ben("character create", name="Dex")
    assert "gave Dex $501.19" in await mara("wealth give", to="Dex", amount="−3")
    assert "$49,617.53" in await mara("wealth show")


async def test_windfall_and_the_profession_check(mara, gm, dice, any_starting_level):
    await mara("wealth setup", ranks="4")
    assert "job skill rises from +4 to +7" in await gm.click(
        await mara("wealth windfall"), "Approve"
    )
    dice.load(8)
    assert "passed a Profession check\n15 · needed 15\nd20 (8) + 7 Profession" in await mara(
        "wealth profession", dc=15
    )


async def test_a_pool_never_costs_its_partners_more_than_the_price(mara, ben, gm):
    await ben("character create", name="Dex")
    await gm("gm award", to="Dex", wealth="+14")
    proposal = await mara("wealth pool", partners="Dex", item="Lab rig", pdc=20, take=10)
    assert "$1,000.00 in all, at most" in proposal
    found = await ben.click(proposal, "Accept")  # The table would take a fifth of $75,237.58.
    assert found.buttons == ["Pay exactly ($1,000.00)", "Walk away"]


async def test_a_pool_does_not_pay_a_price_that_has_changed(mara, ben, gm):
    await ben("character create", name="Dex")
    await gm("gm award", to="Dex", wealth="+14")
    proposal = await mara("wealth pool", partners="Dex", item="Rapier", take=10)
    found = await ben.click(proposal, "Accept")
    await gm("gm catalogue item", name="Rapier", pdc="20")
    assert "from $100.00 to $1,000.00" in await mara.refused_click(found, "Pay exactly")
    await gm("gm catalogue item", name="Rapier", pdc="10")
    assert "bought Rapier with pooled money" in await mara.click(found, "Pay exactly")


async def test_regional_prices(mara, gm):
    await gm("gm region price", region="Alaska", goods="Gear", by=2)
    assert "Alaska: gear, 58% dearer" in await gm("gm region show")
    assert "needed 9" in await mara("wealth check", item="Cell phone", take=10)
    await gm("gm region move", region="alaska", who="Mara")
    assert "needed 11" in await mara("wealth check", item="Cell phone", take=10)
    await gm("gm region move", region="none")
    assert "needed 9" in await mara("wealth check", item="Cell phone", take=10)


@pytest.mark.parametrize("value", ["+10", "WB 10", "PDC 30", "$10k"])
async def test_convert(ana, value):
    card = await ana("wealth convert", value=value)
    assert card.title.startswith("$10,000.00")
    assert "Having this much adds +10 to a roll to find a seller" in card
    assert "Finding something at this price takes a roll of 30" in card


async def test_the_gms_own_items_override_and_extend_the_catalogue(mara, gm):
    await gm("gm catalogue item", name="Jetpack", pdc="28", category="Vehicle")
    await gm("gm catalogue item", name="katana", pdc="20")
    listed = await gm("gm catalogue show", catalogue="item")
    assert "Jetpack (set by a GM)\n$6,309.57 (Purchase DC 28) · Vehicle" in listed
    assert await mara.suggestions("wealth check", "item", "jetp") == ["Jetpack"]
    assert "needed 20" in await mara("wealth check", item="Katana", take=10)
    await gm("gm catalogue remove", catalogue="item", name="Katana")
    assert "needed 12" in await mara("wealth check", item="Katana", take=10)
    assert "off the market" in await gm("gm catalogue remove", catalogue="item", name="Katana")
    assert "needs pdc" in await gm.refused("gm catalogue item", name="Rocket")


async def test_a_possession_is_sold_once(mara, gm):
    await mara.click(await mara("wealth check", item="Katana", take=10), "Pay exactly")
    assert "its own price is $158.49" in await mara("wealth sell", item="Katana", pdc=15)
    request = await mara("wealth sell", item="Katana", buyer_came=True)
    await mara.click(await mara("wealth sell", item="Katana"), "Sell")
    assert "no longer has" in await gm.refused_click(request, "Approve")
    assert "it is loot" in await mara("wealth sell", item="Katana")


async def test_the_purse_that_checked_pays_and_after_a_split_its_smallest_part(mara, gm):
    first = await mara("wealth check", pdc=10, take=10)
    await gm("gm award", to="Mara", wealth="+20")
    paid = await mara.click(first, "Pay exactly")
    assert "$50,118.72 (bonus +17) → $50,018.72 (bonus +17)" in await mara.in_full(paid)
    second = await mara("wealth check", pdc=30, take=20, bonus="+17")
    await mara("wealth split", bonus="+17", into="-1 -7")
    assert "(bonus +10) → " in await mara.in_full(await mara.click(second, "Pay exactly"))


async def test_a_gift_of_a_wb_is_the_very_one_held(mara, dex, gm):
    await gm("gm award", to="Mara", wealth="$1,100")
    assert "gave Dex Órlan $1,100.00" in await mara("wealth give", to="Dex", amount="+0")
