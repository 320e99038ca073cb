"""Cycles on a schedule, with the clock told what time it is."""

import asyncio
import re
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from simcord.results import ResponseMessage

from bot.clock import RETRY_SECONDS, Clock
from rules.calendar.schedule import Schedule
from rules.values.settings import Calendar
from tests.support.notices import all_sent, tick
from tests.support.panels import Tapper
from tests.support.table import Reply

HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY


async def record(server, kind):
    return (await server.campaign()).books.get(kind)


async def cycle(table):
    return (await record(table.home, Calendar)).cycle


def posts(table, channel, saying):
    env = table.env
    messages = (env.backend.get_message(channel.id, each.id) for each in channel.history())
    cards = (Reply.of(ResponseMessage(env, each)) for each in messages)
    return [card for card in cards if saying in card]


def dates_on(card):
    return [int(each) for each in re.findall(r"<t:(\d+):f>", card.raw)]


@pytest.fixture
async def due(gm, mara):
    """The first date of a weekly schedule."""
    return dates_on(await gm("campaign set", setting="schedule", value="Sundays at 8pm"))[0]


@pytest.fixture
async def staff(table, gm):
    channel = table.home.guild.create_text_channel("staff")
    await table.env.settle()
    await gm("campaign set", setting="gm_channel", value=str(channel.id))
    return channel


async def test_both_panels_say_when_the_cycle_ends_by_itself(due, gm, mara, table):
    await gm.confirms("cycle end", "End cycle")
    for person, command in [(mara, "play"), (gm, "gm desk")]:
        assert f"<t:{due}:R>" in (await person(command)).raw
    await tick(table, due - DAY)
    await gm.confirms("cycle end", "End cycle")
    assert f"<t:{due + WEEK}:R>" in (await mara("play")).raw


async def test_three_dates_are_shown_back_in_the_campaigns_zone(due, gm, ana):
    card = await gm("campaign set", setting="timezone", value="new york")
    local = [datetime.fromtimestamp(each, ZoneInfo("America/New_York")) for each in dates_on(card)]
    assert [f"{each:%a %H:%M}" for each in local] == ["Sun 20:00"] * 3
    assert "Schedule: every Sunday 20:00" in await gm("campaign show")
    assert dates_on(await ana("cycle status")) == dates_on(card)[:1]
    assert "Europe/Lisbon" in await gm.suggestions(
        "campaign set", "value", "lisb", setting="timezone"
    )


async def test_what_cannot_be_read_is_refused_with_examples(gm, ana):
    assert "the 1st 09:00" in await gm.refused("campaign set", setting="schedule", value="hourly")
    await ana.refused("campaign set", setting="schedule", value="daily 9am")


async def test_a_command_asks_for_an_unknown_zone_by_region(gm):
    asked = await gm("campaign set", setting="timezone", value="Mars")
    assert "“Mars” is not a place" in asked
    zones = await gm.pick(asked, "Region", "Europe")
    assert "there now" in await gm.pick(zones, "Time zone", "Europe/London")
    assert "Time zone: Europe/London" in await gm("campaign show")
    assert "Seattle" in await gm.suggestions("campaign set", "value", "seat", setting="timezone")


async def test_the_form_keeps_its_schedule_through_each_question(gm):
    panel = await Tapper(gm).open("gm desk")
    for label in ("Pass time", "Schedule", "Set a schedule"):
        await panel.tap(label)
    await panel.submit(schedule="Friday 7:30", timezone="")
    await panel.choose("Region", "Asia")
    await panel.choose("Time zone", next(o for o in panel.options("Time zone") if "Tokyo" in o))
    await panel.tap("7:30 pm")
    assert "Cycles end every Friday 19:30, Asia/Tokyo time" in panel
    await (await panel.tap("Time zone")).choose("Region", "UTC")
    assert "Cycles end every Friday 19:30, UTC time" in panel


async def test_the_desk_sets_skips_and_stops_it(gm, table):
    panel = await Tapper(gm).open("gm desk")
    for label in ("Pass time", "Schedule", "Set a schedule"):
        await panel.tap(label)
    assert "not a schedule" in await panel.submit(schedule="often", timezone="Tokyo")
    await (await panel.tap("Try again")).submit(schedule="every 3 days 9am")
    assert "Cycles end every 3 days 09:00, Asia/Tokyo time" in panel
    first = dates_on(panel.screen)[-3]
    await (await panel.tap("Skip")).tap("Skip it")
    assert dates_on(panel.screen)[-3:] == [first + days * DAY for days in (3, 6, 9)]
    await (await panel.tap("Change")).submit(schedule="")
    await tick(table, first + WEEK)
    assert await cycle(table) == 1


