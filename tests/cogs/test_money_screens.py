"""Shopping, belongings, money, trades and the party's fund, by tapping."""

from typing import NamedTuple

import pytest

from rules.economy.market import Market
from tests.support.panels import Tapper, at_home


class Game(NamedTuple):
    system: str
    award: dict
    ware: str
    price: str
    amount: str
    """Some of the award, as it is both typed and shown."""


GAMES = [
    Game("wealth", {"wealth": "$1,000"}, "Katana", "$10.00", "$25.00"),
    Game("resources", {"balance": "+50"}, "Blaster", "10", "10 Balance"),
    Game("points", {"points": "2xR7"}, "Ropes +1", "1xR1", "1 point of size 2"),
    Game("coins", {"coins": "100 gp"}, "Sunsword", "10 gp", "7 gp"),
]
in_coins = pytest.mark.parametrize("game", GAMES[-1:], indirect=True, ids=["coins"])
in_resources = pytest.mark.parametrize("game", GAMES[1:2], indirect=True, ids=["resources"])


@pytest.fixture(params=GAMES, ids=lambda game: game.system)
async def game(request, gm, ana, ben):
    """Mara and Dex have money, and the forge has five of one ware."""
    game = request.param
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    if game.system == "resources":
        await gm("resources setup", charisma=3, trained=True, character="Mara")
    await gm("gm award", to="Mara, Dex", **game.award)
    buys_back = 0 if game.system == "resources" else 50
    await gm("shop open", name="Forge", system=game.system, buys_back=buys_back)
    await gm("shop stock", shop="Forge", item=game.ware, price=game.price, stock="5")
    return game


@pytest.fixture
async def owner(game, ana):
    """Ana, whose Mara has three of the ware."""
    await ana.confirms("shop buy", "Buy", shop="Forge", item=game.ware, quantity=3)
    return ana


def public_cards(person):
    return sum(not message.flags.ephemeral for message in person.channel.history())


async def stock_up(gm, game, names, category=lambda name: ""):
    rows = "".join(f"Forge,{name},{game.price},{category(name)}\n" for name in names)
    preview = await gm.imports(f"shop,name,price,category\n{rows}")
    await gm.click(preview, preview.buttons[0])


async def test_a_ware_is_picked_and_bought(game, ana):
    panel = await at_home(ana, "Shop", "Forge")
    assert "5 left" in panel
    await (await panel.tap(game.ware)).tap("Buy")
    assert panel.taps == 4
    assert f"Mara bought {game.ware} at Forge" in panel.card
    assert not panel.card.private
    assert "4 left" in panel


async def test_several_are_bought_and_a_mistake_is_named(game, ana):
    panel = await at_home(ana, "Shop", "Forge", game.ware)
    await (await panel.tap("Buy several")).submit(quantity="6")
    assert "only 5 left" in panel
    await (await panel.tap("Try again")).submit(quantity="5")
    await panel.tap(panel.screen.buttons[0])
    if game.system == "points":
        await panel.tap("Buy anyway")
    assert f"5 × {game.ware}" in panel.card
    assert "sold out" in panel
    assert panel.screen.buttons == ["Back"]


async def test_fifteen_things_in_a_basket_make_one_public_card(game, gm, ana, table):
    books = (await table.home.campaign()).books
    names = [f"Nail {number:02}" for number in range(14)]
    if game.system == "points":
        wares = books.declared(Market)["points"].wares(books)
        names = [ware.name for ware in wares if ware.name != game.ware][:14]
    await stock_up(gm, game, names)
    await gm("gm award", to="Mara", **game.award)
    public = public_cards(ana)
    panel = await at_home(ana, "Shop", "Forge")
    if "Browse a category…" in [each.get("placeholder") for each in panel.screen.controls]:
        await panel.tap("Everything")
    for turn in ("Next", "Next", "Basket (15)"):
        await panel.choose("Add to basket", *panel.options("Add to basket"))
        await panel.tap(turn)
    assert panel.card is None
    assert "for 15 things" in panel
    await panel.tap("Buy")
    if game.system == "points":
        await panel.tap("Buy anyway")
    assert "Mara bought 15 things at Forge" in panel.card
    assert public_cards(ana) == public + 1
    assert "basket is empty" in panel


