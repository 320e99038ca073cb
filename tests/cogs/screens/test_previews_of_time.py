"""A preview of time passing keeps its button on a phone's screen."""


async def test_a_cycles_end_for_forty_is_one_screenful_with_the_rest_attached(gm):
    rows = "".join(f"Hero {number},Rogue\n" for number in range(40))
    await gm.click(await gm.imports(f"name,class\n{rows}"), "Import")
    preview = await gm("cycle end")
    assert "The rest is in the attached file." in preview
    assert len(preview.text.splitlines()) <= 20
    assert "Cycle 1 has ended" in await gm.click(preview, "End cycle")
