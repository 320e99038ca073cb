"""The table's channel, settings in plain words, and menus that keep to the games in play."""

import time

import pytest

from rules.calendar.schedule import Schedule
from rules.campaign.settings import ChangeSetting
from rules.systems import REGISTRY
from rules.values.fields import Setting
from rules.values.settings import Settings
from tests.support.notices import cards, pings, tick
from tests.support.panels import Tapper, at_desk

WEEKLY = {"setting": "schedule", "value": "every Sunday 20:00"}


@pytest.fixture
async def staff(table, gm, mara):
    """The GM channel."""
    channel = table.home.guild.create_text_channel("staff")
    await gm("campaign set", setting="gm_channel", value="staff")
    return channel


@pytest.fixture
async def tavern(table, gm, staff):
    """The table's channel."""
    channel = table.home.guild.create_text_channel("tavern")
    await gm("campaign set", setting="table_channel", value="tavern")
    return channel


async def record(server, kind):
    return (await server.campaign()).books.get(kind)


def saying(channel, words):
    return [each for each in cards(channel) if words in each]


async def run_the_schedule(table):
    await tick(table, (await record(table.home, Schedule)).due)


async def test_an_award_in_the_gm_channel_reaches_the_table_once(tavern, staff, gm):
    await gm("campaign set", setting="log_channel", value="tavern")
    await gm.at(staff)("gm award", to="Mara", coins="12 gp")
    await gm.at(staff)("gm award", to="Mara", coins="77 gp", secret=True)
    assert len(saying(tavern, "12 gp")) == 1
    assert not saying(tavern, "77 gp")


async def test_what_is_done_elsewhere_is_not_copied(tavern, gm):
    await gm("gm award", to="Mara", coins="12 gp")
    assert not cards(tavern)


async def test_a_player_is_asked_at_the_table_and_answers_there(tavern, staff, dex, gm, ana, table):
    await gm("gm award", to="Dex", wealth="+17", balance="20")
    await dex.at(staff)("resources lend", to="Mara", amount="5")
    (copy,) = cards(tavern)[:1]
    assert pings(table, tavern) == [ana.member.id]
    await ana.at(tavern).press(copy, "Accept")
    assert "Accept" not in cards(tavern)[0].buttons
    assert len(cards(tavern)) == 3  # The question, its ping, and the loan.


async def test_digests_go_to_the_table_wherever_the_schedule_is_set(tavern, gm, table):
    assert "in the table's channel" in await gm("campaign set", **WEEKLY)
    await run_the_schedule(table)
    assert saying(tavern, "Cycle 1 has ended")
    assert not saying(gm.channel, "has ended")


async def test_with_none_chosen_the_gm_channel_does_not_take_the_digests(staff, gm, table):
    await gm("campaign set", **WEEKLY)
    await gm.at(staff)("campaign set", setting="timezone", value="Tokyo")
    await gm.at(staff)("campaign set", setting="schedule", value="every Friday 19:00")
    await run_the_schedule(table)
    assert saying(gm.channel, "Cycle 1 has ended")
    assert not saying(staff, "has ended")
    assert "#table is the table's channel" in await at_desk(gm, "Settings")


async def test_the_desk_says_when_the_table_is_not_told(staff, gm):
    panel = await at_desk(gm.at(staff), "Mend")
    assert "Players are not told" in panel
    await (await panel.tap("GMs and channels")).choose("Table's channel", gm.channel)
    assert "Players are not told" not in await at_desk(gm.at(staff), "Mend")


async def test_the_desk_warns_if_the_bot_cannot_post_at_the_table(tavern, gm, table):
    channel = table.env.bot.get_channel(tavern.id)
    await channel.set_permissions(channel.guild.default_role, send_messages=False)
    await table.env.settle()
    assert "cannot post in #tavern" in await at_desk(gm, "Mend")


async def test_set_up_takes_this_channel_for_the_tables(gm, table):
    panel = await (await Tapper(gm).open("campaign setup")).tap("Start")
    assert "#table is the table's channel" in await panel.submit(systems="Coins")
    assert (await record(table.home, Settings)).table_channel == gm.channel.id


async def test_set_up_in_the_gm_channel_asks_and_posts_the_button_at_the_table(gm, ana, table):
    staff = table.home.guild.create_text_channel("staff")
    panel = await (await Tapper(gm.at(staff)).open("campaign setup")).tap("Start")
    assert "no channel yet" in await panel.submit(systems="Coins", requests=[staff])
    await panel.choose("Table's channel", ana.channel)
    await panel.tap("Post the Play button")
    assert saying(ana.channel, "Come and play")[0].buttons == ["Play"]
    assert not saying(staff, "Come and play")


