import pytest

from rules.campaign.characters import Create


@pytest.fixture
async def tank(ana, ben, gm, any_starting_level):
    """The card of Ana's Scout Tank (2 seats, 40 HP, 15 EP), with both players aboard, in combat."""
    await ana("character create", name="Brannoch", level=7)
    await ben("character create", name="Tuck")
    await ana("assets setup")
    await gm("assets buy", property="Scout Tank", character="Brannoch")
    await gm("gm scenario start", kind="combat")
    card = await ana("vehicle enter")
    return await ben.click(card, "Enter")


async def restart_as(gm, kind, **options):
    await gm("gm scenario end")
    return await gm("gm scenario start", kind=kind, **options)


async def test_the_card_shows_the_state_and_a_click_refreshes_it(tank, ana, ben, gm):
    assert "▰▰▰▰▰▰▰▰▰▰ HP 40/40" in tank
    assert "Passengers 2/2: Brannoch and Tuck" in tank
    assert "moved" not in tank
    await ana.pick(tank, "Record damage", "12")
    assert "▰▰▰▰▰▰▰▱▱▱ HP 28/40" in tank
    await ben.click(tank, "Drive")
    assert "It has moved this round" in tank
    assert "has moved" in await ana.refused_click(tank, "Drive")
    tank = await ana("vehicle move", again=True)
    assert "as an ability allows" in tank
    await ana.refused_click(tank, "Next round")
    await gm.click(tank, "Next round")
    assert "round 2" in await ana.click(tank, "Drive")
    assert "Passengers 1/2: Brannoch" in await ben.click(tank, "Leave")
    assert "Only a Passenger" in await ben.refused("vehicle move", again=True)
    assert "Only its owner" in await ben.refused("vehicle hit", damage=5)


async def test_capacity_counts_passengers_and_not_crew(tank, table, gm):
    cy = table.home.join("cy")
    await cy("character create", name="Cy")
    assert "full: its Capacity is 2" in await cy.refused_click(tank, "Enter")
    assert "Crew: Cy" in await cy("vehicle enter", crew=True)
    await cy.refused("vehicle move")
    assert "An Injury for Brannoch and Tuck." in await gm("vehicle hit", damage=40)


async def test_no_mount_and_one_vehicle_at_a_time(tank, ben, gm):
    await gm("gm property grant", character="Tuck", property="Raft")
    assert "already in Scout Tank" in await ben.refused("vehicle enter", vehicle="Raft")
    await ben.refused("vehicle mount", equipped=True)
    await ben("vehicle leave")
    await ben("vehicle mount", equipped=True)
    assert "on a mount" in await ben.refused("vehicle enter")
    await ben("vehicle mount", equipped=False)
    assert "on water only" in await ben.press(await ben("vehicle enter"), "Rules")


async def test_an_area_hit_deals_half_rounded_down_and_tracks_in_full(tank, ana):
    assert "(recorded by Brannoch).\n3 Damage to each of Brannoch and Tuck" in await ana(
        "vehicle hit", damage=7, area=True
    )
    card = await ana("vehicle track", track="Defense", change=-8, area=True)
    assert (
        "Defense bonus falls to −5 (recorded by Brannoch).\nDefense −8 to each of Brannoch and Tuck"
        in card
    )
    assert "Bonuses: Defense −5, all others +1" in card


@pytest.mark.parametrize("source", ["ally", "disease"])
async def test_allies_and_diseases_need_the_effect_to_say_so(tank, ana, source):
    await ana.refused("vehicle track", track="Hit", change=9, source=source)
    assert "Hit bonus rises to +5" in await ana(
        "vehicle track", track="Hit", change=9, source=source, affects_vehicles=True
    )


async def test_healing_needs_it_too_and_each_scenario_starts_full(tank, ana, gm):
    await ana("vehicle hit", damage=10)
    await ana.refused("vehicle heal", amount=4)
    assert "HP 34/40" in await ana("vehicle heal", amount=4, affects_vehicles=True)
    await gm("gm scenario end")
    assert "HP 40/40" in await ana("vehicle show")
    await gm("gm scenario start", kind="exploration")
    card = await ana("vehicle hit", damage=5)
    assert "Hit for 5, leaving 10 HP outside combat" in card
    rules = await ana.press(card, "Rules")
    assert all(word in rules for word in ("search", "pick locks", "climbing"))
    assert "Healed for 5 HP outside combat" in await gm("vehicle heal", amount=99)


