import io

import discord
from PIL import Image

from tests.support.panels import Tapper, who_needs
from tests.support.table import text_of


async def test_a_party_stands_for_its_members(mara, dex, gm):
    await gm("character create", name="Ione")
    await gm("gm party save", name="The Crew", members="Mara, Dex")
    parties = await Tapper(gm).open("gm party show")
    assert "The Crew\nMara Voss and Dex Órlan" in await parties.tap("The Crew")
    assert "Award to 2 characters" in await gm("gm award", to="the crew, Dex", levels="1")
    await gm.refused("gm party save", name="Ione", members="Dex")
    await gm.refused("character create", name="The Crew")
    await gm("gm party remove", name="The Crew")
    await gm.refused("gm award", to="The Crew", balance="5")


async def test_the_queue_is_cleared_from_one_card(mara, dex, gm):
    await mara("character level")
    original = await dex("character level")
    await dex("resources invest", amount="5")
    await dex("resources invest", amount="10")
    panel = await Tapper(gm).open("gm requests")
    assert "4 requests waiting" in panel
    await panel.tap("Deny")
    assert "Denied: Mara Voss asks for level 4" in panel.card
    queue = panel.screen
    await mara("wealth sell", pdc=20)
    digest = await gm.click(queue, "Approve all")
    assert not digest.private
    assert "2 requests answered" in digest
    assert "Dex Órlan asks to invest 10 Balance (savings): Dex Órlan may invest once" in queue
    assert (
        "Mara Voss asks to sell" in queue
    )  # It came after the card, so it was not approved unseen.
    assert "Approved in entry" in original
    assert not original.buttons


async def test_an_approved_check_gets_its_own_buttons(dex, gm):
    await gm("campaign set", setting="approvals", value="everything")
    await dex("resources check", cost="50k", take=10)
    failed = await gm.click(await gm("gm requests"), "Approve")
    assert "−5" in await dex.click(failed, "Buy anyway")


async def test_the_roster_points_out_who_needs_attention(gm):
    roster = "name,level,balance,assets,class\nDex,1,-10,,\nBran,6,,5,\nLia,1,,,Rogue\n"
    await gm.click(await gm.imports(roster), "Import")
    card = await who_needs(gm)
    assert "In debt\nDex: Balance −10, no purchases" in card
    assert "Owed Assets (property points)\nBran: can be awarded 2 more Assets at this level" in card
    assert "Could train more\nLia: No training planned for 8 free hours a day" in card


async def test_everything_works_after_a_member_leaves_and_their_character_is_handed_on(
    dex, ana, gm, table
):
    paid = await dex("resources outfit", item="Blaster", cost="500")
    table.home.guild.remove_member(dex.member)
    assert "Level 12 · played by ben" in await gm("gm roster")
    assert "By ben" in await gm("ledger entry", number=paid.entry)
    assert "Nothing to import" in await gm.imports(await gm.exports())
    await gm.click(await gm("cycle end"), "End cycle")
    await gm("gm assign", character="Dex", player=ana.member)
    assert "Dex Órlan" in await ana("resources show")


async def test_a_cycle_of_a_thousand_characters_arrives_whole(gm):
    roster = "name,balance\n" + "".join(f"Extra {n},-10\n" for n in range(1000))
    await gm.click(await gm.imports(roster), "Import")
    _, text = await (await gm.in_full(await gm.confirms("cycle end", "End cycle"))).file()
    assert text.decode().count("  Balance recovers by 5, to −5") == 1000


async def test_the_log_channel_is_checked_and_its_failure_fails_no_command(mara, gm, table):
    guild = table.home.guild
    closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    log = guild.create_text_channel("log")
    guild.create_text_channel("closed", overwrites=closed)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "cannot post there" in await gm.refused(
        "campaign set", setting="log_channel", value="closed"
    )
    await gm("campaign set", setting="log_channel", value=log.mention)
    await mara("wealth check", pdc=5, take=10)
    assert text_of(log.last_message).startswith("Mara Voss")
    assert "Button" not in str(log.last_message.components)
    table.env.inject_error("POST", "/channels/*/messages", status=403, times=None)
    assert (await mara("wealth check", pdc=5, take=10)).entry == 5


async def test_the_chart_is_an_opaque_picture_whatever_the_names(mara, gm):
    await gm("character create", name="_$\\frac$ 龍")
    await gm("gm award", to="everyone", balance="5", points="R3")
    for card in (await mara("ledger chart"), await gm("ledger chart", character="everyone")):
        assert card.message.attachments
        for picture in card.message.attachments:
            assert picture.filename in str(card.message.components)
            png = await picture.read()
            assert Image.open(io.BytesIO(png)).getchannel("A").getextrema() == (255, 255)
    assert "Fortunes of 2 characters" in card


async def test_there_is_nothing_to_draw_before_play(ana):
    await ana("character create", name="Mara")
    assert "nothing to draw" in await ana.refused("ledger chart")
    assert "No dice" in await ana.refused("ledger dice")


async def test_dice_are_set_against_fair_ones(mara, dex, dice):
    dice.load(*[12] * 36, 1)
    for _ in range(36):
        await mara("wealth check", pdc=50)
    await dex("resources check", cost="5")
    card = await dex("ledger dice", character="Mara")
    # z = 1.5 / (5.766 / 6) = 1.56, and both tails beyond that hold 11.9%.
    assert "36 rolls, averaging 12.00; fair dice average 10.5" in card
    assert "about 12% of the time" in card
    assert "37 rolls" in await dex("ledger dice")


async def test_an_npc_mentor_with_no_student_is_no_concern(gm):
    await gm("gm mentor", name="Old Teague", task="Climb", ranks=6)
    assert "Could train more" not in await who_needs(gm)
