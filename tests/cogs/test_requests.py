"""What waits for a GM, kind by kind, and how the queue is cleared."""

import re

import pytest

from rules.values.settings import APPROVALS, Settings
from tests.support.panels import at_desk

WAITS = "Waiting for a GM"


@pytest.fixture
async def kit(ana, ben, gm):
    """Ana, playing Kit, who is set up for Wealth, Resources and Assets, and has means in each."""
    await ana("character create", name="Kit")
    await ben("character create", name="Tuck")
    await gm("gm award", to="Kit", levels="6")
    await gm("wealth setup", ranks="4", character="Kit")
    await gm("resources setup", charisma=4, trained=True, focus=True, character="Kit")
    await gm("assets setup", character="Kit")
    await gm("gm award", to="Kit", wealth="+17", balance="20")
    await gm("gm award", to="Tuck", wealth="$50")
    await ben("party deposit", amount="$50")
    return ana


async def hold(gm, **kinds):
    for kind, value in kinds.items():
        await gm("campaign set", setting=f"hold_{kind}", value=value)


ONE_OF_EACH = {
    "setups": ("wealth setup", {"ranks": "5"}),
    "levels": ("character level", {}),
    "sales": ("wealth sell", {"pdc": 20}),
    "transfers": ("wealth give", {"to": "Tuck", "amount": "+3"}),
    "withdrawals": ("party withdraw", {"amount": "$5"}),
    "investments": ("resources invest", {"amount": "5"}),
    "property": ("assets buy", {"property": "Smithy"}),
    "purchases": ("resources check", {"cost": "50", "take": 10}),
}


@pytest.mark.parametrize("kind", APPROVALS)
async def test_one_kind_is_held_alone_or_let_through_alone(kit, gm, kind):
    command, options = ONE_OF_EACH[kind]
    await gm("campaign set", setting="approvals", value="nothing")
    await hold(gm, **{kind: "all"})
    assert WAITS in await kit(command, **options)
    await gm("campaign set", setting="approvals", value="everything")
    await hold(gm, **{kind: "none"})
    done = await kit(command, **options)
    if kind == "sales":
        done = await kit.click(done, "Sell")
    assert done.entry


async def test_a_preset_sets_every_kind(gm, table):
    await hold(gm, sales="none")
    assert "What waits for a GM: mixed" in await gm("campaign show")
    await gm("campaign set", setting="approvals", value="everything")
    settings = (await table.home.campaign()).books.get(Settings)
    assert {settings.hold(kind) for kind in APPROVALS} == {"all"}
    await gm.click(await gm("gm undo"), "Undo")
    assert "Sales: Never wait" in await gm("campaign show")


async def test_shopping_on_a_spares_gift_made_sheet_is_a_setup_question(kit, ben, gm):
    await ben("character create", name="Spare", level=20)
    await kit("resources give", to="Spare", amount="5")
    await hold(gm, purchases="none")
    assert "not approved yet" in await ben("resources check", cost="50", take=10)
    await hold(gm, purchases="all", setups="none")
    assert "checks all purchases" in await ben("resources check", cost="50", take=10)


@pytest.mark.parametrize("kind", APPROVALS)
async def test_the_same_request_twice_is_one_request(kit, gm, kind):
    command, options = ONE_OF_EACH[kind]
    await hold(gm, **{kind: "all"})
    first = await kit(command, **options)
    second = await kit(command, **options)
    assert "1 request waiting" in await gm("gm requests")
    assert (await gm.click(first, "Approve")).entry
    assert "Approved in entry" in second
    assert not second.buttons


async def test_a_repeat_on_new_terms_takes_the_first_ones_place(kit, gm):
    first = await kit("wealth windfall")
    await gm("wealth setup", ranks="8", character="Kit")
    second = await kit("wealth windfall")
    assert "newer card" in first
    assert not first.buttons
    assert "job skill rises from +8 to +11" in await gm.click(second, "Approve")


@pytest.mark.parametrize("order", [1, -1])
async def test_one_approval_sends_no_other_request_round_again(kit, gm, order):
    await gm("campaign set", setting="approvals", value="everything")
    wishes = [
        *ONE_OF_EACH.values(),
        ("wealth windfall", {}),
        ("wealth setup", {"ranks": "6", "wisdom": 1}),
        ("resources setup", {"charisma": 5}),
        ("resources setup", {"charisma": 4, "wealth_talent": True}),
        ("wealth sell", {"pdc": 21}),
        ("wealth give", {"to": "Tuck", "amount": "+4"}),
        ("resources check", {"cost": "100", "take": 10}),
        ("assets buy", {"property": "Apiary"}),
    ]
    cards = [await kit(command, **options) for command, options in wishes]
    for card in cards[::order]:
        assert (await gm.click(card, "Approve")).entry, card


async def test_an_approval_does_not_cover_for_another_change(kit, gm):
    windfall = await kit("wealth windfall")
    level = await kit("character level")
    await gm("wealth setup", ranks="8", character="Kit")
    shown_again = await gm.click(windfall, "Approve")
    assert (await gm.click(shown_again, "Approve")).entry
    assert WAITS in await gm.click(level, "Approve")


@pytest.mark.parametrize("name", ["Loot", "*" * 60])
async def test_approve_all_approves_just_what_its_card_shows(kit, gm, name):
    for number in range(6):
        await kit("wealth sell", item=f"{name} {number}", pdc=20)
    queue = await gm("gm requests")
    shown = len(re.findall(r"asks to sell", queue.text))
    assert shown < 6
    assert queue.text.count("Needs your approval") == shown
    assert not queue.message.attachments
    assert f"{shown} requests answered" in await gm.click(queue, "Approve all")
    assert (await gm("gm requests")).text.startswith(f"{6 - shown} request")


async def test_approve_all_says_why_a_request_on_new_terms_still_waits(kit, gm):
    await kit("wealth windfall")
    await kit("wealth sell", item="Loot", pdc=20)
    queue = await gm("gm requests")
    await gm("wealth setup", ranks="8", character="Kit")
    await gm.click(queue, "Approve all")
    assert "Its terms have changed" in queue
    assert "job skill rises from +8 to +11" in queue
    assert "Approve all" not in queue.buttons


async def test_approve_all_on_a_later_page_leaves_the_first_alone(kit, gm):
    for number in range(6):
        await kit("wealth sell", item=f"Loot {number}", pdc=20)
    queue = await gm.click(await gm("gm requests"), "Next")
    digest = await gm.click(queue, "Approve all")
    assert re.findall(r"Loot \d", digest.text) == ["Loot 3", "Loot 4", "Loot 5"]
    assert "3 requests waiting" in queue


async def test_forty_requests_are_read_in_full_a_screenful_to_a_tap(kit, gm):
    for number in range(40):
        await kit("wealth sell", item=f"Loot {number}", pdc=20)
    panel = await at_desk(gm, "Answer", "Read them all")
    assert panel.screen.title == "40 requests waiting"
    approved = []
    for _ in range(10):
        shown = re.findall(r"Loot \d+", panel.screen.text)
        assert len(shown) <= 8
        assert "…" not in panel.screen.text
        if "Approve all" in panel.screen.buttons:
            break
        digest = (await panel.tap("Approve these")).card
        assert re.findall(r"Loot \d+", digest.text) == shown
        approved += shown
    await kit("wealth sell", item="Unseen", pdc=20)
    await panel.tap("Approve all")
    assert approved + shown == [f"Loot {number}" for number in range(40)]
    assert "Unseen" in await gm("gm requests")
