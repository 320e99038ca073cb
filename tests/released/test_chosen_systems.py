"""Earlier versions stored the systems that were off. The same ones are on today."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.formats.upgrades import PatchReader, read_record
from rules.systems import REGISTRY

IN_VERSION_1 = ("wealth", "resources", "points", "assets", "training")
IN_VERSION_2 = (*IN_VERSION_1, "coins")


def settings(off):
    return {"is": "campaign.settings", "owner": 0, "key": "", "systems_off": off}


def choices_among(systems):
    """Give runs of choices, each as the systems that it left off."""
    some = st.sets(st.sampled_from(systems), max_size=len(systems) - 1)
    return st.lists(some.map(lambda off: [name for name in systems if name in off]), max_size=5)


def by_place(names, others):
    return {str(place): name for place, name in enumerate(names) if name not in others}


def stored_by_version_2(old, new):
    if old is None:
        return [["campaign.settings", "", None, {"systems_off": new}]]
    sides = [{"systems_off": by_place(old, new)}, {"systems_off": by_place(new, old)}]
    return [["campaign.settings", "", *sides]]


@pytest.mark.parametrize(
    ("version", "off", "on"),
    [
        (1, [], ()),
        (1, ["assets"], ("wealth", "resources", "points", "training")),
        (2, [], ()),
        (2, ["assets"], ("wealth", "resources", "points", "training", "coins")),
    ],
)
def test_coins_is_off_where_version_1_had_narrowed_the_systems(version, off, on):
    (record,) = read_record(json.dumps(settings(off)), version)
    assert record.systems_on == on


@given(choices_among(IN_VERSION_1), choices_among(IN_VERSION_2))
def test_a_ledger_of_choices_replays_to_the_upgraded_record(first_choices, later_choices):
    reader = PatchReader()
    replayed = None

    def replay(changes, off, version):
        (patch,) = reader.read(json.dumps(changes), version)
        after = patch.apply(REGISTRY, 0, replayed)
        assert [after] == read_record(json.dumps(settings(off)), version)
        assert patch.reversed().apply(REGISTRY, 0, after) == replayed
        return after

    before = old = None
    for off in first_choices:
        replayed = replay([[before, settings(off)]], off, 1)
        before = settings(off)
        old = off and [*off, "coins"]
    for off in later_choices:
        replayed = replay(stored_by_version_2(old, off), off, 2)
        old = off
