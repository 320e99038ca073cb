"""The index of records in memory."""

from random import Random

from rules.engine import Character
from rules.records.index import RecordIndex


def test_more_lookups_than_are_sorted_at_once_come_out_in_order(monkeypatch):
    monkeypatch.setattr("rules.records.index._MOST_SORTED_AT_ONCE", 100)
    names = [f"hero {number}" for number in Random(1).sample(range(10**6), 250)]
    index = RecordIndex(Character(name, owner=owner) for owner, name in enumerate(names, 1))
    assert [each.name for each in index.starting(Character.tag(), "name ")] == sorted(names)


def test_records_that_share_a_lookup_stay_in_order_as_they_come_and_go():
    heroes = [Character(f"hero {owner}", owner=owner) for owner in range(1, 41)]
    index = RecordIndex(Random(2).sample(heroes, len(heroes)))
    for gone in heroes[::3]:
        index.place(gone.ref, None)
    left = [each for each in heroes if each not in heroes[::3]]
    assert index.having(Character.tag(), "player None") == left
    assert index.count_starting(Character.tag(), "word hero") == len(left)
    assert index.having(Character.tag(), "name hero 1") == []
