"""Balance and costs are spelled alike in a command, a form and a spreadsheet's cell."""

import pytest

from tests.support.imports import Preview
from tests.support.panels import at_home


@pytest.fixture(autouse=True)
async def only_resources(dex, gm):
    await gm("campaign set", setting="systems", value="resources")


async def pot_by_command(gm, dex, text):
    await gm.click(await dex("resources invest", amount=text), "Approve")


async def pot_by_form(gm, dex, text):
    panel = await at_home(dex, "Resources", "Investing", "Invest")
    await gm.click((await panel.submit(amount=text)).card, "Approve")


async def pot_by_set(gm, dex, text):
    await gm("gm set", character="Dex", field="investment", value=text)


async def pot_by_roster(gm, dex, text):
    await (await Preview(gm).of(f"name,investment\nDex Órlan,{text}\n")).accept()


@pytest.mark.parametrize("text", ["+10", "10 Balance"])
@pytest.mark.parametrize("door", [pot_by_command, pot_by_form, pot_by_set, pot_by_roster])
async def test_some_balance(gm, dex, door, text):
    await door(gm, dex, text)
    assert "10 Balance invested," in await dex("resources show")


async def test_an_award_and_a_loans_interest_take_the_word_too(gm, dex, ana):
    await ana("character create", name="Mara")
    await gm("gm award", to="Dex", balance="20 Balance")
    offer = await dex("resources lend", to="Mara", amount="10 balance", interest="5 Balance")
    assert "15 Balance to be repaid" in offer


async def cost_by_command(gm, dex, text):
    return await dex("resources outfit", item="Droid", cost=text)


async def cost_by_form(gm, dex, text):
    panel = await at_home(dex, "Resources", "Buy something", "Spend")
    return (await panel.submit(name="Droid", cost=text)).card


async def cost_by_price_list(gm, dex, text):
    await (await Preview(gm).of(f"name,cost,category\nDroid,{text},gear\n")).accept()
    return await dex("resources outfit", item="Droid")


async def cost_by_shop(gm, dex, text):
    await gm("shop open", name="Watto")
    await gm("shop stock", shop="Watto", item="Droid", price=text)
    return await dex("shop buy", item="Droid", shop="Watto")


@pytest.mark.parametrize("text", ["7.1k", "7 100 credits", "7100cr"])
@pytest.mark.parametrize("door", [cost_by_command, cost_by_form, cost_by_price_list, cost_by_shop])
async def test_a_cost(gm, dex, door, text):
    assert "7,100 is rounded to 5,000" in await door(gm, dex, text)


async def test_a_listed_item_needs_no_cost_in_the_form(gm, dex):
    await gm("gm catalogue good", name="Droid", cost="500")
    panel = await at_home(dex, "Resources", "Buy something", "Spend")
    assert "500 credits · paid in starting credits" in (await panel.submit(name="droid")).card
