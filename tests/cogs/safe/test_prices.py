"""A GM's price stands, and an item is more than its name. Coins' prices are the SRD 5.1's."""

import pytest

from rules.campaign.columns import SetValue
from rules.coins.sheet import Carried
from rules.economy.arrears import Arrears
from rules.economy.grants import Grant
from rules.economy.handover import Discard, GiveItem
from rules.economy.lots import Lot
from rules.economy.money import Money
from rules.economy.sharing.drawing import Claim, Stash
from rules.economy.sharing.estates import Bequeath
from rules.economy.sharing.trades import Bundle, Trade
from rules.economy.shops.buying import Buy
from rules.economy.shops.keeping import CloseShop, OpenShop, StockShop
from rules.economy.shops.lines import read_lines
from rules.economy.shops.records import find_shop, find_stock
from rules.economy.shops.selling import Sell
from rules.engine import Character, Refusal
from rules.ledger.undo.action import Undo
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.paying import Outfit
from rules.resources.buying.preparing import ResourcesOdds, RollHaggle
from rules.resources.purchase import Purchase
from rules.resources.setup import ResourcesSetUp
from rules.resources.sheet import Belonging, ResourcesSheet
from rules.wealth.goods import Wanted
from rules.wealth.possessions import Possession
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.gm import GrantItem
from rules.wealth.trade.odds import WealthOdds
from rules.wealth.trade.pooling import Pledge, Pool
from tests.support.panels import at_desk, at_home

ANA, BEN = 1, 2


@pytest.fixture
def cast(desk):
    means = {"coins": "2,000 gp", "wealth": "$200,000", "points": "9xR4"}
    return desk.character("Mara", 1, ANA, **means), desk.character("Dex", 1, BEN, **means)


def shop_with(desk, system, item, price, *counts, name="Watto", **terms):
    desk.gm(OpenShop(name, system, **terms))
    shop = find_shop(desk.books, name)
    desk.gm(StockShop(shop.id, item, price, *counts, as_typed=True))
    return shop


def buy(desk, buyer, shop, text):
    character = desk.books.find(Character, buyer)
    return desk.play(character.player, Buy(buyer, read_lines(desk.books, character, shop, text)))


def undo(desk, played):
    preview = desk.gm(Undo(played.entry))
    return desk.press(preview, preview.labels[-2])


# Declared prices


async def test_a_typed_cost_does_not_undercut_a_shop(dex, gm):
    await gm("shop open", name="Watto", system="resources")
    await gm("shop stock", shop="Watto", item="X-wing", price="150,000")
    card = await dex("resources check", item="X-wing", cost="10", take=10)
    assert "150,000 credits" in card
    assert "bought" not in card


async def test_a_secret_shop_sets_no_price_until_it_is_revealed(dex, gm):
    before = await dex("resources odds", item="X-wing", cost="10")
    opened = await gm("shop open", name="Watto", system="resources", secret=True)
    await gm("shop stock", shop="Watto", item="X-wing", price="150,000")
    assert (await dex("resources odds", item="X-wing", cost="10")).text == before.text
    for_dex = await gm("resources check", item="X-wing", cost="10", take=10, character="Dex")
    assert "150,000" not in for_dex
    await gm.confirms("gm reveal", "Reveal", entry=opened.entry)
    assert "150,000 credits" in await dex("resources odds", item="X-wing", cost="10")


@pytest.mark.parametrize("name", ["X-wing (T-65)", "x wings", "XWING (t-65)"])
@pytest.mark.parametrize("where", ["open", "closed", "elsewhere"])
def test_every_way_to_buy_takes_the_shops_price_and_names_no_shop(desk, cast, name, where):
    mara, dex = cast
    desk.gm(ResourcesSetUp(mara, {"trained": True}))
    channel = 77 if where == "elsewhere" else None
    for system, price in {"resources": "150,000", "wealth": "$150,000"}.items():
        shop = shop_with(desk, system, "X-wing (T-65)", price, name=f"Z {system}", channel=channel)
        if where == "closed":
            desk.gm(CloseShop(shop.id))
    purchase, wanted = Purchase(name, 10), Wanted(name, cents=10_00)
    doors = [
        ResourcesCheck(mara, purchase, 10),
        ResourcesOdds(mara, purchase),
        RollHaggle(mara, purchase, 0, "friendly", 10),
        WealthCheck(mara, wanted, take=20),
        WealthCheck(mara, Wanted(name, pdc=2), take=20),
        WealthOdds(mara, wanted),
        Pool((Pledge(mara, None), Pledge(dex, None)), wanted, 20),
    ]
    for action in doors:
        card = desk.play(ANA, action)
        assert "150,000" in card
        assert "Z " not in card
    with pytest.raises(Refusal, match="this counts as 100,000"):
        desk.play(ANA, Outfit(mara, purchase))


