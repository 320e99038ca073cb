"""The GMs are told of requests, and reminded of those that still wait."""

from tests.support.notices import DAY, cards, pings, remind
from tests.support.panels import Tapper, at_desk, at_home


async def test_the_gms_are_pinged_once_in_ten_minutes(staff, mara, dex, table):
    role = table.home.guild.roles["Staff"].id
    await mara("character level")
    await dex("character level")
    assert [each.buttons for each in cards(staff)] == [
        ["Approve", "Deny", "Deny with a reason…"]
    ] * 2
    assert pings(table, staff) == [role]
    table.sql("UPDATE campaigns SET gms_pinged_at = gms_pinged_at - 600")
    await mara("wealth sell", pdc=20)
    assert pings(table, staff) == [role, role]


async def test_the_gms_are_called_to_a_trade_only_if_no_player_answers(staff, mara, gm, table):
    await gm("campaign set", setting="table_channel", value="table")
    await gm("character create", name="Smith", npc=True)
    await gm("gm award", to="Mara, Smith", coins="10 gp")
    await mara("trade", **{"with": "Dex"}, give_money="2 gp")
    assert not cards(staff)
    await mara("trade", **{"with": "Smith"}, give_money="1 gp")
    assert pings(table, staff) == [table.home.guild.roles["Staff"].id]
    (invitation,) = cards(staff)
    assert invitation.buttons == ["Choose what to give", "Decline"]
    panel = await Tapper(gm.at(staff)).tap("Choose what", invitation)
    await (await panel.tap("Add money")).submit(money="3 gp")
    await panel.tap("Offer it")
    assert any("Smith answers" in each for each in cards(mara.channel))
    assert not cards(staff)[0].buttons


async def test_the_gms_are_reminded_daily_of_what_still_waits(staff, mara, gm, table):
    asked = await mara("character level")
    for after, reminders in [(DAY - 60, 0), (DAY + 60, 1), (DAY + 3600, 1), (2 * DAY + 120, 2)]:
        await remind(table, after)
        assert sum("1 request still waiting" in each for each in cards(staff)) == reminders
        assert len(pings(table, staff)) == 1 + reminders
    await gm.click(asked, "Approve")
    await remind(table, 4 * DAY)
    assert len(cards(staff)) == 3


async def test_a_request_is_dated_from_when_it_was_first_made(staff, mara, gm, table):
    await mara("character level")
    table.sql("UPDATE offers SET time = time - ?", DAY + 60)
    ((asked,),) = table.sql("SELECT time FROM offers WHERE request")
    await mara("character level")
    await remind(table, 0)
    own = await at_home(mara, "Your requests")
    for card in (cards(staff)[-1], (await at_desk(gm, "Answer")).screen, own.screen):
        assert f"<t:{asked}:" in card.raw


async def test_with_no_gm_channel_the_gms_are_pinged_where_it_was_asked(mara, dex, gm, table):
    await gm("campaign set", setting="gm_roles", value="Staff")
    await mara("character level")
    await dex("character level")
    assert pings(table, mara.channel) == [table.home.guild.roles["Staff"].id]
    (nudge,) = (each for each in cards(mara.channel) if "Open the GM's desk" in each.buttons)
    assert "Only a GM" in await mara.press(nudge, "Open the GM's desk")


async def test_with_no_gm_role_the_last_gm_to_act_is_pinged_if_willing(mara, gm, table):
    await mara("character level")
    assert pings(table, mara.channel) == [gm.member.id]
    await gm("privacy pings", on=False)
    table.sql("UPDATE campaigns SET gms_pinged_at = 0")
    await mara("wealth sell", pdc=20)
    assert pings(table, mara.channel) == [gm.member.id]


async def test_with_no_gm_channel_nothing_is_said_of_what_was_asked(mara, dex, gm, table):
    aside = table.home.guild.create_text_channel("aside")
    await dex.at(aside)("character level")
    await gm("character create", name="Twin", player=mara.member)
    before = len(cards(mara.channel))
    table.sql("UPDATE campaigns SET gms_pinged_at = 0")
    await mara("wealth give", to="Twin", amount="$321", character="Mara Voss", secret=True)
    await remind(table, DAY + 60)
    nudge, reminder = cards(mara.channel)[before:]
    assert "2 requests still waiting" in reminder
    assert pings(table, mara.channel) == [gm.member.id] * 2
    for word in ("Mara", "Twin", "321", "secret", "Dex", "level"):
        assert word not in nudge.text + reminder.text
