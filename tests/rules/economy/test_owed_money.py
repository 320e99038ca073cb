"""Money that is owed stays within reach, whatever a player tries and whatever goes unheld."""

from contextlib import suppress
from random import Random

import pytest

from rules.assets.vehicles.records import Vehicle
from rules.calendar.actions import EndCycle
from rules.campaign.settings import ChangeSetting
from rules.coins.sheet import CoinsSheet
from rules.economy.arrears import Arrears
from rules.economy.money import Currency, Money
from rules.economy.sharing.drawing import Deposit
from rules.economy.sharing.estates import Bequeath
from rules.economy.shops.buying import Buy
from rules.economy.shops.lines import read_lines
from rules.engine import Button, Character, Refusal
from rules.systems import REGISTRY
from rules.wealth.goods import Wanted
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.pooling import Pledge, Pool
from tests.support.desk import Desk
from tests.support.economies import ECONOMIES
from tests.support.economies.economy import Scene
from tests.support.gifts import gift, payment

ANA, BEN = 1, 2


@pytest.fixture
def lia(desk):
    """She has 10 gp and owes 7."""
    lia = desk.character("Lia", player=ANA, coins="10 gp")
    desk.put(Arrears(700, owner=lia, key="coins"))
    return lia


def basket(desk, buyer, text):
    return Buy(buyer, read_lines(desk.books, desk.books.find(Character, buyer), None, text))


@pytest.mark.parametrize("approvals", ["income", "nothing"])
def test_only_what_is_not_owed_can_be_spent_given_or_deposited(desk, lia, approvals):
    desk.gm(ChangeSetting("approvals", approvals))
    dex = desk.character("Dex", player=BEN)
    moves = [
        lambda units: payment(lia, "coins", units),
        lambda units: gift(lia, dex, "coins", units),
        lambda units: Deposit(lia, "everyone", Money("coins", units)),
    ]
    for move in moves:
        with pytest.raises(Refusal, match="arrears, which come first"):
            desk.play(ANA, move(301))
    for move in moves:
        assert desk.play(ANA, move(100)).entry
    assert desk.gm(payment(lia, "coins", 700)).entry


def test_a_basket_stops_where_the_arrears_begin(desk, lia):
    bought = desk.play(ANA, basket(desk, lia, "Dagger; Handaxe; Club"))  # 2 gp, 5 gp and 1 sp.
    assert "Handaxe: Lia has arrears" in bought
    assert desk.books.find(CoinsSheet, lia).purse == 790


def test_what_wealth_gives_free_is_still_free_in_arrears(desk):
    mara = desk.character("Mara", player=ANA, wealth="+17")
    desk.put(Arrears(10**9, owner=mara, key="wealth"))
    assert desk.play(ANA, basket(desk, mara, "Knife")).entry
    found = desk.play(ANA, WealthCheck(mara, Wanted("BMW M3"), take=20))
    with pytest.raises(Refusal, match="arrears, which come first"):
        desk.press(found, "Pay", ANA)


@pytest.mark.parametrize("debtor", [0, 1])
def test_a_pool_agreed_earlier_cannot_take_what_is_owed_now(desk, debtor):
    cast = [desk.character(name, player=n, wealth="$500") for n, name in enumerate("AB", 1)]
    pool = Pool(tuple(Pledge(each, None) for each in cast), Wanted("Thing", cents=80_000), 20)
    found = desk.press(desk.play(ANA, pool), "Accept", BEN)
    desk.put(Arrears(40_000, owner=cast[debtor], key="wealth"))
    with pytest.raises(Refusal, match="arrears, which come first"):
        desk.press(found, "Pay", ANA)


class Debtor(Desk):
    """A rich character who owes every unit that they have, where nothing waits for a GM."""

    def __init__(self, seed):
        super().__init__()
        self.random = Random(seed)
        self.dice.otherwise = lambda sides: self.random.randint(1, sides)
        self.me = self.character("Debtor", 7, ANA)
        self.friend = self.character("Friend", 7, BEN)
        for economy in ECONOMIES.values():
            for action in [*economy.endow(self.me), *economy.endow(self.friend)]:
                self.gm(action)
        self.gm(ChangeSetting("approvals", "nothing"))
        self.give_chances()
        for currency, units in self.held().items():
            self.put(Arrears(units, owner=self.me, key=currency))

    def give_chances(self):
        """Open shops, and leave a new cycle to invest in, a prize to keep and a wreck to repair."""
        self.press(self.gm(EndCycle(1)), "End cycle")
        for story in ("shops", "resources", "assets", "assets"):
            ECONOMIES[story].story(self)
        for vehicle in self.books.owned(Vehicle, self.me):
            self.put(vehicle, damaged=True)

    def held(self):
        """Leave out Balance, which a charge can take whether or not it is there."""
        currencies = REGISTRY.all(Currency).items()
        me = self.books.find(Character, self.me)
        return {name: each.held(self.books, me) for name, each in currencies if name != "balance"}

    def uncovered(self):
        return {
            name: self.books.get(Arrears, self.me, name).owed - units
            for name, units in self.held().items()
        }

    def try_something(self):
        me = self.books.find(Character, self.me)
        scene = Scene(self.random, self.books, me, self.friend)
        systems = [each for name, each in ECONOMIES.items() if name not in ("campaign", "training")]
        action = self.random.choice(self.random.choice(systems).moves(scene))
        # Lowering a figure only returns what it paid, and an estate takes the arrears along.
        if action.policy.approval == "setups" or isinstance(action, Bequeath):
            return
        played = self.play(ANA, action)
        while played and played.offer and not played.offer.live:
            buttons = [b for b in played.offer.controls if isinstance(b, Button) and b.action]
            if not buttons:
                return
            button = self.random.choice(buttons)
            presser = BEN if button.who.characters == (self.friend,) else ANA
            played = self.press(played, button.label, presser)


@pytest.mark.parametrize("seed", range(4))
def test_no_move_in_any_system_leaves_arrears_uncovered(seed):
    game = Debtor(seed)
    for _ in range(1000):
        with suppress(Refusal):
            game.try_something()
        assert max(game.uncovered().values()) <= 0, game.entries[-1]
