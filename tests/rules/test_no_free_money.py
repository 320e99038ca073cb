"""Whatever players do without a GM, in whatever order, only one set-up each makes them richer.

The moves and the measures are in tests/support/economies. test_stale_exports.py plays the same
game between an export and its import.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from random import Random

import pytest

from rules.campaign.admission import RetireForgotten, characters_had
from rules.campaign.characters import Assign, Create, SetStatus
from rules.campaign.parties import SaveParty
from rules.characters.character import played_by
from rules.characters.standing import counts_in_everyone
from rules.economy.money import Money
from rules.economy.sharing.drawing import Deposit, Withdraw
from rules.economy.sharing.funds import funds_of
from rules.economy.shops.buying import Buy
from rules.economy.shops.records import find_shop, find_stock
from rules.economy.shops.selling import Sell
from rules.engine import Action, Button, Refusal
from rules.features.system import System
from rules.ledger.undo.action import Undo
from rules.resources.sheet import ResourcesSheet
from rules.systems import REGISTRY
from rules.values.settings import Calendar
from tests.support.desk import Desk
from tests.support.economies import ECONOMIES, shopping
from tests.support.economies.economy import Scene, in_funds

SEEDS = range(12)
STEPS = 2500
CLAIMS = 60
TWINS = (("Parker", 1), ("Plain", 2))
MEASURES = {name: each for part in ECONOMIES.values() for name, each in part.measures.items()}


@dataclass
class Human:
    """Someone at a keyboard, who stays the same however often the campaign forgets them."""

    person: int
    funded: int | None = None
    """The one character to whom a set-up has brought anything."""
    sharing: int | None = None
    """The one character who has had a share in what is everyone's."""
    given: Counter = field(default_factory=Counter)


