"""The GM's desk, by tapping."""

import pytest

from rules.campaign.approvals import APPROVAL_SETTINGS
from rules.campaign.characters import Create
from rules.systems import REGISTRY
from rules.values.fields import Setting
from rules.values.settings import CHANNEL_SETTINGS
from tests.support.panels import at_desk, at_home
from tests.support.table import Reply


async def coins_of(gm, name):
    return (await gm("coins show", character=name)).text


@pytest.fixture
async def pair(gm, ana, ben):
    """Mara and Dex, in a campaign of Coins, with 100 gp each."""
    await gm("campaign set", setting="systems", value="coins")
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    await gm("gm award", to="everyone", coins="100 gp")


async def test_each_request_is_answered_by_itself(pair, gm, ana, ben):
    await ana("character level")
    await ben("character level")
    panel = await at_desk(gm, "Answer")
    assert panel.screen.buttons[:3] == ["Approve the first", "Deny the first", "Approve all"]
    await panel.choose("Read one", "Mara")
    await panel.tap("Deny")
    assert "1 request waiting" in panel
    await panel.tap("Approve")
    assert "No requests are waiting" in panel
    assert "Level 1" in await ana("character sheet")
    assert "Level 2" in await ben("character sheet")


async def test_requests_are_paged(gm, table):
    for number in range(4):
        player = table.home.join(f"player{number}")
        await player("character create", name=f"Hero {number}")
        await player("character level")
    panel = await at_desk(gm, "Answer", "Next")
    assert "Hero 3" in panel
    await panel.tap("Approve")
    assert "3 requests waiting" in panel
    assert "Hero 0" in panel


async def test_people_are_picked_by_name_by_party_or_all_at_once(pair, gm):
    await gm("gm party save", name="Scouts", members="Mara")
    panel = await at_desk(gm, "Pay or charge")
    await (await panel.tap("Pay money")).submit(who="Everyone", amount="1 gp")
    await (await panel.tap("Pay money")).submit(who=["Scouts", "Mara"], amount="10 gp")
    await (await panel.tap("Charge")).submit(who="Dex", amount="30 gp", reason="Toll")
    assert "Toll" in panel.card.footer
    await (await panel.tap("Share out")).submit(who="Everyone", amount="8 gp")
    assert "115 gp" in await coins_of(gm, "Mara")
    assert "75 gp" in await coins_of(gm, "Dex")


async def test_a_crowd_is_picked_by_role_or_user_and_a_mistake_keeps_it(pair, gm, ben, table):
    role = table.home.guild.create_role("Tuesday")
    await table.home.join("cy", role)("character create", name="Cyrus")
    crowd = "name,level\n" + "".join(f"Hand {number},1\n" for number in range(24))
    await gm.click(await gm.imports(crowd), "Import")
    panel = await at_desk(gm, "Pay or charge", "Pay money", "Everyone, a party or players")
    await panel.submit(players=[role], amount="lots")
    await panel.tap("Try again")
    assert panel.fields["players"]["default_values"] == [{"id": role.id, "type": "role"}]
    await panel.submit(players=[role], amount="7 gp")
    assert panel.card.title == "Award to Cyrus"
    await (await panel.tap("Charge")).tap("Everyone, a party or players")
    await panel.submit(players=[ben.member], amount="30 gp")
    assert "70 gp" in await coins_of(gm, "Dex")


async def test_a_long_cast_is_picked_from_a_stretch_and_searched(pair, gm, table):
    for number in range(30):
        await table.home.seed(Create(f"Zed {number:02}", 1, None))
    panel = await at_desk(gm, "Pay or charge")
    await panel.tap("Pay money")
    await (await panel.choose("Names", "Zed 22 to Zed 29")).submit(who="Zed 29", amount="3 gp")
    assert "3 gp" in await coins_of(gm, "Zed 29")
    panel = await at_desk(gm, "Roster", "Next")
    assert "Zed 04" in panel
    await (await panel.tap("Search")).submit(name="mar")
    await panel.tap("Open")
    assert panel.screen.title == "Mara"


async def test_an_item_is_given_from_the_catalogue(pair, gm):
    panel = await at_desk(gm, "Pay or charge", "Give")
    await panel.submit(search="longsw")
    await (await panel.choose("Which", "Longsword")).submit(who="Dex", quantity="2")
    assert "2 × Longsword" in await coins_of(gm, "Dex")


async def test_rent_is_set_and_falls_due_when_the_cycle_is_ended(pair, gm):
    panel = await at_desk(gm, "Wages and rent", "Add one")
    await panel.submit(who="Everyone", name="Rent", charge="5 gp")
    time = await at_desk(gm, "Pass time", "Pass days")
    await (await time.submit(days="10")).tap("Advance")
    assert "20 game days left" in time
    await (await time.tap("End cycle")).tap("End cycle 1")
    assert time.screen.title == "Cycle 2"
    assert "95 gp" in await coins_of(gm, "Mara")
    await (await panel.tap("Rent")).tap("End")
    assert "none yet" in panel