async def test_defeat_injures_and_repair_costs_valuables(tank, ana, ben, gm):
    assert (await ana("vehicle hit", damage=99)).buttons == ["Repair", "Rules", "Refresh"]
    assert "Injuries: 1" in await ben("assets show")
    assert "Damaged" in await ana.refused("vehicle enter")
    assert "until the combat ends" in await ana.refused("vehicle repair")
    assert "Damaged\nScout Tank (Brannoch)" in await gm("gm scenario end")
    assert "before you sell it" in await ana.refused("assets sell", property="Scout Tank")
    assert "has 0 Valuables, less than 2" in await ana.refused("vehicle repair")
    await gm("gm award", to="Brannoch", valuables="3")
    assert "−2 Valuables" in await ana("vehicle repair")
    assert "not Damaged" in await ana.refused("vehicle repair")


async def test_abandoning_damages_without_injury_and_an_exploration_may_allow_repair(tank, ana, gm):
    await gm("gm award", to="Brannoch", valuables="4")
    await restart_as(gm, "exploration")
    await ana("vehicle enter")
    assert "Damaged" in await ana.click(await ana("vehicle abandon"), "Abandon")
    assert "Injuries" not in await ana("assets show")
    assert "Waiting for a GM" in await ana("vehicle repair")
    await gm("gm scenario allow", repairs=True)
    assert "HP outside combat 15/15" in await ana("vehicle repair")


async def test_parking_puts_everyone_out(tank, ana):
    card = await ana("vehicle park")
    assert "Parked" in card
    assert "Passengers 0/2" in card


async def test_the_gm_says_which_vehicles_a_scenario_allows(tank, ana, gm):
    assert "is running" in await gm.refused("gm scenario start", kind="stealth")
    assert "None." in await restart_as(gm, "stealth")
    assert "not allowed" in await ana.refused("vehicle enter")
    await gm("gm scenario allow", vehicles="Boats, tanks")
    await ana("vehicle enter")
    await gm("gm scenario allow", vehicles="Boat")
    assert "Passengers 0/2" in await ana("vehicle show")
    await gm("gm scenario end")
    assert "No scenario" in await ana.refused("vehicle enter")


async def test_boarding_and_keeping_a_captured_vehicle(tank, ana, ben, gm):
    cog = await gm("gm scenario enemy", vehicle="Cog", name="Petrel", passengers="Mate, Cook")
    assert "enemy hands" in await ana.refused("vehicle enter", vehicle="Petrel")
    await ana.click(cog, "Board")
    await ben.click(cog, "Join")
    too_soon = await ana.refused("vehicle board", vehicle="Petrel", step="resolve")
    assert "Yet to fight or flee: Mate and Cook" in too_soon
    await ana.refused("vehicle board", vehicle="Petrel", step="flee", enemies="Cook")
    cog = await gm("vehicle board", vehicle="Petrel", step="flee", enemies="cook")
    await gm.click(cog, "Fight")
    assert "Attackers: Brannoch\nDefenders: Mate\nFled: Cook\nBeaten: Tuck" in await ben.click(
        cog, "Fall"
    )
    assert "fails" in await ana.click(cog, "Resolve")
    assert "already joined" in await ana.refused_click(cog, "Board")

    await gm("gm scenario round")
    await ana.click(cog, "Board")
    await gm.click(cog, "Fight")
    cog = await gm("vehicle board", vehicle="Petrel", step="fall", enemies="Mate")
    assert "Captured" in await ana.click(cog, "Resolve")
    await ana("vehicle leave")
    assert "Passengers 1/25: Brannoch" in await ana.click(cog, "Enter")
    await ana.refused("vehicle keep", vehicle="Petrel")
    assert "Petrel: 3 Assets" in await gm("gm scenario end")
    kept = await gm.click(await ana("vehicle keep", vehicle="Petrel"), "Approve")
    assert "bought Petrel\n3 Assets" in kept
    assert "6 → 3" in await ana.in_full(kept)
    assert "Petrel (3 Assets)" in await ana("assets show")


async def test_a_prize_that_no_one_pays_for_is_gone_by_the_next_scenario(tank, ana, gm):
    raft = await gm("gm scenario enemy", vehicle="Raft")
    await ana.click(raft, "Board")
    await ana.click(raft, "Resolve")
    warning = await restart_as(gm, "combat")
    assert "Raft: 1 Asset" in warning
    raft = await ana("vehicle show", vehicle="Raft")
    assert "Idle until" in raft
    assert not (await gm.click(warning, "Start without them")).private
    assert "gone" in await ana.refused_click(raft, "Refresh")


