"""Shops, the open market and the basket. Coins' prices are the SRD 5.1's."""

import pytest

from data.store.moves import Caller
from data.tables.people import User
from rules.economy.shops.basket import EditBasket, basket_slot, lines_in
from rules.economy.shops.lines import Line
from rules.engine import Refusal
from tests.support.files import values_in
from tests.support.panels import Tapper, at_home

FORGE = "Bree Forge"


@pytest.fixture
async def town(gm, ana, ben):
    """Mara and Dex have 100 gp each, and the forge has three swords at 10 gp."""
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    await gm("gm award", to="Mara, Dex", coins="100 gp")
    await gm("shop open", name=FORGE, system="coins", buys_back=50)
    await gm("shop stock", shop=FORGE, item="Sunsword", price="10 gp", restock="3")


async def purse(person):
    return (await person("coins show")).text


async def swords(gm):
    return (await gm("shop browse", shop=FORGE, search="sword")).text


async def undo(gm, entry):
    preview = await gm("gm undo", entry=entry)
    return preview if preview.entry else await gm.click(preview, preview.buttons[0])


async def test_the_open_market_shows_prices_means_and_shops(town, ana):
    first = await ana("shop browse")
    assert first.private
    assert f"1 shop\n{FORGE}" in first
    assert "You have 100 gp" in first
    assert "page 2 of" in await at_home(ana, "Shop", "Everything", "Next")
    assert "Longsword · 15 gp" in await ana("shop browse", search="longsword")
    assert "Spyglass · too expensive · 1,000 gp" in await ana("shop browse", search="spyglass")
    assert "Nothing here fits" in await ana("shop browse", search="zzz")


async def test_browsing_shows_the_chance_of_a_roll(mara):
    # A WB of +17 finds PDC 30 on a 13 or more.
    assert "40% chance" in await mara("shop browse", search="BMW M3")


async def test_a_shop_is_paged_and_has_categories(town, gm, ana, table):
    rows = "".join(f"{FORGE},Nail {n:02},1 cp,{'Iron' if n < 12 else 'Tin'}\n" for n in range(25))
    preview = await gm.imports(f"shop,name,price,category\n{rows}")
    await gm.click(preview, preview.buttons[0])
    assert "26 wares\nCategories: Iron and Tin" in await ana("shop browse", shop=FORGE)
    first = (await at_home(ana, "Shop", FORGE, "Everything")).screen
    assert "26 wares · page 1 of 5" in first
    await table.restart()
    second = await ana.click(first, "Next")
    assert "Nail 06" in second
    assert "Nail 05" not in second
    assert "13 wares" in await ana("shop browse", shop=FORGE, search="tin")


async def test_a_long_category_is_told_from_another_that_starts_alike(town, gm, ana):
    start = "Odds and ends from the back of the "
    for item, place in (("Moon nail", "forge"), ("Moon oats", "stable")):
        await gm("shop stock", shop=FORGE, item=item, price="1 cp", category=start + place)
    shelf = await ana("shop browse", shop=FORGE, search=start + "stable")
    assert "Moon oats" in shelf
    assert "Moon nail" not in shelf


async def test_the_command_opens_the_panels_shelf_and_buys_for_whoever_is_named(town, gm, ana):
    panel = await at_home(ana, "Shop", FORGE)
    assert (await ana("shop browse", shop=FORGE)).text == panel.screen.text
    shelf = await Tapper(gm).open("shop browse", shop=FORGE, character="Dex")
    assert "Dex bought Sunsword" in await (await shelf.tap("Sunsword")).tap("Buy for 10 gp")


async def test_someone_with_no_character_can_look_but_not_buy(town, table):
    stranger = table.home.join("cy")
    shelf = await Tapper(stranger).open("shop browse", shop=FORGE)
    assert "Sunsword · 3 left · 10 gp" in shelf
    assert "It buys used items at 50%" in shelf
    assert (await shelf.tap("Sunsword")).screen.buttons == ["Back"]
    market = await Tapper(stranger).open("shop browse")
    assert "page 2 of" in await (await market.tap("Everything")).tap("Next")


