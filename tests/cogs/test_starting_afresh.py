"""A person gets one free set-up, however they try to start again."""

import pytest

from data.tables.forgotten import Forgotten

WAITS = "Waiting for a GM"


async def start(person, name):
    await person("character create", name=name)
    return await person("wealth setup", ranks="4")


async def newcomer(server):
    """Bring in someone who is among the 255 in 256 that no forgotten player's byte fits."""
    forgotten = (await server.campaign()).forgotten
    people = (server.join(f"new{number}") for number in range(10))
    return next(each for each in people if not forgotten.fits(each.member.id))


async def test_being_forgotten_earns_no_second_free_setup(ana, gm, table):
    await start(ana, "First")
    await ana.confirms("privacy forget", "Forget me")
    await table.restart()
    request = await start(ana, "Second")
    assert WAITS in request
    assert (await gm.click(request, "Approve")).entry
    assert (await start(await newcomer(table.home), "Fresh")).entry


async def test_being_forgotten_is_no_way_out_of_a_debt(ana, ben, gm):
    await ben("character create", name="Friend")
    await ana("character create", name="First")
    await gm("gm award", to="First", balance="-15")
    await gm("gm award", to="Friend", balance="10")
    await ana.confirms("privacy forget", "Forget me")
    await ana("character create", name="Second")
    await ben("resources give", to="Second", amount="5")
    assert WAITS in await ana("resources check", cost="50", take=10)
    assert WAITS in await ana("resources setup", charisma=1)


async def test_nothing_is_kept_of_someone_who_had_no_sheet(ana, table):
    await ana("character create", name="First")
    await ana.confirms("privacy forget", "Forget me")
    assert table.sql("SELECT * FROM forgotten") == []
    assert (await start(ana, "Second")).entry


async def test_the_byte_survives_a_backup_and_goes_with_its_campaign(ana, gm, table):
    await start(ana, "First")
    await ana.confirms("privacy forget", "Forget me")
    backup = await gm.exports("backup")
    await gm.click(await gm("campaign delete"), "Delete")
    assert table.sql("SELECT * FROM forgotten") == []
    await gm.click(await gm.imports(backup, "b.json.gz"), "Import")
    assert WAITS in await start(ana, "Second")


def test_a_byte_fits_one_user_in_256_and_other_users_in_each_campaign():
    users = range(10**17, 10**17 + 25_600)
    campaigns = [Forgotten(salt).including(users[0]) for salt in (b"one", b"two")]
    here, there = (set(filter(each.fits, users)) for each in campaigns)
    assert len(here) == pytest.approx(100, abs=30)
    assert len(here & there) < 5
    assert Forgotten().including(1).salt != Forgotten().including(1).salt


async def test_retiring_makes_no_new_first_character(ana):
    await start(ana, "First")
    await ana("character retire", character="First")
    assert "first character" in await start(ana, "Second")


async def test_nor_does_having_a_character_handed_on(ana, ben, gm):
    await start(ana, "First")
    await gm("gm assign", character="First", player=ben.member)
    assert "first character" in await start(ana, "Second")
    await ana.confirms("privacy forget", "Forget me")
    assert WAITS in await start(ana, "Third")
