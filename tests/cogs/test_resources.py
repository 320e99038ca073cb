import pytest

from tests.support.panels import Tapper


async def test_setup_shows_the_skill_and_starting_credits(ben, any_starting_level):
    await ben("character create", name="Dex", level=8)
    card = await ben("resources setup", charisma=3, trained=True)
    assert "Buying skill +12 = 4 for level + 3 Charisma + 5 trained" in card
    assert "40,000 starting credits" in card
    bought = await ben("resources outfit", item="Blaster", cost="990")
    assert "40,000 → 39,000" in await ben.in_full(bought)
    assert "Blaster" in await ben("resources show")
    await ben.click(await ben("resources discard", item="blaster"), "Discard")
    assert "Blaster" not in await ben("resources show")


async def test_price(ana):
    assert "must reach 40\nIts price of 71,000 is rounded to 50,000" in await ana(
        "resources price", cost="71k"
    )


async def test_success_buys(dex, dice):
    dice.load(18)
    card = await dex("resources check", item="Starfighter", cost="71 000")
    assert "d20 (18) + 22 skill = 40, needed 40: bought" in card
    assert card.buttons == []
    assert "Starfighter" in await dex("resources show")


async def test_failure_offers_buying_anyway(dex, dice):
    dice.load(17)
    card = await dex("resources check", item="Starfighter", cost="71k")
    assert card.buttons == ["Buy anyway (−5 Balance)", "Walk away"]
    assert "−5 Balance" in await dex.click(card, "Buy anyway")
    assert "Starfighter" in await dex("resources show")


async def test_overspend_is_charged_even_on_walking_away(dex, gm, dice):
    dice.load(1)
    asked = await dex("resources check", cost="71k", overspend=10, haggled=True)
    card = await gm.click(asked, "Approve")
    assert "d20 (1) + 22 skill + 5 haggling (player's word) + 10 Overspend = 38" in card
    await dex.click(card, "Walk away")
    assert "Balance −20" in await dex("resources show")


async def test_a_hopeless_purchase_waits_for_a_gm(dex, gm):
    card = await dex("resources check", item="Frigate", cost="5m", take=10)
    request = await dex.click(card, "Buy anyway")
    assert "natural 20" in request
    assert "−5 Balance" in await gm.click(request, "Approve")


async def test_investing_waits_for_a_gm_and_shows_the_odds(dex, gm):
    request = await dex("resources invest", amount="10")
    assert (
        "45% chance: all lost\n25% chance: becomes 5 Balance\n25% chance: becomes 20 Balance\n"
        "5% chance: becomes 50 Balance" in request
    )
    entry = await dex.in_full(await gm.click(request, "Approve"))
    assert "Balance 0 → −10; in the pot 0 → 10" in entry
    withdrawn = await dex("resources withdraw", amount="5")
    assert "Balance −10 → −5; in the pot 10 → 5" in await dex.in_full(withdrawn)


async def test_a_rolled_haggle_counts_once(dex, dice):
    dice.load(15, 1)
    assert "+5 · on the roll to buy it" in await dex(
        "resources haggle", item="Ship", cost="71k", persuasion=10
    )
    assert "+ 5 haggling =" in await dex("resources check", item="ship", cost="71k")
    again = await dex("resources check", item="Ship", cost="71k")
    assert "haggling" not in again
    assert "second try this cycle" in again
    await dex.refused("resources haggle", item="Ship", cost="71k", persuasion=10)


async def test_a_failed_die_stands_unless_retries_are_free(dex, gm, dice):
    dice.load(3, 18)
    assert "the d20 for this purchase stays at 3" in await dex("resources check", cost="71k")
    assert "d20 (3)" in await dex("resources check", cost="71k")
    await gm("campaign set", setting="retries", value="free")
    assert "d20 (18)" in await dex("resources check", cost="71k")


async def test_belongings_with_thousands_stay_one_item(dex, gm):
    await gm("gm set", character="Dex", field="belongings", value="1,000 credits")
    assert "1,000 credits" in await dex("resources show")


async def test_odds_are_private_and_roll_nothing(dex, table):
    before = table.dump()
    card = await dex("resources odds", cost="71k", persuasion=10)
    assert card.private
    card = await dex.click(card, "Compare all ways")
    assert "Overspend 10: 65% chance, or sure by taking 10 (no roll)" in card
    assert "each +5 costs 5 Balance (savings), or 10 if you fail" in card
    assert table.dump() | {"offers": []} == before


async def test_a_loan_needs_the_borrower_to_accept(dex, mara, gm):
    await gm("gm award", to="Dex", balance="20")
    card = await dex("resources lend", to="Mara", amount="10", interest="5")
    assert not card.private
    await dex.refused_click(card, "Accept")
    assert "Balance 20 → 10" in await dex.in_full(await mara.click(card, "Accept"))
    assert "Balance +10" in await mara("resources show")
    assert "Mara Voss owes Dex Órlan 15" in await mara("resources show")
    await gm("gm award", to="Mara", balance="10")
    assert "10 Balance still owed" in await mara.in_full(await mara("resources repay", amount="5"))
    assert "settled" in await dex.in_full(
        await dex.click(await dex("resources forgive", borrower="Mara"), "Forgive")
    )


