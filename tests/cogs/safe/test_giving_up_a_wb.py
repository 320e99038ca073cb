"""Any WB of at least PDC − 20 can be given up, whichever made the check."""

import pytest

ELEVEN, FOURTEEN, SEVENTEEN = (
    "$12,589.25",
    "$25,118.86",
    "$50,118.72",
)


@pytest.fixture
async def asked(mara, gm):
    """Mara holds +17, +14, +11 and +10, and has found a PDC 31 rig with the +17."""
    await gm("gm award", to="Mara", wealth="+14, +11, +10")
    found = await mara("wealth check", item="Rig", pdc=31, take=20)
    assert "+14" not in str([found.text, found.controls])
    return await mara.click(found, "Use another purse")


def options(card):
    (menu,) = (each for each in card.controls if "options" in each)
    return {each["label"].split()[1]: each["value"] for each in menu["options"]}


@pytest.mark.parametrize(("given_up", "left"), [(ELEVEN, FOURTEEN), (FOURTEEN, "$12,529.61")])
async def test_another_wb_pays_and_the_one_that_checked_is_kept(mara, asked, given_up, left):
    assert asked.private
    assert asked.buttons == ["Pay by the table ($18,495.95)", "Walk away"]
    assert f"pay by the table from your {SEVENTEEN} purse" in asked
    assert list(options(asked)) == [ELEVEN, FOURTEEN, SEVENTEEN]
    bought = await mara.pick(asked, "Pay $12,589.25 now from", options(asked)[given_up])
    assert (bought.title, bought.private) == ("Mara Voss bought Rig", False)
    sheet = await mara("wealth show")
    assert [f"\n{each} (" in sheet for each in (SEVENTEEN, left, given_up)] == [True, True, False]


async def test_a_wb_that_has_gone_since_is_not_replaced_by_another(mara, asked):
    await mara("wealth fold", bonuses="+11, +10")
    again = await mara.pick(asked, "Pay $12,589.25 now from", options(asked)[ELEVEN])
    assert next(iter(options(again))) == "$22,589.25"
    assert "Rig" not in await mara("wealth show")


async def test_a_find_is_paid_for_once_however_it_is_paid(mara, gm):
    await gm("gm award", to="Mara", wealth="+11")
    found = await mara("wealth check", item="Rig", pdc=31, take=20)
    asked = await mara.click(found, "Use another purse")
    assert found.buttons == []
    assert "bought Rig" in await mara.click(asked, "Pay by the table")


async def test_a_secret_find_stays_secret(mara, gm):
    await gm("gm award", to="Mara", wealth="+11")
    found = await gm("wealth check", pdc=31, take=20, character="Mara", secret=True)
    asked = await gm.click(found, "Use another purse")
    assert (await gm.pick(asked, "Pay $12,589.25 now from", options(asked)[ELEVEN])).private


async def test_a_shelf_gives_up_the_smallest_wb_that_is_enough(mara, gm):
    await gm("campaign set", setting="wealth_payment", value="exact")
    await gm("gm award", to="Mara", wealth="+0, WB -20")
    await mara("shop buy", item="Katana")
    sheet = await mara("wealth show")
    assert SEVENTEEN in sheet
    assert "$841.51" in sheet  # $1,000, less PDC 12's $158.49.
