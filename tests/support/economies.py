"""For each system: what its players can try, and how to count what they have.

A new system adds an `Economy`. A new action adds a line to a `moves` function, unless it is reached
by a button. Wherever value can be kept, such as a fund or a shop's till, belongs in a `worth`.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rules.assets import boarding, harm, play, riding, scenarios
from rules.assets import property as assets
from rules.assets import setup as assets_setup
from rules.assets.catalogues import MODELS
from rules.assets.sheet import AssetsSheet, Property, Refund
from rules.assets.vehicles import Scenario, Vehicle, new_vehicle
from rules.campaign.awards import GiveAward
from rules.campaign.characters import Create, GainLevel, Rename, SetStatus, Use
from rules.campaign.charges.charge import PayArrears
from rules.campaign.columns import SetValue
from rules.campaign.cycle import Advance, EndCycle
from rules.campaign.pings import SetPings
from rules.campaign.sharing import drawing
from rules.campaign.sharing.estates import Bequeath
from rules.campaign.sharing.funds import FundMoney, all_funds, stashed
from rules.campaign.sharing.lots import Lot, address, items_of
from rules.campaign.sharing.trades import Bundle, Trade
from rules.campaign.shops import selling as shop_selling
from rules.campaign.shops.basket import EditBasket
from rules.campaign.shops.buying import Buy, BuyOneOf
from rules.campaign.shops.keeping import OpenShop, StockShop
from rules.campaign.shops.lines import read_lines
from rules.campaign.shops.records import Shop, find_shop
from rules.coins import actions as coins
from rules.coins.sheet import Carried, CoinsSheet
from rules.core import Books, Character
from rules.core.arrears import Arrears
from rules.core.money import Money
from rules.core.settings import Calendar
from rules.points import equipment, spending
from rules.points.points import total_worth
from rules.points.sheet import PointsSheet
from rules.resources import belongings, haggling, investing, odds, outfitting, shopping, transfers
from rules.resources import setup as resources_setup
from rules.resources.purchases import Purchase
from rules.resources.sheet import ResourcesSheet
from rules.training import forecast, planning, teaching
from rules.training import setup as training_setup
from rules.training.catalogues import ABILITIES, SKILLS
from rules.training.sheet import TrainingSheet
from rules.wealth import folding, occupation, planner, pooling, profession, selling, trading
from rules.wealth.goods import Wanted
from rules.wealth.possessions import Possession
from rules.wealth.purses import Sum
from rules.wealth.scale import SPLITS
from rules.wealth.sheet import WealthSheet
from rules.wealth.shopping import WealthCheck
from tests.support.desk import Desk

SCORES = dict.fromkeys(ABILITIES, 10)


class Scene(NamedTuple):
    """A player's character, about to act, and the id of anyone to deal with."""

    random: Random
    books: Books
    me: Character
    other: int

    def pick(self, *choices):
        return self.random.choice(choices)


class Measure(NamedTuple):
    """One thing of value, added up over the whole campaign."""

    worth: Callable[[Books], int]
    starting: int = 0
    """The most that one person's free set-up may bring."""
    grows_with_time: bool = False


class Economy(NamedTuple):
    """One part of the rules, as a determined player meets it."""

    moves: Callable[[Scene], list]
    measures: dict[str, Measure]
    endow: Callable[[int], list]
    """The GM's actions that make a character well off."""
    story: Callable[[Desk], None] = lambda desk: None
    """What a GM does now and then to give players new chances. It pays no one."""


def shared_moves(scene):
    me = scene.me
    now = scene.books.get(Calendar)
    name = f"Alt {scene.random.getrandbits(32)}"
    return [
        Create(name, scene.pick(1, 1, 20), me.player),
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
    currency = scene.pick(*books.registry.currencies.values())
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
        Bequeath(me, scene.other),
    ]


def in_funds(books, currency):
    return sum(each.units for each in books.every(FundMoney) if each.currency == currency)


def wealth_moves(scene):
    random, books, character, other = scene
    me = character.id
    pick = scene.pick
    purse = Sum(exactly=pick(*books.get(WealthSheet, me).purses or [1]))
    held = pick(*[each.key for each in books.owned(Possession, me)] or ["Katana"])
    wanted = pick(
        Wanted(pick("Katana", "Uzi", "Licence (restricted)", "BMW M3"), quantity=pick(1, 3)),
        Wanted("Thing", pdc=random.randint(0, 36)),
        Wanted("Thing", cents=random.randint(100, 10**6)),
        Wanted(held, upgrade_by=pick(1, 2, 3)),
    )
    take = pick(None, 10, 20, 20)
    return [
        *[WealthCheck(me, wanted, pick(None, purse), take)] * 3,
        pooling.Pool((pooling.Pledge(me, purse), pooling.Pledge(other, None)), wanted, take),
        planner.Odds(me, wanted),
        folding.Split(me, purse, pick(*SPLITS)),
        folding.Fold(me),
        selling.Sell(me, held, restriction=pick(None, "none")),
        selling.Sell(
            me, held, pick(None, 30), buyer_came=pick(True, False), stolen=pick(True, False)
        ),
        selling.Sell(me, "Loot", 20, loot=True),
        trading.GiveMoney(me, other, pick(purse, Sum(random.randint(-10, 15)))),
        trading.GiveItem(me, other, held),
        trading.Discard(me, held),
        profession.SetUp(me, pick("0", "4"), wisdom=pick(0, 4, 20), other=pick(0, 0, 20)),
        profession.Windfall(me),
        profession.ProfessionCheck(me),
        occupation.RollOccupation(me),
        occupation.Choose(
            me,
            "Alertness",
            early_skills=("Drive",),
            profession=(pick(*occupation.PROFESSION),),
            final=True,
        ),
    ]


