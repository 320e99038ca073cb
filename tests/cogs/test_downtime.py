"""/gm award days: Training for some, while the calendar stands still."""

import pytest

SHEET = {"race": "elf", "class": "rogue", "age": 110, "str": 12}
SHEET |= dict.fromkeys(("dex", "con", "int", "wis", "cha"), 10)

# Five days give one check of d8 + 1 for Strength, and the first rank takes 10 IMP.
TEN_DAYS = (2, 3)
PROGRESS = "7/10 points"


async def enrol(person, name, **options):
    await person("character create", name=name, **options)
    await person("training setup", character=name, **SHEET)
    await person("training plan", task="Climb", character=name)


@pytest.fixture(autouse=True)
async def climbers(ana, ben):
    await enrol(ana, "Lia")
    await enrol(ben, "Max")


async def test_one_party_trains_while_the_calendar_and_the_others_wait(ana, ben, gm, dice):
    await gm("gm party save", name="Crew", members="Lia")
    date = (await ben("cycle status")).text
    idle = (await ben("training show")).text
    dice.load(*TEN_DAYS)
    card = await gm("gm award", to="Crew", days="10")
    assert not card.private
    assert "10 days of downtime" in card
    assert PROGRESS in await ana("training show")
    assert "d8 (2, 3)" in await ana("ledger entry", number=card.entry)
    assert (await ben("training show")).text == idle
    assert (await ben("cycle status")).text == date


async def test_undo_takes_the_days_back_and_its_own_undo_rolls_nothing(ana, gm, dice):
    before = (await ana("training show")).text
    dice.load(*TEN_DAYS)
    await gm("gm award", to="Lia", days="10")
    undone = await gm.click(await gm("gm undo"), "Undo")
    assert (await ana("training show")).text == before
    await gm.click(await gm("gm undo", entry=undone.entry), "Undo")
    assert PROGRESS in await ana("training show")


async def test_undo_can_leave_out_someone_who_has_trained_on(ana, ben, gm, dice):
    before = (await ben("training show")).text
    dice.load(2, 2, 3, 3, 1)  # Their days pass together, so the checks alternate.
    shared = await gm("gm award", to="Lia, Max", days="10")
    await gm("gm award", to="Lia", days="5")
    await gm.click(await gm("gm undo", entry=shared.entry), "Undo, leaving out Lia")
    assert "9/10 points" in await ana("training show")
    assert (await ben("training show")).text == before


async def test_secret_downtime_and_its_undo_reach_only_its_player(ana, ben, gm, dice):
    dice.load(*TEN_DAYS)
    card = await gm("gm award", to="Lia", days="10", secret=True)
    assert card.private
    assert "10 days of downtime" in await ana("ledger entry", number=card.entry)
    undone = await gm.click(await gm("gm undo"), "Undo")
    assert undone.private
    for entry in (card.entry, undone.entry):
        assert "downtime" not in await ben.slash("ledger entry", number=entry)


@pytest.mark.parametrize("hidden", [False, True])
async def test_an_npcs_downtime_is_not_shown_to_the_table(ben, gm, dice, hidden):
    await enrol(gm, "Shade", npc=True, hidden=hidden)
    dice.load(8, 8, 8, 8)
    card = await gm("gm award", to="Lia, Shade", days="10")
    assert "Shade" in card
    assert card.private
    entry = gm.table.sql("SELECT max(number) FROM entries")[0][0]
    seen = await ben.slash("ledger entry", number=entry)
    assert "Shade" not in seen
    assert ("Lia" in seen) != hidden


async def test_someone_paused_is_skipped_by_name(ben, gm, dice):
    await ben("character pause")
    dice.load(*TEN_DAYS)
    assert "Max is paused, so no days pass" in await gm("gm award", to="Lia, Max", days="10")


@pytest.mark.parametrize("days", ["0", "3601", "soon"])
async def test_a_bad_number_of_days_is_refused(gm, days):
    assert "The number of days must be" in await gm.refused("gm award", to="Lia", days=days)


async def test_a_player_cannot_award_downtime(ana):
    await ana.refused("gm award", to="Lia", days="10")
