import pytest

from tests.support.files import csv_rows


async def undo(gm, label="Undo", **options):
    return await gm.click(await gm("gm undo", **options), label)


async def test_undo_previews_privately_then_adds_a_reversing_entry(mara, gm, table):
    paid = await mara.click(await mara("wealth check", item="Rig", pdc=31, take=20), "Pay exactly")
    ledger = table.dump()["entries"]
    preview, twin = [await gm("gm undo", entry=paid.entry) for _ in range(2)]
    assert preview.private
    assert "Mara Voss gets back $12,589.25, and loses Rig (price $12,589.25)." in preview
    assert table.dump()["entries"] == ledger
    done = await gm.click(preview, "Undo")
    assert not done.private
    assert table.dump()["entries"][:-1] == ledger
    assert "Rig" not in await mara("wealth show")
    assert f"already undone, by entry {done.entry}" in await gm.refused_click(twin, "Undo")


async def test_repeated_undo_steps_back_and_an_undo_can_itself_be_undone(mara, gm):
    await gm("gm award", to="Mara", balance="5")
    first = await undo(gm)
    assert "Undone: Award to Mara Voss" in await undo(gm)
    await undo(gm, entry=first.entry)
    sheet = await mara("character sheet")
    assert "Balance +5" in sheet
    assert "Wealth" not in sheet


async def test_later_entries_are_named_and_a_transfer_goes_whole(mara, dex, gm):
    award = await gm("gm award", to="Dex", balance="50")
    await dex("resources give", to="Mara", amount="20")
    await mara("wealth split", bonus="17", into="-3 -3")
    preview = await gm("gm undo", entry=award.entry)
    assert "Also undoes: Dex Órlan gave Mara Voss 20 Balance" in preview
    assert preview.buttons == ["Undo, taking what is left", "Undo with 1 later entry", "Cancel"]
    await gm.click(preview, "Undo with")
    assert "Balance +0" in await dex("character sheet")
    sheet = await mara("character sheet")
    assert "Resources" not in sheet
    assert "$25,059.36 (bonus +14)" in sheet


async def test_play_between_the_preview_and_the_click_is_never_overwritten(dex, mara, gm):
    award = await gm("gm award", to="Dex", balance="50")
    preview = await gm("gm undo", entry=award.entry)
    await dex("resources give", to="Mara", amount="20")
    await gm.click(preview, "Undo")
    assert preview.buttons == ["Undo, taking what is left", "Undo with 1 later entry", "Cancel"]
    assert "Balance +30" in await dex("resources show")


async def test_one_left_out_can_be_undone_later_and_no_one_twice(mara, dex, gm):
    award = await gm("gm award", to="Mara, Dex", balance="50")
    await dex("resources check", cost="50k", take=10)
    await undo(gm, "Undo, leaving out Dex", entry=award.entry)
    assert "Balance +50" in await dex("resources show")
    assert "Mara" not in await undo(gm, entry=award.entry)
    assert "Balance +0" in await dex("resources show")
    await gm.refused("gm undo", entry=award.entry)


async def test_a_cycles_end_is_undone_with_its_calendar(dex, gm, dice):
    await gm("resources invest", amount="10", character="Dex")
    before = (await dex("resources show")).text
    dice.load(20)
    await gm.click(await gm("cycle end"), "End cycle 1")
    await undo(gm)
    assert (await dex("resources show")).text == before
    assert "End cycle 1" in (await gm("cycle end")).buttons


async def test_only_the_dependent_characters_part_of_a_later_bulk_entry_goes(mara, dex, gm):
    await gm("gm award", to="Mara", balance="10")
    award = await gm("gm award", to="Dex", balance="10")
    await gm("gm award", to="Mara, Dex", balance="-5")
    preview = await gm("gm undo", entry=award.entry)
    assert "(only for Dex Órlan)" in preview
    await gm.click(preview, "Undo with")
    assert "Balance +5" in await mara("resources show")


async def test_undoing_a_check_takes_its_payment_and_stops_its_buttons(mara, gm):
    unpaid, paid = [await mara("wealth check", pdc=31, take=20) for _ in range(2)]
    check = paid.entry
    await mara.click(paid, "Pay exactly")
    await undo(gm, "Undo with 1", entry=check)
    await undo(gm, entry=unpaid.entry)
    assert "taken back" in await mara.refused_click(unpaid, "Pay exactly")
    assert "$50,118.72" in await mara("wealth show")


async def test_undoing_a_creation_takes_that_characters_play_and_no_others(mara, gm):
    await mara("character create", name="Twin")
    await undo(gm, "Undo with 1", entry=1)
    assert "1 character\n\nTwin" in await mara("character list")


async def test_an_undo_may_not_give_two_characters_one_name(mara, gm):
    renamed = await mara("character rename", name="Kane")
    await gm("character create", name="Mara Voss")
    assert "two of Mara Voss" in await gm.refused("gm undo", entry=renamed.entry)


