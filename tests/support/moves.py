"""Everyday actions in every system, drawn at random for the books as they stand."""

from rules.assets import property as assets
from rules.assets import refunds
from rules.assets.vehicles import harm, play, riding, scenarios
from rules.assets.vehicles.records import Vehicle
from rules.calendar.actions import Advance, EndCycle
from rules.campaign.awards import GiveAward
from rules.campaign.characters import Create, GainLevel, Rename
from rules.campaign.columns import SetValue
from rules.campaign.parties import SaveParty
from rules.characters.groups import Group
from rules.economy.charges.charge import Charge, PayArrears
from rules.economy.charges.orders import AddOrder
from rules.economy.handover import GiveItem
from rules.economy.lots import Lot
from rules.economy.money import Money
from rules.economy.sharing.payouts import Payout
from rules.economy.shops import selling as shop_selling
from rules.economy.shops.buying import Buy
from rules.economy.shops.keeping import CloseShop, DeleteShop, OpenShop, RenameShop, StockShop
from rules.economy.shops.lines import Line
from rules.economy.shops.records import find_shop
from rules.engine import Character
from rules.house.rewards.sessions import LogSession
from rules.points.actions import BuyEquipment, ConvertPoints
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.preparing import RollHaggle
from rules.resources.investing import Invest, WithdrawFromPot
from rules.resources.loans import Lend, Repay
from rules.resources.purchase import Purchase
from rules.training.actions.planning import PlanBlock, SpendImp
from rules.training.actions.setup import Learn
from rules.values.settings import Calendar
from rules.wealth import purses
from rules.wealth.goods import Wanted
from rules.wealth.readers import Sum
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.selling import WealthSell
from tests.support.economies.campaign import sharing_moves
from tests.support.economies.economy import Scene
from tests.support.gifts import gift, payment

AWARDS = {"wealth": "$900", "balance": "20", "points": "2xR3", "valuables": "3", "xp": "700"}


def any_move(random, books):
    cast = books.every(Character)
    me, other = random.choice(cast), random.choice(cast).id
    kind = random.choice(
        [
            _shared,
            _shared,
            _wealth,
            _resources,
            _points,
            _training,
            _assets,
            _shops,
            _coins,
            _sharing,
        ]
    )
    return random.choice(kind(random, books, me, other))


def _shared(random, books, me, other):
    now = books.get(Calendar)
    award = dict([random.choice(list(AWARDS.items()))])
    return [
        *[GiveAward((me.id, other), award)] * 4,
        EndCycle(now.cycle, 10),
        Advance(now.days, 7),
        GainLevel(me.id, me.level + 1, {}),
        Rename(me.id, f"Hero {random.randint(1, 9)}"),
        Create(f"Extra {random.randint(1, 3)}", 1, None),
        Charge((me.id, other), (Money("wealth", 120_000),)),
        PayArrears(me.id),
        AddOrder("Job", Group((me.id,)), (Money("wealth", 50_000),), (Money("balance", 5),)),
        SaveParty("Crew", (me.id, other)),
        SetValue(me.id, "balance", random.choice(["-15", "0"])),
    ]


def _shops(random, books, me, other):
    opening = OpenShop("Forge", "wealth", buys_back=50)
    shop = find_shop(books, "Forge")
    if shop is None:
        return [opening]
    line = Line("wealth", "Katana", 10_000, random.randint(1, 2), shop.id)
    return [
        *[StockShop(shop.id, "Katana", "$100", restock="3")] * 2,
        *[Buy(me.id, (line,))] * 3,
        shop_selling.Sell(me.id, shop.id, "Katana"),
        opening if shop.closed else CloseShop(shop.id),
        random.choice([RenameShop(shop.id, "Smithy"), DeleteShop(shop.id)]),
    ]


def _sharing(random, books, me, other):
    loot = Payout((me.id, other), (Money("wealth", 90_001),), (Lot("Katana"),), system="wealth")
    session = LogSession("Raid", (me.id, other), "level * 2 gp", "7 sp", "Torch", system="coins")
    return [loot, session, *sharing_moves(Scene(random, books, me, other))]


def _wealth(random, books, me, other):
    quantity = random.randint(1, 3)
    return [
        *[WealthCheck(me.id, Wanted("Katana", quantity=quantity), take=20)] * 2,
        WealthSell(me.id, "Katana"),
        GiveItem(me.id, other, "wealth", "Katana"),
        gift(me.id, other, "wealth", random.choice([50_000, 4_000_000])),
        purses.Fold(me.id),
        purses.Split(me.id, Sum(17), "-3 -3"),
    ]


def _resources(random, books, me, other):
    amount, purchase = random.choice([5, 20]), Purchase("Blaster", random.choice([500, 50_000]))
    return [
        ResourcesCheck(me.id, purchase, overspend=random.choice([0, 5])),
        RollHaggle(me.id, purchase, 10, "friendly"),
        Invest(me.id, 5),
        WithdrawFromPot(me.id, 5),
        gift(me.id, other, "balance", amount),
        GiveItem(me.id, other, "resources", "Blaster"),
        Lend(me.id, other, amount, 5),
        Repay(me.id, None, 5),
    ]


def _points(random, books, me, other):
    return [
        BuyEquipment(me.id, "Ropes"),
        GiveItem(me.id, other, "points", "Ropes"),
        ConvertPoints(me.id, "1xR4", "R2"),
        gift(me.id, other, "points", random.choice(["2xR3", "2xR4"])),
    ]


def _coins(random, books, me, other):
    return [
        GiveAward((me.id, other), {"coins": "3 gp"}),
        SetValue(me.id, "inventory", "4 x Torch"),
        payment(me.id, "coins", 125),
        gift(me.id, other, "coins", random.choice([50, 300])),
        GiveItem(me.id, other, "coins", "Torch", 2),
    ]


def _training(random, books, me, other):
    return [
        PlanBlock(me.id, random.choice(["Climb", "Hide", "simEXP", "hard feat: Dodge"])),
        SpendImp(me.id, "Dodge", "hard feat"),
        Learn(me.id, f"Climb {random.randint(1, 4)}"),
    ]


def _assets(random, books, me, other):
    vehicle = random.choice([each.key for each in books.every(Vehicle)] or ["none"])
    steps = [riding.Enter(character=me.id), riding.Leave(character=me.id), harm.Hit(30)]
    return [
        assets.BuyProperty(me.id, random.choice(["Smithy", "Covered Wagon"])),
        assets.SellProperty(me.id, "Covered Wagon"),
        refunds.LoseProperty(me.id, "Smithy", "in parts"),
        scenarios.StartScenario("combat"),
        scenarios.EndScenario(),
        *(play.PlayVehicle(vehicle, step) for step in steps),
    ]
