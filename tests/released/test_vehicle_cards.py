"""A vehicle's card from version 1 is live until a newer one is posted, like any other."""

import pytest

from tests.released import stage

OLD_CARD = stage.VERSION_1.recorded["cards"]["a vehicle's hit menu"]


async def test_a_newer_card_closes_it(tmp_path):
    async with stage.opened_database(tmp_path, stage.VERSION_1) as server:
        await server.gm("vehicle show", vehicle="Scout Tank (Brannoch)")
        with pytest.raises(AssertionError, match="A newer card has replaced that one"):
            await server.press_stored(OLD_CARD)
        assert "HP 10/40" in await server.gm("vehicle show", vehicle="Scout Tank (Brannoch)")
