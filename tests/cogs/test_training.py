import pytest

from tests.support.panels import who_needs

SCORES = {"str": 12, "dex": 15, "con": 10, "int": 10, "wis": 10, "cha": 10}

pytestmark = pytest.mark.usefixtures("any_starting_level")


async def enrol(person, name, **options):
    await person("character create", name=name, level=3)
    return await person(
        "training setup", **{"race": "elf", "class": "rogue", "age": 110} | SCORES | options
    )


@pytest.fixture
async def lia(ana):
    await enrol(ana, "Lia")
    return ana


async def test_setup_shows_the_time_budgets_working(ana):
    card = await enrol(ana, "Lia", skills="climb 4, Profession:Mentor 2", feats="Dodge")
    assert "Elf Rogue · age 112, level 3" in card
    assert "24 hours − 8 resting − 1.5 keeping fit − 1 eating = 13.5 free" in card
    assert "Skill ranks: Climb 4, Profession (Mentor) 2\nFeats: Dodge" in card


async def test_names_may_be_typed_loosely(ana):
    card = await enrol(ana, "Lia", race="Half Elf", skills="MoveSilently 4")
    assert "Half-Elf Rogue" in card
    assert "Move Silently 4" in card


async def test_a_cycle_trains_everyone_and_every_die_is_in_the_ledger(lia, ben, gm, dice):
    await enrol(ben, "Max")
    assert "8 hours a day: Climb, earning d8 + 1 training points every 5 days" in await lia(
        "training plan", task="climb"
    )
    preview = await gm("cycle end")
    assert "Max · No training planned for 8 free hours a day" in preview
    dice.load(1, 2, 3, 4, 5, 6)
    digest = await gm.click(preview, "End cycle")
    assert "Lia · Climb: +27 training points · rose to rank 1 · ▰▰▰▰▰▰▰▰▱▱ 17/20" in digest
    assert "Max · No training planned for 8 free hours a day" in digest
    assert "d8 (1, 2, 3, 4, 5, 6)" in await gm("ledger entry", number=digest.entry)
    assert "▰▰▰▰▰▰▰▰▱▱ 17/20 points" in await lia("training show")


async def test_skills_from_outside_training_need_a_gm_once_days_have_passed(lia, gm):
    assert (await lia("training learn", skills="Hide 6")).entry
    assert "level + 3" in await lia("training learn", skills="Hide 7")
    await gm.click(await gm("cycle advance", days=1), "Advance")
    assert "Dodge · a feat" in await gm.click(await lia("training learn", feats="Dodge"), "Approve")


async def test_a_mentor_and_a_student_both_consent(lia, ben, gm, dice):
    await enrol(ben, "Max", skills="Climb 4, Profession (mentor) 4")
    await ben("training plan", task="Jump")
    asked = await lia("training plan", task="Climb", mentor="Max")
    assert "Will Max teach Lia?\nClimb, for 8 hours a day." in asked
    await lia.refused_click(asked, "Accept")
    await ben.click(asked, "Decline")
    assert "nothing planned" in await lia("training show")
    invited = await ben("training teach", task="Climb", student="Lia", take=10, block=1)
    await ben.refused_click(invited, "Accept")
    await lia.click(invited, "Accept")
    dice.load(1, 2)
    assert "+17 training points (mentor +14)" in await gm.click(
        await gm("cycle advance", days=5), "Advance"
    )


async def test_an_npc_mentor_is_the_gms_to_grant_and_the_forecast_compares(lia, gm):
    await gm("gm mentor", name="Old Teague", task="Climb", ranks=6, take=10)
    card = await lia("training forecast", task="Climb", mentor="Teague")
    assert card.private
    assert "With Old Teague: 90% likely within 5 days" in card
    await gm.click(await lia("training plan", task="Climb", mentor="Teague"), "Approve")
    assert "Climb with Old Teague" in await lia("training show")
    assert "Award to Lia" in await gm("gm award", to="everyone", xp="10k")


async def test_a_feat_is_declared_in_public_and_a_gm_can_correct_it(lia, gm):
    await gm("gm award", to="Lia", xp="4000")
    await lia("training spend", task="Dodge", kind="soft feat")
    card = await lia("training plan", task="dodge")
    assert not card.private
    assert "(non-combat feat), earning d8" in card
    assert "(combat feat), earning d6" in await gm(
        "training plan", task="Dodge", kind="hard feat", character="Lia"
    )
    assert "40/100 points" in await lia("training show")
    await lia("training plan", task="none")
    assert "Also begun" in await lia("training show")


