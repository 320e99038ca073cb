"""When the garbage collector sets its survivors aside."""

import gc
from unittest.mock import Mock

import pytest

from bot.collector import MOST_SCANNED, set_survivors_aside


@pytest.mark.parametrize(("more", "generation", "freezes"), [(1, 2, 1), (1, 1, 0), (0, 2, 0)])
def test_only_a_full_collection_with_many_survivors_sets_them_aside(
    monkeypatch, more, generation, freezes
):
    monkeypatch.setattr(gc, "freeze", Mock())
    monkeypatch.setattr(gc, "get_objects", lambda _: [[None] * (MOST_SCANNED + more)])
    for phase in ("start", "stop"):
        set_survivors_aside(phase, {"generation": generation})
    assert gc.freeze.call_count == freezes
