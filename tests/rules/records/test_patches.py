"""A patch holds only what changed, and leads from one record to the other, either way."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.records.patches import Patch, patch_for
from rules.records.records import Change
from rules.systems import REGISTRY
from rules.training.sheet import Progress, Task, TrainingSheet
from rules.wealth.sheet import WealthSheet

names = st.sampled_from(["Climb", "Hide", "Jump", "0", "1"])
tasks = st.builds(Task, st.just("skill"), names, until=st.none() | st.integers(1, 3))
progress = st.lists(st.builds(Progress, tasks, st.integers(0, 2))).map(
    lambda begun: {each.task.topic: each for each in begun}
)
sheets = st.builds(
    TrainingSheet,
    owner=st.just(7),
    ranks=st.dictionaries(names, st.integers(0, 2)),
    feats=st.lists(names, max_size=6).map(tuple),
    plan=st.tuples(*[st.none() | tasks] * 3),
    progress=progress,
)


@settings(max_examples=300)
@given(st.none() | sheets, sheets)
def test_a_stored_patch_applies_and_reverses(before, after):
    stored = msgspec.json.encode(patch_for(Change(before, after)))
    patch = msgspec.json.decode(stored, type=Patch)
    assert patch.apply(REGISTRY, 7, before) == after
    assert patch.reversed().apply(REGISTRY, 7, after) == before


def test_of_a_long_list_only_the_items_that_came_and_went_are_kept():
    purses = tuple(range(9000, 1000, -20))
    before = WealthSheet(purses, owner=7)
    after = WealthSheet((*purses[1:], 5), owner=7)
    patch = patch_for(Change(before, after))
    assert (patch.before, patch.after) == ({"purses": {"0": 9000}}, {"purses": {"399": 5}})
