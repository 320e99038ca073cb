"""The index of records in memory."""

from random import Random

from rules.engine import Character
from rules.records.index import RecordIndex


def test_more_lookups_than_are_sorted_at_once_come_out_in_order(monkeypatch):
    monkeypatch.setattr("rules.records.index._ROWS_IN_A_RUN", 100)
    names = [f"hero {number}" for number in Random(1).sample(range(10**6), 250)]
    index = RecordIndex(Character(name, owner=owner) for owner, name in enumerate(names, 1))
    assert [each.name for each in index.starting(Character.tag(), "name ")] == sorted(names)