async def test_home_promises_no_wage_to_someone_who_has_had_this_cycles_end(pair, gm, ana, ben):
    await gm("gm standing add", name="Job", to="everyone", pay="10 gp")
    ended = await gm.click(await gm("cycle end"), "End cycle")
    await ana("coins give", to="Dex", amount="105 gp")
    await gm.click(await gm("gm undo", entry=ended.entry), "Undo, leaving out Mara")
    assert "10 gp from Job" in await at_home(ben, "Details")
    assert "Job pays" not in await at_home(ana, "Details")
    await gm.click(await gm("cycle end"), "End cycle")
    assert "10 gp from Job" in await at_home(ana, "Details")


async def test_a_shop_is_made_stocked_changed_and_closed(pair, gm, ana):
    panel = await at_desk(gm, "Shops", "New shop")
    await (await panel.submit(name="Forge")).tap("Manage")
    await (await panel.tap("Add a ware")).submit(search="longsword")
    await (await panel.choose("Which", "Longsword")).submit(stock="2")
    await (await panel.tap("Change")).submit(price="20 gp")
    await (await panel.tap("Shop settings")).submit(share="50")
    assert "buys items at 50% of their price" in panel
    await ana("shop buy", shop="Forge", item="Longsword")
    assert "80 gp" in await coins_of(gm, "Mara")
    await panel.tap("Close shop")
    assert "1 in stock" in panel
    assert "closed" in await ana.refused("shop buy", shop="Forge", item="Longsword")
    await (await panel.tap("Change")).submit(remove=True)
    await panel.tap("Open shop")
    assert "Open · 0 wares" in panel


async def test_a_party_is_made_changed_and_removed(pair, gm, ana):
    panel = await at_desk(gm, "Parties", "New party")
    await panel.submit(who="Mara", name="Scouts")
    await ana("party deposit", amount="9 gp")
    await panel.tap("Scouts")
    assert "9 gp" in panel
    await (await panel.tap("Add members")).submit(who="Dex")
    assert "Mara and Dex" in panel
    await panel.choose("Take members out", "Mara")
    assert "Scouts (Dex)" in await gm("gm party show")
    assert "Mara left.\n\nDex\n" in panel
    await (await panel.tap("Remove party")).tap("Remove party")
    assert "Scouts Dex" not in await gm("gm party show")


async def test_an_entry_is_picked_and_undone(pair, gm):
    panel = await at_desk(gm, "Undo", "Undo")
    assert "100 gp" in await coins_of(gm, "Mara")
    await panel.tap(panel.screen.buttons[0])
    assert "100 gp" not in await coins_of(gm, "Mara")
    assert "Undone already" in panel


async def test_a_template_is_downloaded_filled_in_and_uploaded(pair, gm):
    panel = await at_desk(gm, "Files", "Blank templates")
    await panel.choose("What", "Roster")
    _, header = await panel.card.file()
    assert header.decode("utf-8-sig").startswith("name,player,level,xp,coins")
    panel = await at_desk(gm, "Files", "Download")
    assert b"Mara" in (await panel.card.file())[1]
    await panel.tap("Upload")
    filled = ("roster.csv", header + b"Tess,,4,,12 gp\n")
    preview = Reply(await gm.member.submit_modal(panel.form, {"file": filled}))
    await gm.click(preview, "Import")
    assert "12 gp" in await coins_of(gm, "Tess")


async def test_every_setting_is_on_the_desk(gm):
    panel = await at_desk(gm, "Settings")
    (menu,) = (each for each in panel.screen.controls if "options" in each)
    shown = (await panel.tap("Calendar")).screen.text
    await panel.tap("Back")
    for option in menu["options"]:
        shown += (await panel.choose("House rules", option["label"])).screen.text
        await panel.tap("Back")
    missing = {name for name, each in REGISTRY.all(Setting).items() if each.title not in shown}
    missing -= {each.name for each in APPROVAL_SETTINGS}
    assert missing == {
        "approvals",
        "systems",
        "schedule",
        "timezone",
        "gm_roles",
        *CHANNEL_SETTINGS,
    }


async def test_approvals_are_listed_under_their_rule(pair, gm):
    panel = await at_desk(gm, "Settings", "Approvals", "Change all")
    await panel.submit(value="Nothing")
    assert "What waits for a GM: Nothing" in await gm("campaign show")
    await (await panel.choose("Change one", "Purchases")).submit(value="Always")
    assert "Never wait for a GM\nCharacter set-ups" in panel
    assert "Party fund withdrawals\n\nAlways wait for a GM\nPurchases" in panel


async def test_each_template_is_explained(pair, gm):
    panel = await at_desk(gm, "Files", "Blank templates")
    (menu,) = (each for each in panel.screen.controls if "options" in each)
    notes = {each["label"]: each["description"] for each in menu["options"]}
    assert "something sold for Coins" in notes["Ware"]


async def test_the_desk_stops_working_for_someone_who_is_no_longer_a_gm(pair, gm, ana, table):
    role = table.home.guild.create_role("Referee")
    referee = table.home.join("referee", role)
    await gm("campaign set", setting="gm_roles", value="Staff, Referee")
    panel = await (await at_desk(referee, "Settings")).tap("Games")
    await gm("campaign set", setting="gm_roles", value="Staff")
    before = table.dump()
    await panel.tap("Turn on")
    assert "Only a GM" in panel
    assert table.dump() == before
    await ana.refused("campaign setup")
    await ana.refused("campaign systems")