@in_coins
async def test_a_basket_is_kept_changed_and_emptied(game, ana, table):
    panel = await at_home(ana, "Shop", "Forge", game.ware)
    await (await panel.tap("Buy several")).submit(quantity="2", basket=True)
    await table.restart()
    await panel.choose("Add to basket", game.ware)
    assert "30 gp for 1 thing" in await panel.tap("Basket (1)")
    await panel.tap("Back")
    for label in ("Basket", "Change", "Empty"):
        await panel.tap(label)
    assert panel.screen.buttons == ["Back"]
    assert "You have 100 gp" in panel


@in_coins
async def test_a_stale_button_never_pays_a_new_price(game, gm, ana):
    panel = await at_home(ana, "Shop", "Forge", game.ware)
    await gm("shop stock", shop="Forge", item=game.ware, price="90 gp")
    await panel.tap("Buy")
    assert panel.card is None
    assert "just changed" in panel
    assert "Buy for 90 gp" in (await panel.tap(game.ware)).screen.buttons


@in_coins
async def test_five_thousand_wares_are_paged_searched_and_sorted_by_category(game, gm, ana):
    names = [f"Nail {number:04}" for number in range(4999)]
    await stock_up(gm, game, names, lambda name: f"Bin {int(name[-4:]) % 40:02}")
    panel = await at_home(ana, "Shop", "Forge", "Everything", "Next")
    assert "5,000 wares · page 2 of 834" in panel
    assert "Nail 0007" in panel
    await (await panel.tap("Search")).submit(page="834")
    assert "Sunsword" in panel
    await (await panel.tap("Search")).submit(search='"4321')
    await (await panel.tap("Nail")).tap("Buy")
    assert "bought Nail 4321" in panel.card
    await panel.tap("Back")
    await (await panel.choose("Browse a category", "More")).choose("Bin 20 to", "Bin 39")
    assert "Bin 39\n124 wares" in panel


async def test_the_open_market_shows_a_chance_and_what_is_beyond_reach(mara):
    panel = await at_home(mara, "Shop", "Search")
    await panel.submit(search="BMW M3")
    assert "40% chance" in panel  # A WB of +17 finds PDC 30 on a 13 or more.
    assert (await panel.tap("BMW")).screen.buttons[0].startswith("Roll to buy for $")
    await panel.tap("Back")
    await (await panel.tap("Search")).submit(search="Learjet")
    assert "too expensive" in panel
    assert panel.screen.buttons == ["Search", "More ways to buy", "Back"]


@in_coins
async def test_a_closed_shop_shows_nothing(game, gm, ana):
    panel = await at_home(ana, "Shop")
    await gm("shop close", shop="Forge")
    await panel.tap("Enter")
    assert "not open here" in panel
    assert "Forge" not in panel


@pytest.mark.parametrize(
    ("game", "paid"),
    [(GAMES[0], "$10.00"), (GAMES[2], "1 point of size 1"), (GAMES[3], "10 gp")],
    indirect=["game"],
)
async def test_a_sale_shows_its_price_first(owner, game, paid):
    """Two go for half of their price each."""
    panel = await at_home(owner, "Belongings", "Open")
    if game.system == "wealth":
        await panel.choose("Sell to", "Forge")
    else:
        await panel.tap("Sell")
    await panel.submit(quantity="2")
    assert paid in panel
    assert panel.card is None
    await panel.tap("Sell")
    assert f"Mara sold 2 × {game.ware}" in panel.card


@in_resources
async def test_nothing_is_offered_for_sale_where_no_one_buys(owner):
    panel = await at_home(owner, "Belongings", "Open")
    assert "No one here buys this" in panel
    assert "Sell" not in panel.screen.buttons