async def test_a_rejudged_failure_keeps_its_die_and_can_be_paid(mara, gm, dice):
    dice.load(12)
    failed = await mara("wealth check", pdc=31, uncommon=True)
    await mara("wealth check", pdc=5, uncommon=True, take=10)
    card = await gm("gm rejudge", entry=failed.entry, modifier=2, reason="Contacts")
    assert "rolled 12 + 17 for wealth + 2 from the GM = 31, needed 31 to find it" in card
    rejudged = card.entry
    paid = await mara.click(card, "Pay exactly")
    assert "36 hours" in await mara("wealth show")
    assert "1 roll" in await gm("ledger dice")
    assert f"entry {rejudged}" in await gm.refused("gm rejudge", entry=failed.entry, modifier=3)
    assert "not an original check" in await gm.refused("gm rejudge", entry=paid.entry, modifier=3)
    await undo(gm, "Undo with 1", entry=rejudged)
    assert "did not find" in await gm("gm rejudge", entry=failed.entry, modifier=1)


async def test_rejudging_uses_the_skill_of_the_time_and_corrects_overspend(dex, gm, dice):
    dice.load(6)
    failed = await dex("resources check", item="Ship", cost="71k", overspend=10)
    await gm("gm set", character="Dex", field="level", value="20")
    card = await gm("gm rejudge", entry=failed.entry, modifier=2)
    assert "+ 22 skill + 10 Overspend + 2 from the GM = 40, needed 40: bought" in card
    sheet = await dex("resources show")
    assert "Balance −10" in sheet
    assert "Ship" in sheet
    await dex.refused_click(failed, "Buy anyway")


async def test_rejudging_never_overwrites_later_play(dex, gm, dice):
    dice.load(6)
    failed = await dex("resources check", cost="71k", overspend=10)
    award = await gm("gm award", to="Dex", balance="5")
    assert f"entry {award.entry}" in await gm.refused("gm rejudge", entry=failed.entry, modifier=2)


async def test_set_overrides_any_value_with_suggestions(dex, gm):
    assert (await gm.suggestions("gm set", "field", "resources_sk"))[0] == "resources_skill"
    assert await gm.suggestions("gm set", "value", character="Dex", field="resources_skill") == [
        "22"
    ]
    assert "Resources skill set to 30, from 22." in await gm(
        "gm set", character="Dex", field="Resources Skill", value="30"
    )
    assert "Buying skill +30" in await dex("resources show")
    assert "multiple of 5" in await gm.refused(
        "gm set", character="Dex", field="balance", value="7"
    )
    assert "Did you mean balance" in await gm.refused(
        "gm set", character="Dex", field="balanse", value="5"
    )
    assert "already" in await gm.refused("gm set", character="Dex", field="balance", value="+0")


async def test_a_lender_is_not_undone_from_under_a_loan(gm):
    roster = "name,balance,loans\nDex,20,10 to Bank\nBank,0,\nCy,0,\n"
    entry = (await gm.click(await gm.imports(roster), "Import")).entry
    await gm("gm award", to="Dex", balance="5")
    await undo(gm, "Undo, leaving out 2", entry=entry)
    assert "owes Bank 10" in await gm("resources show", character="Dex")
    made = await gm("character create", name="Shark")
    await gm("gm set", character="Dex", field="loans", value="5 to Shark")
    assert "Undo with 1 later entry" in (await gm("gm undo", entry=made.entry)).buttons


async def test_an_undo_makes_no_second_holding_and_no_namesake_of_a_party(mara, gm):
    await gm("gm property grant", character="Mara", property="Smithy")
    lost = await gm("gm property lose", character="Mara", property="Smithy")
    await gm("gm property grant", character="Mara", property="Smithy")
    assert "two of Smithy" in await gm.refused("gm undo", entry=lost.entry)
    renamed = await mara("character rename", name="Kane")
    await gm("gm party save", name="Mara Voss", members="Kane")
    assert "two of Mara Voss" in await gm.refused("gm undo", entry=renamed.entry)


async def test_a_mentor_or_a_race_in_use_has_dependents(mara, gm, any_starting_level):
    race = await gm("gm catalogue race", name="Ork")
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)
    await mara("training setup", race="Ork", age=20, **{"class": "Rogue"}, **scores)
    mentor = await gm("gm mentor", name="Kay [old]", task="Climb", ranks=6)
    await gm("gm set", character="Mara", field="plan", value="Climb [with Kay [old]]")
    for entry in (race.entry, mentor.entry):
        assert (await gm("gm undo", entry=entry)).buttons[0].startswith("Undo with")


@pytest.fixture
async def debtor(dex, gm):
    """Dex, at Balance −15 with a pot of 10, and training Climb with a d8."""
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)
    await gm("training setup", character="Dex", race="Human", age=20, **{"class": "Rogue"} | scores)
    await dex("training plan", task="Climb")
    for field, value in {"resources_skill": "30", "balance": "-15", "investment": "10"}.items():
        await gm("gm set", character="Dex", field=field, value=value)
    return dex