class Game(Desk):
    """Two players whom a GM has made rich, and two newcomers. The GM approves nothing."""

    def __init__(self, seed):
        super().__init__()
        self.random = Random(seed)
        self.dice.otherwise = lambda sides: self.random.randint(1, sides)
        self.numbers = count(1)
        self.humans = [Human(next(self.numbers)) for _ in range(4)]
        self.cards = []
        self.tried = set()
        for human in self.humans[:2]:
            human.funded = self.character(f"Veteran {human.person}", 7, human.person)
            for economy in ECONOMIES.values():
                for action in economy.endow(human.funded):
                    self.gm(action)
        # On the day of its set-up, a level 7 character may still claim more than a newcomer can.
        self.put(Calendar(days=1, days_this_cycle=1))

    def totals(self):
        books = self.books
        return Counter({name: measure.worth(books) for name, measure in MEASURES.items()})

    def run(self, action, actor, *rest):
        """Check every action that a player runs, whether by a command or a button."""
        if actor.gm:
            return super().run(action, actor, *rest)
        before = self.totals()
        played = super().run(action, actor, *rest)
        self.tried.add(action.tag())  # A refusal does not count, so a stale move is noticed.
        if isinstance(action, Buy):
            self.tried.update((line.system, line.way) for line in action.lines)
        if gains := self.totals() - before:
            self.check_gains(action, actor.person, gains)
        self.check_shares(actor.person)
        if played.labels and not played.offer.live:
            self.cards.append(played)
        return played

    def check_gains(self, action, person, gains):
        assert action.policy.approval == "setups", f"{action} made {gains}"
        (human,) = (each for each in self.humans if each.person == person)
        human.funded = human.funded or action.character
        assert human.funded == action.character, f"{action} paid a second character {gains}"
        human.given += gains
        for name, amount in human.given.items():
            assert amount <= MEASURES[name].starting, f"{action} brought {name} to {amount}"

    def check_shares(self, person):
        books = self.books
        (human,) = (each for each in self.humans if each.person == person)
        for character in played_by(books, person):
            if counts_in_everyone(books, character) or funds_of(books, character):
                human.sharing = human.sharing or character.id
                assert human.sharing == character.id, f"{character.name} has a second share"

    def step(self):
        events = {
            self.act: 200,
            self.press_an_old_card: 10,
            self.move_the_story_on: 5,
            self.end_the_cycle: 0.3,
            self.pause_and_start_again: 0.3,
            self.forget_a_newcomer: 0.3,
            self.hand_on_a_newcomers_character: 0.2,
        }
        (event,) = self.random.choices(list(events), list(events.values()))
        with suppress(Refusal):
            event()

    def act(self):
        person = self.random.choice(self.humans).person
        if played_by(self.books, person):
            self.follow_through(person, self.random.choice(self.moves(person)))
        else:
            self.start_greedily(person)

    def start_greedily(self, person):
        """Claim all that set-ups can be made to give, before anything else happens."""
        self.play(person, Create(f"Newcomer {len(self.entries)}", 1, person))
        for _ in range(CLAIMS):
            for action in self.moves(person):
                if action.policy.approval == "setups":
                    with suppress(Refusal):
                        self.follow_through(person, action)

    def moves(self, person):
        mine = played_by(self.books, person)
        cast = [each for human in self.humans for each in played_by(self.books, human.person)[:2]]
        me = self.random.choice([mine[0]] * 3 + mine[-2:])
        scene = Scene(self.random, self.books, me, self.random.choice(cast).id)
        return self.random.choice(list(ECONOMIES.values())).moves(scene)

    def follow_through(self, person, action):
        # Most cards are followed through at once. The rest wait until much has changed.
        waiting = len(self.cards)
        self.play(person, action)
        while len(self.cards) > waiting and self.random.random() < 0.8:
            self.answer(self.cards.pop())

    def press_an_old_card(self):
        if self.cards:
            self.answer(self.cards.pop(self.random.randrange(len(self.cards))))

    def answer(self, card):
        buttons = [each for each in card.offer.controls if isinstance(each, Button) and each.action]
        if not buttons:
            return
        label = self.random.choice(buttons).label
        for human in self.humans:
            with suppress(Refusal):
                self.press(card, label, human.person)
                return

    def move_the_story_on(self):
        self.random.choice(list(ECONOMIES.values())).story(self)

    def end_the_cycle(self):
        before = self.totals()
        self.end_cycle()
        assert [name for name in self.totals() - before if not MEASURES[name].grows_with_time] == []

    def pause_and_start_again(self):
        person = self.random.choice(self.humans).person
        for character in played_by(self.books, person)[:1]:
            self.play(person, SetStatus(character.id, "paused"))
            self.start_greedily(person)
            self.play(person, SetStatus(character.id, "active"))
            self.tried.add("pausing")

    def forget_a_newcomer(self):
        """Do what the store does, which tests/cogs/safe/test_new_characters.py holds it to."""
        human = self.random.choice(self.humans[2:])
        old = human.person
        human.person = next(self.numbers)
        if characters_had(self.books, old):
            self.gm(RetireForgotten(old, self.now))
            self.tried.add("forgetting")
        self.cards = [card for card in self.cards if card.offer.asker != old]

    def hand_on_a_newcomers_character(self):
        for character in played_by(self.books, self.random.choice(self.humans[2:]).person)[:1]:
            self.gm(Assign(character.id, None))


@cache
def played_game(seed):
    game = Game(seed)
    for _ in range(STEPS):
        game.step()
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_no_one_gets_richer_but_by_one_setup(seed):
    newcomers = played_game(seed).humans[2:]
    assert any(each.given for each in newcomers), "no first set-up was free"


def test_every_action_that_a_player_can_reach_is_tried():
    reachable = {
        tag for tag, action in REGISTRY.tagged(Action).items() if not action.policy.gm_only
    }
    tried = {tag for seed in SEEDS for tag in played_game(seed).tried}
    assert reachable - tried == set(), "add these to tests/support/economies"


def test_starting_again_is_tried_after_a_pause_and_after_being_forgotten():
    assert {"pausing", "forgetting"} <= {each for seed in SEEDS for each in played_game(seed).tried}


def test_buying_anyway_in_a_shop_is_tried():
    tried = {each for seed in SEEDS for each in played_game(seed).tried}
    assert tried >= {("resources", "anyway"), ("resources", "hopeless")}


