"""Funds, trades, estates and their undos make and lose nothing. A payout adds just what it says."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from rules.assets.sheet import Property
from rules.campaign.characters import SetStatus
from rules.campaign.parties import Disband, SaveParty
from rules.economy.arrears import Arrears, set_arrears
from rules.economy.inventory import Inventory
from rules.economy.lots import Lot
from rules.economy.market import Market
from rules.economy.money import Currency, Money
from rules.economy.sharing.funds import FundMoney, all_funds
from rules.economy.sharing.payouts import Payout
from rules.engine import Action, Character, Refusal
from rules.ledger.undo.action import Undo
from rules.resources.sheet import ResourcesSheet
from rules.systems import REGISTRY
from tests.support.desk import Desk
from tests.support.economies import ECONOMIES
from tests.support.economies.campaign import sharing_moves
from tests.support.economies.economy import Scene

SEEDS = range(8)
STEPS = 250
INVENTORIES = REGISTRY.all(Inventory)
STOCKED = [market for market in REGISTRY.all(Market).values() if market.system in INVENTORIES]


def totals(books):
    counted = Counter()
    for name, currency in REGISTRY.all(Currency).items():
        counted[name] = sum(currency.held(books, each) for each in books.every(Character))
    for money in books.every(FundMoney):
        counted[money.currency] += money.units
    for arrears in books.every(Arrears):
        counted[arrears.key] -= arrears.owed
    for sheet in books.every(ResourcesSheet):
        counted["balance"] += sheet.pot + min(0, sheet.balance)
    for market in STOCKED:
        for item in books.every(INVENTORIES[market.system].kind):
            counted[market.system, item.title] += item.quantity
    counted.update(("property", each.row.name) for each in books.every(Property))
    return counted


def holdings(books):
    """Count money by its holder and items by their stack, under the names that `totals` uses."""
    counted = Counter()
    for character in books.every(Character):
        for name, currency in REGISTRY.all(Currency).items():
            counted[character.id, name] = currency.held(books, character)
    for market in STOCKED:
        for item in books.every(INVENTORIES[market.system].kind):
            counted[item.ref, (market.system, item.title)] = item.quantity
    return counted


class Game(Desk):
    """Three players with four characters, and a GM who agrees to everything."""

    def __init__(self, seed):
        super().__init__()
        self.random = Random(seed)
        self.dice.otherwise = lambda sides: self.random.randint(1, sides)
        self.cast = [self.character(f"Hero {n}", 7, n % 3 + 1) for n in range(4)]
        for character in self.cast:
            for economy in ECONOMIES.values():
                for action in economy.endow(character):
                    self.gm(action)
        for currency in REGISTRY.all(Currency).values():
            books = self.books
            set_arrears(
                books, books.find(Character, self.cast[0]), currency.name, 3 * currency.step
            )
            self.put(books.find(Arrears, self.cast[0], currency.name))
        self.opening = totals(self.books)
        self.start = len(self.entries) + 1
        self.made = {}
        """What each payout has added, of which something stands."""
        self.shares = {}
        """For each payout, what it added in each place."""
        self.moved = set()

    def finish(self, played):
        while played.waits and played.labels:
            played = self.press(played, played.labels[0])
        if played.waits:
            assert played.report.title == "Nothing needed changing"
            return None
        self.moved.add(self.entry(played.entry).kind)
        self.moved.update(getattr(change.record, "currency", None) for change in played.changes)
        self.moved.update(change.record.tag() for change in played.changes)
        return played

    def share(self):
        me = self.books.find(Character, self.random.choice(self.cast))
        scene = Scene(self.random, self.books, me, self.random.choice(self.cast))
        action = self.random.choice(sharing_moves(scene))
        if me.status == "retired":
            action = SetStatus(me.id, "active")
        self.finish(self.play(me.player, action))

    def pay_out(self):
        currency = self.random.choice(list(REGISTRY.all(Currency).values()))
        money = Money(currency.name, currency.step * self.random.randint(1, 50))
        market = self.random.choice(STOCKED)
        name = next((ware.name for ware in market.wares(self.books)), "Rope")
        made = INVENTORIES[market.system].make(self.books, name, 3)
        payees = tuple(self.random.sample(self.cast, 3))
        fund = self.random.choice(all_funds(self.books)).key
        before = holdings(self.books)
        played = self.finish(
            self.gm(Payout(payees, (money,), (Lot(name, 3),), fund, market.system))
        )
        self.shares[played.entry] = holdings(self.books) - before
        self.made[played.entry] = Counter(
            {currency.name: money.units, (market.system, made.title): made.quantity}
        )

    def regroup(self):
        members = tuple(self.random.sample(self.cast, 3))
        change = self.random.choice([SaveParty("Crew", members)] * 3 + [Disband("Crew")])
        self.finish(self.gm(change))

    def undo(self):
        recent = range(max(self.start, len(self.entries) - 12), len(self.entries) + 1)
        entries = [each for each in recent if self.entry(each).kind != Undo.tag()]
        if not entries:
            return
        payouts = [each for each in entries if each in self.made]
        preview = self.gm(Undo(self.random.choice(entries + payouts)))
        way = self.random.choice([each.action for each in preview.offer.controls if each.action])
        is_partial = way.way == "what is left" and way.entry in self.made
        gone = self.no_longer_there(way.entry) if is_partial else None
        for part in self.finish(self.gm(way)).parts:
            for entry in part.reverses:
                self.made.pop(entry, None)
        if is_partial:
            self.made[way.entry] = gone
            kinds = ("money" if thing in REGISTRY.all(Currency) else "items" for thing in gone)
            self.moved.update(("part of a payout", kind) for kind in kinds)

    def no_longer_there(self, payout):
        """Count what has left the places where a payout put it, which an undo cannot take."""
        gone = Counter()
        for (_, thing), count in (self.shares[payout] - holdings(self.books)).items():
            gone[thing] += count
        return gone


@cache
def played_game(seed):
    game = Game(seed)
    for _ in range(STEPS):
        events = [game.share, game.pay_out, game.regroup, game.undo]
        with suppress(Refusal):
            game.random.choices(events, [14, 2, 1, 3])[0]()
        expected = game.opening.copy()
        for made in game.made.values():
            expected.update(made)
        assert totals(game.books) == expected, game.entries[-1]
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_every_currency_and_item_is_conserved(seed):
    assert Undo.tag() in played_game(seed).moved


def test_the_games_reach_every_action_currency_and_kind_of_item():
    wanted = {tag for tag in REGISTRY.tagged(Action) if tag.startswith("party.")}
    wanted.remove("party.draft_trade")  # It is only kept, and moves nothing.
    wanted |= {"gm.payout", "character.bequeath", Property.tag()}
    wanted |= {name for name, each in REGISTRY.all(Currency).items() if each.transferable}
    wanted |= {INVENTORIES[market.system].kind.tag() for market in STOCKED}
    wanted |= {("part of a payout", "money"), ("part of a payout", "items")}
    assert wanted - {each for seed in SEEDS for each in played_game(seed).moved} == set()
