import pytest

from rules.economy.market import Market
from rules.wealth.catalogue import ITEMS
from rules.wealth.possessions import Possession
from tests.support.files import without_notes


async def labels(person, command, option, typed, **filled):
    choices = await person.member.autocomplete(person.channel, command, option, typed, **filled)
    return [choice["name"] for choice in choices]


async def buy(person, item):
    return await person.click(await person("wealth check", item=item, take=20), "Pay exactly")


async def books_of(table):
    return (await table.home.campaign()).books


async def test_a_tent_is_kept_and_a_service_is_not(mara, table):
    await buy(mara, "Tent, 2-person dome")
    await buy(mara, "Bribery, bouncer")
    books = await books_of(table)
    assert [each.name for each in books.every(Possession)] == ["Tent, 2-person dome"]
    assert len(ITEMS.rows(books)) == 176 + 134
    assert sum(row.category == "service" for row in ITEMS.rows(books)) == 23


async def test_every_bundled_item_survives_the_roster(mara, gm, table):
    names = [row.name for row in ITEMS.rows(await books_of(table))]
    cell = "; ".join(f"1 × {name}" for name in names)
    preview = await gm.imports(f'name,possessions\nMara Voss,"{cell}"\n')
    await gm.click(preview, preview.buttons[0])
    held = (await books_of(table)).every(Possession)
    as_listed = {each.name if each.per == 1 else f"{each.name} ({each.quantity})" for each in held}
    assert as_listed == set(names)
    assert not (await gm.imports(await gm.exports())).buttons


async def test_a_name_without_its_count_finds_the_box(mara, gm):
    assert "Dynamite (12)" in await buy(mara, "dynamite")
    await gm("gm catalogue item", name="Dynamite", pdc="20")
    assert "needed 20" in await mara("wealth check", item="Dynamite (12)", take=20)
    assert await mara.suggestions("wealth check", "item", "dynamite") == ["Dynamite (12)"]


@pytest.mark.parametrize(
    ("command", "option", "typed", "label"),
    [
        ("wealth check", "item", "longsword", "Longsword · $125.89 · PDC 11"),
        ("assets buy", "property", "smithy", "Smithy · 4 Assets"),
        ("resources check", "item", "blaster", "Blaster · 500 credits"),
        ("points buy", "item", "grapnel", "Grapnel · 1 point of size 3 · Climbing +1"),
        ("gm grant", "item", "longsword", "Longsword · $125.89"),
    ],
)
async def test_suggestions_show_the_price(mara, gm, command, option, typed, label):
    await gm("gm catalogue good", name="Blaster", cost="500")
    await gm("gm catalogue equipment", name="Grapnel", action="Climbing", level="3")
    (shown,) = await labels(gm, command, option, typed)
    assert shown.startswith(label)


async def test_a_label_is_accepted_after_its_price_has_changed(mara, gm):
    (label,) = await labels(mara, "wealth check", "item", "katana")
    await gm("gm catalogue item", name="Katana", pdc="20")
    assert "needed 20" in await mara("wealth check", item=label, take=20)


@pytest.mark.parametrize("declared", [{}, {"cost": "1"}, {"cost": "90k"}])
@pytest.mark.parametrize(
    ("command", "more"),
    [
        ("check", {"take": 10}),
        ("odds", {}),
        ("haggle", {"persuasion": 5, "take": 10}),
        ("outfit", {}),
    ],
)
async def test_a_listed_good_has_its_own_price(dex, gm, command, more, declared):
    preview = await gm.imports("name,cost,category\nBlaster pistol,500,weapon\n")
    await gm.click(preview, preview.buttons[0])
    card = await dex(f"resources {command}", item="blaster-pistol", **more, **declared)
    assert "500 credits" in card
    assert "declared price" not in card


async def test_an_unlisted_good_needs_a_cost(dex):
    assert "such as 500" in await dex.refused("resources outfit", item="Blaster")


async def test_what_is_off_the_market_cannot_be_bought_until_it_is_back(mara, gm):
    await buy(mara, "Katana")
    found = await mara("wealth check", item="Katana", take=20)
    await gm("gm catalogue remove", catalogue="item", name="Katana")
    assert "off the market" in await mara.refused_click(found, "Pay exactly")
    assert "off the market" in await mara.refused("wealth check", item="katana", pdc=20)
    assert await mara.suggestions("wealth check", "item", "katana") == []
    await gm("gm grant", to="Mara", item="Katana")
    assert "2 × Katana" in await mara("wealth show")
    assert "back on the market" in await gm("gm catalogue item", name="Katana")
    await buy(mara, "Katana")


@pytest.mark.parametrize(
    ("system", "catalogue", "name"),
    [
        ("wealth", "item", "Katana"),
        ("coins", "ware", "Dagger"),
        ("points", "equipment", "Ropes"),
        ("assets", "holding", "Smithy"),
        ("assets", "vehicle", "Covered Wagon"),
    ],
)
async def test_any_market_can_lose_an_item(mara, gm, table, system, catalogue, name):
    removal = await gm("gm catalogue remove", catalogue=catalogue, name=name)
    books = await books_of(table)
    market = books.declared(Market)[system]
    assert market.find_ware(books, None, name) is None
    assert not [ware for ware in market.wares(books) if ware.name.startswith(name)]
    assert market.shop_ware(books, name.lower(), 5).name.startswith(name)
    assert name in await gm("gm grant", to="Mara", item=name, system=system)
    unsold = await gm.exports("unsold")
    undo = await gm("gm undo", entry=removal.entry)
    await gm.click(undo, undo.buttons[0])
    assert market.find_ware(await books_of(table), None, name)
    preview = await gm.imports(without_notes(unsold))
    await gm.click(preview, preview.buttons[0])
    assert market.find_ware(await books_of(table), None, name) is None


