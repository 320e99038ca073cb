"""Wealth, counted in cents."""

from rules.campaign.awards import GiveAward
from rules.economy.handover import Discard, GiveItem
from rules.wealth.book import PROFESSION_CHANGES, SPLITS
from rules.wealth.goods import Wanted
from rules.wealth.possessions import Possession
from rules.wealth.profession.actions import ProfessionCheck, WealthSetUp, Windfall
from rules.wealth.profession.occupation import ChooseOccupation, RollOccupation
from rules.wealth.purses import Fold, Split
from rules.wealth.readers import Sum
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.odds import WealthOdds
from rules.wealth.trade.pooling import Pledge, Pool
from rules.wealth.trade.selling import WealthSell
from tests.support.economies.economy import Economy, Measure, in_funds
from tests.support.gifts import gift


def wealth_moves(scene):
    random, books, character, other = scene
    me = character.id
    pick = scene.pick
    purse = Sum(exactly=pick(*books.get(WealthSheet, me).purses or [1]))
    held = pick(*[each.key for each in books.owned(Possession, me)] or ["Katana"])
    wanted = pick(
        Wanted(pick("Katana", "Uzi", "Licence (restricted)", "BMW M3"), quantity=pick(1, 3)),
        Wanted("Thing", pdc=random.randint(0, 36)),
        Wanted(pick("Thing", "Ruby ($9,000)", "Katana (50)"), cents=random.randint(100, 10**6)),
        Wanted(held, upgrade_by=pick(1, 2, 3)),
    )
    take = pick(None, 10, 20, 20)
    return [
        *[WealthCheck(me, wanted, pick(None, purse), take)] * 3,
        Pool((Pledge(me, purse), Pledge(other, None)), wanted, take),
        WealthOdds(me, wanted),
        Split(me, purse, pick(*SPLITS)),
        Fold(me),
        WealthSell(me, held, restriction=pick(None, "none")),
        WealthSell(
            me, held, pick(None, 30), buyer_came=pick(True, False), stolen=pick(True, False)
        ),
        WealthSell(me, "Loot", 20, loot=True),
        gift(me, other, "wealth", pick(purse, Sum(random.randint(-10, 15))).cents),
        GiveItem(me, other, "wealth", held),
        Discard(me, "wealth", held),
        WealthSetUp(me, pick("0", "4"), wisdom=pick(0, 4, 20), other=pick(0, 0, 20)),
        Windfall(me),
        ProfessionCheck(me),
        RollOccupation(me),
        ChooseOccupation(
            me,
            "Alertness",
            skills=("Drive",),
            profession=(str(pick(*PROFESSION_CHANGES)),),
            final=True,
        ),
    ]


def cents(books):
    in_purses = sum(sum(each.purses) for each in books.every(WealthSheet))
    in_things = sum(max(each.paid, each.worth * each.quantity) for each in books.every(Possession))
    return in_funds(books, "wealth") + in_purses + in_things


WEALTH = Economy(
    wealth_moves,
    {"cents": Measure(cents, starting=1_000_000)},  # WB +10: 4 ranks, Wisdom and Occupation.
    lambda me: [WealthSetUp(me, "4"), GiveAward((me,), {"wealth": "+17, +9"})],
)
