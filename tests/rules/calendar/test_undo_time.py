"""However time is undone, and for whomever, no one gets a day twice or loses one unwarned."""

from contextlib import suppress
from random import Random

import pytest

from rules.campaign.columns import SetValue
from rules.engine import Refusal
from rules.ledger.undo.action import Undo
from rules.resources.sheet import ResourcesSheet
from rules.values.settings import Calendar
from tests.support.school import School

DEBT = -1000
AGE_AT_FIRST = 22 * 360


class Campaign(School):
    """Dex's age counts the days that he has had, and his Balance the cycles' ends."""

    def __init__(self):
        super().__init__()
        self.dex = self.student("Dex")
        self.award(self.dex, balance=str(DEBT))

    def play_on(self):
        skills = f"Swim {len(self.entries)}"
        self.gm(SetValue(self.dex, "skills", skills))

    def undo(self, played, label="Undo"):
        return self.press(self.gm(Undo(played.entry)), label)

    def has_had(self):
        balance = self.books.get(ResourcesSheet, self.dex).balance
        return self.sheet(self.dex).age_in_days - AGE_AT_FIRST, (balance - DEBT) // 5

    def leave_dex_out_of(self, played):
        self.play_on()
        self.undo(played, "Undo, leaving out Dex")


@pytest.fixture
def campaign():
    return Campaign()


def test_a_cycle_that_was_lost_comes_back_when_its_rerun_is_undone(campaign):
    first = campaign.end_cycle()
    campaign.leave_dex_out_of(first)
    rerun = campaign.end_cycle()
    assert "Dex loses cycle 1" in campaign.undo(first)
    campaign.undo(rerun)
    campaign.end_cycle()
    assert campaign.has_had() == (30, 1)


def test_only_the_days_that_were_passed_again_are_said_to_be_lost(campaign):
    first = campaign.end_cycle()
    campaign.leave_dex_out_of(first)
    campaign.advance(7)
    assert "Dex loses 7 days" in campaign.undo(first)
    campaign.end_cycle()
    assert campaign.has_had() == (23, 1)


def test_time_that_was_kept_twice_over_is_not_lost_in_silence(campaign):
    first = campaign.advance(5)
    campaign.leave_dex_out_of(first)
    campaign.leave_dex_out_of(campaign.advance(10))
    assert "Dex loses 5 days" in campaign.undo(first)
    campaign.advance(10)
    assert campaign.has_had() == (5, 0)


def test_kept_time_is_remembered_after_the_calendar_has_passed_it(campaign):
    campaign.leave_dex_out_of(campaign.advance(7))
    shorter = campaign.advance(3)
    campaign.leave_dex_out_of(campaign.advance(7))
    campaign.undo(shorter)
    campaign.end_cycle()
    assert campaign.has_had() == (30, 1)


def test_a_chain_of_undos_cannot_bring_days_back_on_top_of_their_rerun(campaign):
    campaign.end_cycle()
    first = campaign.advance(3)
    campaign.leave_dex_out_of(first)
    undone_again = campaign.undo(campaign.undo(campaign.undo(first)))
    campaign.advance(3)
    with pytest.raises(Refusal, match="could get it twice"):
        campaign.undo(undone_again)


@pytest.mark.parametrize("seed", range(100))
def test_any_run_of_undos_keeps_the_count(campaign, seed):
    random = Random(seed)
    undoable = []
    warned = False
    for _ in range(10):
        if not undoable or random.random() < 0.4:
            days = random.choice([0, 3, 7])
            undoable.append(campaign.advance(days) if days else campaign.end_cycle())
            campaign.play_on()
            continue
        with suppress(Refusal):
            preview = campaign.gm(Undo(random.choice(undoable[-4:]).entry))
            undoable.append(campaign.press(preview, random.choice(preview.labels[:-1])))
            warned |= "as it was passed again" in undoable[-1]
    for _ in range(10):
        campaign.end_cycle()
    now = campaign.books.get(Calendar)
    days, ends = campaign.has_had()
    assert days <= now.days
    assert ends < now.cycle
    assert warned or (days, ends) == (now.days, now.cycle - 1)
