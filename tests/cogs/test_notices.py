"""The GMs are told of requests, and players of answers. Nothing else pings anyone."""

import asyncio
import time

import discord
import pytest

from bot.upkeep import do_chores
from data.mail.letters import Closing
from data.mail.outbox import Addressed
from rules.core import Report
from tests.cogs.test_training import enrol
from tests.support.panels import Tapper
from tests.support.table import Reply

DAY = 24 * 60 * 60


class Posted(Reply):
    """A public card, read from a channel's history."""

    private = False

    def __init__(self, message):
        self.message = message

    @property
    def _layout(self):
        return [each.to_dict() for each in self.message.components]


@pytest.fixture
async def staff(table, gm, mara, dex):
    """The GM channel, in a campaign whose GM role is Staff."""
    channel = table.home.guild.create_text_channel("staff")
    await gm("campaign set", setting="gm_roles", value="Staff")
    await gm("campaign set", setting="gm_channel", value="staff")
    return channel


def pings(table, channel):
    """List the ids that the bot's own posts in a channel have been allowed to ping."""
    posts = [
        each.json.get("allowed_mentions", {})
        for each in table.env.http_requests
        if each.method == "POST" and each.path == f"/channels/{channel.id}/messages"
    ]
    assert not any(each.get("parse") for each in posts)
    return [int(who) for each in posts for who in [*each.get("users", []), *each.get("roles", [])]]


def cards(channel):
    """List the public cards in a channel, as they now stand."""
    public = (each for each in channel.history() if each.components and not each.flags.ephemeral)
    return [Posted(each) for each in public]


def afresh(channel, card):
    return next(each for each in cards(channel) if each.message.id == card.message.id)


async def at_desk(gm, *labels):
    panel = await Tapper(gm).open("gm desk")
    for label in labels:
        await panel.tap(label)
    return panel


async def remind(table, after):
    """Run the chores as the bot's own task, since SimCord gives that a clock of its own."""
    with table.env._bot_scope():  # noqa: SLF001
        chores = asyncio.create_task(do_chores(table.env.bot, 0, int(time.time()) + after))
    await chores
    await table.env.settle()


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
    for card in (cards(staff)[-1], (await at_desk(gm, "Answer")).screen, await mara("play")):
        assert f"<t:{asked}:" in card.raw


async def test_with_no_gm_channel_the_gms_are_pinged_where_it_was_asked(mara, dex, gm, table):
    await gm("campaign set", setting="gm_roles", value="Staff")
    await mara("character level")
    await dex("character level")
    assert pings(table, mara.channel) == [table.home.guild.roles["Staff"].id]
    (nudge,) = (each for each in cards(mara.channel) if "Open the desk" in each.buttons)
    assert "Only a GM" in await mara.press(nudge, "Open the desk")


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
    await mara("character create", name="Twin")
    before = len(cards(mara.channel))
    table.sql("UPDATE campaigns SET gms_pinged_at = 0")
    await mara("wealth give", to="Twin", amount="$321", character="Mara Voss", secret=True)
    await remind(table, DAY + 60)
    nudge, reminder = cards(mara.channel)[before:]
    assert "2 requests still waiting" in reminder
    assert pings(table, mara.channel) == [gm.member.id] * 2
    for word in ("Mara", "Twin", "321", "secret", "Dex", "level"):
        assert word not in nudge.text + reminder.text


async def test_a_clock_that_was_far_ahead_does_not_silence_the_gms(staff, mara, table):
    await mara("character level")
    await remind(table, 3000 * DAY)
    table.sql("UPDATE campaigns SET gms_pinged_at = gms_reminded_at")
    before = len(pings(table, staff))
    await mara("wealth sell", pdc=20)
    await remind(table, DAY + 60)
    assert len(pings(table, staff)) == before + 2


