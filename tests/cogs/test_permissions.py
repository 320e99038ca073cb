"""Who may do what, and what must wait for whom."""

import pytest
from discord import app_commands

PLACEHOLDERS = {"string": "Mara", "integer": 1, "attachment": ("a.csv", b"name\nX\n")}


async def test_a_player_cannot_act_for_anothers_character(mara, ben):
    assert "not your character" in await ben.refused("wealth check", pdc=5, character="Mara")
    await ben.refused("character use", name="Mara")
    assert await ben.suggestions("wealth check", "character") == []
    assert await ben.suggestions("wealth check", "bonus", character="Mara") == []


async def test_a_gm_may_act_for_anyone(mara, gm):
    assert "Mara Voss" in await gm("wealth check", pdc=5, take=10, character="Mara")


@pytest.mark.parametrize("label", ["Pay exactly", "Walk away"])
async def test_a_player_cannot_press_anothers_button(mara, ben, label):
    card = await mara("wealth check", pdc=31, take=20)
    assert "Mara Voss's player or a GM" in await ben.refused_click(card, label)


async def test_a_player_cannot_use_any_gm_command(mara, table):
    gm_group = table.env.bot.tree.get_command("gm")
    commands = [c for c in gm_group.walk_commands() if isinstance(c, app_commands.Command)]
    for command in commands:
        options = {
            each.display_name: each.choices[0].value
            if each.choices
            else PLACEHOLDERS[each.type.name]
            for each in command.parameters
            if each.required
        }
        assert "Only a GM" in await mara.refused(command.qualified_name, **options)
    assert "Only a GM" in await mara.refused("campaign set", setting="approvals", value="nothing")


async def test_a_second_server_sees_nothing_of_the_first(mara, table):
    other = await table.another_server()
    assert "0 characters" in await other.gm("character list")
    assert "Nothing yet" in await other.gm("ledger show")
    assert await other.gm.suggestions("gm award", "to", "Ma") == []
    await other.gm.refused("gm award", to="Mara Voss", wealth="+1")
    await other.gm.refused("ledger entry", number=1)
    assert (await other.ana("character create", name="Mara Voss")).entry == 1


async def test_gm_roles_replace_manage_server_except_for_the_campaigns_settings(mara, gm, table):
    referee = table.home.join("referee", table.home.guild.create_role("Referee"))
    request = await mara("character level")
    assert "@Referee" in await gm.hands_over_to("referee")
    await gm.refused("gm award", to="Mara", wealth="+1")
    await gm.refused_click(request, "Approve")
    await referee.click(request, "Approve")
    await gm("campaign set", setting="gm_roles", value="none")
    await referee.refused("gm award", to="Mara", wealth="+1")


async def test_a_second_characters_setup_waits_for_a_gm(mara, gm, any_starting_level):
    await mara("character create", name="Twin")
    request = await mara("wealth setup", ranks="4")
    assert request.buttons == ["Approve", "Deny", "Withdraw"]
    assert not request.private
    await mara.refused_click(request, "Approve")
    await mara.refused_click(request, "Deny")
    await gm.click(request, "Deny")
    assert "Denied." in request
    assert "Waiting" not in request
    await mara.refused("wealth show")


async def test_a_sheet_made_by_an_award_still_has_its_free_setup_once(mara, any_starting_level):
    assert (await mara("wealth setup", ranks="4")).entry
    assert "a higher Profession" in await mara("wealth setup", ranks="5")
    assert (await mara("wealth setup", ranks="3")).entry
    assert "$56,104.50" in await mara("wealth show")  # 50,118.72 + 3 × 1,995.26


async def test_starting_level_limits_the_free_setup(ana, gm):
    await gm("campaign set", setting="starting_level", value="2")
    await ana("character create", name="Mara", level=3)
    assert "level 2 at most" in await ana("wealth setup", ranks="4")


async def test_by_default_a_setup_above_level_one_waits(ana):
    await ana("character create", name="Mara", level=2)
    assert "level 1 at most" in await ana("wealth setup", ranks="4")


@pytest.mark.parametrize("word", ["any", "none"])
async def test_starting_level_can_be_lifted(ana, gm, word):
    assert "is now any" in await gm("campaign set", setting="starting_level", value=word)
    await ana("character create", name="Mara", level=3)
    assert (await ana("wealth setup", ranks="4")).entry


async def test_a_transfer_between_ones_own_characters_waits(mara):
    await mara("character create", name="Twin")
    request = await mara("wealth give", to="Twin", amount="+3", character="Mara")
    assert "same player" in request


async def test_approvals_can_be_widened_or_lifted(mara, gm):
    await gm("campaign set", setting="approvals", value="everything")
    request = await mara.click(await mara("wealth check", pdc=31, take=20), "Pay exactly")
    assert "$37,529.47" in await gm.in_full(await gm.click(request, "Approve"))
    await gm("campaign set", setting="approvals", value="nothing")
    assert "reaches level 4" in await mara("character level")


async def test_a_request_outlives_a_restart_and_is_judged_again(dex, gm, table):
    request = await dex("resources invest", amount="10")
    await gm("gm award", to="Dex", balance="-5")
    await table.restart()
    assert "Balance of 0 or more" in await gm.refused_click(request, "Approve")
    await gm("gm award", to="Dex", balance="5")
    entry = (await gm.click(request, "Approve")).entry
    assert "By ben, allowed by gm" in await dex("ledger entry", number=entry)


async def test_a_request_whose_terms_have_changed_is_shown_again(mara, gm, any_starting_level):
    await mara("wealth setup", ranks="4")
    request = await mara("wealth windfall")
    await gm("wealth setup", ranks="6", character="Mara")
    await gm.click(request, "Approve")
    assert "Brings $7,943.28" in request
    assert (await gm.click(request, "Approve")).entry


async def test_waiting_requests_are_limited(mara, monkeypatch):
    monkeypatch.setattr("data.store.requests.MOST_WAITING_EACH", 2)
    first, _ = [await mara("wealth sell", item=f"Loot {number}", pdc=20) for number in range(2)]
    assert "Withdraw some" in await mara.refused("character level")
    await mara.click(first, "Withdraw")
    await mara("character level")


async def test_a_second_character_cannot_shop_on_a_level_that_no_gm_has_seen(dex, mara, gm):
    await dex("character create", name="Alt", level=100)
    await dex.refused("resources haggle", cost="10", persuasion=0)
    await gm("gm award", to="Mara", balance="5")
    await mara("resources give", to="Alt", amount="5")
    assert "Waiting for a GM" in await dex("resources check", cost="5m", take=10)
