"""A GM's slip in an item's name never quietly becomes a new, worthless item."""

import pytest

from tests.support.table import Reply

GIFTS = pytest.mark.parametrize(
    ("command", "option"), [("gm payout", "items"), ("gm grant", "item")]
)


@GIFTS
async def test_wealth_refuses_an_unlisted_item_until_it_has_a_pdc(mara, gm, command, option):
    refusal = await gm.refused(command, to="Mara", **{option: "Katanna"})
    assert "Did you mean Katana?" in refusal
    assert "[PDC 12]" in refusal
    assert "Holocron · price $1,000.00" in await gm(
        command, to="Mara", **{option: "Holocron [PDC 20]"}
    )


async def test_a_made_up_item_from_a_payout_sells_as_a_grant_does(mara, gm):
    await gm("gm payout", to="Mara", items="Katana; 2 x Holocron [pdc 20]")
    await mara("party claim", item="Holocron", quantity=2)
    preview = await mara("shop sell", item="Holocron")
    assert (await mara.click(preview, "Sell")).entry


@GIFTS
@pytest.mark.parametrize(
    ("answer", "given"), [("Correct it", "Longsword"), ("Keep as typed", "Longswrod")]
)
async def test_coins_asks_about_a_near_match(ana, gm, command, option, answer, given):
    await ana("character create", name="Lia")
    await gm("gm award", to="Lia", coins="1 gp")
    question = await gm(command, to="Lia", reason="The troll", **{option: "Longswrod"})
    assert question.private
    assert "“Longswrod” is not listed, but Longsword is." in question
    card = await gm.click(question, answer)
    assert "Nothing is done yet" not in Reply.of(question.message)
    assert not card.private
    assert given in card
    assert "The troll" in card.footer


@GIFTS
async def test_a_name_like_nothing_listed_needs_no_question(ana, gm, command, option):
    await ana("character create", name="Lia")
    assert (await gm(command, to="Lia", system="coins", **{option: "Silver key"})).entry


@GIFTS
async def test_a_slip_does_not_fall_to_another_system_that_takes_any_name(dex, gm, command, option):
    await gm("gm award", to="Dex", wealth="+5")
    question = await gm(command, to="Dex", **{option: "Katanna"})
    assert "Katana · price $158.49" in await gm.click(question, "Correct it")
    assert "Holocron · price $1,000.00" in await gm(
        command, to="Dex", **{option: "Holocron [PDC 20]"}
    )


async def test_only_the_slips_in_a_list_are_corrected(mara, gm):
    items = "2 x Longswrod; Silver key; Dagger"
    question = await gm("gm payout", to="Mara", items=items, system="coins")
    assert "2 × Longsword\nSilver key\nDagger" in await gm.click(question, "Correct it")


async def test_an_imported_stash_names_a_misspelt_wealth_item(gm):
    sheet = "party,name,quantity,system\neveryone,Katanna,1,wealth\n"
    assert "Did you mean Katana?" in await gm.imports(sheet, holds="funds")


@pytest.mark.parametrize(("slip", "meant"), [("Sunswrod", "Sunsword"), ("Katanna", "Katana")])
async def test_a_slip_in_a_shops_ware_lists_no_second_one(mara, gm, slip, meant):
    await gm("shop open", name="Forge", system="wealth")
    await gm("shop stock", shop="Forge", item="Sunsword", price="$900", stock="1")
    question = await gm("shop stock", shop="Forge", item=slip, price="$950")
    assert f"{meant} for $950.00" in await gm.click(question, "Correct it")
    assert slip not in await mara("shop browse", shop="Forge")


async def test_a_shop_lists_what_differs_by_a_number_or_is_kept_as_typed(gm):
    await gm("shop open", name="Forge", system="coins")
    for name in ("Sunsword", "Sunsword +1", "Longsword +1"):
        assert (await gm("shop stock", shop="Forge", item=name, price="9 gp")).entry
    question = await gm("shop stock", shop="Forge", item="Sinsword", price="9 gp")
    assert "Sinsword for 9 gp" in await gm.click(question, "Keep as typed")
    assert (await gm("shop stock", shop="Forge", item="Sinsword", price="8 gp")).entry
