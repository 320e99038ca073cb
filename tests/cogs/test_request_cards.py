"""A request reads as any other card, and speaks to whoever must answer it."""

import pytest

from tests.support.panels import Tapper

SCORES = {"str": 12, "dex": 17, "con": 10, "int": 14, "wis": 14, "cha": 8}
ROGUE = {"race": "Elf", "class": "Rogue", "age": 120, **SCORES}


async def hold_everything(gm):
    await gm("campaign set", setting="approvals", value="everything")


@pytest.fixture
async def kit(ana, ben, gm):
    """Ana, playing Kit, who has 100 gp and a rope. Ben plays Tuck, who has the same."""
    await ana("character create", name="Kit")
    await ben("character create", name="Tuck")
    await gm("gm award", to="Kit, Tuck", coins="100 gp")
    await gm("gm grant", to="Kit, Tuck", item="Rope", system="coins")
    return ana


@pytest.mark.parametrize(
    ("command", "options", "first_line"),
    [
        ("training setup", ROGUE, "**Elf Rogue** · age 120, level 1"),
        (
            "points setup",
            {"xp": "13"},
            "**1 point of size 6** · These starting points cost 13 XP, as the player declared.",
        ),
        ("assets setup", {"roles": "Brute"}, "Roles (classes): Brute"),
        ("resources setup", {"charisma": 2, "trained": True}, "**5,000 starting credits** · "),
        ("party deposit", {"amount": "5 gp"}, "**5 gp**"),
        ("party deposit", {"item": "Rope"}, "**Rope**"),
    ],
)
async def test_a_request_leads_with_its_figure(kit, gm, command, options, first_line):
    await hold_everything(gm)
    request = await kit(command, **options)
    assert request.raw.splitlines()[1].startswith(first_line)
    assert (await gm.click(request, "Approve")).entry


async def test_a_request_to_learn_parts_ranks_from_feats(kit, gm):
    await kit("training setup", **ROGUE)
    await hold_everything(gm)
    request = await kit("training learn", skills="Climb 2, Hide 1", feats="Dodge")
    assert "**2 skills and 1 feat**" in request.raw
    assert "**Skills**\nClimb rank 2\nHide rank 1\n\n**Feats**\nDodge" in request.raw


async def test_a_trade_gives_each_side_a_heading(kit):
    offer = await kit("trade", **{"with": "Tuck", "give_items": "Rope", "get_money": "5 gp"})
    assert "**Kit gives**\nRope\n\n**Tuck gives**\n5 gp" in offer.raw


async def test_the_gms_queue_shows_the_small_print_too(kit, gm):
    await hold_everything(gm)
    await kit("training setup", **ROGUE)
    assert "Dexterity 17" in await gm("gm requests")


async def test_a_player_is_not_told_to_wait_for_their_own_character(kit, ben):
    offer = await kit("trade", **{"with": "Tuck", "give_items": "Rope", "get_money": "5 gp"})
    assert "Waiting for Tuck to accept." in offer
    panel = await (await Tapper(ben).open()).tap("Answer")
    assert "Waiting for Tuck" not in panel
    assert "Waiting for your answer." in panel


async def test_a_gm_is_not_told_to_wait_for_a_gm(kit, gm):
    await hold_everything(gm)
    assert "Waiting for a GM" in await kit("coins give", to="Tuck", amount="5 gp")
    desk = await (await Tapper(gm).open("gm desk")).tap("Answer")
    await desk.choose("Read one", "Kit")
    for card in (desk.screen, await gm("gm requests")):
        assert "Waiting for a GM" not in card
        assert "Needs your approval: this campaign checks all transfers." in card
    assert "Waiting for a GM: this" in await (await Tapper(kit).open()).tap("Your requests")


async def test_a_request_on_a_panel_is_laid_out_as_its_card(kit, gm):
    await hold_everything(gm)
    await kit("training setup", **ROGUE)
    desk = await (await Tapper(gm).open("gm desk")).tap("Answer")
    await desk.choose("Read one", "Kit")
    own = await (await Tapper(kit).open()).tap("Your requests")
    for panel in (desk, own):
        assert "**Elf Rogue** · age 120, level 1\n-# Strength 12" in panel.screen.raw


async def test_equal_starting_wbs_share_a_line(ana, any_starting_level):
    await ana("character create", name="Tess", level=3)
    card = await ana("wealth setup", ranks="4")
    assert "Pay for each level so far\n3 × $2,511.89\n" in card  # 1,000 × 10 ** 0.4


async def test_a_gm_who_accepts_a_secret_trade_is_not_then_told_to_wait_for_a_gm(kit, gm):
    await gm("character create", name="Wren")
    await gm("gm award", to="Wren", coins="9 gp")
    await hold_everything(gm)
    await kit("trade", secret=True, **{"with": "Wren", "give_items": "Rope", "get_money": "5 gp"})
    panel = await (await Tapper(gm).open()).tap("Answer")
    await panel.tap("Accept")
    assert panel.card is None
    assert "Needs your approval" in panel


@pytest.mark.parametrize(
    ("command", "first", "changed", "told"),
    [
        ("training setup", ROGUE, {"str": 16}, "Strength 12 → 16"),
        ("resources setup", {"charisma": 2}, {"wisdom": 4}, "Wisdom modifier 0 → 4"),
        ("resources setup", {"charisma": 2}, {"wealth_talent": True}, "Now with the Wealth talent"),
        ("assets setup", {"roles": "Brute"}, {"roles": "Hunter"}, "Roles Brute → Hunter"),
    ],
)
async def test_a_second_set_up_tells_the_gm_what_would_change(kit, command, first, changed, told):
    await kit(command, **first)
    request = await kit(command, **first | changed)
    assert f"Changes · {told}" in request.text.splitlines()
    assert "Approve" in request.buttons


async def test_a_gm_is_warned_that_a_pool_gives_away_an_npcs_stake(mara, dex, gm):
    await gm("character create", name="Boss", npc=True)
    await gm("gm award", to="Boss, Dex", wealth="+20")
    assert "give away" in await mara("wealth pool", partners="Boss", pdc=30)
    assert "give away" not in await mara("wealth pool", partners="Dex", pdc=30)
