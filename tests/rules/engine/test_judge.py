"""Every action, walked: the judge holds each to what it declares, whoever built it."""

import pytest
from msgspec import inspect

from rules.campaign.characters import Rename
from rules.campaign.columns import SetValue
from rules.economy.handover import GiveItem
from rules.engine import ENQUIRY, UNCHECKED, Action, Character, Id, Refusal, Report
from rules.engine.offers import Button, Who
from rules.records.actors import Actor
from rules.resources.loans import Lend
from rules.systems import REGISTRY
from tests.support.bounds import broken
from tests.support.gifts import gift

OWNER, STRANGER = 1, 2

GM_ONLY = {
    "campaign.set_schedule", "campaign.postpone", "campaign.skip", "campaign.pause_schedule",
    "campaign.announce", "campaign.pass_over", "campaign.give_up", "cycle.end_on_schedule",
    "assets.add_enemy", "assets.allow", "assets.end_scenario", "assets.grant", "assets.lose",
    "assets.next_round", "assets.pay_refund", "assets.start_scenario", "campaign.rehouse",
    "campaign.set", "character.assign", "resources.authorise", "resources.found",
    "training.make_mentor", "wealth.grant", "wealth.shift_price", "wealth.travel",
    "shop.close", "shop.open", "shop.set_stock", "campaign.set_up", "campaign.switch_system",
    "campaign.keep_schedule", "character.retire_forgotten",
    "shop.rename", "shop.delete", "shop.draw", "shop.stop_drawing", "shop.stock_by_formula",
    *(tag for tag in REGISTRY.tagged(Action) if tag.startswith("gm.")),
}  # fmt: skip
FOR_ANYONE = {"assets.play", "campaign.set_pings", "character.create", "cycle.advance", "cycle.end"}


def example(info, character):
    """Build the plainest value of a type, with this character wherever an id goes."""
    match info:
        case inspect.Metadata():
            return example(info.type, character)
        case inspect.UnionType():
            return example(info.types[0], character)
        case inspect.StructType() | inspect.NamedTupleType():
            required = (field for field in info.fields if field.required)
            return info.cls(**{field.name: example(field.type, character) for field in required})
        case inspect.IntType():
            return character if info == inspect.type_info(Id) else max(info.ge or 0, 0)
        case inspect.LiteralType():
            return info.values[0]
        case inspect.VarTupleType():
            return (example(info.item_type, character),) * (info.min_length or 1)
    empty = {inspect.DictType: {}, inspect.ListType: [], inspect.FrozenSetType: frozenset()}
    return {**empty, inspect.BoolType: False, inspect.StrType: "x"}[type(info)]


def tags_run_by(who):
    return {tag for tag, action in REGISTRY.tagged(Action).items() if action.policy.run_by == who}


def test_who_may_run_each_action_is_as_the_manual_says():
    assert tags_run_by("gm") == GM_ONLY
    assert tags_run_by("anyone") == FOR_ANYONE


@pytest.mark.parametrize("tag", sorted(GM_ONLY))
def test_a_player_cannot_run_a_gms_action_even_on_their_own_character(desk, tag):
    mara = desk.character("Mara", player=OWNER)
    action = example(inspect.type_info(REGISTRY.tagged(Action)[tag]), mara)
    with pytest.raises(Refusal, match="Only a GM"):
        desk.play(OWNER, action)


@pytest.mark.parametrize("tag", sorted(tags_run_by("player")))
def test_no_one_can_run_an_action_for_anothers_character(desk, tag, monkeypatch):
    # Only whose it is is at issue here, so a value that is plain but senseless must get through.
    monkeypatch.setattr("rules.engine.judge.require_valid", lambda _: None)
    mara = desk.character("Mara", player=OWNER)
    action = example(inspect.type_info(REGISTRY.tagged(Action)[tag]), mara)
    with pytest.raises(Refusal, match=r"not your character|joins a pool once|a pool is for"):
        desk.play(STRANGER, action)


def test_a_gift_cannot_be_a_theft(desk):
    thief = desk.character("Thief", player=OWNER, balance="5")
    victim = desk.character("Victim", player=STRANGER, balance="50")
    with pytest.raises(Refusal, match=broken("units", ">= 0")):
        desk.play(OWNER, gift(thief, victim, "balance", -50))


class Careless(Action, frozen=True, tag="test.careless"):
    policy = UNCHECKED

    def run(self, turn):
        return Report("Done")


class Indiscreet(Action, frozen=True, tag="test.indiscreet"):
    policy = ENQUIRY
    character: int

    def run(self, turn):
        turn.wait(Report(turn.acting(self.character).name))


class Overreaching(Action, frozen=True, tag="test.overreaching"):
    policy = UNCHECKED
    character: int
    by_button: bool

    def run(self, turn):
        character = turn.acting(self.character)
        if self.by_button:
            turn.offer(Button("Rename", Who(), Rename(0, "Nobody")))
        else:
            turn.books.put(character, level=101)
        return Report("Done")


def test_a_rule_that_breaks_its_own_declaration_is_stopped(desk):
    mara = desk.character("Mara", player=OWNER)
    with pytest.raises(RuntimeError, match="never checked"):
        desk.play(STRANGER, Careless())
    with pytest.raises(RuntimeError, match="seen by others"):
        desk.play(OWNER, Indiscreet(mara))


@pytest.mark.parametrize("by_button", [False, True])
def test_nothing_is_saved_that_could_not_be_read_back(desk, by_button):
    mara = desk.character("Mara", player=OWNER)
    with pytest.raises(Refusal, match="not one that the books can hold"):
        desk.play(OWNER, Overreaching(mara, by_button))
    assert desk.books.find(Character, mara).level == 1


def test_a_consent_outlives_a_change_of_wording(desk):
    lender = desk.character("Dex", player=OWNER, balance="50")
    borrower = desk.character("Mara", player=STRANGER)
    offered = desk.play(OWNER, Lend(lender, borrower, 10))
    desk.play(OWNER, Rename(lender, "Dex the Generous"))
    assert desk.press(offered, "Accept", Actor(STRANGER)).entry


def test_a_consent_does_not_outlive_a_change_of_value(desk):
    giver = desk.character("Mara", player=OWNER)
    desk.gm(SetValue(giver, "possessions", "Katana"))
    taker = desk.character("Twin", player=OWNER)
    asked = desk.play(OWNER, GiveItem(giver, taker, "wealth", "Katana"))
    desk.gm(SetValue(giver, "possessions", "Katana [stolen]"))
    again = desk.press(asked, "Approve")
    assert again.needs_gm
    assert desk.press(again, "Approve").entry