A_MONTHS_DICE = (5, 5, 5, 5, 5, 5, 15)
"""30 IMP, which buy two ranks, and a gamble that doubles the pot."""


async def cells(gm, *columns):
    """Give these columns of the exported roster, by each character's first name."""
    rows = csv_rows(await gm.exports())
    return {row["name"].split()[0]: [row[column] for column in columns] for row in rows}


async def end_cycle(gm, dice, *faces):
    dice.load(*faces)
    return await gm.click(await gm("cycle end"), "End cycle")


async def test_an_award_goes_back_after_a_restart_and_the_month_stays(debtor, gm, dice, table):
    award = await gm("gm award", to="Dex", balance="5")
    await end_cycle(gm, dice, *A_MONTHS_DICE)
    preview = await gm("gm undo", entry=award.entry)
    assert preview.buttons == ["Undo", "Cancel"]
    await table.restart()
    await gm.click(preview, "Undo")
    assert await cells(gm, "balance", "investment", "skills") == {"Dex": ["-10", "20", "Climb 2"]}
    assert "day 1 of cycle 2" in await gm("cycle status")


async def test_someone_left_out_of_a_cycles_undo_gets_it_once(debtor, mara, gm, dice, table):
    await gm("gm award", to="Mara", balance="-15")
    ended = await end_cycle(gm, dice, *A_MONTHS_DICE)
    await debtor("resources check", item="Rope", cost="10", take=10)
    await undo(gm, "Undo, leaving out Dex", entry=ended.entry)
    assert await cells(gm, "balance") == {"Dex": ["-10"], "Mara": ["-15"]}
    await table.restart()
    await end_cycle(gm, dice)  # No die is loaded, so none may be rolled.
    assert await cells(gm, "balance") == {"Dex": ["-10"], "Mara": ["-10"]}
    assert (await cells(gm, "investment", "skills"))["Dex"] == ["20", "Climb 2"]


async def test_the_rest_of_a_wrong_award_goes_and_the_right_one_stays(mara, dex, gm):
    wrong = await gm("gm award", to="Mara, Dex", balance="50")
    await dex("resources check", item="Rope", cost="10", take=10)
    await undo(gm, "Undo, leaving out Dex", entry=wrong.entry)
    await gm("gm award", to="Mara, Dex", balance="5")
    await undo(gm, entry=wrong.entry)
    assert await cells(gm, "balance") == {"Dex": ["5"], "Mara": ["5"]}
    assert "Rope" in await dex("resources show")


async def test_a_long_preview_shows_its_choices_before_its_changes(gm):
    names = [f"Hero {number}" for number in range(200)]
    await gm.click(await gm.imports("\n".join(["name", *names])), "Import")
    award = await gm("gm award", to="everyone", balance="50")
    await gm("resources give", character="Hero 199", to="Hero 0", amount="20")
    preview = await gm("gm undo", entry=award.entry)
    assert "The rest is in the attached file" in preview
    assert "Also undoes: Hero 199 gave Hero 0 20 Balance" in preview
    assert "Hero 199 keeps 30 Balance.\n" in preview
    assert "Whichever you choose" in preview


async def test_a_preview_says_when_no_sheet_would_change(mara, gm):
    await mara("wealth profession", take=10)
    assert "No sheet would change." in await gm("gm undo")


@pytest.fixture
async def kit(ana, gm):
    """Ana, playing Kit, who has 13 gp."""
    await ana("character create", name="Kit")
    await gm("gm award", to="Kit", coins="13 gp")
    return ana


async def test_an_undo_keeps_private_what_its_entry_did(kit, ben, gm):
    await gm("gm standing add", name="Rent", to="Kit", charge="4 gp")
    await gm.click(await gm("cycle end"), "End cycle")
    undone = await undo(gm)
    redone = await undo(gm, entry=undone.entry)
    for card in (undone, redone):
        assert "9 gp" not in card
        assert "9 gp" not in await ben("ledger entry", number=card.entry)
        assert "9 gp" in await kit("ledger entry", number=card.entry)


async def test_an_undo_does_not_tell_the_table_who_is_in_arrears(kit, gm):
    spent = await kit("coins spend", amount="3 gp")
    await gm.click(await gm("gm charge", to="Kit", amount="50 gp"), "Charge")
    undone = await undo(gm, entry=spent.entry)
    assert "rrears" not in undone
    assert "40 gp → 37 gp" in await kit("ledger entry", number=undone.entry)


async def test_a_preview_counts_no_stash_as_a_character_and_says_each_thing_once(kit, gm):
    payout = await gm("gm payout", to="Kit", amount="10 gp", items="Torch", system="coins")
    await kit("party claim", item="Torch")
    await kit("shop buy", item="Longsword")
    preview = await gm("gm undo", entry=payout.entry)
    assert "Kit and the campaign no longer have all of it." in preview
    assert "Also undoes: Kit bought Longsword · 15 gp" in preview.text.splitlines()