async def test_a_gm_can_look_round_a_closed_shop_but_not_buy(town, gm):
    await gm("shop close", shop=FORGE)
    shelf = await Tapper(gm).open("shop browse", shop=FORGE, character="Mara")
    assert "It is closed, so only GMs see this" in shelf
    assert "Sunsword · 3 left · 10 gp" in shelf
    assert (await shelf.tap("Sunsword")).screen.buttons == ["Back"]


async def test_suggestions_show_the_price_and_a_pasted_label_works(town, ana):
    choices = await ana.member.autocomplete(ana.channel, "shop buy", "item", "sun", shop=FORGE)
    assert [each["name"] for each in choices] == ["Sunsword · 10 gp"]
    assert await ana.suggestions("shop basket", "add", "Torch; 2 x longsw") == [
        "Torch; 2 x Longsword"
    ]
    assert "10 gp" in await ana("shop buy", item="Sunsword · 10 gp", shop=FORGE)


async def test_a_pasted_label_with_a_comma_is_one_thing_in_a_basket(town, gm, ana):
    await gm("shop stock", shop=FORGE, item="Nails, iron", price="2 gp")
    basket = await ana("shop basket", add="Nails, iron · 2 gp", shop=FORGE)
    assert "2 gp for 1 thing" in basket


async def test_labels_are_read_all_through_a_list_and_when_stocking(town, gm, ana):
    basket = await ana("shop basket", add="Dagger · 2 gp; 2 x Longsword · 15 gp")
    assert "32 gp for 2 things" in basket
    await gm("shop stock", shop=FORGE, item="Dagger · 2 gp")
    assert await ana.suggestions("shop buy", "item", "dag", shop=FORGE) == ["Dagger"]


async def test_with_picks_a_rarity_and_a_category_are_suggested(town, gm):
    drawn = await gm.suggestions("shop stock", "item", "rare wea", shop=FORGE, picks=5)
    assert drawn == ["rare weapon", "very rare weapon"]


async def test_a_plain_name_never_buys_a_better_thing(town, gm, ana):
    for name in ("Pike +1", "Flail (+1)", "Maul (rusty)"):
        await gm("shop stock", shop=FORGE, item=name, price="9 gp")
    assert "could be Pike +1" in await ana.refused("shop buy", item="Pike", shop=FORGE)
    assert "could be Flail (+1)" in await ana.refused("shop buy", item="Flail", shop=FORGE)
    assert "bought Maul (rusty)" in await ana("shop buy", item="mauls", shop=FORGE)


async def test_it_asks_when_several_of_a_characters_systems_have_the_item(town, gm, ana):
    await gm("gm award", to="Mara", wealth="+17")
    asked = await ana("shop buy", item="Longsword", quantity=2)
    assert asked.private
    assert sorted(asked.buttons) == ["Buy with Coins", "Buy with Wealth"]
    assert not (await ana.click(asked, "Buy with Coins")).private
    assert "70 gp" in await purse(ana)
    asked = await ana("shop buy", item="Longsword", secret=True)
    assert (await ana.click(asked, "Buy with Coins")).private
    assert "“coins: Longsword”" in await ana.refused("shop basket", add="Longsword")
    assert "15 gp" in await ana("shop buy", item="coins: Longsword")


async def test_bad_input_changes_nothing(town, gm, ana):
    assert f"Did you mean {FORGE}" in await ana.refused("shop browse", shop="Bree Farge")
    assert "only 3 left" in await ana.refused("shop buy", item="Sunsword", shop=FORGE, quantity=4)
    assert "more than Mara can afford" in await ana.refused("shop buy", item="Spyglass")
    assert "“Tarch”" in await ana.refused("shop basket", add="Dagger; Tarch")
    assert "wrong kind of money" in await gm.refused(
        "shop stock", shop=FORGE, item="Axe", price="$5"
    )
    assert "Only a GM" in await ana.refused("shop open", name="Mine", system="coins")
    assert "Only a GM" in await ana.refused("shop stock", shop=FORGE, item="Axe", price="1 cp")
    assert "cannot buy back" in await gm.refused(
        "shop open", name="Watto", system="resources", buys_back=5
    )


async def take_out(person, basket, name):
    panel = Tapper(person)
    panel.screen = basket
    await panel.tap("Change")
    return (await panel.choose("Take out", name)).screen


