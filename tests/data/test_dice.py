"""The dice that the bot really rolls."""

import pytest

from data.store import store


@pytest.mark.parametrize("sides", [4, 10, 20])
def test_every_face_comes_up_and_none_other(sides):
    # A fair d20 misses one of its faces in 2,000 rolls less than once in 10^43 tries.
    assert {store.fair_dice(sides) for _ in range(2000)} == set(range(1, sides + 1))


async def test_a_store_rolls_fair_dice_unless_given_others(tmp_path):
    async with store.open_store(tmp_path / "books.db") as opened:
        assert opened.database.dice is store.fair_dice