@pytest.mark.parametrize("answer", ["Approve", "Deny"])
@pytest.mark.parametrize("place", ["card", "channel", "desk", "queue"])
async def test_an_answer_closes_every_card_and_pings_once(staff, mara, gm, table, place, answer):
    asked = await mara("character level")
    (summons,) = cards(staff)
    away = gm.at(staff)
    if place == "card":
        await gm.click(asked, answer)
    elif place == "channel":
        await away.member.click(summons.message, label=answer)
    elif place == "desk":
        await at_desk(away, "Answer", answer)
    else:
        queue = await away("gm requests")
        await away.pick(queue, answer, queue.controls[0]["options"][0]["value"])
    for card in (afresh(mara.channel, asked), afresh(staff, summons)):
        assert {"Approve": "Approved", "Deny": "Denied"}[answer] in card
        assert "Waiting" not in card
        assert not card.buttons
    assert pings(table, mara.channel) == [mara.member.id]
    assert mara.member.id not in pings(table, staff)


async def test_withdrawing_in_the_panel_closes_every_card(staff, mara, table):
    asked = await mara("character level")
    panel = await Tapper(mara).open()
    (button,) = (each for each in panel.screen.controls if '"asked"' in each["custom_id"])
    await (await panel.press(button["custom_id"])).tap("Withdraw")
    for card in (afresh(mara.channel, asked), *cards(staff)):
        assert "Withdrawn" in card
        assert not card.buttons
    assert not pings(table, mara.channel)


@pytest.mark.parametrize("place", ["channel", "desk"])
async def test_a_denial_carries_its_reason_until_that_is_erased(staff, mara, gm, table, place):
    await mara("character level")
    (summons,) = cards(staff)
    if place == "channel":
        panel = await Tapper(gm.at(staff)).tap("Deny with a reason", on=summons)
        panel.screen = summons
    else:
        panel = await at_desk(gm.at(staff), "Answer")
        await panel.choose("Deny one", "")
    await panel.submit(reason="After the heist")
    assert not afresh(staff, summons).buttons
    denial = cards(mara.channel)[-1]
    assert "Denied: Mara Voss" in denial
    assert "After the heist" in denial
    assert "“After the heist”" in await mara("play")
    await gm.click(await gm("privacy forget"), "Forget me")
    assert "heist" not in str([table.dump(), table.sql("SELECT * FROM outbox")])


async def test_a_denial_that_is_about_no_character_is_still_news(staff, mara, gm):
    await gm.click(await mara("cycle end"), "Deny")
    assert "Denied: End cycle 1?" in await mara("play")


ASKS = {
    "loan": ("resources lend", {"to": "Mara", "amount": "5"}),
    "pool": ("wealth pool", {"partners": "Mara", "pdc": 12, "take": 10}),
    "trade": ("trade", {"with": "Mara", "give_money": "$500", "get_money": "$100"}),
    "student": ("training teach", {"task": "Climb", "student": "Mara", "take": 10}),
    "heir": ("character retire", {"heir": "Mara"}),
}


@pytest.fixture
async def dealers(staff, gm):
    await gm("gm award", to="Dex", wealth="+17", balance="20")
    scores = dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 10)
    sheet = {"race": "elf", "class": "rogue", "age": 110, **scores}
    await gm("training setup", character="Mara", **sheet)
    await gm("training setup", character="Dex", skills="Climb 4, Profession (mentor) 4", **sheet)


@pytest.mark.parametrize("kind", ASKS)
async def test_whoever_must_accept_is_pinged_once(dealers, staff, mara, dex, table, kind):
    command, options = ASKS[kind]
    asked = [await dex(command, **options) for _ in range(2)]
    assert pings(table, mara.channel) == [mara.member.id]
    assert not cards(staff)
    assert "Waiting for you" not in await dex("play")
    panel = await (await Tapper(mara).open()).tap("Answer")
    assert panel.screen.title == asked[0].title
    await panel.tap("Decline")
    assert "Waiting for you" not in panel
    for card in asked:
        assert "Declined" in afresh(mara.channel, card)
        assert not afresh(mara.channel, card).buttons
    assert pings(table, mara.channel) == [mara.member.id, dex.member.id]


