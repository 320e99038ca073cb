"""Each of a campaign's own lists goes out to a spreadsheet, and comes back."""

import pytest

from rules.systems import REGISTRY


@pytest.mark.parametrize("name", REGISTRY.registers)
async def test_an_empty_register_exports_as_a_template(gm, name):
    header = (await gm.exports(name)).decode("utf-8-sig").strip()
    assert header.split(",") == list(REGISTRY.registers[name].columns)