async def test_an_organisation_pays_for_those_with_authority(dex, gm, dice):
    await gm("gm organisation create", name="The Rebellion", skill=60)
    assert "no authority" in await dex.refused(
        "resources check", cost="5m", organisation="Rebellion"
    )
    await dex.refused("resources show", organisation="Rebellion")
    await gm("gm organisation authority", name="Rebellion", to="Dex")
    assert await dex.suggestions("resources check", "organisation") == ["The Rebellion"]
    dice.load(4)
    card = await dex("resources check", cost="10m", organisation="Rebellion")
    assert "d20 (4) + 60 skill = 64, needed 65" in card
    await dex.click(card, "Buy anyway")
    assert "Balance −5" in await dex("resources show", organisation="Rebellion")
    assert "Balance +0" in await dex("resources show")
    await gm("gm organisation authority", name="Rebellion", to="Dex", revoke=True)
    await dex.refused("resources check", cost="5m", organisation="Rebellion")


@pytest.mark.parametrize("amount", ["-5", "-5x", "0", "nan", "7", "1e3", "5000000"])
async def test_a_gift_must_be_a_positive_number_of_fives(dex, mara, gm, amount):
    await gm("gm award", to="Dex", balance="20")
    assert "must be" in await dex.refused("resources give", to="Mara", amount=amount)


@pytest.mark.parametrize(
    ("command", "options", "advice"),
    [
        ("resources check", {"item": "Blaster"}, "Say what it costs"),
        ("resources check", {"cost": "0"}, "from 1 to"),
        ("resources check", {"cost": "50", "overspend": 15}, "up to 10, in fives"),
        ("resources check", {"cost": "50", "overspend": 3}, "in fives"),
        ("resources invest", {"amount": "15"}, "10 at most"),
        ("resources withdraw", {"amount": "5"}, "has 0 Balance invested"),
        ("resources give", {"to": "Dex", "amount": "5"}, "both sides"),
        ("resources lend", {"to": "Dex", "amount": "5"}, "both sides"),
        ("resources repay", {}, "owes nothing"),
        ("resources outfit", {"item": "Yacht", "cost": "76k"}, "counts as 100,000"),
        ("resources setup", {"charisma": 6, "jedi_levels": 13}, "from 0 to 12"),
    ],
)
async def test_bad_input_is_refused_with_advice(dex, command, options, advice):
    assert advice in await dex.refused(command, **options)


async def by_command(dex, shop):
    return await dex("shop buy", item="Yacht", **shop)


async def by_basket(dex, shop):
    return (await dex.confirms("shop basket", "Buy", add="Yacht", **shop)).first


async def by_shelf(dex, shop):
    shelf = Tapper(dex)
    shelf.screen = await dex("shop browse", search="Yacht", **shop)
    await shelf.tap("Yacht")
    return (await shelf.tap("Roll to buy")).screen


@pytest.mark.parametrize("shop", [{}, {"shop": "Watto"}])
@pytest.mark.parametrize("door", [by_command, by_basket, by_shelf])
async def test_every_way_to_shop_offers_buying_anyway(dex, gm, dice, door, shop):
    await gm("gm catalogue good", name="Yacht", cost="76k")  # DC 45, where a 20 gives 42.
    await gm("shop open", name="Watto", system="resources")
    await gm("shop stock", shop="Watto", item="Yacht", stock="1")
    dice.load(7)
    await dex.click(await door(dex, shop), "Walk away")
    failed = await door(dex, shop)
    assert "d20 (7) + 22 skill = 29, needed 45: failed" in failed
    request = await dex.click(failed, "Buy anyway (−5 Balance)")
    assert "natural 20" in request
    assert "−5 Balance" in await gm.click(request, "Approve")
    assert "Yacht" in await dex("resources show")
    assert ("sold out" in await dex("shop browse", shop="Watto")) == bool(shop)


async def test_a_gm_answers_for_each_hopeless_line_of_a_basket(dex, gm, dice):
    dice.load(1, 1)
    for name in ("Yacht", "Frigate"):
        await gm("gm catalogue good", name=name, cost="5m")
    failed = await dex.confirms("shop basket", "Buy", add="Yacht; Frigate")
    first = await dex.click(failed.first, "Buy anyway")
    assert "Yacht anyway" in first
    second = await gm.click(first, "Approve")
    assert "Frigate anyway" in second
    assert "bought 2 things" in await gm.click(second, "Approve")
    assert "Balance −10" in await dex("resources show")