async def test_a_date_runs_once_whatever_the_clock_does(due, table, gm):
    await tick(table, due - 1)
    assert await cycle(table) == 1
    await asyncio.gather(Clock(table.env.bot).tick(due), Clock(table.env.bot).tick(due))
    await all_sent(table)
    await table.restart()
    for now in (due, due - DAY, due - WEEK, due + 1):
        await tick(table, now)
    assert await cycle(table) == 2
    (digest,) = posts(table, table.home.channel, "Cycle 1 has ended")
    assert dates_on(digest) == [due + WEEK]
    assert "the schedule" in await gm("ledger entry", number=digest.entry)


async def test_a_request_to_end_the_cycle_lapses_when_the_schedule_ends_it(due, table, gm, ana):
    asked = await ana("cycle end")
    await tick(table, due)
    assert "No requests" in await gm("gm requests")
    assert "Lapsed" in asked


async def test_after_an_outage_one_cycle_runs_and_the_next_is_not_at_its_heels(due, table):
    back = due + 5 * WEEK - 60
    for now in (back, back + 1, back + 60, back + HOUR):
        await tick(table, now)
    assert await cycle(table) == 2
    assert (await record(table.home, Schedule)).due == due + 6 * WEEK


def daily_in(hours):
    return time.strftime("daily %I:%M %p", time.gmtime(time.time() + hours * HOUR))


@pytest.mark.parametrize(("undone", "hours_off"), [(False, 26), (True, 2)])
async def test_a_first_schedule_leaves_a_rest_after_an_end_by_hand(gm, mara, undone, hours_off):
    await gm.confirms("cycle end", "End cycle")
    if undone:
        await gm.click(await gm("gm undo"), "Undo")
    card = await gm("campaign set", setting="schedule", value=daily_in(2))
    assert round((dates_on(card)[0] - time.time()) / HOUR) == hours_off
    assert ("within 12 hours" in card) != undone


async def test_a_clock_set_back_after_an_outage_repeats_no_date(due, table):
    back = due + 5 * WEEK + 2 * DAY
    for now in (back, due + 6 * WEEK, back + DAY, due + 6 * WEEK):
        await tick(table, now)
    assert await cycle(table) == 3


async def test_undoing_it_does_not_make_it_run_again(due, table, gm):
    await tick(table, due)
    await gm.click(await gm("gm undo"), "Undo")
    await tick(table, due + 60)
    assert await cycle(table) == 1
    await tick(table, due + WEEK)
    assert await cycle(table) == 2


@pytest.mark.parametrize("announced", [True, False])
async def test_an_end_by_hand_shortly_before_takes_the_dates_place(due, table, gm, announced):
    if announced:
        await tick(table, due - DAY)
    await gm.confirms("cycle end", "End cycle")
    for now in (due - 60, due, due + 60):
        await tick(table, now)
    assert await cycle(table) == 2
    assert len(posts(table, table.home.channel, "passes over")) == 1
    await tick(table, due + WEEK)
    assert await cycle(table) == 3


async def test_an_end_by_hand_that_is_early_or_undone_leaves_the_date(due, table, gm):
    await gm.confirms("cycle end", "End cycle")
    await tick(table, due - DAY)
    await gm.confirms("cycle end", "End cycle")
    await gm.click(await gm("gm undo"), "Undo")
    await tick(table, due)
    assert await cycle(table) == 3


@pytest.mark.parametrize("head_start", [0, 0.005, 0.2])
async def test_a_gm_who_ends_it_at_the_same_moment_makes_one_end(due, table, gm, head_start):
    preview = await gm("cycle end")

    async def strike():
        await asyncio.sleep(head_start)
        await Clock(table.env.bot).tick(due)

    await asyncio.gather(strike(), gm.press(preview, "End cycle"))
    await tick(table, due + RETRY_SECONDS)
    assert await cycle(table) == 2
    assert (await record(table.home, Schedule)).due == due + WEEK


async def test_the_day_before_all_are_told_and_npcs_stay_private(due, table, gm, ana, staff):
    await gm("character create", name="Spymaster", hidden=True)
    for name in ("Spymaster", "Mara"):
        await gm("gm set", character=name, field="balance", value="-50")
        await gm("gm set", character=name, field="refunds", value="Cog [due 3 / each 1]")
    await tick(table, due - DAY - 1)
    assert not posts(table, table.home.channel, "ends soon")
    await tick(table, due - DAY)
    await tick(table, due - HOUR)
    (told,) = posts(table, table.home.channel, "Cycle 1 ends soon")
    (notice,) = posts(table, staff, "Cycle 1 ends soon")
    assert told.buttons == ["Play"]
    assert (await Tapper(ana).tap("Play", told)).screen.private
    assert "Mara" in notice
    assert "Spymaster" not in notice
    assert "Balance" not in notice
    assert "Spymaster" in await Tapper(gm).tap("Whole preview of the cycle", notice)
    for label in notice.buttons:
        assert "Only a GM" in await ana.at(staff).press(notice, label)
    assert (await record(table.home, Schedule)).due == due


