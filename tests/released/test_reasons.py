"""A set-up that waited in version 1 takes one press, although there is more to ask today."""

import json

import pytest

from data.formats.upgrades import read_record
from rules.engine import Report
from rules.engine.terms import Consent, digest_of
from rules.points.spending import SetUp
from rules.records.actors import Actor
from rules.records.settings import APPROVALS


@pytest.mark.parametrize(
    "why",
    ["this campaign approves everything", "only a player's first character is set up freely"],
)
def test_an_old_yes_answers_for_the_new_limits(desk, why):
    desk.set("approvals", "everything")
    setup = SetUp(desk.character("Mara", 3, player=1), 50)
    assert not desk.play(1, setup).entry
    card = Report("Mara asks to set up Points", ["1xR8, 1xR6, 1xR3 for 50 XP (declared)"])
    old_yes = Consent(digest_of([why, card]))
    assert desk.run(setup, Actor(1), frozenset([old_yes])).entry


@pytest.mark.parametrize(
    ("preset", "hold"), [("income", "gains"), ("everything", "all"), ("nothing", "none")]
)
@pytest.mark.parametrize(("stored", "level"), [(None, 1), (5, 5)])
def test_old_settings_carry_over(preset, hold, stored, level):
    old = {"is": "campaign.settings", "approvals": preset, "starting_level": stored}
    (settings,) = read_record(json.dumps(old), 1)
    assert settings.starting_level == level
    assert {settings.hold(kind) for kind in APPROVALS} == {hold}
