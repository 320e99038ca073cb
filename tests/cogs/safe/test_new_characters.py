"""A character is approved, or not yet, however a player tries to start again."""

import time
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest

from rules.characters.standing import everyone
from tests.support.notices import cards
from tests.support.panels import Tapper, at_desk

WAITS = "Waiting for a GM"
DAY = 24 * 60 * 60


async def in_everyone(table):
    return {each.name for each in everyone((await table.home.campaign()).books)}


async def forget(person):
    await person.confirms("privacy forget", "Forget me")


@pytest.fixture
async def party(ana, ben, gm):
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")


async def test_pausing_a_debtor_earns_a_second_character_no_share(party, ana, ben, gm):
    await gm.confirms("gm charge", "Charge", to="Mara", amount="1000 gp")
    await ana("character pause")
    await gm.click(await ana("character create", name="Clean"), "Deny")
    await gm("gm payout", to="everyone", amount="100 gp")
    assert "100 gp" in await ben("coins show")
    assert "100 gp" not in await ana("coins show", character="Clean")


async def test_forgetting_brings_nothing_back_from_the_fund(party, ana, gm, table):
    await gm("gm award", to="Mara", coins="50 gp")
    await gm("gm grant", to="Mara", item="Longsword", system="coins")
    await ana("party deposit", amount="50 gp")
    await ana("party deposit", item="Longsword")
    await gm.confirms("gm charge", "Charge", to="Mara", amount="40 gp")
    await forget(ana)
    assert WAITS in await ana("character create", name="Again")
    await ana.refused("party withdraw", amount="50 gp")
    await ana.refused("party claim", item="Longsword")
    assert await in_everyone(table) == {"Dex"}


async def test_forgetting_retires_in_an_entry_and_tells_the_gms(party, ana, gm, table):
    await gm("campaign set", setting="gm_roles", value="Staff")
    await forget(ana)
    assert "Mara retires" in await gm("ledger entry", number=4)
    assert any("Mara retires" in each for each in cards(table.home.channel))
    assert f"<@&{table.home.guild.roles['Staff'].id}>" in cards(table.home.channel)[-1]


async def test_a_character_above_the_starting_level_is_a_request_in_coins(ana, gm, table):
    await gm("campaign set", setting="systems", value="coins")
    request = await ana("character create", name="Titan", level=20)
    assert "start at level 1" in request
    assert await in_everyone(table) == set()
    assert "not approved yet" in await gm("character list")
    await gm.click(request, "Approve")
    assert await in_everyone(table) == {"Titan"}
    assert WAITS not in await gm("ledger entry", number=2)


async def test_the_one_request_covers_ordinary_setups_only(party, ana, gm):
    await gm.click(await ana("character create", name="Second", level=5), "Approve")
    assert (await ana("wealth setup", ranks="4")).entry
    assert WAITS in await ana("resources setup", charisma=1, other=5)


async def test_a_setup_takes_the_place_of_the_request_to_join(party, ana, gm, table):
    await ana("character create", name="Second")
    request = await ana("wealth setup", ranks="4")
    assert "1 request" in await gm("gm requests")
    await gm.click(request, "Approve")
    assert "Second" in await in_everyone(table)
    assert "No requests" in await gm("gm requests")


async def test_after_a_denial_the_panel_can_ask_again(ana, gm, table):
    request = await ana("character create", name="Titan", level=20)
    assert "Ask a GM" not in (await Tapper(ana).open()).screen.buttons
    await gm.click(request, "Deny")
    await (await Tapper(ana).open()).tap("Ask a GM")
    await gm.click(await gm("gm requests"), "Approve")
    assert await in_everyone(table) == {"Titan"}


async def test_a_party_fund_waits_for_approval_too(party, ana, gm):
    await ana("character create", name="Second")
    await gm("gm party save", name="Crew", members="Second, Dex")
    await gm("gm award", to="Dex", coins="5 gp")
    await gm("party deposit", amount="5 gp", party="Crew", character="Dex")
    await ana.refused("party withdraw", amount="5 gp", party="Crew")
    await gm("gm set", character="Second", field="approved", value="yes")
    assert (await ana("party withdraw", amount="5 gp", party="Crew")).entry
    assert "No requests" in await gm("gm requests")


