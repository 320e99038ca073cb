"""Version 1 had one setting for all approvals, and version 2 none for withdrawals."""

import json

import pytest

from data.formats.upgrades import read_record
from rules.values.settings import APPROVALS


@pytest.mark.parametrize(
    ("preset", "hold"), [("income", "gains"), ("everything", "all"), ("nothing", "none")]
)
@pytest.mark.parametrize(("stored", "level"), [(None, 1), (5, 5)])
def test_old_settings_carry_over(preset, hold, stored, level):
    old = {"is": "campaign.settings", "approvals": preset, "starting_level": stored}
    (settings,) = read_record(json.dumps(old), 1)
    assert settings.starting_level == level
    assert {settings.hold(kind) for kind in APPROVALS} == {hold}


@pytest.mark.parametrize("hold", ["all", "gains", "none"])
def test_withdrawals_are_held_as_transfers_were(hold):
    (settings,) = read_record(json.dumps({"is": "campaign.settings", "hold_transfers": hold}), 2)
    assert settings.hold("withdrawals") == hold
