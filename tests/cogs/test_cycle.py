async def test_anyone_previews_and_a_gm_ends_the_cycle(dex, mara, gm, dice, table):
    await gm.click(await dex("resources invest", amount="10"), "Approve")
    await gm("gm award", to="Mara", balance="-15")
    assert "Balance recovers by 5, to −5" in await dex("cycle status")
    preview = await dex("cycle end")
    assert not preview.private
    assert "a GM" in await dex.refused_click(preview, "Approve")
    entries = len(table.dump()["entries"])
    dice.load(15)
    digest = await gm.click(preview, "Approve")
    assert not digest.private
    assert "The 10 Balance invested became 20 Balance on d20 (15)" in digest
    assert "Balance recovers by 5, to −5\n60,000 starting credits lapsed" in await dex.in_full(
        digest
    )
    assert "Mara Voss · Balance recovers by 5, to −10" in await mara.in_full(digest)
    assert len(table.dump()["entries"]) == entries + 1
    assert (
        "Cycle 2\n30 game days left · It is now day 1 of cycle 2 (day 31 of the campaign)"
        in await dex("cycle status")
    )


async def test_two_previews_end_one_cycle(dex, gm):
    first, second = await dex("cycle end"), await gm("cycle end")
    assert second.private
    assert not (await gm.click(second, "End cycle 1")).private
    assert "Lapsed" in first


async def test_a_gms_second_preview_ends_no_second_cycle(gm):
    first, second = await gm("cycle end"), await gm("cycle end")
    await gm.click(first, "End cycle 1")
    assert "already ended" in await gm.refused_click(second, "End cycle 1")


async def test_the_preview_counts_waiting_requests(dex, gm):
    await dex("resources invest", amount="5")
    assert "1 request for you" in await gm("cycle end")


async def test_anyone_may_end_it_only_while_the_setting_says_so(dex, ana, gm):
    await gm("campaign set", setting="cycle_ended_by", value="anyone")
    assert "has ended" in await ana.click(await dex("cycle end"), "End cycle 1")
    preview = await dex("cycle end")
    await gm("campaign set", setting="cycle_ended_by", value="gm")
    assert not (await dex.click(preview, "End cycle 2")).entry
    assert "Cycle 2" in await dex("cycle status")


async def test_a_paused_character_sits_it_out(dex, gm):
    await gm("gm award", to="Dex", balance="-10")
    await dex("character pause")
    assert "Balance" not in await gm.click(await gm("cycle end"), "End cycle")
    assert "Balance −10" in await dex("resources show")


async def test_the_end_passes_what_is_left_of_the_cycle(gm):
    first, twin = [await gm("cycle advance", days=7) for _ in range(2)]
    assert "day 8 of cycle 1" in await gm.click(first, "Advance")
    assert "has moved" in await gm.refused_click(twin, "Advance")
    assert "23 days passed" in await gm.click(await gm("cycle end"), "End cycle")