@pytest.mark.parametrize("kind", ASKS)
async def test_withdrawing_and_asking_again_pings_no_more(dealers, mara, dex, table, kind):
    command, options = ASKS[kind]
    for _ in range(3):
        assert "Withdrawn" in await dex.click(await dex(command, **options), "Decline")
    assert pings(table, mara.channel) == [mara.member.id]


async def test_each_new_offer_pings_though_the_last_is_unanswered(dealers, mara, dex, table):
    for command, options in ASKS.values():
        await dex(command, **options)
    assert pings(table, mara.channel) == [mara.member.id] * len(ASKS)


async def test_a_flood_of_offers_stops_pinging_until_an_answer_or_an_hour(
    dealers, mara, dex, table
):
    def times_pinged():
        return pings(table, mara.channel).count(mara.member.id)

    async def flood(*interests):
        for interest in interests:
            loan = await dex("resources lend", to="Mara", amount="5", interest=str(interest))
        return loan

    last = await flood(*range(5, 40, 5))
    assert times_pinged() == 5
    await mara.click(last, "Decline")
    await flood(*range(40, 70, 5))
    assert times_pinged() == 10
    await table.env.advance_time(3601)
    await flood(70)
    assert times_pinged() == 11


async def test_repeating_a_pool_keeps_its_yeses_and_pings_no_one(dealers, mara, dex, gm, table):
    cy = table.home.join("cy")
    await cy("character create", name="Cyrus")
    await gm("gm award", to="Cyrus", wealth="+17")
    pool = {"partners": "Mara, Cyrus", "pdc": 12, "take": 10}
    await mara.click(await dex("wealth pool", **pool), "Accept")
    await table.restart()
    assert "Waiting for Cyrus to accept" in await dex("wealth pool", **pool)
    assert table.sql("SELECT count(*) FROM offers WHERE done IS NULL") == [(1,)]
    assert sum("Waiting for your answer" in each for each in cards(mara.channel)) == 1


async def test_repeating_a_pool_whose_terms_have_moved_pings_no_one(dealers, mara, dex, gm, table):
    command, options = ASKS["pool"]
    await dex(command, **options)
    await gm("gm award", to="Dex", wealth="+19")
    await table.env.advance_time(3601)
    await dex(command, **options)
    assert pings(table, mara.channel) == [mara.member.id]


@pytest.mark.parametrize("kind", ["loan", "pool", "trade", "heir"])
async def test_repeating_what_was_accepted_joins_its_request(dealers, mara, dex, gm, table, kind):
    await gm("campaign set", setting="approvals", value="everything")
    command, options = ASKS[kind]
    await mara.click(await dex(command, **options), "Accept")
    assert "Waiting for a GM" in await dex(command, **options)
    assert "1 request waiting" in await gm("gm requests")
    assert pings(table, mara.channel) == [mara.member.id]


async def test_a_loan_is_read_and_accepted_in_the_panel(dealers, mara, dex):
    await dex("resources lend", to="Mara", amount="10", interest="5")
    panel = await (await Tapper(mara).open()).tap("Answer")
    assert "15 to be repaid" in panel
    await panel.tap("Accept")
    assert "Waiting for you" not in panel
    assert "Agreed: Dex" in await dex("play")


@pytest.mark.parametrize("kind", ASKS)
async def test_what_no_player_can_accept_is_a_request(dealers, staff, mara, dex, gm, kind):
    await mara.click(await mara("privacy forget"), "Forget me")
    await gm("campaign set", setting="approvals", value="nothing")
    command, options = ASKS[kind]
    asked = await dex(command, **options)
    assert asked.buttons == ["Approve", "Deny", "Withdraw"]
    (summons,) = cards(staff)
    assert asked.title in summons
    await gm.at(staff).click(summons, "Approve")
    assert cards(dex.channel)[-1].entry


async def test_an_npc_mentor_is_asked_for_through_the_gms(staff, gm, table, any_starting_level):
    lia = table.home.join("lia")
    await enrol(lia, "Lia")
    await gm("gm mentor", name="Old Teague", task="Climb", ranks=6)
    await gm("campaign set", setting="approvals", value="nothing")
    asked = await lia("training plan", task="Climb", mentor="Teague")
    await lia.refused_click(asked, "Approve")
    assert "Will Old Teague teach Lia?" in await gm("gm requests")
    await gm.at(staff).click(cards(staff)[-1], "Approve")
    assert "Climb with Old Teague" in await lia("training show")


