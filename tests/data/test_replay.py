"""Replay checks each entry against the past, not only the end against the sheets."""

import pytest

from data.analysis.replay import Replay
from rules.engine.entries import Part
from rules.records.patches import Patch

MARA = {"name": "Mara", "level": 3, "status": "active", "player": None, "npc": False}


def faults_after(*patches):
    replay = Replay()
    for number, (before, after) in enumerate([(None, MARA), *patches], start=1):
        patch = Patch("campaign.character", "", before, after)
        replay.add_entry(number, [Part(number, 7, "", [patch])])
    return replay.faults


def test_a_true_history_has_no_fault():
    assert faults_after(({"level": 3}, {"level": 4}), ({}, {}), (MARA | {"level": 4}, None)) == []


@pytest.mark.parametrize(
    "patch",
    [
        ({"level": 2}, {"level": 4}),
        (None, MARA),
        (MARA | {"level": 9}, None),
        ({}, {"level": 4}),
    ],
    ids=["another value", "made twice", "another record removed", "no value before"],
)
def test_an_entry_that_starts_from_another_past_is_a_fault(patch):
    (fault,) = faults_after(patch)
    assert fault.startswith("entry 2 has another past. Mara's campaign.character")


def test_a_value_out_of_bounds_is_a_fault_even_if_it_is_later_put_right():
    faults = faults_after(({"level": 3}, {"level": 400}), ({"level": 400}, {"level": 3}))
    assert "<= 100 - at `$.level`" in faults[0]
