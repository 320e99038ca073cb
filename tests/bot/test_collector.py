import gc
from unittest.mock import Mock

import pytest

from bot.collector import ScanLimit


@pytest.mark.parametrize(("seconds", "generation", "freezes"), [(0, 2, 1), (0, 1, 0), (999, 2, 0)])
def test_only_a_slow_full_collection_sets_its_survivors_aside(
    monkeypatch, seconds, generation, freezes
):
    monkeypatch.setattr(gc, "freeze", Mock())
    limit = ScanLimit(seconds)
    for phase in ("start", "stop"):
        limit(phase, {"generation": generation})
    assert gc.freeze.call_count == freezes