async def test_a_pool_asks_its_players_and_then_the_gms(dealers, staff, mara, dex, gm):
    await gm("character create", name="Baron", npc=True)
    await gm("gm award", to="Baron", wealth="+17")
    card = await dex("wealth pool", partners="Mara, Baron", pdc=12, take=10)
    assert not cards(staff)
    assert (await mara.click(card, "Accept")).buttons == ["Approve", "Deny", "Withdraw"]
    await gm.at(staff).click(cards(staff)[-1], "Approve")
    assert "No requests" in await gm("gm requests")
    assert cards(mara.channel)[-1].entry


async def test_a_players_cycle_end_is_a_request(staff, mara, gm):
    for _ in range(2):
        asked = await mara("cycle end")
    assert asked.buttons == ["Approve", "Deny", "Withdraw"]
    await mara.refused_click(asked, "Approve")
    (summons,) = cards(staff)
    await gm.at(staff).click(summons, "Approve")
    assert "Cycle 1 has ended" in cards(mara.channel)[-1]


async def confirmed(gm, command, label, **options):
    return await gm.click(await gm(command, **options), label)


MOOT = {
    "the cycle is ended": (
        lambda mara: mara("cycle end"),
        lambda gm: confirmed(gm, "cycle end", "End cycle"),
        "the calendar has moved",
    ),
    "days pass": (
        lambda mara: mara("cycle advance", days=3),
        lambda gm: confirmed(gm, "cycle advance", "Advance", days=1),
        "the calendar has moved",
    ),
    "the character retires": (
        lambda mara: mara("character level"),
        lambda gm: gm("character retire", character="Mara"),
        "a character in it has retired",
    ),
    "the system goes off": (
        lambda mara: mara("wealth sell", pdc=20),
        lambda gm: gm("campaign set", setting="systems", value="resources"),
        "Wealth is off",
    ),
}


@pytest.mark.parametrize("event", MOOT)
async def test_a_request_that_events_have_made_moot_lapses(staff, mara, dex, gm, table, event):
    ask, happen, why = MOOT[event]
    await dex("character level")
    asked = await ask(mara)
    summons = cards(staff)[-1]
    await happen(gm)
    assert "1 request waiting" in await gm("gm requests")
    for card in (afresh(mara.channel, asked), afresh(staff, summons)):
        assert f"Lapsed: {why}." in card
        assert not card.buttons
    assert pings(table, mara.channel) == [mara.member.id]
    assert any(f"Lapsed, as {why}: {asked.title}" in each for each in cards(mara.channel))


async def test_a_secret_request_that_lapses_is_told_of_without_its_words(staff, mara, gm, table):
    await mara("character create", name="Twin")
    await mara("wealth give", to="Twin", amount="$321", character="Mara Voss", secret=True)
    before = len(cards(mara.channel))
    await gm.at(staff)("campaign set", setting="systems", value="resources")
    (told,) = cards(mara.channel)[before:]
    assert "Something that you asked has lapsed." in told
    assert not any(word in told for word in ("Mara", "Twin", "321", "Wealth"))
    assert pings(table, mara.channel) == [mara.member.id]


async def test_whoever_makes_their_own_request_lapse_is_not_pinged(staff, mara, table):
    asked = await mara("character level")
    await mara("character retire")
    assert "Lapsed" in afresh(mara.channel, asked)
    assert not pings(table, mara.channel)


async def test_a_lapsed_request_is_asked_afresh_once_its_cause_is_undone(staff, mara, gm):
    await mara("character level")
    await gm("character retire", character="Mara")
    await confirmed(gm, "gm undo", "Undo")
    assert "No requests" in await gm("gm requests")
    assert (await gm.click(await mara("character level"), "Approve")).entry