async def test_enemies_can_board_and_take_the_partys_vehicle(tank, ana, ben, gm):
    card = await gm("vehicle board", vehicle="Scout Tank", enemies="3")
    await ana.refused("vehicle leave")
    await ben.click(card, "Flee")
    await ana.click(card, "Fight")
    await ana.click(card, "Fall")
    assert "In enemy hands" in await gm.click(card, "Resolve")
    assert "Passengers 2/2: Enemy 1 and Enemy 2" in card
    assert "Taken by the enemy" in await gm("gm scenario end")


async def test_abandoning_anothers_vehicle_needs_its_owner(tank, ana, ben):
    assert "(recorded by Tuck)" in await ben("vehicle hit", damage=1)
    asked = await ben("vehicle abandon")
    await ben.refused_click(asked, "Accept")
    assert "Damaged" in await ana.click(asked, "Accept")


async def test_an_enemys_wreck_cannot_be_captured_by_repairing_it(tank, ana, gm, table):
    await restart_as(gm, "exploration", repairs=True)
    await gm("gm scenario enemy", vehicle="Raft")
    await table.home.join("lurker").refused("vehicle hit", damage=99, vehicle="Raft")
    wreck = await ana("vehicle hit", damage=99, vehicle="Raft")
    assert "enemy hands" in await ana.refused_click(wreck, "Repair")


async def test_a_hit_is_not_undone_from_under_the_scenarios_end(tank, ana, gm):
    hit = await ana("vehicle hit", damage=40)
    await gm("gm scenario end")
    assert "Combat ends" in await gm("gm undo", entry=hit.entry)


async def test_a_vehicle_is_not_overridden_from_under_its_passengers(tank, gm):
    assert "everyone is out" in await gm.refused(
        "gm set", character="Brannoch", field="property", value="none"
    )


async def test_wrecking_anothers_vehicle_needs_its_owner(tank, ana, ben):
    asked = await ben("vehicle hit", damage=99)
    assert "HP 40/40" in await ana("vehicle show")
    await ben.refused_click(asked, "Accept")
    assert "It is defeated" in await ana.click(asked, "Accept")


async def test_a_question_from_the_card_leaves_its_buttons_working(tank, ana, ben):
    tank = await ana("vehicle hit", damage=39)
    asked = await ben.pick(tank, "Record damage", "5")
    await ana.click(asked, "Decline")
    assert "HP 1/40" in await ben.click(tank, "Drive")


@pytest.mark.parametrize(
    ("command", "options", "result"),
    [
        ("vehicle hit", {"damage": 39}, "HP 1/40"),
        ("vehicle track", {"track": "Defense", "change": -6}, "Bonuses: Defense −5"),
    ],
)
async def test_any_harm_needs_an_owner_who_is_not_aboard(
    tank, ana, ben, gm, command, options, result
):
    await ana("vehicle leave")
    asked = await ben(command, **options)
    assert result not in await ana("vehicle show")
    assert result in await gm.click(asked, "Accept")


async def test_a_passenger_cannot_hand_anothers_vehicle_to_boarders(tank, ana, ben, gm):
    await ana("vehicle leave")
    card = await gm("vehicle board", vehicle="Scout Tank", enemies="1")
    await ben.click(card, "Fight")
    await ben.click(card, "Fall")
    asked = await ben.click(card, "Resolve")
    assert "In enemy hands" not in await ana("vehicle show")
    assert "In enemy hands" in await ana.click(asked, "Accept")


async def test_wrecking_a_prize_needs_a_gm(tank, ana, gm):
    raft = await gm("gm scenario enemy", vehicle="Raft")
    await ana.click(raft, "Board")
    await ana.click(raft, "Resolve")
    await ana("vehicle leave")
    await ana.click(raft, "Enter")
    assert "Waiting for a GM" in await ana("vehicle hit", damage=99)


@pytest.mark.parametrize(
    ("kind", "damage"), [("exploration", 14), ("exploration", 0), ("combat", 1)]
)
async def test_a_gm_may_hold_the_last_passenger_out(tank, ana, gm, kind, damage):
    await gm("campaign set", setting="hold_property", value="all")
    await restart_as(gm, kind)
    await ana("vehicle enter")
    await ana("vehicle hit", damage=damage)
    asked = await ana("vehicle leave")
    assert "abandoned instead" in asked
    assert "Passengers 1/2" in await ana("vehicle show")
    assert "Parked" in await gm.click(asked, "Approve")


