"""Shops whose prices never keep still, in each game whose shops buy things back."""

from rules.economy.grants import Grant
from rules.economy.handover import GiveItem
from rules.economy.lots import Lot, address, items_of
from rules.economy.sharing.drawing import Claim, Stash
from rules.economy.sharing.funds import COMMON_FUND, stashed
from rules.economy.shops.buying import Buy
from rules.economy.shops.keeping import OpenShop, StockShop
from rules.economy.shops.lines import Line, read_lines
from rules.economy.shops.records import find_shop, find_stock
from rules.economy.shops.selling import Sell
from rules.house.shops.rolling import stocking
from rules.wealth.goods import Wanted
from rules.wealth.trade.check import WealthCheck

WARES = {
    "coins": ("Longsword", "1 gp", "3 gp", "15 gp", "40 gp", "1d40 gp"),
    "points": ("Telescope +1", "1xR1", "1xR2", "1xR3"),
    "wealth": ("Katana", "$2", "$20", "$900", "$price * 1d4"),
}
"""For each game: a listed ware, and the prices at which it goes on offer."""
CURIOS = "Curios"
UNIQUE_WARE = "Moon on a stick"


def open_shops(desk):
    """Each game's own shop buys back in full. Curios buys nothing, and has one of its ware."""
    for system in WARES:
        desk.gm(OpenShop(system, system, buys_back=100))
    desk.gm(OpenShop(CURIOS, "coins"))
    desk.gm(StockShop(find_shop(desk.books, CURIOS).id, UNIQUE_WARE, "1 gp", restock="1"))


def change_a_price(desk, random):
    """Put a ware on offer or drop it, which leaves the shop paying the open market's price."""
    system = random.choice(list(WARES))
    ware, *prices = WARES[system]
    price = random.choice([*prices, "none"])
    desk.gm(stocking(desk.books, StockShop(find_shop(desk.books, system).id, ware, price)))


def shopping_moves(scene):
    books, me = scene.books, scene.me
    system = scene.pick(*WARES)
    shop, ware, count = find_shop(books, system), WARES[system][0], scene.pick(1, 1, 2, 3)
    bought = [each for each in items_of(books, me) if (each.group(), each.title) == (system, ware)]
    price = shelf.price if (shelf := find_stock(books, shop, ware)) else 1
    moves = [
        *[Buy(me.id, (Line(system, ware, price, count, shop.id),))] * 2,
        Buy(me.id, read_lines(books, me, find_shop(books, CURIOS), UNIQUE_WARE)),
    ]
    for stack in bought:
        moves += [
            *[Sell(me.id, shop.id, stack.key, count)] * 2,
            GiveItem(me.id, scene.other, stack.group(), stack.key),
            Stash(me.id, COMMON_FUND.key, Lot(address(stack))),
        ]
    moves += [
        Claim(me.id, COMMON_FUND.key, Lot(address(each))) for each in stashed(books, COMMON_FUND)
    ]
    return moves


ODDMENTS = {
    "coins": {"Quills (7)": "1 sp", "Plate": "free", "Opal (9 gp)": "9 gp"},
    "wealth": {"Quills (7)": "$1", "Rapier": "free", "Opal ($9)": "$9"},
}
RUBIES = {"coins": "Ruby (50 gp)", "wealth": "Ruby ($50)"}


def add_oddments(desk, lucky):
    for system, wares in ODDMENTS.items():
        shop = find_shop(desk.books, system)
        for name, price in wares.items():
            desk.gm(StockShop(shop.id, name, price, as_typed=True))
        desk.gm(Grant((lucky,), RUBIES[system], 5, system))


def oddment_moves(scene):
    books, me = scene.books, scene.me
    system = scene.pick(*ODDMENTS)
    shop = find_shop(books, system)
    fake = Wanted(scene.pick(RUBIES["wealth"], "Opal ($9)", "Quills (700)"), cents=100)
    moves = [
        Buy(me.id, read_lines(books, me, shop, scene.pick(*ODDMENTS[system]))),
        WealthCheck(me.id, fake, take=10),
    ]
    # The measures value what else a GM gave at next to nothing, so selling that would be a gain.
    held = [each for each in items_of(books, me) if each.group() == system]
    if stacks := [each for each in held if each.worth or each.outlay.bought]:
        stack = scene.pick(*stacks)
        count = scene.random.randint(1, stack.quantity)
        moves += [
            *[Sell(me.id, shop.id, stack.key, count)] * 2,
            GiveItem(me.id, scene.other, system, stack.key, count),
        ]
    return moves