async def test_restoring_keeps_this_servers_table(tavern, gm, table):
    backup = await gm.exports("backup")
    await gm("campaign set", setting="table_channel", value="table")
    await gm.click(await gm.imports(backup, "backup.json.gz"), "Replace")
    assert (await record(table.home, Settings)).table_channel == gm.channel.id
    other = await table.another_server()
    await other.gm.click(await other.gm.imports(backup, "backup.json.gz"), "Import")
    assert (await record(other, Settings)).table_channel is None


async def test_a_restored_schedule_is_resumed_by_tapping(mara, gm, table):
    await gm("campaign set", **WEEKLY)
    backup = await gm.exports("backup")
    other = await table.another_server()
    restored = await other.gm.click(await other.gm.imports(backup, "backup.json.gz"), "Import")
    panel = await Tapper(other.gm).tap("Schedule", restored)
    await (await panel.tap("Resume")).submit()
    assert (await record(other, Schedule)).due > time.time()


async def test_skipping_a_date_asks_first(gm, table):
    await gm("campaign set", **WEEKLY)
    due = (await record(table.home, Schedule)).due
    panel = await at_desk(gm, "Pass time", "Schedule", "Skip this date")
    assert "cannot be undone" in panel
    await panel.tap("Cancel")
    assert (await record(table.home, Schedule)).due == due


@pytest.mark.parametrize(
    ("setting", "value", "news"),
    [
        ("hold_levels", "none", "Levels no longer wait for a GM"),
        ("approvals", "everything", "Everything now waits for a GM"),
        ("systems", "coins, wealth", "The campaign now plays Wealth and Coins"),
        ("cycle_ended_by", "anyone", "Anyone can now pass time"),
        ("black_market", "yes", "Buying with no licence now costs more"),
    ],
)
def test_a_setting_is_told_as_an_event(desk, setting, value, news):
    report = desk.gm(ChangeSetting(setting, value)).report
    assert (report.title, list(report.lines)) == (news, [])


def test_every_choice_has_its_own_news():
    for setting in REGISTRY.all(Setting).values():
        values = [each.value for each in setting.field.reader.choices()]
        assert len({setting.told(each) for each in values}) == len(values)


@pytest.mark.parametrize(
    ("game", "kinds"),
    [
        ("training", ["Character set-ups", "Levels", "Gifts and loans"]),
        (
            "coins",
            [
                "Character set-ups",
                "Levels",
                "Sales",
                "Gifts and loans",
                "Party fund withdrawals",
                "Purchases",
            ],
        ),
    ],
)
async def test_approvals_list_only_what_is_played(gm, game, kinds):
    await gm("campaign set", setting="systems", value=game)
    assert (await at_desk(gm, "Settings", "Approvals")).options("Change one") == kinds


async def test_import_menus_list_only_what_is_played(gm):
    await gm("campaign set", setting="systems", value="training")
    assert (await at_desk(gm, "Files")).options("Download") == ["Roster", "Ledger", "Backup"]
    panel = Tapper(gm)
    panel.screen = await gm.imports("name,level\nTess,3\n")
    assert not any("shop" in each.lower() for each in panel.options("Read the file"))
    await panel.choose("Change a column", "level")
    labels = {each["label"] for menu in panel.card.controls for each in menu.get("options", ())}
    assert "Race" in labels
    assert not labels & {"Coins", "Wealth", "Balance"}


async def test_a_long_preview_keeps_its_warnings_and_attaches_its_rows(gm):
    rows = "".join(f"Hero {number},2,red\n" for number in range(30))
    preview = await gm.imports(f"name,level,hair\n{rows}")
    assert "“hair”" in preview
    assert "And 27 more" in preview
    assert b"Hero 29" in (await preview.file())[1]


async def test_a_rename_and_a_restore_in_the_gm_channel_reach_the_table(tavern, staff, gm):
    await gm.at(staff)("campaign rename", name="Saltmarsh")
    assert len(saying(tavern, "now called Saltmarsh")) == 1
    backup = await gm.exports("backup")
    preview = await gm.at(staff).imports(backup, "backup.json.gz")
    await gm.at(staff).click(preview, "Replace")
    assert len(saying(tavern, "as it was in a backup")) == 1