async def test_a_request_that_is_refused_only_for_now_goes_on_waiting(dealers, mara, dex, gm):
    await gm("campaign set", setting="approvals", value="everything")
    asked = await mara("wealth give", to="Dex", amount="$20000")
    await gm("gm set", character="Mara", field="wealth", value="+1")
    await gm.refused_click(asked, "Approve")
    await confirmed(gm, "cycle end", "End cycle")
    assert "1 request waiting" in await gm("gm requests")


async def test_an_offer_lapses_with_the_creation_of_whoever_it_was_for(dealers, mara, dex, gm):
    await mara("character create", name="Twin")
    asked = await dex("resources lend", to="Twin", amount="5")
    await confirmed(gm, "gm undo", "Undo")
    assert "Lapsed: a character in it is gone." in afresh(mara.channel, asked)


async def test_a_secret_request_stays_secret(staff, mara, gm, table):
    await mara("character create", name="Twin")
    await mara("wealth give", to="Twin", amount="$321", character="Mara Voss", secret=True)
    before = len(cards(mara.channel))
    await remind(table, DAY + 60)
    await at_desk(gm.at(staff), "Answer", "Approve")
    told = [*cards(staff), *cards(mara.channel)[before:]]
    assert len(told) == 3
    for word in ("Mara", "Twin", "321"):
        assert not any(word in each for each in told)
    assert pings(table, mara.channel) == [mara.member.id]


async def test_pings_are_turned_off_and_on_in_the_panel(dealers, staff, mara, dex, gm, table):
    panel = await Tapper(mara).open()
    for label in ("Character", "Pings", "Turn off"):
        await panel.tap(label)
    await dex("resources lend", to="Mara", amount="5")
    await mara("character level")
    await gm.at(staff).click(cards(staff)[-1], "Approve")
    assert not pings(table, mara.channel)
    await panel.tap("Turn on")
    await dex("resources lend", to="Mara", amount="10")
    assert pings(table, mara.channel) == [mara.member.id]


@pytest.mark.parametrize("name", ["@everyone", "<@{}>"])
async def test_a_name_pings_no_one(staff, mara, dex, gm, table, name):
    await gm("character rename", name=name.format(dex.member.id), character="Mara")
    await mara("character level")
    await gm.at(staff).click(cards(staff)[-1], "Approve")
    assert pings(table, staff) == [table.home.guild.roles["Staff"].id]
    assert pings(table, mara.channel) == [mara.member.id]
    for card in (*cards(staff), *cards(mara.channel)):
        assert not card.message.mention_everyone
        assert dex.member.id not in [each.id for each in card.message.mentions]


async def test_someone_forgotten_is_not_pinged(dealers, mara, dex, table):
    await mara.click(await mara("privacy forget"), "Forget me")
    await dex.click(await dex("resources lend", to="Mara", amount="5"), "Withdraw")
    assert not pings(table, mara.channel)


async def test_an_old_vehicle_card_says_that_it_is_out_of_date(ana, gm, any_starting_level):
    await ana("character create", name="Brannoch", level=7)
    await ana("assets setup")
    await gm("assets buy", property="Scout Tank", character="Brannoch")
    await gm("gm scenario start", kind="combat")
    old = await ana("vehicle enter")
    new = await ana("vehicle move")
    assert "A newer card has replaced" in afresh(ana.channel, old)
    assert not afresh(ana.channel, old).controls
    assert afresh(ana.channel, new).buttons


async def test_the_desk_asks_for_a_gm_channel_and_then_for_a_role(gm, table):
    table.home.guild.create_text_channel("staff")
    assert "Pick a GM channel" in await at_desk(gm, "Mend")
    await gm("campaign set", setting="gm_channel", value="staff")
    assert "No GM role is pinged" in await at_desk(gm)
    await gm("campaign set", setting="gm_roles", value="Staff")
    assert "⚠" not in await at_desk(gm)


