"""What a GM keeps secret, and what concerns only NPCs, reaches no bystander."""

import pytest

from tests.support.table import text_of


@pytest.fixture
async def log(gm, table):
    channel = table.home.guild.create_text_channel("log")
    await gm("campaign set", setting="log_channel", value="log")
    return lambda: "\n".join(map(text_of, channel.history()))


async def test_an_npcs_books_are_private_by_default(mara, gm, log):
    await gm("character create", name="Baron", npc=True)
    award = await gm("gm award", to="Baron", wealth="$2,000,000", reason="The heist")
    assert award.private
    for card in (await mara("ledger show"), await mara("ledger show", character="Baron")):
        assert "2,000,000" not in card
        assert "heist" not in card
    assert "Nothing mentions" in await mara("ledger show", search="heist")
    assert "is not public" in await mara.refused("ledger entry", number=award.entry)
    assert "only your own" in await mara.refused("ledger chart", character="Baron")
    assert "heist" not in log()
    assert "The heist" in await gm("ledger show")
    assert "Mara" in await mara("character sheet")


async def test_a_public_entry_shows_changes_only_to_whose_they_are(mara, dex, gm):
    award = await gm("gm award", to="Mara", wealth="$500")
    assert "Changes for Mara" in await mara("ledger entry", number=award.entry)
    seen = await dex("ledger entry", number=award.entry)
    assert "$500" in seen
    assert "Changes for" not in seen


async def test_a_digest_keeps_npcs_lines_for_the_gm(dex, gm, table, log):
    await gm("character create", name="Baron", hidden=True)
    await gm("gm award", to="Baron", balance="-85")
    await gm("gm award", to="Dex", balance="-15")
    aside = await gm.click(await gm("cycle end"), "End cycle")
    assert aside.private
    assert "Balance recovers by 5, to −80" in aside
    seen = await dex("ledger entry", number=(await table.home.campaign()).last_entry)
    assert "Balance recovers by 5, to −10" in seen
    assert "Baron" not in seen.text + log() + (await dex("cycle end")).text


async def test_a_secret_is_for_those_in_it_until_it_is_revealed(mara, dex, gm, log, table):
    award = await gm("gm award", to="Mara", wealth="$777", reason="A bribe", secret=True)
    assert award.private
    assert " · secret" in await mara("ledger show")
    assert "$777" in await mara("ledger entry", number=award.entry)
    assert "777" not in (await dex("ledger show")).text + log()
    preview = await gm("gm reveal", entry=award.entry)
    assert "A bribe" in preview
    revealed = await gm.click(preview, "Reveal")
    assert not revealed.private
    await table.restart()
    assert "A bribe" in await dex("ledger entry", number=award.entry)
    assert "$777" in log()
    assert "public already" in await gm.refused("gm reveal", entry=award.entry)


async def test_whatever_follows_from_a_secret_is_secret(mara, dex, gm):
    found = await mara("wealth check", item="Katana", take=20, secret=True)
    again = await gm("gm rejudge", entry=found.entry, modifier=1)
    paid = await gm.click(again, "Pay exactly")
    undone = await gm.click(await gm("gm undo", entry=paid.entry), "Undo")
    assert all(card.private for card in (found, again, paid, undone))
    assert "Katana" not in await dex("ledger show")


async def test_a_secret_request_is_answered_in_secret(mara, dex, gm):
    await gm("character create", name="Twin", player=mara.member)
    asked = await mara("wealth give", to="Twin", amount="$321", character="Mara Voss", secret=True)
    assert asked.private
    assert (await gm.click(await gm("gm requests"), "Approve")).private
    assert "$321" in await mara("ledger show")
    assert "$321" not in await dex("ledger show")


async def test_a_secret_stays_one_through_a_backup(mara, gm, table):
    award = await gm("gm award", to="Mara", wealth="$777", secret=True)
    other = await table.another_server()
    await other.gm.click(await other.gm.imports(await gm.exports("backup"), "b.json.gz"), "Import")
    assert "is not public" in await other.ana.refused("ledger entry", number=award.entry)


async def test_a_hidden_npc_is_unknown_to_players(mara, gm):
    await gm("character create", name="Baron Vex", hidden=True)
    assert await mara.suggestions("wealth give", "to", "Bar") == []
    assert "Vex" not in await mara.refused("wealth give", to="Baron Vax", amount="$5")
    assert "There is no" in await mara.refused("wealth give", to="Baron Vex", amount="$5")
    assert "Baron" not in await mara("character list")
    assert await gm.suggestions("gm award", "to", "Bar") == ["Baron Vex"]


async def test_a_hidden_npcs_name_can_be_taken_but_catches_nothing(ana, gm):
    await gm("character create", name="Baron", hidden=True)
    await ana("character create", name="Baron")
    assert "A hidden NPC has that name" in await gm.refused("gm award", to="Baron", balance="5")
    await gm("character rename", character="Baron (hidden)", name="Count")
    assert not (await gm("gm award", to="Baron", balance="5")).private


async def test_a_pool_with_an_npc_keeps_its_bonus_for_the_gm(mara, gm, table):
    await gm("character create", name="Baron", npc=True)
    await gm("gm award", to="Baron", wealth="+17")
    proposal = await mara("wealth pool", partners="Baron", pdc=12, take=10)
    aside = await gm.click(proposal, "Approve")
    assert aside.private
    assert "no roll: 10 + 20 for wealth = 30" in aside
    seen = await mara("ledger entry", number=(await table.home.campaign()).last_entry)
    assert "needed 12" in seen
    assert "took 10" not in seen
    assert "Pool of" not in seen


async def test_a_partner_who_accepts_too_late_is_not_told_the_buyers_wbs(mara, dex, gm):
    await gm("gm award", to="Dex", wealth="+10")
    proposal = await mara("wealth pool", partners="Dex", pdc=12, bonus="+17")
    await mara("wealth give", to="Dex", amount="$25,000", secret=True)
    refusal = await dex.refused_click(proposal, "Accept")
    assert "no longer has the purse" in refusal
    assert "+14" not in refusal


async def test_a_secret_check_is_not_counted_in_public(dex, gm):
    await gm("gm catalogue good", name="Speeder", cost="71000")
    check = await dex("resources check", item="Speeder", take=10, secret=True)
    await gm("gm rejudge", entry=check.entry, modifier=1)
    assert "second try" not in await dex("resources check", cost="71000", take=10)
    assert "tries" not in await gm.click(await gm("cycle end"), "End cycle")


async def test_a_vehicle_granted_in_secret_is_on_no_list_until_revealed(mara, dex, gm):
    grant = await gm(
        "gm property grant", character="Mara", property="Cog", name="Shadow", secret=True
    )
    assert "Shadow" not in await gm("gm scenario start", kind="combat")
    assert await dex.suggestions("vehicle enter", "vehicle") == []
    assert "Mara" not in await dex.refused("vehicle show", vehicle="Shadow")
    assert len(await mara.suggestions("vehicle enter", "vehicle")) == 1
    await mara("vehicle enter")
    assert "Shadow" in await dex("vehicle show")
    await gm("gm scenario end")
    await gm.click(await gm("gm reveal", entry=grant.entry), "Reveal")
    assert "Shadow" in await gm("gm scenario start", kind="combat")