def test_the_cheapest_shop_sets_the_least_and_other_things_are_declared_freely(desk, cast):
    mara, _ = cast
    shop_with(desk, "wealth", "Holocron", "$900")
    shop_with(desk, "wealth", "Holocron", "$700", name="Stall")
    shop_with(desk, "wealth", "Orb +3", "$700", name="Stall")
    shop_with(desk, "coins", "Idol", "700 gp", name="Temple")
    asked = [("Holocron", 5, 700), ("Holocron", 800, 800), ("Orb", 5, 5), ("Idol", 5, 5)]
    for name, declared, costs in asked:
        card = desk.play(ANA, WealthCheck(mara, Wanted(name, cents=100 * declared), take=20))
        assert f"Pay exactly (${costs}.00)" in card.labels


def test_a_find_cannot_be_paid_for_below_a_price_that_a_shop_has_since_set(desk, cast):
    found = desk.play(ANA, WealthCheck(cast[0], Wanted("Holocron", cents=500), take=20))
    shop_with(desk, "wealth", "Holocron", "$900")
    again = desk.press(found, "Pay exactly", ANA)
    assert again.waits
    assert "Pay exactly ($900.00)" in again.labels


# Offers


def asking_for(cast, name):
    return Trade(*cast, Bundle((Money("wealth", 5000_00),)), Bundle(items=(Lot(name),)))


async def test_a_namesake_goes_back_to_whoever_offered_the_trade(mara, dex, gm):
    await gm("gm grant", to="Dex", item="Holocron", pdc=24)
    offer = await mara("trade", **{"with": "Dex"}, give_money="$5,000", get_items="Holocron")
    await dex.confirms("wealth discard", "Discard", item="Holocron")
    await gm("gm grant", to="Dex", item="Holocron", pdc=1)
    shown = await dex.click(offer, "Accept")
    assert not shown.entry
    assert "Holocron · price $12.59" in shown
    assert "Mara Voss's player" in await dex.refused_click(shown, "Accept")
    assert "Mara Voss traded with Dex Órlan" in await mara.click(shown, "Accept")


@pytest.mark.parametrize(
    ("held", "system", "asked", "is_plain"),
    [
        ("Katana", "wealth", "katanas", True),
        ("Katana [PDC 1]", "wealth", "Katana", False),
        ("Katana", "resources", "Katana", False),
        ("Ruby", "coins", "ruby", True),
        ("Ruby (glass)", "coins", "Ruby", False),
        ("Ropes +1", "points", "Ropes", True),
    ],
)
def test_only_what_a_name_plainly_means_needs_no_second_look(
    desk, cast, held, system, asked, is_plain
):
    desk.gm(Grant(cast[1:], held, system=system, as_typed=True))
    answer = desk.press(desk.play(ANA, asking_for(cast, asked)), "Accept", BEN)
    assert answer.waits != is_plain


def test_what_the_second_look_showed_cannot_be_swapped_either(desk, cast):
    _, dex = cast
    desk.gm(GrantItem(dex, "Katana", 30))
    shown = desk.press(desk.play(ANA, asking_for(cast, "Katana")), "Accept", BEN)
    desk.press(desk.play(BEN, Discard(dex, "wealth", "Katana")), "Discard", BEN)
    desk.gm(GrantItem(dex, "Katana"))
    with pytest.raises(Refusal, match="no longer what was shown"):
        desk.press(shown, "Accept", ANA)


@pytest.mark.parametrize("door", ["trade", "gift", "stash"])
def test_a_swapped_item_is_shown_afresh(desk, cast, door):
    mara, dex = cast
    desk.set("approvals", "everything")
    desk.gm(GrantItem(mara, "Holocron", 24))
    action = {
        "trade": Trade(mara, dex, Bundle(items=(Lot("Holocron"),)), Bundle((Money("coins", 5),))),
        "gift": GiveItem(mara, dex, "wealth", "Holocron"),
        "stash": Stash(mara, "everyone", Lot("Holocron")),
    }[door]
    asked = desk.play(ANA, action)
    assert "price $2,511.89" in asked
    desk.press(desk.play(ANA, Discard(mara, "wealth", "Holocron")), "Discard", ANA)
    desk.gm(GrantItem(mara, "Holocron", 1))
    again = desk.press(asked, asked.labels[0])
    assert again.labels == asked.labels
    assert "price $12.59" in again
    assert desk.books.owned(Possession, mara)