def cents(books):
    in_purses = sum(sum(each.purses) for each in books.every(WealthSheet))
    return (
        in_funds(books, "wealth") + in_purses + sum(each.paid for each in books.every(Possession))
    )


def resources_moves(scene):
    me = scene.me.id
    pick = scene.pick
    amount = pick(5, 5, 10, 25)
    purchase = Purchase("Thing", pick(50, 5000, 50_000, 10**6))
    figures = {"charisma": pick(0, 4, 15), "trained": True, "other": pick(0, 0, 20)}
    return [
        *[shopping.ResourcesCheck(me, purchase, None, pick(True, False), pick(0, 0, 5))] * 2,
        haggling.RollHaggle(me, purchase, 10, "friendly"),
        odds.Odds(me, purchase),
        investing.Invest(me, amount),
        investing.Withdraw(me, amount),
        transfers.Give(me, scene.other, amount),
        transfers.GiveItem(me, scene.other, "Thing"),
        transfers.Lend(me, scene.other, amount, 5),
        transfers.Repay(me, None, 5),
        transfers.Forgive(me, scene.other),
        resources_setup.SetUp(me, figures | {"wealth_talent": pick(True, False)}),
        outfitting.Outfit(me, purchase),
        belongings.Discard(me, "Thing"),
    ]


def balance(books):
    sheets = books.every(ResourcesSheet)
    held = sum(max(0, each.balance) + each.pot + lent_into_debt(books, each) for each in sheets)
    return held + in_funds(books, "balance")


def lent_into_debt(books, sheet):
    """An unspent loan can go back to its lender, even while it only fills a debt."""
    loans = books.owned(transfers.FreshLoan, sheet.owner)
    filled = min(0, sheet.balance) - min((each.floor for each in loans), default=0)
    return min(max(0, filled), sum(each.amount for each in loans))


def starting_credits(books):
    return sum(each.credits for each in books.every(ResourcesSheet))


def points_moves(scene):
    me = scene.me.id
    some = scene.pick("1xR1", "3xR2", "1xR4", "$80")
    return [
        spending.SetUp(me, scene.pick(5, 20, 9000)),
        spending.Convert(me, some, scene.pick("R1", "R3")),
        spending.Spend(me, some),
        spending.Give(me, scene.other, some),
        equipment.Buy(me, "Ropes"),
        equipment.HandOver(me, "Ropes", scene.pick(None, scene.other)),
    ]


def points(books):
    return in_funds(books, "points") + sum(
        total_worth(each.points) for each in books.every(PointsSheet)
    )


def assets_moves(scene):
    me = scene.me.id
    vehicle = scene.pick(*[each.key for each in scene.books.every(Vehicle)] or ["none"])
    steps = [
        riding.Enter(character=me),
        riding.Leave(character=me),
        riding.Move(character=me),
        riding.Park(character=me),
        riding.Abandon(character=me),
        harm.Hit(scene.pick(1, 99), character=me),
        harm.Repair(character=me),
        boarding.Board(character=me),
    ]
    return [
        assets_setup.SetUp(me, scene.pick(None, "Brute")),
        assets_setup.Backstory(me, "A mill", scene.pick(True, False)),
        assets.Buy(me, scene.pick("Smithy", "Raft"), scene.pick(None, 0)),
        assets.Sell(me, "Covered Wagon", scene.pick(None, 3)),
        riding.Mount(me, scene.pick(True, False)),
        scenarios.Keep(me, vehicle),
        *(play.Play(vehicle, step) for step in steps),
    ]


def start_or_win_a_fight(desk):
    fighting = desk.books.find(Scenario)
    card = desk.gm(scenarios.End() if fighting else scenarios.Start("combat"))
    if card.waits:
        desk.press(card, card.labels[0])
    if fighting:
        desk.put(new_vehicle("Prize", MODELS.get(desk.books, "Raft")), key=str(len(desk.entries)))


def assets_gained(books):
    unspent = sum(each.unspent for each in books.every(AssetsSheet))
    owned = sum(each.row.assets for each in books.every(Property))
    return unspent + owned + sum(each.due for each in books.every(Refund))


def valuables(books):
    return in_funds(books, "valuables") + sum(each.valuables for each in books.every(AssetsSheet))