async def test_a_basket_is_private_outlives_a_restart_and_is_one_entry(town, ana, table):
    entries = table.dump()["entries"]
    first = await ana("shop basket", add="Dagger; 3 x Torch")
    await table.restart()
    await ana("shop basket", add="2 x Torch; Longsword")
    basket = await ana("shop basket", add="Sunsword", shop=FORGE)
    assert basket.private
    assert "27 gp 5 cp for 4 things" in basket
    assert "basket has changed, so nothing was bought" in await ana.click(first, "Buy")
    basket = await take_out(ana, basket, "Longsword")
    assert table.dump()["entries"] == entries
    bought = await ana.click(basket, "Buy")
    assert not bought.private
    assert "Mara bought 3 things\n12 gp 5 cp in all" in bought
    assert len(table.dump()["entries"]) == len(entries) + 1
    assert "87 gp 9 sp 5 cp" in await purse(ana)
    assert "basket is empty" in await ana("shop basket")


async def test_taking_out_the_last_line_empties_the_basket(town, ana):
    await take_out(ana, await ana("shop basket", add="Dagger"), "Dagger")
    assert "basket is empty" in await ana("shop basket")


async def test_a_line_that_fails_is_named_and_the_rest_stand(town, ana, ben):
    await ana("shop basket", add="3 x Sunsword", shop=FORGE)
    basket = await ana("shop basket", add="Dagger; 5 x Longsword")
    # 32 gp go on the lines before it.
    assert "5 × Longsword, 75 gp\nLeft out: you would be 7 gp short" in basket
    await ben("shop buy", item="Sunsword", shop=FORGE)
    bought = await ana.click(basket, "Buy")
    assert f"3 × Sunsword: {FORGE} has only 2 left" in bought
    assert "77 gp in all" in bought


async def test_a_failed_roll_is_named_too(mara, gm, dice):
    await gm("gm award", to="Mara", wealth="+10")
    basket = await mara("shop basket", add="BMW M3; Katana")
    assert "40% chance" in basket
    dice.faces.append(2)
    bought = await mara.click(basket, "Buy")
    assert "Mara Voss bought Katana" in bought
    assert "not found" in bought


async def test_a_changed_price_is_shown_and_not_charged(town, gm, ana):
    basket = await ana("shop basket", add="Sunsword", shop=FORGE)
    await gm("shop stock", shop=FORGE, item="Sunsword", price="12 gp")
    again = await ana.click(basket, "Buy")
    assert "Sunsword is now 12 gp, not 10 gp" in again
    assert "100 gp" in await purse(ana)
    assert "12 gp" in await ana.click(again, "Buy")


async def test_the_basket_shows_todays_prices(town, gm, ana):
    await ana("shop basket", add="Sunsword", shop=FORGE)
    await gm("shop stock", shop=FORGE, item="Sunsword", price="12 gp")
    assert "12 gp for 1 thing" in await at_home(ana, "Shop", FORGE, "Basket")


async def test_a_price_raised_while_a_gm_decides_is_not_charged(town, gm, ana):
    await gm("campaign set", setting="approvals", value="everything")
    request = await ana.click(await ana("shop basket", add="Sunsword", shop=FORGE), "Buy")
    await gm("shop stock", shop=FORGE, item="Sunsword", price="12 gp")
    assert "from 10 gp to 12 gp" in await gm.refused_click(request, "Approve")


async def test_a_secret_basket_stays_secret(town, ana):
    await ana("shop basket", add="Dagger", secret=True)
    bought = await ana.click(await ana("shop basket", add="Torch"), "Buy")
    assert bought.entry
    assert bought.private


async def test_a_closed_shop_does_no_trade(town, gm, ana):
    page = await ana("shop basket", add="Sunsword", shop=FORGE)
    await gm("shop close", shop=FORGE)
    page = await ana.click(page, "Buy")
    assert "⚠" in page
    assert "is closed" in page
    assert "100 gp" in await purse(ana)
    assert "is closed" in await ana.refused("shop browse", shop=FORGE)
    assert await ana.suggestions("shop buy", "item", shop=FORGE) == []
    await gm("shop open", name=FORGE)
    assert "bought Sunsword" in await ana.confirms("shop basket", "Buy")