async def test_a_vehicle_defeated_in_enemy_hands_can_be_repaired(tank, ana, ben, gm):
    card = await gm("vehicle board", vehicle="Scout Tank", enemies="1")
    await ana.click(card, "Flee")
    await ben.click(card, "Flee")
    await gm.click(card, "Resolve")
    await ana("vehicle hit", damage=40)
    assert "Taken by the enemy" not in await gm("gm scenario end")
    await gm("gm award", to="Tuck", valuables="2")
    card = await ben("vehicle repair")
    assert "Tuck repairs it, paying in Valuables (treasure).\n\nTuck · −2 Valuables" in card
    assert "HP 40/40" in card


async def test_a_hidden_npcs_vehicle_is_unknown_to_players(tank, table, ana, gm):
    await table.home.seed(Create("The Baron", 1, None, npc=True, hidden=True))
    await gm("gm property grant", character="The Baron", property="Cog", name="Nightjar")
    assert "Nightjar" not in await restart_as(gm, "combat")
    (key,) = await gm.suggestions("vehicle show", "vehicle", "Nightjar")
    assert key not in await ana.suggestions("vehicle show", "vehicle")
    assert await ana.suggestions("gm scenario allow", "vehicles", "Night") == []
    assert await ana.suggestions("assets sell", "property", character="The Baron") == []
    assert "Nightjar" not in await ana.refused("vehicle show", vehicle="Nightjam")
    for name in ("Nightjar", key):
        assert "There is no vehicle" in await ana.refused("vehicle enter", vehicle=name)
    assert (await gm("vehicle show", vehicle="Nightjar")).private
    await gm("vehicle hit", vehicle="Nightjar", damage=999)
    assert "Nightjar" not in await gm("gm scenario end")


async def test_a_newer_card_closes_that_vehicles_older_ones(tank, ana, gm, table):
    raft = await gm("gm scenario enemy", vehicle="Raft")
    newer = await ana("vehicle hit", damage=12)
    await table.restart()
    assert "newer card" in tank
    assert not tank.buttons
    await ana.pick(newer, "Record damage", "3")
    assert "HP 25/40" in newer
    assert "Attackers: Brannoch" in await ana.click(raft, "Board")


async def test_the_gm_plays_the_enemys_side_from_the_card(tank, ana, gm):
    cog = await gm("gm scenario enemy", vehicle="Cog", passengers="Mate, the elder; Cook; Boy")
    await ana.click(cog, "Board")
    await gm.pick(cog, "GM: enemies who flee", "Boy")
    await gm.click(cog, "Fight")
    with pytest.raises(AssertionError, match="GM"):
        await ana.pick(cog, "GM: mark enemies beaten", "Cook")
    await gm.pick(cog, "GM: mark enemies beaten", "Mate, the elder")
    assert "Defenders: Cook\nFled: Boy\nBeaten: Mate, the elder" in cog
    await gm.pick(tank, "GM: enemies try to capture", "2")
    await gm.pick(tank, "GM: mark enemies beaten", "Enemy 1", "Enemy 2")
    assert "Beaten: Enemy 1 and Enemy 2" in tank


async def test_a_refused_pick_edits_its_card_so_that_it_can_be_picked_again(tank, ana, gm):
    cog = await gm("gm scenario enemy", vehicle="Cog", passengers="Cook; Boy")
    await ana.click(cog, "Board")
    await gm.click(cog, "Fight")
    before = cog.raw
    (menu,) = (each for each in cog.controls if "enemies beaten" in each.get("placeholder", ""))
    result = await ana.member.select(cog.message, ["Cook"], custom_id=menu["custom_id"])
    (refusal,) = result.followups
    assert refusal.ephemeral
    assert not result.deferred
    assert result.response.id == cog.message.id
    assert cog.raw == before


async def test_the_card_reaches_every_enemy_of_a_large_boarding(tank, gm):
    card = await gm("vehicle board", vehicle="Scout Tank", enemies="100")
    await gm.pick(card, "GM: mark enemies beaten… (76–100)", "Enemy 76", "Enemy 100")
    assert "Beaten: Enemy 76 and Enemy 100" in card
