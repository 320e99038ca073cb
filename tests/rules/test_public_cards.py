"""Two campaigns that differ only in what the purses hold post the same cards."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from rules.assets.sheet import AssetsSheet
from rules.campaign.awards import GiveAward
from rules.campaign.columns import SetValue
from rules.economy.charges.charge import Charge, PayArrears
from rules.economy.money import Money
from rules.economy.sharing.drawing import Deposit
from rules.economy.sharing.funds import COMMON_FUND
from rules.engine import Character, Refusal
from rules.engine.action import Check
from rules.engine.audience import report_for_viewer
from rules.ledger.undo.action import Undo
from rules.records.actors import THE_TABLE, Actor
from rules.resources.buying.paying import Outfit
from rules.resources.purchase import Purchase
from rules.wealth.purses import Fold, Split
from tests.support.desk import GM, Desk
from tests.support.economies import ECONOMIES
from tests.support.economies.economy import Scene
from tests.support.moves import any_move

SEEDS = range(4)
STEPS = 250
PURSES = {
    "coins": ("150 gp", "9,000 gp 3 sp"),
    "wealth": ("+17, +9", "+18, +12, +3"),
    "points": ("9xR2; 9xR4", "1xR1; 7xR5"),
    "balance": ("60", "85", "-10"),
    "credits": ("6000", "9000"),
    "valuables": ("9", "14"),
    "arrears": ("none", "none", "3 gp", "$7; 5 Balance"),
}
SHOW_THEIR_OWN_FIGURES = (Check, Split, Fold)
MOST_PRESSES = 3


class Twins:
    """Plays one campaign. Before each move, it forks two copies and fills their purses unalike."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.desk = Desk()
        self.desk.dice.otherwise = lambda sides: sides // 2 + 1
        self.cast = [self.desk.character(f"Hero {person}", 7, person) for person in (1, 2)]
        for character in self.cast:
            for economy in ECONOMIES.values():
                for action in economy.endow(character):
                    self.desk.gm(action)
        for currency in ("coins", "wealth", "points"):  # So that there is something to withdraw.
            self.desk.gm(Deposit(self.cast[0], COMMON_FUND.key, Money(currency, 20)))
        self.compared = set()
        self.differences = []

    def step(self):
        try:
            if self.random.random() < 0.1:
                self.random.choice(list(ECONOMIES.values())).story(self.desk)
            action, actor = self.move()
            ours, theirs = self.fork(), self.fork()
            self.compare(action, actor, ours, theirs)
        except Refusal:
            return
        if all(each.status == "active" for each in self.characters(ours)):
            self.desk = ours

    def characters(self, desk):
        return [desk.books.find(Character, each) for each in self.cast]

    def move(self):
        books, pick = self.desk.books, self.random.choice
        me, other = self.random.sample(self.characters(self.desk), 2)
        if self.random.random() < 0.6:
            scene = Scene(self.random, books, me, other.id)
            return pick(pick(list(ECONOMIES.values())).moves(scene)), Actor(me.player)
        column = pick(list(PURSES))
        by_a_gm = [
            *[any_move(self.random, books)] * 4,
            SetValue(me.id, column, {"coins": "1 gp", "arrears": "1 gp"}.get(column, "none")),
            Charge((me.id,), (Money("coins", pick([100, 20_000])),)),
            GiveAward((me.id,), {"levels": "1"}),
            PayArrears(me.id),
            Outfit(me.id, Purchase("Blaster", 500)),
            Undo(len(self.desk.entries)),
        ]
        return pick(by_a_gm), GM

    def fork(self):
        twin = self.desk.copy()
        for character in self.characters(twin):
            for column, values in PURSES.items():
                twin.write(character, column, self.random.choice(values))
            sheet = twin.books.get(AssetsSheet, character.id)
            # As a charge does, so that a level still owes the same.
            lost = self.random.randint(0, sheet.unspent // 4)
            twin.put(sheet, unspent=sheet.unspent - lost, forfeited=sheet.forfeited + lost)
        return twin

    def compare(self, action, actor, ours, theirs):
        cards = [desk.run(action, actor) for desk in (ours, theirs)]
        for _ in range(MOST_PRESSES):
            if _is_excused(action, cards):
                return
            seen = [_as_posted(*each) for each in zip((ours, theirs), cards, strict=True)]
            if seen[0] != seen[1]:
                self.differences.append(seen)
            if seen[0]:
                self.compared.add(action.tag())
            if not (cards[0].waits and cards[0].labels):
                return
            label = cards[0].labels[0]
            by = self.presser(cards[0], actor)
            cards = [ours.press(cards[0], label, by), theirs.press(cards[1], label, by)]
            if None in cards:
                return

    def presser(self, card, actor):
        asked = card.offer.controls[0].who.characters
        if asked and not actor.gm:
            return Actor(self.desk.books.find(Character, asked[0]).player or GM.person)
        return GM if card.needs_gm else actor


def _is_excused(action, cards):
    """Being asked a question for want of money is a refusal that can be overruled."""
    ours, theirs = cards
    if (ours.waits, ours.labels[:1]) != (theirs.waits, theirs.labels[:1]):
        return True
    told = [line for card in cards for line in (*card.report.lines, *card.report.working)]
    is_a_check = any("against DC" in line or ", needed " in line for line in told)
    return is_a_check or isinstance(action, SHOW_THEIR_OWN_FIGURES)


def _as_posted(desk, card):
    if card.secret or (card.offer and card.offer.private):
        return None
    report = report_for_viewer(desk.books.scratch(THE_TABLE), card.report)
    return replace(report, sections=[each for each in report.sections if each.lines]), card.labels


@cache
def played(seed):
    twins = Twins(seed)
    for _ in range(STEPS):
        twins.step()
    return twins


@pytest.mark.parametrize("seed", SEEDS)
def test_no_public_card_depends_on_what_a_purse_holds(seed):
    assert played(seed).differences == []


def test_each_kind_of_card_is_compared():
    compared = {tag for seed in SEEDS for tag in played(seed).compared}
    assert compared >= {
        *("economy.give", "economy.spend", "party.deposit", "party.trade", "party.withdraw"),
        *("points.buy", "assets.buy", "resources.outfit", "character.pay_arrears"),
        *("character.level", "cycle.end", "gm.award", "gm.charge", "gm.set", "gm.undo"),
        "activity.do",
    }
