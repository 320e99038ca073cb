"""Resources, counted in Balance and starting credits."""

from rules.campaign.awards import GiveAward
from rules.economy.handover import Discard, GiveItem
from rules.economy.shops.buying import Buy
from rules.economy.shops.keeping import OpenShop, StockShop
from rules.economy.shops.lines import read_lines
from rules.economy.shops.records import find_shop
from rules.engine import Character
from rules.resources.account import organisations_of
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.paying import Outfit
from rules.resources.buying.preparing import ResourcesOdds, RollHaggle
from rules.resources.investing import Invest, WithdrawFromPot
from rules.resources.loans import Forgive, Lend, Repay
from rules.resources.organisations import Authorise, Found, GiveFromOrganisation
from rules.resources.purchase import Purchase
from rules.resources.setup import ResourcesSetUp
from rules.resources.sheet import FreshLoan, Organisation, ResourcesSheet
from tests.support.economies.economy import Economy, Measure, in_funds
from tests.support.gifts import gift

JUNK = {"Droid": "500", "Ship": "50k", "Cruiser": "50m", "Moon": "1b"}


def resources_moves(scene):
    me = scene.me.id
    pick = scene.pick
    amount = pick(5, 5, 10, 25)
    purchase = Purchase("Thing", pick(50, 5000, 50_000, 10**6))
    figures = {"charisma": pick(0, 4, 15), "trained": True, "other": pick(0, 0, 20)}
    guilds = organisations_of(scene.books, scene.me)
    return [
        *[ResourcesCheck(me, purchase, None, pick(True, False), pick(0, 0, 5))] * 2,
        RollHaggle(me, purchase, 10, "friendly"),
        ResourcesOdds(me, purchase),
        Invest(me, amount),
        WithdrawFromPot(me, amount),
        gift(me, scene.other, "balance", amount),
        GiveItem(me, scene.other, "resources", "Thing"),
        *(GiveFromOrganisation(me, scene.other, amount, each.id) for each in guilds),
        Lend(me, scene.other, amount, 5),
        Repay(me, None, 5),
        Forgive(me, scene.other),
        ResourcesSetUp(me, figures | {"wealth_talent": pick(True, False)}),
        Outfit(me, purchase),
        Discard(me, "resources", "Thing"),
        *shopping(scene),
    ]


def shopping(scene):
    shop = find_shop(scene.books, "Junkyard")
    if shop is None:
        return []
    lines = read_lines(scene.books, scene.me, shop, "; ".join(scene.random.sample(list(JUNK), 2)))
    return [Buy(scene.me.id, lines[:1]), Buy(scene.me.id, lines)]


def open_a_junkyard_and_a_guild(desk):
    if not desk.books.every(Organisation):
        desk.gm(Found("Guild", 20))
    (guild,) = desk.books.every(Organisation)
    players = tuple(each.id for each in desk.books.every(Character) if each.player)
    desk.gm(Authorise(guild.owner, players))
    desk.gm(OpenShop("Junkyard", "resources"))
    for name, price in JUNK.items():
        desk.gm(StockShop(find_shop(desk.books, "Junkyard").id, name, price, "9"))


def balance(books):
    sheets = books.every(ResourcesSheet)
    held = sum(max(0, each.balance) + each.pot + lent_into_debt(books, each) for each in sheets)
    return held + in_funds(books, "balance")


def lent_into_debt(books, sheet):
    """An unspent loan can go back to its lender, even while it only fills a debt."""
    loans = books.owned(FreshLoan, sheet.owner)
    filled = min(0, sheet.balance) - min((each.floor for each in loans), default=0)
    return min(max(0, filled), sum(each.amount for each in loans))


def starting_credits(books):
    return sum(each.credits for each in books.every(ResourcesSheet))


RESOURCES = Economy(
    resources_moves,
    {
        "Balance": Measure(balance, grows_with_time=True),
        "starting credits": Measure(starting_credits, starting=5000),
    },
    lambda me: [
        ResourcesSetUp(me, {"charisma": 9, "trained": True, "focus": True}),
        GiveAward((me,), {"balance": "60"}),
        Invest(me, 10),
    ],
    open_a_junkyard_and_a_guild,
)