async def test_items_are_given_and_dropped(owner, game, ben):
    panel = await at_home(owner, "Belongings", "Open", "Give")
    await (await panel.choose("Choose a character", "Dex")).submit(quantity="2")
    assert f"2 × {game.ware}" in await at_home(ben, "Belongings")
    for label in ("Open", "Use up", "Discard"):
        await panel.tap(label)
    assert "Nothing yet" in panel


async def test_money_is_given_to_a_picked_players_character(game, ana, ben):
    panel = await at_home(ana, "Money", "Give")
    await (await panel.choose("Or pick their player", ben.member)).submit(amount=game.amount)
    assert "Dex" in panel.card
    assert game.amount in panel.card
    assert panel.card.entry


@in_coins
async def test_people_are_found_by_search_and_then_come_first(game, gm, ana):
    await gm("character create", name="Old Zed", npc=True)
    await gm("character create", name="Zealous Spy", hidden=True)
    panel = await at_home(ana, "Money", "Give")
    assert panel.options("Choose a character") == ["Dex"]
    await (await panel.tap("Search")).submit(search="ze")
    assert panel.options("Choose a character") == ["Old Zed"]
    await (await panel.choose("Choose a character", "Old Zed")).submit(amount="1 gp")
    assert "99 gp" in panel
    await panel.tap("Give")
    assert panel.options("Choose a character") == ["Old Zed", "Dex"]


@in_coins
async def test_money_is_spent_and_arrears_are_paid(game, gm, ana):
    panel = await at_home(ana, "Money", "Pay for something")
    await panel.submit(amount="100 gp", on="A feast")
    assert "paid for a feast" in panel.card
    preview = await gm("gm charge", to="Mara", amount="4 gp")
    await gm.click(preview, preview.buttons[0])
    await gm("gm award", to="Mara", coins="10 gp")
    panel = await at_home(ana, "Money", "Pay now")
    assert "6 gp" in panel
    assert "arrears" not in await at_home(ana, "Money")


@in_resources
async def test_a_loan_is_made_repaid_and_forgiven(game, ana, ben):
    lender = await at_home(ana, "Money", "Lend")
    await (await lender.choose("Choose a character", "Dex")).submit(amount="20", interest="5")
    await ben.click(lender.card, "Accept")
    borrower = await at_home(ben, "Money", "See loans", "Repay")
    assert borrower.fields["amount"]["value"] == "25 Balance"
    await borrower.submit(amount="10")
    assert "you owe 15 Balance" in borrower
    lender = await at_home(ana, "Money", "See loans", "Forgive")
    await (await lender.submit()).tap("Forgive")
    assert "loan" not in lender


async def test_an_item_is_traded_for_money(owner, game, ben):
    panel = await at_home(owner, "Belongings", "Open", "Trade")
    await (await panel.choose("Choose a character", "Dex")).submit(quantity="2")
    await (await panel.tap("Name a price")).submit(for_money=game.amount)
    await panel.tap("Offer it")
    assert f"Dex gave {game.amount}" in await ben.click(panel.card, "Accept")
    assert f"2 × {game.ware}" in await at_home(ben, "Belongings")


async def test_the_fund_and_the_stash_are_shared(owner, game, gm, ben):
    await gm("gm party save", name="Crew", members="Mara, Dex")
    panel = await at_home(owner, "Party", "Add")
    await panel.submit(amount=game.amount)
    assert "into the fund of Crew" in panel.card
    panel = await at_home(owner, "Belongings", "Open")
    await (await panel.choose("Put in a shared stash", "Crew")).submit(quantity="1")
    panel = await at_home(ben, "Party", "Take")
    await panel.submit(amount=game.amount)
    assert "No money" in panel
    await (await panel.tap("Open")).tap("Take")
    assert f"Dex claimed {game.ware}" in panel.card