async def test_the_gm_adds_skills_classes_and_races(ana, gm):
    await gm("gm catalogue skill", name="Sail", ability="WIS", trained_only="yes")
    await gm(
        "gm catalogue class",
        name="Pirate",
        hit_die="8",
        skill_points="6",
        class_skills="Sail, Swim",
    )
    await gm("gm catalogue race", name="Ogre", str="+10")
    await enrol(ana, "Grum", **{"race": "Ogre", "class": "Pirate", "str": 26})
    assert "d6 training points every" in await ana("training plan", task="Sail")
    assert "0/20 points" in await ana("training show")


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("training plan", {"task": "Climb", "block": 2}, "no block 2. Time for 1 task of 8 hours"),
        ("training plan", {"task": "Dodge"}, "option kind"),
        ("training plan", {"task": "Craft"}, "speciality"),
        ("training plan", {"task": "Climb", "kind": "work"}, "Only a Craft or a Profession"),
        ("training plan", {"task": "Climb", "mentor": "Lia"}, "both sides"),
        ("training plan", {"task": "Climb", "class": "Wizard"}, "no class of theirs"),
        ("training teach", {"task": "Climb"}, "no rank in Profession (Mentor)"),
        ("training spend", {"task": "STR"}, "no spare training points"),
        ("training learn", {"skills": "Climb"}, "needs its ranks"),
        ("training learn", {"skills": "Climb 31"}, "from 0 to 30"),
        ("training learn", {"skills": "Climb +2"}, "gain or a total"),
        ("training plan", {"task": "simEXP", "until": 5}, "only with a skill or an ability"),
        ("training forecast", {}, "plan one first"),
    ],
)
async def test_refusals_say_why(lia, command, options, why):
    assert why in await lia.refused(command, **options)


async def test_a_free_start_has_bounds(ana, ben, gm):
    await gm("campaign set", setting="starting_level", value="3")
    assert "ECL is above the level" in await enrol(ana, "Lia", ecl=200)
    await enrol(ben, "Max")
    assert "give 2 feats" in await ben("training learn", feats="A, B, C, D, E, F, G")
    await ben("character pause")
    await gm.click(await gm("cycle advance", days=1), "Advance")
    await ben("character resume")
    assert "Waiting for a GM" in await ben("training learn", skills="Hide 1")


async def test_a_mentor_stays_through_a_replan_and_is_missed_when_absent(lia, gm):
    await gm("gm mentor", name="Teague", task="Climb", ranks=6)
    await gm.refused("gm mentor", name="Teague", task="Jump", ranks=6)
    await gm("training plan", task="Climb", mentor="Teague", character="Lia")
    assert "Climb to 3 with Teague" in await lia("training plan", task="Climb", until=3)
    await gm("character pause", character="Teague")
    assert "not teaching it" in await lia("training show")
    assert "not teaching it" in await gm("cycle advance", days=5)
    assert "Teague" not in await lia("training plan", task="Climb", mentor="none")


async def test_the_outlook_and_the_gms_preview_show_the_ranks_to_come(lia, gm):
    await lia("training plan", task="Hide")
    # Six checks of d8 + 2 average 39 IMP. Ranks 1 and 2 cost 10 and 20; the third costs 30 more.
    likely = "Hide: about +39 training points, likely to reach rank 2"
    status = await lia("cycle status")
    assert likely in status
    assert "Nothing changes" not in status
    assert likely in await gm("cycle end")
    assert "Hide: no progress yet" in await gm("cycle advance", days=4)


async def test_a_mentor_with_no_student_is_pointed_out(lia, ben, gm):
    await enrol(ben, "Max", skills="Hide 4, Profession (Mentor) 4")
    await ben("training teach", task="Hide", take=10)
    for card in (await ben("cycle status"), await gm("cycle end"), await who_needs(gm)):
        assert "Teaching Hide: no student" in card
    await ben.click(await lia("training plan", task="Hide", mentor="Max"), "Accept")
    assert "no student" not in await ben("cycle status")
    # Taking 10 with 4 ranks against DC 0 adds 14 to each check: 6 × 20.5.
    assert "Hide: about +123 training points, likely to reach rank 4" in await lia("cycle status")


async def test_players_are_told_what_an_npc_teaches_and_how_to_write_a_craft(lia, gm):
    await gm("gm mentor", name="Old Wen", task="Climb", ranks=5)
    assert "Old Wen · NPC · teaches Climb" in await lia("character list")
    assert "They teach Climb" in await lia.refused("training plan", task="Hide", mentor="Old Wen")
    assert "Craft (armour)" in await lia.suggestions("training plan", "task", "craft")


async def test_changing_a_mentor_keeps_the_goal(lia, gm):
    await gm("gm mentor", name="Old Wen", task="Climb", ranks=5)
    await lia("training plan", task="Climb", until=3)
    await gm.click(await lia("training plan", task="Climb", mentor="Old Wen"), "Approve")
    assert "Climb to 3 with Old Wen" in await lia("training show")
    assert "Climb to 3," in await lia("training plan", task="Climb", mentor="none")
    assert "Climb to 3" not in await lia("training plan", task="Climb")
