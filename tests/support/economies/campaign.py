"""What every campaign has: characters, the calendar, funds, trades and shops."""

from rules.calendar.actions import Advance, EndCycle
from rules.campaign.admission import Admit
from rules.campaign.characters import Create, GainLevel, Rename, SetStatus, Use
from rules.campaign.pings import SetPings
from rules.economy.arrears import Arrears
from rules.economy.charges.charge import PayArrears
from rules.economy.lots import Lot, address, items_of
from rules.economy.money import Currency, Money
from rules.economy.sharing import drawing
from rules.economy.sharing.estates import Bequeath
from rules.economy.sharing.funds import all_funds, stashed
from rules.economy.sharing.trades import Bundle, DraftTrade, Trade
from rules.economy.shops import selling as shop_selling
from rules.economy.shops.basket import EditBasket
from rules.economy.shops.buying import Buy, BuyOneOf, BuySeveral
from rules.economy.shops.keeping import OpenShop, StockShop
from rules.economy.shops.lines import read_lines
from rules.economy.shops.records import Shop, find_shop
from rules.engine import Character
from rules.values.settings import Calendar
from tests.support.economies.economy import Economy


def shared_moves(scene):
    me = scene.me
    now = scene.books.get(Calendar)
    name = f"Alt {scene.random.getrandbits(32)}"
    return [
        Create(name, scene.pick(1, 1, 20), me.player),
        Admit(me.id),
        Use(me.id),
        SetPings(scene.pick(True, False)),
        PayArrears(me.id),
        Rename(me.id, name),
        GainLevel(me.id, me.level + 1, {}),
        SetStatus(me.id, scene.pick(*["active"] * 6, "paused", "retired")),
        EndCycle(now.cycle),
        Advance(now.days, 7),
    ]


def leave_arrears(desk):
    for character in desk.books.every(Character):
        desk.put(Arrears(100, owner=character.id, key="wealth"))


def sharing_moves(scene):
    books = scene.books
    me = scene.me.id
    currency = scene.pick(*books.declared(Currency).values())
    money = Money(currency.name, currency.step * scene.pick(1, 2, 7))
    fund = scene.pick(*all_funds(books))
    mine = Lot(scene.pick(*map(address, items_of(books, scene.me)), "Rope"))
    shared = Lot(scene.pick(*map(address, stashed(books, fund)), "Rope"))
    return [
        drawing.Deposit(me, fund.key, money),
        drawing.Withdraw(me, fund.key, money),
        drawing.Stash(me, fund.key, mine),
        drawing.Claim(me, fund.key, shared),
        Trade(me, scene.other, Bundle(items=(mine,)), Bundle((money,))),
        Trade(me, scene.other, Bundle((money,)), Bundle((money,))),
        DraftTrade(Trade(me, scene.other, Bundle(items=(mine,)), Bundle())),
        Bequeath(me, scene.other),
    ]


def shop_moves(scene):
    me = scene.me
    shops = [each for each in scene.books.owned(Shop) if each.system == "wealth"]
    shop = scene.pick(None, *shops)
    wanted = "Katana" if shop else "wealth: Katana"
    lines = read_lines(scene.books, me, shop, f"{scene.pick(1, 2)} x {wanted}")
    sales = [shop_selling.Sell(me.id, each.id, "Katana") for each in shops]
    purchases = [Buy(me.id, lines), BuySeveral(me.id, lines[0]), BuyOneOf(me.id, lines)]
    return [*purchases, EditBasket(me.id, add=lines), *sales]


def open_shops_that_invite_a_pump(desk):
    for name, price in {"Cheap": "$20", "Dear": "$900"}.items():
        desk.gm(OpenShop(name, "wealth", buys_back=100))
        desk.gm(StockShop(find_shop(desk.books, name).id, "Katana", price, "9"))


CAMPAIGN = Economy(shared_moves, {}, lambda me: [], leave_arrears)


SHARING = Economy(sharing_moves, {}, lambda me: [])


SHOPS = Economy(shop_moves, {}, lambda me: [], open_shops_that_invite_a_pump)