async def test_a_shop_keeps_to_its_channel(town, gm, ana, table):
    bree = table.home.guild.create_text_channel("bree")
    await ana("shop buy", item="Sunsword", shop=FORGE)
    sale = await ana("shop sell", item="Sunsword", shop=FORGE)
    await gm("shop open", name=FORGE, channel=bree)
    assert "another channel" in await ana.refused("shop buy", item="Sunsword", shop=FORGE)
    assert "another channel" in await ana.refused_click(sale, "Sell")
    await ana.at(bree)("shop basket", add="Sunsword", shop=FORGE)
    elsewhere = await ana("shop basket")
    assert "Buy" not in elsewhere.buttons
    assert "another channel" in elsewhere
    await gm("campaign set", setting="approvals", value="everything")
    await ana.at(bree).click(await ana.at(bree)("shop basket"), "Buy")
    queue = await gm("gm requests")
    await gm.click(queue, "Approve")
    assert "1 left" in await swords(gm)


async def test_selling_shows_its_price_first_and_restocks(town, gm, ana):
    await ana("shop buy", item="Sunsword", shop=FORGE)
    preview = await ana("shop sell", item="Sunsword")
    assert preview.private
    assert "5 gp" in preview
    assert "90 gp → 95 gp" in await ana.in_full(await ana.click(preview, "Sell"))
    assert "3 left" in await swords(gm)


async def test_selling_several_restocks_each_of_them(town, gm, ana):
    await ana.confirms("shop buy", "Buy", item="Sunsword", shop=FORGE, quantity=3)
    sale = await ana.confirms("shop sell", "Sell", item="Sunsword", quantity=2)
    assert "70 gp → 80 gp" in await ana.in_full(sale)
    assert "2 left" in await swords(gm)


@pytest.mark.parametrize("source", [None, "Stall"])
async def test_a_sale_at_a_profit_waits_for_a_gm(town, gm, ana, source):
    item = "Sunsword" if source else "Dagger"
    await gm("shop open", name="Stall", system="coins")
    await gm("shop stock", shop="Stall", item="Sunsword", price="2 gp")
    await gm("shop stock", shop=FORGE, item="Dagger", price="10 gp")
    await ana("shop buy", item=item, **({"shop": source} if source else {}))
    request = await ana("shop sell", item=item, shop=FORGE)
    assert "5 gp" in request
    assert "Waiting for a GM" in request
    assert "98 gp → 103 gp" in await gm.in_full(await gm.click(request, "Approve"))


async def test_the_open_market_shows_a_price_before_it_buys(mara):
    await mara("shop buy", item="Katana")
    assert not (await mara("shop sell", item="Katana")).entry


@pytest.mark.parametrize(("restocked", "left"), [(False, 1), (True, 3)])
async def test_undoing_the_first_sale_touches_no_other_buyer(town, gm, ana, ben, restocked, left):
    first = await ana("shop buy", item="Sunsword", shop=FORGE)
    await ben.confirms("shop buy", "Buy", item="Sunsword", shop=FORGE, quantity=2)
    if restocked:
        preview = await gm("cycle end")
        assert f"{FORGE} restocks 1 ware" in preview
        assert f"{FORGE} restocks 1 ware" in await gm.click(preview, "End cycle")
    bens = await purse(ben)
    await undo(gm, first.entry)
    assert f"{left} left" in await swords(gm)
    assert "100 gp" in await purse(ana)
    assert await purse(ben) == bens


@pytest.mark.parametrize(
    ("system", "item", "price"),
    [
        ("coins", "Rope, red", "2gp 5sp"),
        ("wealth", "Katana", "PDC 12"),
        ("resources", "Blaster", "5000"),
        ("points", "Ropes +2", "2xR3"),
        ("assets", "Smithy", "2"),
    ],
)
async def test_stock_goes_out_and_comes_back_in_any_system(gm, table, system, item, price):
    await gm("shop open", name="Stall", system=system)
    await gm("shop stock", shop="Stall", item=item, price=price, stock="2", restock="5")
    sheet = await gm.exports("stock")
    other = (await table.another_server()).gm
    preview = await other.imports(sheet)
    await other.click(preview, preview.buttons[0])
    assert values_in(await other.exports("stock")) == values_in(sheet)
    assert "2 left" in await other("shop browse", shop="Stall")


