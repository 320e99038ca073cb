"""What a GM can do from the desk, and what it asks or tells first."""

import pytest

from rules.campaign.characters import Create
from tests.support.panels import at_desk, who_needs
from tests.support.table import Reply


@pytest.fixture(autouse=True)
async def pair(gm, ana, ben):
    """Mara and Dex, in a campaign of Coins, with 100 gp each."""
    await gm("campaign set", setting="systems", value="coins")
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    await gm("gm award", to="everyone", coins="100 gp")


async def test_the_commonest_work_comes_first_and_paying_is_a_button(gm, ana):
    await ana("character level")
    panel = await at_desk(gm)
    assert panel.screen.buttons[:4] == ["Answer", "Pay or charge", "Pass time", "Roster"]
    assert (await panel.tap("Pay or charge")).screen.buttons[:2] == ["Pay money", "Charge"]
    await (await panel.tap("Pay money")).submit(who="Everyone", amount="5 gp")
    assert "Award to 2 characters · +5 gp each" in panel
    assert "105 gp" in await ana("coins show")


async def test_a_character_is_added_for_a_player(gm, table):
    cy = table.home.join("cy")
    await (await at_desk(gm, "Add a character")).submit(name="Cyrus", player=[cy.member], level="4")
    assert "Cyrus\nLevel 4 · played by cy" in await cy("character sheet")


@pytest.mark.parametrize("hidden", [False, True])
async def test_an_npc_is_added_and_everyone_leaves_them_out(gm, ana, hidden):
    await (await at_desk(gm, "Add an NPC")).submit(name="Teague", hidden=hidden)
    assert ("Teague" not in await ana("character list")) == hidden
    assert "2 characters" in (await gm("gm award", to="everyone", coins="1 gp")).title


@pytest.mark.parametrize(("answer", "paid"), [({}, 2), ({"whose": "I do"}, 3)])
async def test_a_gm_is_asked_who_plays_another_character(gm, answer, paid):
    panel = await at_desk(gm, "Roster", "Mara", "Character", "Make another")
    await panel.submit(name="Teague", **answer)
    assert "Teague" in await gm("gm roster")
    assert f"{paid} characters" in (await gm("gm award", to="everyone", coins="1 gp")).title


async def test_a_secret_is_revealed_from_the_list_and_leaves_it(gm, ben):
    await gm("gm award", to="Mara", coins="77 gp", secret=True)
    for amount in range(1, 5):
        await gm("gm award", to="Dex", coins=f"{amount} gp", secret=True)
    panel = await at_desk(gm, "Reveal a secret", "Older", "Reveal one")
    assert "77 gp" not in await ben("ledger show", search="Mara")
    await panel.tap("Reveal")
    assert "77 gp" in panel.card
    assert not panel.card.private
    assert len(panel.options("Reveal one")) == 4
    assert "Older" not in panel.screen.buttons


async def test_the_ledger_is_read_from_the_desk(gm):
    panel = await at_desk(gm, "History")
    assert "Award to 2 characters" in panel
    assert (await panel.tap("Back")).screen.title == "The GM's desk"


async def test_a_backup_is_restored_from_the_desk(gm, ana):
    panel = await at_desk(gm, "Restore a backup", "Download")
    backup = await panel.card.file()
    await gm("gm award", to="Mara", coins="5 gp")
    await panel.tap("Upload")
    await gm.click(Reply(await gm.member.submit_modal(panel.form, {"file": backup})), "Replace")
    assert "100 gp" in await ana("coins show")


async def end_cycle(gm):
    return await gm.confirms("cycle end", "End cycle")


async def test_the_digest_tells_of_wages_and_rent_but_of_no_sum(gm):
    await gm("gm standing add", name="Job", to="everyone", pay="11 gp")
    await gm("gm standing add", name="Manor", to="Dex", charge="900 gp")
    digest = await end_cycle(gm)
    assert "Wages are paid to 2 characters.\nRent is taken from 1 character." in digest
    assert not digest.private
    assert " gp" not in digest