async def test_the_desk_says_what_is_lacking_until_it_is_mended(staff, mara, gm, table):
    channel = table.env.bot.get_channel(staff.id)
    everyone = channel.guild.default_role
    await channel.set_permissions(everyone, send_messages=False, mention_everyone=False)
    await table.env.settle()
    await mara("character level")
    assert table.sql("SELECT trouble FROM closed_channels") == [("forbidden",)]
    panel = await at_desk(gm, "Mend")
    assert "cannot post in #staff\nGive the bot Send Messages there" in panel
    await channel.set_permissions(everyone, attach_files=False, mention_everyone=False)
    await table.env.settle()
    await panel.tap("Check again")
    assert "cannot post" not in panel
    assert "Attach Files" in panel
    assert "cannot ping @Staff" in panel
    await channel.set_permissions(everyone, overwrite=discord.PermissionOverwrite())
    await table.env.settle()
    assert "Nothing is missing" in await panel.tap("Check again")


async def test_the_desk_gives_both_ways_to_ping_a_role_even_with_no_gm_channel(gm, table):
    await gm("campaign set", setting="gm_roles", value="Staff")
    channel = table.env.bot.get_channel(gm.channel.id)
    await channel.set_permissions(channel.guild.default_role, mention_everyone=False)
    await table.env.settle()
    panel = await at_desk(gm, "Mend")
    assert "cannot ping @Staff\nIn #table, give the bot “Mention" in panel
    assert "Or allow anyone to mention the role" in panel


async def test_a_deleted_channel_matters_until_another_is_chosen(staff, mara, gm, table):
    await table.env.bot.get_channel(staff.id).delete()
    await table.env.settle()
    await mara("character level")
    assert "The GM channel is gone" in await at_desk(gm)
    await gm("campaign set", setting="gm_channel", value="table")
    assert "⚠" not in await at_desk(gm)


async def test_the_desk_looks_at_the_schedules_channel(staff, gm, table):
    closed = {table.home.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = table.home.guild.create_text_channel("news", overwrites=closed)
    await gm.at(news)("campaign set", setting="schedule", value="every Sunday 20:00")
    assert "cannot post in #news" in await at_desk(gm)
    await gm("campaign set", setting="schedule", value="none")
    assert "⚠" not in await at_desk(gm)


async def test_a_card_closes_though_the_answers_own_edit_of_it_fails(staff, mara, gm, table):
    asked = await mara("character level")
    table.env.inject_error("PATCH", "/webhooks/*/*/messages/@original", status=404)
    await gm.member.click(asked.message, label="Approve")
    assert "Approved" in afresh(mara.channel, asked)
    assert not afresh(mara.channel, asked).buttons
    assert not any("Sent late" in each for each in cards(mara.channel))


async def test_a_secret_result_that_arrived_is_not_called_lost(mara, dex, gm, table):
    award = await gm("gm award", to="Mara", wealth="+10", secret=True)
    asked = await gm("gm undo", entry=award.entry)
    table.env.inject_error("PATCH", "/webhooks/*/*/messages/@original", status=404)
    await gm.member.click(asked.message, label="Undo")
    assert table.sql("SELECT count(*) FROM secrets") == [(2,)]
    assert not any("was lost" in each for each in cards(gm.channel))


async def test_a_reply_confirmed_late_does_not_close_the_card_that_followed_it(mara, table):
    campaign = await table.home.campaign()
    outbox = campaign.database.outbox
    for interaction, offer in [(2, 20), (1, 10)]:
        closing = Addressed(mara.channel.id, Closing(offer, Report("Tank")), message=7)
        await outbox.settle(interaction, campaign.id, [closing], replied=True, edited=True)
    assert table.sql("SELECT awaits FROM outbox WHERE message = 7") == [(20,)]


async def test_a_secret_offer_pings_without_saying_what_or_from_whom(staff, mara, dex, gm, table):
    await gm("gm award", to="Dex", wealth="+10")
    await mara("trade", give_money="$321", get_money="$5", secret=True, **{"with": "Dex"})
    assert pings(table, mara.channel) == [dex.member.id]
    ping = cards(mara.channel)[-1]
    assert ping.text.endswith("Something waits for your answer. /play shows what.")
    assert "Mara" not in ping