@in_coins
async def test_a_fund_is_closed_to_someone_who_has_left(game, gm, ana, ben):
    await gm("gm party save", name="Crew", members="Mara, Dex")
    await ana("party deposit", amount="33 gp")
    panel = await at_home(ben, "Party")
    await gm("gm party save", name="Crew", members="Mara")
    await panel.tap("Take")
    assert "no share" in panel
    assert "33 gp" not in panel


@in_coins
async def test_belongings_are_paged_and_searched(game, gm, ana):
    for number in range(9):
        await gm("gm grant", to="Mara", item=f"Relic {number}")
    panel = await at_home(ana, "Belongings", "Next")
    assert "Relic 8" in panel
    await (await panel.tap("Search")).submit(search="3")
    assert "1 found" in panel
    assert "Relic 3" in panel


@in_resources
async def test_the_command_gives_a_belonging_too(owner, ben):
    await owner.refused("resources give", to="Dex", item="Blaster", amount="5")
    await owner("resources give", to="Dex", item="Blaster", quantity=2)
    assert "2 × Blaster" in await ben("resources show")


async def test_a_possession_is_sold_on_the_open_market(mara, gm):
    await gm("gm grant", to="Mara", item="Katana")
    panel = await at_home(mara, "Belongings", "Open", "Sell")
    assert "Sell Katana at this price?" in panel
    assert "Nothing yet" in await panel.tap("Sell")


@in_coins
async def test_the_fullest_shelf_keeps_within_discords_limits(game, gm, ana):
    names = [f"{number:02}{'*_' * 39}" for number in range(21)]
    await stock_up(gm, game, names, lambda name: name)
    panel = await at_home(ana, "Shop", "Forge", "Everything", "Next")
    await panel.choose("Add to basket", *panel.options("Add to basket"))
    assert panel.screen.buttons == ["Previous", "Next", "Search", "Basket (6)", "Back"]
    assert names[11] in panel


async def shelf_with(person, search):
    panel = await (await Tapper(person).open()).tap("Shop")
    return await (await panel.tap("Search")).submit(search=search)


async def test_a_shelf_says_that_a_small_thing_is_free_and_the_card_says_why(mara):
    # The table takes nothing for a PDC at or below the WB. A Katana is PDC 12.
    panel = await shelf_with(mara, "katana")
    assert "Katana · free" in panel
    assert "Its price, $158.49, is small change to you" in await panel.tap("Katana")
    await panel.tap("Buy for free")
    assert "Free · its price, $158.49, is small change to a buyer this rich" in panel.card
    assert "You have $50,118.72" in panel


async def test_a_shelf_and_a_basket_give_the_tables_cost_where_that_is_less(mara, gm):
    # PDC 34 is $25,118.86. From +17 it is three steps down, to $25,118.86, so $24,999.86.
    await gm("gm catalogue item", name="Lab rig", pdc="34")
    panel = await shelf_with(mara, "lab rig")
    assert "Buy for $24,999.86" in (await panel.tap("Lab rig")).screen.buttons
    assert "Its list price is $25,118.86" in panel
    basket = await mara("shop basket", add="Lab rig")
    assert "$24,999.86 for 1 thing" in basket
    assert "$25,118.86" in await mara.click(basket, "Change")


async def test_a_shelfs_menus_give_the_same_cost_as_its_button(mara):
    panel = await shelf_with(mara, "katana")
    options = [option for each in panel.screen.controls for option in each.get("options", ())]
    notes = [each["description"] for each in options if each["label"] == "Katana"]
    assert notes == ["free", "free"]


async def test_a_shelf_tells_a_debtor_of_their_arrears_before_they_try_to_buy(mara, gm):
    await gm("gm set", character="Mara", field="arrears", value="$70")
    assert "After the $70.00 that you owe" in await shelf_with(mara, "katana")


async def test_a_stale_free_button_charges_nothing(mara, gm):
    panel = await shelf_with(mara, "katana")
    await panel.tap("Katana")
    await gm("campaign set", setting="wealth_payment", value="exact")
    await panel.tap("Buy for free")
    assert "nothing was done" in panel
    assert "Katana · $158.49" in panel