class ShoppingTrip(Game):
    """The two veterans only shop, while a GM changes prices, ends cycles and undoes deals."""

    def __init__(self, seed):
        super().__init__(seed)
        shopping.open_shops(self)
        self.at_first = self.totals()

    def step(self):
        events = {
            self.deal: 30,
            lambda: shopping.change_a_price(self, self.random): 6,
            self.press_an_old_card: 3,
            self.undo_a_deal: 3,
            self.end_the_cycle: 1,
        }
        (event,) = self.random.choices(list(events), list(events.values()))
        with suppress(Refusal):
            event()

    def deal(self):
        me, other = self.random.sample(self.humans[:2], 2)
        scene = Scene(self.random, self.books, played_by(self.books, me.person)[0], other.funded)
        self.follow_through(me.person, self.random.choice(shopping.shopping_moves(scene)))

    def undo_a_deal(self):
        deals = [each for each in self.entries if each.kind in (Buy.tag(), Sell.tag())]
        if deals:
            preview = self.gm(Undo(self.random.choice(deals[-6:]).number))
            self.press(preview, self.random.choice(preview.labels[:-1]))


@pytest.mark.parametrize("seed", range(4))
def test_no_bargain_or_undo_makes_money_or_a_second_unique_ware(seed):
    trip = ShoppingTrip(seed)
    curios = find_shop(trip.books, shopping.CURIOS)
    for _ in range(400):
        trip.step()
        gains = trip.totals() - trip.at_first
        assert [name for name in gains if not MEASURES[name].grows_with_time] == []
        assert find_stock(trip.books, curios, shopping.UNIQUE_WARE).left <= 1
    assert {Sell.tag(), Undo.tag()} <= {each.kind for each in trip.entries}


def test_every_system_is_measured():
    measured = {name for name, economy in ECONOMIES.items() if economy.measures}
    assert measured >= {system.name for system in REGISTRY.all(System).values()}


@pytest.mark.parametrize("seed", range(6))
def test_a_walk_through_funds_leaves_no_one_better_off_than_without_them(desk, seed):
    """Twins spend alike. One of them also moves Balance in and out of funds."""
    random = Random(seed)
    parker, plain = (desk.character(name, 3, player, balance="40") for name, player in TWINS)
    desk.gm(SaveParty("Crew", (parker,)))
    desk.set("balance_decay", random.choice(["on", "off"]))
    covered = 0
    for _ in range(40):
        for _ in range(3):
            move = random.choice([Deposit, Deposit, Withdraw])
            with suppress(Refusal):
                desk.play(
                    1, move(parker, random.choice(["everyone", "crew"]), Money("balance", 10))
                )
        is_flush = desk.books.find(ResourcesSheet, plain).balance > 0
        desk.award(parker, plain, balance=random.choice(["-5", "-15"]) if is_flush else "+30")
        desk.end_cycle()
        parked, kept = (desk.books.find(ResourcesSheet, each).balance for each in (parker, plain))
        assert parked + in_funds(desk.books, "balance") <= kept
        covered += parked < 0 <= kept
    assert covered, "no fund ever covered a debt"


class TreasureHunt(ShoppingTrip):
    """The veterans also deal in bundles, free wares, a GM's treasure and their own fakes of it."""

    def __init__(self, seed):
        super().__init__(seed)
        shopping.add_oddments(self, self.humans[0].funded)
        self.at_first = self.totals()

    def deal(self):
        me, other = self.random.sample(self.humans[:2], 2)
        scene = Scene(self.random, self.books, played_by(self.books, me.person)[0], other.funded)
        self.follow_through(me.person, self.random.choice(shopping.oddment_moves(scene)))


@pytest.mark.parametrize("seed", range(3))
def test_no_bundle_free_ware_or_fake_treasure_makes_money(seed):
    hunt = TreasureHunt(seed)
    for _ in range(400):
        hunt.step()
        gains = hunt.totals() - hunt.at_first
        assert [name for name in gains if not MEASURES[name].grows_with_time] == []
    assert {Sell.tag(), "wealth.pay"} <= {each.kind for each in hunt.entries}