async def test_the_gms_notice_fits_a_phone_and_counts_what_waits(due, table, gm, ana, staff):
    rows = "".join(f"Hero {number},Cog [due 3 / each 1]\n" for number in range(40))
    await gm.click(await gm.imports(f"name,refunds\n{rows}"), "Import")
    await ana("character level")
    await tick(table, due - DAY)
    (notice,) = posts(table, staff, "ends soon")
    assert "Hero 0, Hero 1, Hero 10, Hero 11 and Hero 12\n1 Asset refunded for Cog" in notice
    assert "And 35 more" in notice
    assert "GMs have 1 request to answer" in notice
    assert len(notice.text.splitlines()) < 15


async def test_postponing_moves_one_date_and_tells_the_table(due, table, gm, staff):
    await tick(table, due - DAY)
    (notice,) = posts(table, staff, "ends soon")
    await Tapper(gm.at(staff)).tap("Postpone", notice)
    assert "been moved" in await Tapper(gm.at(staff)).tap("Skip", notice)
    await tick(table, due)
    assert await cycle(table) == 1
    assert len(posts(table, table.home.channel, "is postponed")) == 1
    await tick(table, due + DAY)
    assert dates_on(*posts(table, table.home.channel, "Cycle 1 has ended")) == [due + WEEK]
    assert not posts(table, staff, "has ended")


async def test_without_a_gm_channel_the_tables_notice_has_the_buttons(due, table, gm):
    await tick(table, due - DAY)
    (notice,) = posts(table, table.home.channel, "ends soon")
    await (await Tapper(gm).tap("Skip", notice)).tap("Skip it")
    await tick(table, due)
    assert await cycle(table) == 1


async def test_a_refused_run_is_tried_twice_and_the_gms_are_told(
    due, table, gm, ana, staff, monkeypatch, caplog
):
    monkeypatch.setattr("rules.features.time.MOST_CHARACTER_DAYS", 1)
    await tick(table, due - DAY)
    (notice,) = posts(table, staff, "ends soon")
    assert "too many days" in await Tapper(gm).tap("Whole preview of the cycle", notice)
    clock = Clock(table.env.bot)
    for now in (due, due + 10, due + 20):
        await tick(table, now, clock)
    assert caplog.text.count("was refused") == 1
    for now in (due + RETRY_SECONDS, due + HOUR):
        await tick(table, now, clock)
    (alarm,) = posts(table, staff, "could not end cycle 1")
    assert "too many days" in await gm("ledger entry", number=alarm.entry)
    assert "too many days" not in await ana("ledger entry", number=alarm.entry)
    assert dates_on(alarm) == [due + WEEK]
    assert await cycle(table) == 1


async def test_a_bug_is_reported_to_the_gms_by_its_id(due, table, gm, monkeypatch, caplog):
    monkeypatch.setattr("rules.calendar.running.end_cycle", None)
    clock = Clock(table.env.bot)
    for now in (due, due + RETRY_SECONDS):
        await tick(table, now, clock)
    (alarm,) = posts(table, table.home.channel, "could not end cycle 1")
    assert re.search(r"Bug (\w+)", caplog.text)[1] in await gm("ledger entry", number=alarm.entry)
    caplog.clear()


async def test_a_backup_on_another_server_is_paused_until_it_is_set_there(due, table, gm):
    backup = await gm.exports("backup")
    await gm("campaign set", setting="schedule", value="none")
    other = await table.another_server()
    restored = await other.gm.click(await other.gm.imports(backup, "backup.json.gz"), "Import")
    assert "paused" in restored
    await tick(table, due)
    assert (await record(other, Calendar)).cycle == 1
    await other.gm("campaign set", setting="schedule", value="Sunday 20:00")
    await tick(table, due + WEEK)
    assert posts(table, other.channel, "has ended")
    assert not posts(table, table.home.channel, "has ended")


async def test_the_clock_loads_only_campaigns_that_are_due(due, table):
    other = await table.another_server()
    await other.gm("campaign set", setting="cycle_days", value="7")
    await table.restart()
    await tick(table, due)
    servers = [await table.store.load_server(each.guild.id) for each in (table.home, other)]
    assert [each.at([]).loaded for each in servers] == [True, False]