# Selling back


@pytest.mark.parametrize(
    ("system", "item", "offer"),
    [("coins", "Spyglass", "200 gp"), ("points", "Ropes +3", "1xR1"), ("wealth", "Katana", "$2")],
)
def test_a_bargain_sells_for_more_only_through_a_gm_whoever_holds_it(
    desk, cast, system, item, offer
):
    mara, dex = cast
    shop = shop_with(desk, system, item, offer, buys_back=50)
    bought = buy(desk, mara, shop, f"2 x {item}")
    if system == "points":
        desk.press(bought, "Buy anyway", ANA)
    desk.gm(StockShop(shop.id, item, "none"))
    desk.play(ANA, Stash(mara, "everyone", Lot(item)))
    desk.play(BEN, Claim(dex, "everyone", Lot(item)))
    assert desk.play(ANA, Sell(mara, shop.id, item)).needs_gm
    assert desk.play(BEN, Sell(dex, shop.id, item)).needs_gm


def test_what_was_bought_dear_sells_freely_though_it_is_cheap_elsewhere(desk, cast):
    shop = shop_with(desk, "coins", "Spyglass", "1,000 gp", buys_back=50)
    shop_with(desk, "coins", "Spyglass", "200 gp", name="Stall")
    buy(desk, cast[0], shop, "Spyglass")
    assert "500 gp" in desk.press(desk.play(ANA, Sell(cast[0], shop.id, "Spyglass")), "Sell", ANA)


@pytest.mark.parametrize("origin", ["loot", "an earlier release"])
def test_what_no_one_paid_for_sells_freely_but_shelters_no_bargain(desk, cast, origin):
    mara, _ = cast
    if origin == "loot":
        desk.gm(Grant((mara,), "Spyglass", system="coins"))
    else:
        desk.put(Carried("Spyglass", owner=mara, key="spyglass"))
    shop = shop_with(desk, "coins", "Spyglass", "200 gp", buys_back=50)
    buy(desk, mara, shop, "Spyglass")
    desk.gm(StockShop(shop.id, "Spyglass", "none"))
    assert desk.play(ANA, Sell(mara, shop.id, "Spyglass", 2)).needs_gm
    assert desk.press(desk.play(ANA, Sell(mara, shop.id, "Spyglass")), "Sell", ANA).entry
    assert desk.play(ANA, Sell(mara, shop.id, "Spyglass")).needs_gm


def test_editing_an_inventory_keeps_what_was_paid(desk, cast):
    mara, _ = cast
    buy(desk, mara, shop_with(desk, "coins", "Spyglass", "200 gp"), "3 x Spyglass")
    desk.gm(SetValue(mara, "inventory", "2 x Spyglass; Torch"))
    held = [(each.name, each.bought, each.paid) for each in desk.books.owned(Carried, mara)]
    assert held == [("Spyglass", 2, 400_00), ("Torch", 0, 0)]


# Arrears


@pytest.mark.parametrize("door", ["gift", "stash", "trade", "trade's answer"])
def test_items_stay_with_someone_who_cannot_cover_their_arrears(desk, cast, door):
    mara, dex = cast
    desk.gm(Grant((mara,), "Torch", 9, "coins"))
    torch, dollar = Bundle(items=(Lot("Torch"),)), Bundle((Money("wealth", 100),))

    def hand_it_over():
        if door == "gift":
            return desk.play(ANA, GiveItem(mara, dex, "coins", "Torch"))
        if door == "stash":
            return desk.play(ANA, Stash(mara, "everyone", Lot("Torch")))
        if door == "trade":
            return desk.press(desk.play(ANA, Trade(mara, dex, torch, dollar)), "Accept", BEN)
        return desk.press(desk.play(BEN, Trade(dex, mara, dollar, torch)), "Accept", ANA)

    desk.put(Arrears(2000_00, owner=mara, key="coins"))
    assert hand_it_over().entry
    desk.put(Arrears(2000_01, owner=mara, key="coins"))
    with pytest.raises(Refusal, match=r"arrears|cannot hand over"):
        hand_it_over()


