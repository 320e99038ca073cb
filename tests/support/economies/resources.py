"""Resources, counted in Balance and starting credits."""

from rules.campaign.awards import GiveAward
from rules.economy.handover import Discard, GiveItem
from rules.resources import haggling, investing, odds, outfitting, shopping, transfers
from rules.resources import setup as resources_setup
from rules.resources.purchases import Purchase
from rules.resources.sheet import ResourcesSheet
from tests.support.economies.economy import Economy, Measure, in_funds
from tests.support.gifts import gift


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
        gift(me, scene.other, "balance", amount),
        GiveItem(me, scene.other, "resources", "Thing"),
        transfers.GiveFromOrganisation(me, scene.other, amount, me),
        transfers.Lend(me, scene.other, amount, 5),
        transfers.Repay(me, None, 5),
        transfers.Forgive(me, scene.other),
        resources_setup.SetUp(me, figures | {"wealth_talent": pick(True, False)}),
        outfitting.Outfit(me, purchase),
        Discard(me, "resources", "Thing"),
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


RESOURCES = Economy(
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
)
