"""The rules refuse a value that is out of bounds, whoever built the action."""

import pytest

from rules.assets.property import BuyProperty, SellProperty
from rules.assets.refunds import LoseProperty, PayRefund
from rules.assets.sheet import AssetsSheet, Refund
from rules.assets.vehicles.harm import Heal, Hit
from rules.assets.vehicles.play import PlayVehicle
from rules.assets.vehicles.riding import Leave
from rules.calendar.actions import EndCycle
from rules.campaign.columns import SetValue
from rules.characters.experience import Experience
from rules.economy.money import MOST_COUNTED
from rules.engine import Refusal
from rules.training.actions.forecast import Forecast
from rules.training.actions.planning import PlanBlock, SpendImp
from rules.training.actions.setup import TrainingSetUp
from rules.training.actions.teaching import MakeMentor, Teach
from rules.training.book import ABILITIES
from rules.training.bounds import MOST_IMP, OLDEST_IN_DAYS
from rules.training.sheet import Progress, Task, generic_imp_in
from tests.support.bounds import broken
from tests.support.school import School

SCORES = dict.fromkeys(ABILITIES, 10)


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (TrainingSetUp(1, "Elf", "Rogue", -1, SCORES), broken("age", ">= 0")),
        (TrainingSetUp(1, "Elf", "Rogue", 20, SCORES, rest=-8), broken("rest", ">= 0")),
        (TrainingSetUp(1, "Elf", "Rogue", 20, {"str": 10}), "must include dex"),
        (TrainingSetUp(1, "Elf", "Rogue", 20, SCORES | {"luck": 10}), "cannot include “luck”"),
        (PlanBlock(1, "Climb", block=-1), broken("block", ">= 1")),
        (PlanBlock(1, "Climb", until=0), broken("until", ">= 1")),
        (Teach(1, "Climb", student=-1), broken("student", ">= 1")),
        (SpendImp(1, "STR", imp=-50), broken("imp", ">= 1")),
        (Forecast(1, xp=0), broken("xp", ">= 1")),
        (MakeMentor("Sage", "Climb", 201), broken("ranks", "<= 200")),
        (BuyProperty(1, "Smithy", -4), broken("price", ">= 0")),
        (SellProperty(1, "Smithy", 1001), broken("price", "<= 1000")),
        (LoseProperty(1, "Smithy", "in parts", -1), broken("per_cycle", ">= 1")),
        (PayRefund(1, -1), broken("amount", ">= 1")),
        (PlayVehicle("1", Hit(-5)), broken("damage", ">= 0")),
        (PlayVehicle("1", Heal(-5)), broken("amount", ">= 1")),
        (PlayVehicle("1", Hit(), ("-5",)), "not a choice"),
        (PlayVehicle("1", Leave(), ("5",)), "not a choice"),
    ],
)
def test_a_forged_action_is_refused(desk, action, why):
    with pytest.raises(Refusal, match=why):
        desk.gm(action)


def test_a_gm_can_set_more_generic_imp_than_the_xp_brings():
    school = School()
    lia = school.student()
    school.gm(SetValue(lia, "generic_imp", str(10**12)))
    assert generic_imp_in(school.books.get(Experience, lia)) == 10**12


def test_a_cycle_ends_with_every_growing_figure_at_its_bound():
    school = School()
    lia = school.student()
    school.plan(lia, "Climb")
    climb = Task("skill", "Climb")
    progress = {climb.topic: Progress(climb, MOST_IMP, share=MOST_IMP)}
    school.put(school.sheet(lia), age_in_days=OLDEST_IN_DAYS, progress=progress)
    school.put(AssetsSheet(MOST_COUNTED, owner=lia))
    school.put(Refund("Cog", 3, 1, owner=lia, key="1"))
    school.dice.load(*[8] * 6)
    assert "Cycle 1 has ended" in school.press(school.gm(EndCycle(1)), "End cycle")
    assert school.imp(lia) == [MOST_IMP]