async def test_the_digest_tells_of_no_secret_order_or_npc(gm, table):
    await table.home.seed(Create("Teague", 1, None, npc=True))
    await gm("gm standing add", name="Bribe", to="Mara", pay="11 gp", secret=True)
    await gm("gm standing add", name="Stall", to="Teague, Dex", charge="1 gp")
    digest = await end_cycle(gm)
    table_saw = (digest.first or digest).text
    assert "Wages are" not in table_saw
    assert "Rent is taken from 1 character." in table_saw


async def test_an_edit_to_an_order_changes_only_what_was_edited(gm):
    await gm("gm standing add", name="Job", to="Mara", pay="10 gp", charge="2 gp")
    panel = await at_desk(gm, "Wages and rent", "Job", "Edit amounts")
    await gm("gm standing add", name="Job", to="Dex", pay="10 gp", charge="3 gp")
    await panel.submit(pay="12 gp")
    assert "Each gets 12 gp and pays 3 gp at the end" in panel
    assert "For Dex" in panel
    await (await panel.tap("Change who")).submit(who="Everyone")
    await (await panel.tap("Edit amounts")).submit(charge="")
    assert "Each gets 12 gp at the end of each cycle of game time.\nFor everyone" in panel


async def test_an_untouched_order_makes_no_entry(gm, table):
    await gm("gm standing add", name="Job", to="Mara", pay="10 gp")
    before = table.dump()
    await (await at_desk(gm, "Wages and rent", "Job", "Edit amounts")).submit()
    assert table.dump() == before


async def test_removing_a_party_asks_first_only_if_it_holds_something(gm, ana):
    await gm("gm party save", name="Empty", members="Dex")
    assert (await gm("gm party remove", name="Empty")).entry
    await gm("gm party save", name="Scouts", members="Mara")
    await ana("party deposit", amount="9 gp", party="Scouts")
    panel = await at_desk(gm, "Parties", "Scouts", "Remove party")
    assert "Remove Scouts?\nIts members would lose the use of 9 gp." in panel
    assert "Scouts (Mara)" in await panel.tap("Cancel")


async def test_a_partys_card_says_who_joined_and_who_left(gm):
    await gm("gm party save", name="Scouts", members="Mara")
    assert "Dex joined.\nMara left." in await gm("gm party save", name="Scouts", members="Dex")


async def test_the_roster_finds_a_players_characters_and_groups_the_same_concern(gm, ben, table):
    await gm.confirms("gm charge", "Charge", to="everyone", amount="130 gp")
    assert "Unpaid charges\nDex and Mara: 30 gp" in await who_needs(gm)
    for number in range(4):
        await table.home.seed(Create(f"Abe {number}", 1, None))
    panel = await (await at_desk(gm, "Roster", "Search")).submit(player=[ben.member])
    assert panel.options("Open one") == ["Dex"]


async def test_a_correction_is_told_in_a_sentence(gm):
    assert "Level set to 7, from 1." in await gm(
        "gm set", character="Dex", field="level", value="7"
    )


async def test_forty_characters_fit_the_desk(gm, ana):
    await gm("campaign set", setting="approvals", value="everything")
    for number in range(38):
        panel = await at_desk(gm, "Add a character")
        await panel.submit(name=f"Hand {number}", player=[ana.member], level="1")
    award = await gm("gm award", to="everyone", coins="7 gp")
    assert "+7 gp each\nMara, Dex, Hand 0" in award
    assert award.text.count("+7 gp") == 1
    assert len(award.text.splitlines()) < 8
    await gm.click(await gm("gm charge", to="everyone", amount="500 gp"), "Charge")
    assert "Page 1 of 8" in await at_desk(gm, "Roster")
    needs = await at_desk(gm, "Roster", "Who needs you")
    assert len(needs.screen.text) < 600


async def test_a_lone_request_has_no_approve_all(gm, ana):
    await ana("character level")
    assert "Approve all" not in (await gm("gm requests")).buttons


async def test_a_new_order_never_replaces_one_of_the_same_name(gm):
    await gm("gm standing add", name="Job", to="Mara", pay="5 gp")
    panel = await at_desk(gm, "Wages and rent", "Add one")
    await panel.submit(who="Everyone", name="job", pay="9 gp")
    assert "There is one called Job already" in panel
    assert "Each gets 5 gp" in await at_desk(gm, "Wages and rent")