@pytest.mark.parametrize(
    ("system", "award", "item", "price"),
    [
        ("wealth", {"wealth": "$500"}, "Uzi", "$20"),
        ("resources", None, "Blaster", "50"),
        ("points", {"points": "2xR3"}, "Ropes +1", "1xR1"),
        ("assets", {"assets": "2"}, "Smithy", "1"),
    ],
)
async def test_a_shop_sells_its_last_one_in_any_system(dex, gm, system, award, item, price):
    if award:
        await gm("gm award", to="Dex", **award)
    await gm("shop open", name="Stall", system=system)
    await gm("shop stock", shop="Stall", item=item, price=price, stock="1")
    card = await dex.click(await dex("shop basket", add=item, shop="Stall"), "Buy")
    if system == "assets":
        card = await gm.click(card, "Approve")
    assert f"bought {item}" in card
    assert item in await dex(f"{system} show")
    assert "sold out" in await dex.refused("shop buy", item=item, shop="Stall")


async def test_a_basket_can_be_filled_and_bought_without_its_card(town, ana, table):
    campaign = await table.home.campaign()
    mara = await table.home.id_of("Mara")
    call = Caller(User(ana.member.id, "ana"), gm=False, event=None)
    dagger = Line("coins", "Dagger", 200)
    for edit in ({"add": (dagger,)}, {"add": (dagger, dagger)}, {"remove": (dagger,)}):
        basket = await campaign.play(call, EditBasket(mara, **edit))
    kept = await campaign.offers.in_slot(basket_slot(mara))
    (line,) = lines_in(kept.offer)
    assert line.quantity == 2
    assert (await campaign.press(call, basket.offer_id, 0)).entry
    with pytest.raises(Refusal, match="too late"):
        await campaign.press(call, basket.offer_id, 0)
    assert "96 gp" in await purse(ana)


async def test_a_full_basket_fits_on_its_card(town, gm, ana):
    names = [f"Nail {number}" for number in range(51)]
    rows = "".join(f"{FORGE},{name},1 cp\n" for name in names)
    preview = await gm.imports(f"shop,name,price\n{rows}")
    await gm.click(preview, preview.buttons[0])
    basket = await ana("shop basket", add="; ".join(names[:50]), shop=FORGE)
    assert "holds 50" in await ana.refused("shop basket", add=names[50], shop=FORGE)
    assert f"Mara bought 50 things at {FORGE}\n5 sp" in await ana.click(basket, "Buy")


async def test_any_line_of_a_long_basket_can_be_taken_out(town, gm, ana):
    names = [f"Nail {number:02} {'🔩' * 70}" for number in range(1, 28)]
    rows = "".join(f"{FORGE},{name},1 cp\n" for name in names)
    await gm.click(await gm.imports(f"shop,name,price\n{rows}"), "Import")
    await ana("shop basket", add="; ".join(names), shop=FORGE)
    panel = await at_home(ana, "Shop", "Basket", "Change")
    await panel.choose("Take out (26–27)", "Nail 27")
    assert "26 things" in panel
    basket = await ana.click(await ana("shop basket"), "Change")
    (option,) = [each for each in basket.controls if "options" in each][-1]["options"]
    assert option["label"].startswith("Nail 26")
    assert "25 things" in await ana.pick(basket, "Take out (26", option["value"])


@pytest.mark.parametrize(
    ("licensed", "black_market"), [(False, "on"), (True, "on"), (False, "off")]
)
async def test_a_shop_issues_no_licence(mara, gm, licensed, black_market):
    await gm("campaign set", setting="black_market", value=black_market)
    if licensed:
        await gm("gm grant", to="Mara", item="Licence (military)")
    await gm("shop open", name="Stall", system="wealth")
    await gm("shop stock", shop="Stall", item="Uzi", price="$20")
    await mara("shop buy", item="Uzi", shop="Stall")
    assert (b"unlicensed" in await gm.exports()) == (black_market == "on" and not licensed)


async def test_a_service_is_paid_for_and_not_carried(town, ana):
    await ana.confirms("shop buy", "Buy", item="Stabling (1 day)", quantity=2)
    sheet = await purse(ana)
    assert "99 gp" in sheet
    assert "Stabling" not in sheet


async def test_only_a_player_who_browses_is_told_to_make_a_character(town, table, gm):
    newcomer = table.home.join("cy")
    assert "You need a character" in await newcomer("shop browse", shop=FORGE)
    assert "You need a character" not in await gm("shop browse", shop=FORGE)
