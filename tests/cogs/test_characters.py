import pytest


async def test_a_new_character_is_put_in_use(ana):
    await ana("character create", name="Mara")
    await ana("character create", name="Ione", level=4)
    assert "Ione\nLevel 4 · played by ana" in await ana("character sheet")
    await ana("character use", name="mara")
    assert (
        "Ione · Level 4 · played by ana · not approved yet\n"
        "Mara · Level 1 · played by ana · your current character" in await ana("character list")
    )


@pytest.mark.parametrize("typed", ["d’arcy órlan", "D'ARCY ORLAN", "  d`arcy   Orlan ", "orlan"])
async def test_names_match_whatever_the_case_accents_or_apostrophe(ana, typed):
    await ana("character create", name="D'Arcy Órlan")
    assert "D'Arcy Órlan" in await ana("character sheet", character=typed)


async def test_a_part_of_a_name_must_fit_only_one(gm):
    await gm("character create", name="Mara Voss")
    await gm("character create", name="Tam Voss")
    assert "Give the whole name" in await gm.refused("character sheet", character="Voss")


@pytest.mark.parametrize(
    "name", ["MARA VOSS", "everyone", "a\nb", "\u200b", "x" * 81, "a;b", "\u202eab"]
)
async def test_a_name_must_be_new_and_one_short_line(mara, name):
    await mara.refused("character create", name=name)


async def test_only_a_gm_makes_characters_for_others(ana, ben, gm):
    await ana.refused("character create", name="Dex", player=ben.member)
    await ana.refused("character create", name="Dex", npc=True)
    await gm("character create", name="Dex", player=ben.member)
    assert "Dex\nLevel 1 · played by ben" in await ben("character sheet")


async def test_a_level_pays_every_system_as_one_entry(ana, gm, table, any_starting_level):
    await ana("character create", name="Mara", level=5)
    await ana("wealth setup", ranks="8")
    await ana("resources setup", charisma=1, wealth_talent=True)
    request, twin = [await ana("character level", ranks="9") for _ in range(2)]
    entries = len(table.dump()["entries"])
    card = await gm.click(request, "Approve")
    assert "The new level pays $7,943.28 (job skill +9)" in card
    assert "Resources skill rises to +4\nWealth talent: +10 Balance" in card
    assert len(table.dump()["entries"]) == entries + 1
    assert "Approved in entry" in twin
    assert not twin.buttons


async def test_an_option_for_a_system_not_played_is_refused(dex):
    assert "leave out ranks" in await dex.refused("character level", ranks="4")


async def test_rename_pause_retire_and_resume(mara):
    await mara("character rename", name="Mara Kane")
    await mara("character pause")
    assert "paused" in await mara("character sheet")
    await mara("character retire")
    assert "has retired" in await mara.refused("wealth check", pdc=5, character="Kane")
    await mara("character resume")
    assert "Mara Kane" in await mara("wealth check", pdc=5, take=10)


async def test_retiring_in_debt_needs_a_gm(dex, gm):
    await gm("gm award", to="Dex", balance="-5")
    assert "has retired" in await gm.click(await dex("character retire"), "Approve")
