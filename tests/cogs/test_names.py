"""A name means whom the person who typed it had in mind."""

import pytest


@pytest.mark.parametrize("name", ["Mara", "voss", "Mara, Dex", "Mara-Voss", "every one"])
async def test_a_player_cannot_take_a_name_that_means_someone_else(mara, dex, table, name):
    await table.home.join("cy").refused("character create", name=name)
    await dex("character rename", name="Dex Smith")
    await dex.refused("character rename", name=name.replace("Dex", "Voss"))


async def test_a_short_name_that_came_first_catches_no_award(ana, ben, gm):
    await ben("character create", name="Mara")
    await ana("character create", name="Mara Voss")
    assert "could be Mara or Mara Voss" in await gm.refused("gm award", to="Mara", balance="5")
    assert await gm.suggestions("gm award", "to", "Mara") == ['"Mara"', "Mara Voss"]
    assert "Award to Mara\n" in await gm("gm award", to="“Mara”", balance="5")
    assert "Balance +5" in await ben("resources show", character="Mara")


async def test_a_name_like_a_list_that_came_first_catches_no_award(ben, gm):
    await ben("character create", name="Ione, Tuck")
    for name in ("Ione", "Tuck"):
        await gm("character create", name=name)
    assert "or Ione and Tuck" in await gm.refused("gm award", to="Ione, Tuck", balance="5")
    assert "2 characters" in await gm("gm award", to='Ione; "Tuck"', balance="5")
    assert "Award to Ione, Tuck" in await gm("gm award", to='"Ione, Tuck"', balance="5")


@pytest.mark.parametrize("typed", ["Jean–Luc O’Hara", "jeanluc ohara", "Ｊｅａｎ Ｌｕｃ O'Hara."])
async def test_a_name_matches_whatever_a_phone_did_to_it(gm, typed):
    await gm("character create", name="Jean-Luc O'Hara")
    assert "Award to Jean-Luc" in await gm("gm award", to=typed, balance="5")


async def test_everyone_leaves_out_spares_until_a_gm_has_accepted_them(ana, gm):
    for name in ("Mara", "Spare one", "Spare two"):
        await ana("character create", name=name)
    assert "Award to Mara" in await gm("gm award", to="everyone", balance="5")
    await gm.click(await ana("assets setup"), "Approve")
    assert "2 characters" in await gm("gm award", to="everyone", balance="5")


async def test_making_an_npc_does_not_change_whom_the_gm_plays(gm):
    await gm("character create", name="Kit")
    await gm("character create", name="Baron", npc=True)
    assert (await gm("character sheet")).text.startswith("Kit")