async def test_points_and_assets_refuse_what_is_off_the_market(mara, gm):
    await gm("gm catalogue remove", catalogue="equipment", name="Ropes")
    await gm("gm catalogue remove", catalogue="holding", name="Smithy")
    assert "off the market" in await mara.refused("points buy", item="Ropes +2")
    assert "off the market" in await mara.refused("assets buy", property="Smithy", price=1)


async def test_a_sale_shows_its_price_first(mara, gm):
    await gm("gm grant", to="Mara", item="Car", pdc=31)
    preview = await mara("wealth sell", item="Car")
    assert "$6,309.57" in preview
    assert (preview.private, preview.entry, preview.buttons) == (True, None, ["Sell", "Cancel"])
    sold = await mara.click(preview, "Sell")
    assert sold.entry
    assert not sold.private


async def test_a_gms_sale_of_property_shows_its_price_first(mara, gm):
    await gm("assets setup", character="Mara")
    await gm("assets buy", property="Covered Wagon", character="Mara")
    preview = await gm("assets sell", property="Covered Wagon", character="Mara")
    assert preview.entry is None
    assert (await gm.click(preview, "Sell")).entry


async def test_an_approved_sale_is_not_confirmed_again(mara, gm):
    assert (await gm.click(await mara("wealth sell", item="Painting", pdc=20), "Approve")).entry


async def test_a_grant_goes_to_the_system_that_is_played(mara, dex, gm):
    assert "Longsword · price $125.89" in await gm("gm grant", to="Mara", item="Longsword")
    await gm("gm grant", to="Dex", item="Holocron", quantity=2)
    assert "2 × Holocron" in await dex("resources show")
    assert "add its pdc" in await gm.refused("gm grant", to="Mara", item="Holocron")


async def test_an_unclear_payout_is_asked_about_as_a_grant_is(mara, gm):
    await gm("gm award", to="Mara", coins="1 gp")
    question = await gm("gm payout", to="Mara", amount="3 gp", items="Longsword")
    assert set(question.buttons) == {"Grant in Wealth", "Grant in Coins", "Cancel"}
    assert "4 gp" not in await mara("coins show")
    assert "Longsword" in await gm.click(question, "Grant in Coins")
    assert "4 gp" in await mara("coins show")


async def test_an_unclear_grant_is_asked_about(mara, gm):
    await gm("gm award", to="Mara", coins="1 gp")
    question = await gm("gm grant", to="Mara", item="Longsword")
    assert set(question.buttons) == {"Grant in Wealth", "Grant in Coins", "Cancel"}
    await gm.click(question, "Grant in Coins")
    assert "Longsword" in await mara("coins show")
    assert "Longsword" not in await mara("wealth show")


@pytest.mark.parametrize("marks", [{}, {"stolen": True}])
async def test_a_grant_to_several_is_one_entry(mara, dex, gm, marks):
    assert (await gm("gm grant", to="ana, ben", item="Katana", **marks)).entry
    for player in (mara, dex):
        assert "Katana" in await player("wealth show")


async def test_wealths_options_are_refused_in_another_system(mara, gm):
    assert "Only Wealth" in await gm.refused("gm grant", to="Mara", item="X", pdc=3, system="coins")


async def test_a_shop_can_stock_what_the_open_market_has_lost(mara, gm):
    await gm("gm catalogue remove", catalogue="item", name="Katana")
    await mara.refused("shop buy", item="Katana")
    await gm("shop open", name="Dojo", system="wealth")
    await gm("shop stock", shop="Dojo", item="katana", price="$200")
    await mara("shop buy", item="Katana", shop="Dojo")
    assert "Katana · $158.49 · PDC 12" in await mara("wealth show")


async def test_buying_anyway_stops_at_a_new_price(dex, gm, dice):
    await gm("gm catalogue good", name="Speeder", cost="71k")
    dice.faces.append(1)
    failed = await dex("resources check", item="Speeder")
    await gm("gm catalogue good", name="Speeder", cost="90k")
    assert "price has changed" in await dex.refused_click(failed, "Buy anyway")


async def test_a_pool_cannot_pay_for_what_has_left_the_market(mara, dex, gm):
    await gm("gm award", to="Dex", wealth="+17")
    offer = await mara("wealth pool", item="Katana", take=20, partners="Dex")
    found = await dex.click(offer, "Accept")
    await gm("gm catalogue remove", catalogue="item", name="Katana")
    assert "off the market" in await mara.refused_click(found, "Pay exactly")


async def test_suggestions_have_a_rate_limit_of_their_own(mara, table, monkeypatch):
    monkeypatch.setattr(table.env.bot.dispatcher, "_rate_limit", 1)
    answers = [await mara.suggestions("wealth check", "item", "katana") for _ in range(11)]
    assert answers == [["Katana"]] * 10 + [[]]
    assert "Mara" in await mara("wealth show")