def training_moves(scene):
    me = scene.me.id
    pick = scene.pick
    skills = scene.random.sample([each.name for each in SKILLS.rows(scene.books)], pick(1, 6))
    scores = SCORES | {"int": pick(10, 18, 25)}
    classes = pick("Rogue", "Rogue", "Rogue, Wizard, Fighter")
    return [
        training_setup.SetUp(
            me, "Human", classes, 20, scores, pick(None, None, 200), pick(8, 8, 0)
        ),
        *[training_setup.Learn(me, ", ".join(f"{skill} 4" for skill in skills))] * 2,
        training_setup.Learn(me, feats=f"Feat {scene.random.randint(1, 50)}"),
        planning.Plan(me, pick("Climb", "none")),
        planning.Spend(me, "Dodge", "hard feat", 1),
        teaching.Teach(me, "Climb", scene.other),
        forecast.Forecast(me, "Climb"),
    ]


def ranks(books):
    return sum(sum(each.ranks.values()) for each in books.every(TrainingSheet))


def feats(books):
    return sum(len(each.feats) for each in books.every(TrainingSheet))


def effective_levels(books):
    return sum(max(0, each.level_adjustment) for each in books.every(TrainingSheet))


def coins_moves(scene):
    me = scene.me.id
    units = scene.pick(1, 250, 10**6)
    return [
        coins.Spend(me, units),
        coins.GiveCoins(me, scene.other, units),
        coins.GiveItem(me, scene.other, "Torch", scene.pick(1, 3)),
        coins.Discard(me, "Torch"),
    ]


def copper(books):
    return in_funds(books, "coins") + sum(each.purse for each in books.every(CoinsSheet))


def copper_and_items(books):
    """An item counts as 1 cp, the lowest price, so buying one gains nothing."""
    return copper(books) + sum(each.quantity for each in books.every(Carried))


def shop_moves(scene):
    me = scene.me
    shop = scene.pick(None, *scene.books.owned(Shop))
    wanted = "Katana" if shop else "wealth: Katana"
    lines = read_lines(scene.books, me, shop, f"{scene.pick(1, 2)} x {wanted}")
    sales = [shop_selling.Sell(me.id, each.id, "Katana") for each in scene.books.owned(Shop)]
    return [Buy(me.id, lines), BuyOneOf(me.id, lines), EditBasket(me.id, add=lines), *sales]


def open_shops_that_invite_a_pump(desk):
    for name, price in {"Cheap": "$20", "Dear": "$900"}.items():
        desk.gm(OpenShop(name, "wealth", buys_back=100))
        desk.gm(StockShop(find_shop(desk.books, name).id, "Katana", price, "9"))


ECONOMIES = {
    "shops": Economy(shop_moves, {}, lambda me: [], open_shops_that_invite_a_pump),
    "coins": Economy(
        coins_moves,
        {"copper and items": Measure(copper_and_items)},
        lambda me: [GiveAward((me,), {"coins": "150 gp"}), SetValue(me, "inventory", "40 x Torch")],
    ),
    "campaign": Economy(shared_moves, {}, lambda me: [], leave_arrears),
    "sharing": Economy(sharing_moves, {}, lambda me: []),
    "wealth": Economy(
        wealth_moves,
        {"cents": Measure(cents, starting=1_000_000)},  # WB +10: 4 ranks, Wisdom and Occupation.
        lambda me: [profession.SetUp(me, "4"), GiveAward((me,), {"wealth": "+17, +9"})],
    ),
    "resources": Economy(
        resources_moves,
        {
            "Balance": Measure(balance, grows_with_time=True),
            "starting credits": Measure(starting_credits, starting=5000),
        },
        lambda me: [
            resources_setup.SetUp(me, {"charisma": 9, "trained": True, "focus": True}),
            GiveAward((me,), {"balance": "60"}),
            investing.Invest(me, 10),
        ],
    ),
    "points": Economy(
        points_moves,
        {"points": Measure(points, starting=273)},  # 20 XP buy an R6, an R4 and an R2 at best.
        lambda me: [spending.SetUp(me, 5), GiveAward((me,), {"points": "9xR2, 9xR4"})],
    ),
    "assets": Economy(
        assets_moves,
        {"Assets": Measure(assets_gained), "Valuables": Measure(valuables)},
        lambda me: [
            assets_setup.SetUp(me),
            assets.Buy(me, "Covered Wagon"),
            GiveAward((me,), {"valuables": "9"}),
        ],
        start_or_win_a_fight,
    ),
    "training": Economy(
        training_moves,
        {
            # A human Rogue with Intelligence 18 has (8 + 4 + 1) × 4 skill points.
            "ranks": Measure(ranks, starting=52, grows_with_time=True),
            "feats": Measure(feats, starting=4, grows_with_time=True),
            "effective levels": Measure(effective_levels),
        },
        lambda me: [
            training_setup.SetUp(
                me, "Human", "Rogue", 20, SCORES, skills="Climb 8, Profession (Mentor) 2"
            ),
            GiveAward((me,), {"xp": "700"}),
        ],
    ),
}
