"""Whatever players do without a GM, in whatever order, they never get richer."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from rules.campaign.characters import Create, GainLevel, SetStatus
from rules.campaign.cycle import EndCycle
from rules.core import Character, Refusal
from rules.core.settings import Calendar
from rules.resources import setup, transfers
from rules.resources.haggling import RollHaggle
from rules.resources.investing import Invest, Withdraw
from rules.resources.purchases import Purchase
from rules.resources.sheet import ResourcesSheet
from rules.resources.shopping import ResourcesCheck
from rules.wealth import profession
from rules.wealth.folding import Fold, Split
from rules.wealth.goods import Wanted
from rules.wealth.occupation import Choose, RollOccupation
from rules.wealth.planner import Odds
from rules.wealth.pooling import Pledge, Pool
from rules.wealth.possessions import Possession
from rules.wealth.purses import Sum
from rules.wealth.scale import SPLITS
from rules.wealth.selling import Sell
from rules.wealth.sheet import WealthSheet
from rules.wealth.shopping import WealthCheck
from rules.wealth.trading import Discard, GiveItem, GiveMoney
from tests.support.desk import Desk

PLAYERS = (1, 2, 3)


def wealth_moves(random, books, me, other):
    pick = random.choice
    purse = Sum(exactly=pick(books.get(WealthSheet, me).purses or [1]))
    held = pick([each.key for each in books.owned(Possession, me)] or ["Katana"])
    wanted = pick([
        Wanted(pick(["Katana", "Uzi", "Licence (restricted)", "BMW M3"]), quantity=pick([1, 3])),
        Wanted("Thing", pdc=random.randint(0, 36)),
        Wanted("Thing", cents=random.randint(100, 10**6)),
        Wanted(held, upgrade_by=pick([1, 2, 3])),
    ])  # fmt: skip
    take = pick([None, 10, 20, 20])
    return [
        *[WealthCheck(me, wanted, pick([None, purse]), take)] * 4,
        Pool((Pledge(me, purse), Pledge(other, None)), wanted, take),
        Odds(me, wanted),
        Split(me, purse, pick(list(SPLITS))),
        Fold(me),
        Sell(me, held),
        Sell(
            me, held, pick([None, 30]), buyer_came=pick([True, False]), stolen=pick([True, False])
        ),
        GiveMoney(me, other, pick([purse, Sum(random.randint(-10, 15))])),
        GiveItem(me, other, held),
        Discard(me, held),
        profession.SetUp(me, str(random.randint(0, 6))),
        profession.Windfall(me),
        RollOccupation(me),
        Choose(me, "", early_skills=("Drive",), profession=("Profession +1",), final=True),
    ]


def resources_moves(random, me, other):
    amount, purchase = (
        random.choice([5, 10, 25]),
        Purchase("Thing", random.choice([50, 5000, 10**6])),
    )
    return [
        ResourcesCheck(me, purchase, None, random.random() < 0.5, random.choice([0, 5, 10])),
        RollHaggle(me, purchase, 10, "friendly"),
        Invest(me, amount),
        Withdraw(me, amount),
        transfers.Give(me, other, amount),
        transfers.Lend(me, other, amount, 5),
        transfers.Repay(me, other, amount),
        transfers.Forgive(me, other),
        setup.SetUp(me, {"charisma": random.randint(0, 8), "wealth_talent": random.random() < 0.5}),
        setup.Outfit(me, purchase),
    ]


class Players(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.desk, self.cards = Desk(), []
        self.desk.set("starting_level", "3")
        for player in PLAYERS:
            character = self.desk.character(f"P{player}", 3, player, wealth="+17, +9", balance="15")
            self.desk.play(player, profession.SetUp(character, "4"))
            self.desk.gm(setup.SetUp(character, {"charisma": 9, "trained": True, "focus": True}))
            self.desk.gm(Invest(character, 10))
        self.cents, self.balance = self.totals()

    def totals(self):
        books = self.desk.books
        cents = sum(sum(each.purses) for each in books.every(WealthSheet))
        cents += sum(each.paid for each in books.every(Possession))
        return cents, sum(max(0, each.balance) + each.pot for each in books.every(ResourcesSheet))

    @rule(random=st.randoms(use_true_random=True))
    def act_a_few_times(self, random):
        for _ in range(5):
            self.act(random)
            self.no_one_is_richer()

    def act(self, random):
        books, cast = self.desk.books, self.desk.books.every(Character)
        me, other = random.choices([*cast[:3] * 5, *cast], k=2)
        other = other.id
        moves = wealth_moves(random, books, me.id, other) + resources_moves(random, me.id, other)
        moves += [
            Create(f"Alt {len(cast)}", 20, me.player),
            GainLevel(me.id, me.level + 1, {}),
            SetStatus(me.id, random.choice(["active"] * 6 + ["paused", "retired"])),
            EndCycle(books.get(Calendar).cycle),
        ]
        # Most cards are followed through at once. The rest wait until much has changed.
        waiting = len(self.cards)
        self.attempt(random, lambda: self.desk.play(me.player, random.choice(moves)))
        while len(self.cards) > waiting and random.random() < 0.8:
            self.answer(random, self.cards.pop())

    @rule(random=st.randoms(use_true_random=True))
    def press_an_old_card(self, random):
        if self.cards:
            self.answer(random, self.cards.pop(random.randrange(len(self.cards))))

    def answer(self, random, card):
        label = random.choice(card.labels[:-1] or card.labels)
        for player in PLAYERS:
            if self.attempt(random, lambda by=player: self.desk.press(card, label, by)):
                self.no_one_is_richer()
                return

    @rule(face=st.integers(1, 20))
    def gm_ends_the_cycle(self, face):
        self.desk.dice.otherwise = lambda _: face
        self.desk.press(self.desk.gm(EndCycle(self.desk.books.get(Calendar).cycle)), "End cycle")
        _, self.balance = self.totals()

    def attempt(self, random, move):
        self.desk.dice.otherwise = lambda sides: random.randint(1, sides)
        with suppress(Refusal):
            played = move()
            if played and played.labels and not played.offer.live:
                self.cards.append(played)
            return True
        return False

    @invariant()
    def no_one_is_richer(self):
        cents, balance = self.totals()
        assert cents <= self.cents
        assert balance <= self.balance
        self.cents, self.balance = cents, balance


TestPlayers = Players.TestCase
TestPlayers.settings = settings(max_examples=50, stateful_step_count=100)