async def test_what_a_gm_makes_imports_or_assigns_needs_no_request(party, ana, ben, gm, table):
    await gm("character create", name="Own", level=20)
    await gm("character create", name="Given", level=20, player=ana.member)
    await gm.click(await gm.imports(f"name,level,player\nListed,9,<@{ana.member.id}>"), "Import")
    await ana("character create", name="Handed")
    await gm("gm assign", character="Handed", player=ben.member)
    assert await in_everyone(table) == {"Mara", "Dex", "Own", "Given", "Listed", "Handed"}
    assert "No requests" in await gm("gm requests")


async def test_a_campaign_that_holds_no_setups_approves_everyone(party, ana, gm, table):
    await gm("campaign set", setting="hold_setups", value="none")
    await ana("character create", name="Second", level=20)
    assert "Second" in await in_everyone(table)


async def test_neither_retiring_nor_handing_on_makes_a_new_first(party, ana, ben, gm):
    await ana("character retire")
    assert "already has a character" in await ana("character create", name="Second")
    await gm("gm assign", character="Dex", player=ana.member)
    assert "already has a character" in await ben("character create", name="Third")


async def test_after_an_estate_only_a_gm_brings_them_back(party, ana, ben, gm, table):
    await gm("gm award", to="Mara", coins="5 gp")
    await gm.click(await ben.click(await ana("character retire", heir="Dex"), "Accept"), "Approve")
    request = await ana("character resume")
    assert WAITS in request
    await gm.click(request, "Approve")
    assert "Mara" in await in_everyone(table)


@pytest.mark.parametrize(("days", "waits"), [(29, True), (31, False)])
async def test_a_first_character_is_a_request_for_thirty_days(
    party, ana, gm, table, monkeypatch, days, waits
):
    await forget(ana)
    backup = await gm.exports("backup")
    await gm.click(await gm("campaign delete"), "Delete")
    await gm.click(await gm.imports(backup, "b.json.gz"), "Import")
    await table.restart()
    later = time.time() + days * DAY
    monkeypatch.setattr("data.store.judging.time", SimpleNamespace(time=lambda: later))
    assert (WAITS in await table.home.join("cy")("character create", name="Fresh")) == waits


async def test_forgetting_someone_who_never_played_holds_up_no_one(ana, ben):
    await ana("privacy pings", on=False)
    await forget(ana)
    assert WAITS not in await ben("character create", name="Dex")


async def test_a_roster_with_the_old_coins_column_imports(party, gm, table):
    roster = "name,coins,coins_set_up\nMara,3 gp,no\nKit,4 gp,yes"
    assert (await gm.click(await gm.imports(roster), "Import")).entry
    assert await in_everyone(table) == {"Mara", "Dex", "Kit"}


@pytest.mark.parametrize("seed", range(2))
async def test_no_walk_gives_a_player_a_second_place_in_everyone(party, ana, ben, table, seed):
    random = Random(seed)
    commands = ["character create"] * 2 + ["character pause", "character resume", "privacy forget"]
    for step in range(25):
        player = random.choice([ana, ben])
        command = random.choice(commands)
        if command == "privacy forget":
            await forget(player)
        elif command == "character create":
            await player(command, name=f"Hero {step:02}")
        else:
            with suppress(AssertionError):  # It was refused.
                await player(command)
        assert await in_everyone(table) <= {"Mara", "Dex"}
    assert table.sql("SELECT 1 FROM entries WHERE kind = 'character.retire_forgotten'")


async def test_the_desks_charge_form_says_whom_everyone_reaches(party, ana, gm):
    await ana("character create", name="Second")
    who = (await at_desk(gm, "Pay", "Charge")).fields["who"]["options"]
    notes = {each["label"]: each.get("description") for each in who}
    assert "even if paused" in notes["Everyone"]
    assert (notes["Mara"], notes["Second"]) == (None, "Not approved yet")
