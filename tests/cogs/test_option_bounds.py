"""Discord is told each number's bounds, so that it turns a wrong one down in its own words."""

import pytest
from simcord.backend.errors import OptionError


@pytest.mark.parametrize(
    ("command", "options", "wrong"),
    [
        ("cycle advance", {"days": 0}, "days"),
        ("cycle advance", {"days": 3601}, "days"),
        ("cycle end", {"days": -1}, "days"),
        ("cycle end", {"days": 3601}, "days"),
        ("training plan", {"task": "Climb", "block": 0}, "block"),
        ("training teach", {"task": "Climb", "block": 4}, "block"),
        ("training spend", {"task": "STR", "imp": 10**15 + 1}, "imp"),
    ],
)
async def test_a_number_out_of_bounds_cannot_be_sent(gm, command, options, wrong):
    with pytest.raises(OptionError, match=f"'{wrong}'"):
        await gm(command, **options)
