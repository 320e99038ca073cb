"""A game's sheet turns pages only when a phone cannot show it whole."""


async def test_a_long_sheet_is_paged(mara, gm):
    assert "Page 1" not in await mara("wealth show")
    things = "; ".join(f"Relic {number} [PDC 12]" for number in range(10, 40))
    await gm("gm set", character="Mara", field="possessions", value=things)
    first = await mara("wealth show")
    assert "Page 1 of" in first
    assert "Relic 39" not in first
