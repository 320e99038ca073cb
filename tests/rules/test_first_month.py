"""Honest players ask a GM only for what a GM has to decide."""

import pytest

from rules.assets.property import BuyProperty
from rules.assets.setup import AssetsSetUp
from rules.assets.vehicles.harm import Hit
from rules.assets.vehicles.play import PlayVehicle
from rules.assets.vehicles.records import Vehicle
from rules.assets.vehicles.riding import Abandon, Enter, Leave, Park
from rules.assets.vehicles.scenarios import EndScenario, StartScenario
from rules.campaign.characters import Create, GainLevel
from rules.characters.naming import character_named
from rules.ledger.undo.action import Undo
from rules.training.actions.planning import PlanBlock
from rules.training.actions.setup import Learn, TrainingSetUp
from rules.training.actions.teaching import MakeMentor
from rules.training.book import ABILITIES
from tests.support.school import School

NAMES = ("Lia", "Max", "Noor", "Odo", "Pia")
TENS = dict.fromkeys(ABILITIES, 10)


class Month(School):
    """Five players, whose numbers are those of their characters' places, and a willing GM."""

    def __init__(self):
        super().__init__()
        self.dice.otherwise = lambda _: 1
        self.requests = []
        self.cast = {}
        for player, name in enumerate(NAMES, start=1):
            self.asks(player, Create(name, 1, player))
            self.cast[player] = character_named(self.books, name).id

    def asks(self, player, action):
        played = self.play(player, action)
        if played.needs_gm:
            self.requests.append(action.tag())
            played = self.press(played, "Approve")
        assert played.entry
        return played

    def each(self, action_for):
        for player, character in self.cast.items():
            self.asks(player, action_for(character))


@pytest.fixture
def month():
    return Month()


def test_a_first_month_of_training_takes_seven_requests(month):
    month.gm(MakeMentor("Sensei", "Climb", 8))
    sensei = character_named(month.books, "Sensei").id
    month.each(lambda me: TrainingSetUp(me, "Human", "Fighter", 20, TENS))
    month.each(lambda me: Learn(me, "Climb 4, Jump 4, Swim 4", "Dodge, Cleave, Power Attack"))
    month.each(lambda me: PlanBlock(me, "Climb"))
    for player in (1, 2):
        month.asks(player, PlanBlock(month.cast[player], "Climb", mentor=sensei))
    month.end_cycle()
    month.each(lambda me: GainLevel(me, 2, {}))
    month.each(lambda me: Learn(me, "Jump 5, Hide 1", "Mobility"))
    assert len(month.requests) == 7
    assert month.requests == 2 * ["training.plan"] + 5 * ["character.level"]


def test_a_first_month_of_assets_takes_ten_requests(month):
    month.each(lambda me: AssetsSetUp(me, "Archer"))
    month.award(*month.cast.values(), assets="1")
    month.each(lambda me: BuyProperty(me, "Covered Wagon"))
    for players in ((1, 2), (3, 4)):
        month.gm(StartScenario("exploration"))
        for player in players:
            (wagon,) = month.books.owned(Vehicle, month.cast[player])
            for step in (Enter(), Hit(3), Leave()):
                month.asks(player, PlayVehicle(wagon.key, step))
        month.gm(EndScenario())
    month.end_cycle()
    month.each(lambda me: GainLevel(me, 2, {}))
    assert len(month.requests) == 10
    assert month.requests == 5 * ["assets.buy"] + 5 * ["character.level"]


@pytest.fixture
def lia(month):
    """A human fighter with no points left from level 1, who gets 2 + 1 at each further level."""
    lia = month.cast[1]
    month.asks(1, TrainingSetUp(lia, "Human", "Fighter", 20, TENS))
    month.asks(1, Learn(lia, "Climb 4, Jump 4, Swim 4", "Dodge, Cleave, Power Attack"))
    return lia


@pytest.mark.parametrize(
    ("skills", "feats", "waits"),
    [
        ("Climb 5, Jump 5, Swim 5", "Mobility", False),
        ("Climb 5, Hide 1", "", False),
        ("Hide 2", "", True),
        ("Climb 8", "", True),
        ("Climb 5, Jump 0", "", True),
        ("", "Mobility, Run", True),
    ],
)
def test_only_what_the_level_gave_is_free(month, lia, skills, feats, waits):
    month.advance(1)
    assert "3 skill points and 1 bonus feat" in month.asks(1, GainLevel(lia, 2, {}))
    assert month.play(1, Learn(lia, skills, feats)).needs_gm == waits


@pytest.mark.parametrize("first", ["Climb 5, Jump 5, Swim 5", "Climb 9"])
def test_a_levels_points_are_spent_once_even_on_the_day_of_set_up(month, lia, first):
    month.asks(1, GainLevel(lia, 2, {}))
    month.asks(1, Learn(lia, first))
    month.advance(1)
    assert month.play(1, Learn(lia, "Ride 1")).needs_gm


def test_awarded_levels_add_up_but_give_only_a_classs_feats(month, lia):
    month.advance(1)
    month.award(lia, levels="2")
    assert (month.sheet(lia).skill_points, month.sheet(lia).bonus_feats) == (6, 1)


def test_undoing_a_level_takes_back_what_its_points_bought(month, lia):
    month.advance(1)
    level = month.asks(1, GainLevel(lia, 2, {}))
    month.asks(1, Learn(lia, "Climb 7"))
    month.press(month.gm(Undo(level.entry)), "Undo with")
    assert (month.sheet(lia).ranks["Climb"], month.sheet(lia).skill_points) == (4, 0)


def test_a_gm_who_holds_all_levels_sees_how_points_are_spent(month, lia):
    month.award(lia, levels="1")
    month.set("hold_levels", "all")
    assert month.play(1, Learn(lia, "Climb 5")).needs_gm


@pytest.fixture
def ride(month):
    """Takes a player's step with Lia's wagon, in an exploration."""
    lia = month.cast[1]
    month.award(lia, assets="1")
    month.gm(BuyProperty(lia, "Covered Wagon"))
    month.gm(StartScenario("exploration"))
    (wagon,) = month.books.owned(Vehicle, lia)
    return lambda player, step: month.play(player, PlayVehicle(wagon.key, step))


def test_a_friend_leaves_a_wagon_freely_but_asks_its_owner_to_put_everyone_out(month, ride):
    ride(2, Enter())
    assert ride(2, Park()).labels == ["Accept", "Decline"]
    assert "Parked" in ride(2, Leave())
    ride(1, Enter())
    assert ride(1, Park()).entry


def test_a_gm_can_hold_parking_or_call_it_abandoning(month, ride):
    ride(1, Enter())
    month.set("hold_property", "all")
    month.press(ride(1, Leave()), "Approve")
    (wagon,) = month.books.every(Vehicle)
    month.gm(PlayVehicle(wagon.key, Abandon()))
    assert month.books.at(wagon.ref).damaged
