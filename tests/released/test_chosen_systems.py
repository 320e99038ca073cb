"""A system that is added later is on only where no one had chosen between the systems."""

import json

import pytest

from data.formats.upgrades import read_patches, read_record
from rules.systems import REGISTRY


def settings(*off):
    return {"is": "campaign.settings", "owner": 0, "key": "", "systems_off": off}


@pytest.mark.parametrize(("off", "now"), [((), ()), (("assets",), ("assets", "coins"))])
def test_coins_stays_off_where_the_systems_were_narrowed(off, now):
    (record,) = read_record(json.dumps(settings(*off)), 1)
    assert record.systems_off == now


def test_a_ledger_that_narrowed_and_widened_them_replays_to_the_upgraded_record():
    before = replayed = None
    for after in [settings(), settings("assets"), settings("wealth"), settings()]:
        (patch,) = read_patches(json.dumps([[before, after]]), 1)
        replayed = patch.apply(REGISTRY, 0, replayed)
        assert [replayed] == read_record(json.dumps(after), 1)
        before = after