def test_a_debtor_can_use_and_sell_things_and_an_heir_takes_the_debt_with_them(desk, cast):
    mara, dex = cast
    desk.gm(Grant((mara,), "Torch", 9, "coins"))
    desk.put(Arrears(9000_00, owner=mara, key="coins"))
    shop = shop_with(desk, "coins", "Torch", "2 cp", buys_back=50)
    assert desk.press(desk.play(ANA, Discard(mara, "coins", "Torch")), "Discard", ANA).entry
    assert desk.press(desk.play(ANA, Sell(mara, shop.id, "Torch")), "Sell", ANA).entry
    assert desk.gm(GiveItem(mara, dex, "coins", "Torch")).entry
    desk.press(desk.press(desk.play(ANA, Bequeath(mara, dex)), "Accept", BEN), "Approve")
    assert desk.books.get(Arrears, dex, "coins").owed == 9000_00
    with pytest.raises(Refusal, match="arrears"):
        desk.play(BEN, Stash(dex, "everyone", Lot("Torch")))


@pytest.mark.parametrize("door", ["command", "form"])
async def test_a_charge_on_everyone_reaches_the_paused(ana, ben, gm, door):
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    await gm("gm award", to="everyone", coins="10 gp")
    await ana("character pause")
    if door == "command":
        await gm("gm charge", to="everyone", amount="3 gp")
    else:
        await (await at_desk(gm, "Pay or charge", "Charge")).submit(who="Everyone", amount="3 gp")
    await ana("character resume")
    assert "7 gp" in await ana("coins show")


# Undoing a sale


@pytest.mark.parametrize("refill", ["restocking", "by hand"])
@pytest.mark.parametrize("stock", [1, 10])
def test_an_undo_does_not_add_to_a_shelf_what_has_been_replaced(desk, cast, refill, stock):
    shop = shop_with(desk, "coins", "Sunsword", "10 gp", str(stock), "1")
    sale = buy(desk, cast[0], shop, f"{stock} x Sunsword")
    if refill == "restocking":
        desk.end_cycle()
    else:
        desk.gm(StockShop(shop.id, "Sunsword", stock="1"))
    undo(desk, sale)
    assert find_stock(desk.books, shop, "Sunsword").left == stock
    assert desk.books.owned(Carried, cast[0]) == []


def test_a_ware_that_a_player_sold_to_the_shop_replaces_nothing(desk, cast):
    mara, dex = cast
    shop = shop_with(desk, "coins", "Sunsword", "10 gp", "1", buys_back=50)
    sale = buy(desk, mara, shop, "Sunsword")
    desk.gm(Grant((dex,), "Sunsword", system="coins", as_typed=True))
    desk.press(desk.play(BEN, Sell(dex, shop.id, "Sunsword")), "Sell", BEN)
    undo(desk, sale)
    assert find_stock(desk.books, shop, "Sunsword").left == 2


def test_an_outfitted_item_is_refunded_even_after_the_cycles_end(desk):
    mara = desk.character("Mara", 1, ANA)
    desk.gm(ResourcesSetUp(mara, {"trained": True}))
    outfitted = desk.play(ANA, Outfit(mara, Purchase("Blaster", 500)))
    desk.end_cycle()
    undo(desk, outfitted)
    assert desk.books.owned(Belonging, mara) == []
    assert desk.books.find(ResourcesSheet, mara).credits == 500
    desk.end_cycle()
    assert desk.books.find(ResourcesSheet, mara).credits == 0


@pytest.mark.parametrize("name", ["an X-wing", "the X-wing"])
async def test_an_article_does_not_undercut_a_shop(dex, gm, name):
    await gm("shop open", name="Yard", system="resources")
    await gm("shop stock", shop="Yard", item="X-wing", price="150000")
    assert "150,000 credits" in await dex("resources check", item=name, cost="10", take=10)


@pytest.mark.parametrize("name", ["zap guns", "a zap gun", "Gun, zap"])
async def test_saying_an_item_another_way_earns_no_new_die(dex, dice, name):
    dice.load(2)
    await dex("resources check", item="Zap gun", cost="10000")
    assert "d20 (2)" in await dex("resources check", item=name, cost="10000")


@pytest.mark.parametrize(
    ("system", "price", "taps", "typed"),
    [
        ("resources", "150,000", ["Buy something unlisted", "Roll"], {"cost": "10"}),
        ("wealth", "$150,000", ["More ways to buy", "Something not", "Look"], {"price": "$10"}),
    ],
)
async def test_a_form_does_not_undercut_a_shop(dex, gm, dice, system, price, taps, typed):
    dice.load(1)
    await gm("gm award", to="Dex", wealth="+20", balance="5")
    await gm("shop open", name="Yard", system=system)
    await gm("shop stock", shop="Yard", item="X-wing", price=price)
    panel = await at_home(dex, "Shop", *taps)
    await panel.submit(name="X-wing", **typed)
    assert "150,000" in panel.card
