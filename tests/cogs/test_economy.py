"""One evening's business, in each system whose money can change hands."""

import pytest

from rules.characters.naming import character_named
from rules.economy.money import Currency, read_money

WITH_DEX = {"with": "Dex"}

SYSTEMS = {
    # An amount of so many steps, and an item.
    "coins": ("{} cp", "Dagger"),
    "wealth": ("$0.{:02}", "Katana"),
    "points": ("{}xR1", "Ropes +1"),
}


@pytest.mark.parametrize("system", SYSTEMS)
async def test_an_evening_adds_up(gm, ana, ben, table, system):
    pattern, item = SYSTEMS[system]
    amount = pattern.format

    async def held():
        books = (await table.home.campaign()).books
        currency = books.declared(Currency)[read_money(books, amount(1)).currency]
        return [currency.held(books, character_named(books, name)) for name in ("Mara", "Dex")]

    await gm("campaign set", setting="systems", value=system)
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    await gm("gm payout", to=f"<@{ben.member.id}>, ana", amount=amount(81), items=f"2 x {item}")
    assert await held() == [40, 41]
    await ana("party claim", item=item, quantity=2)
    await ana("party deposit", amount=amount(10))
    await ben.refused("party withdraw", amount=amount(11))
    await ben("party withdraw", amount=amount(4))
    offer = await ana("trade", **WITH_DEX, give_items=item, get_money=amount(5))
    await ben.click(offer, "Accept")
    assert await held() == [35, 40]
    await gm("shop open", name="Stall", buys_back=50)
    await gm("shop stock", shop="Stall", item=item, price=amount(2), stock="1")
    await ben.click(await ben("shop basket", add=item, shop="Stall"), "Buy")
    await ana.click(await ana("shop sell", item=item, shop="Stall"), "Sell")
    assert await held() == [36, 38]
    await gm.click(await gm("gm charge", to="Mara", amount=amount(50)), "Charge")
    await gm("gm standing add", name="Job", to="everyone", pay=amount(20), charge=amount(3))
    await gm.click(await gm("cycle end"), "End cycle")
    assert await held() == [3, 55]
    request = await ben.click(await ana("character retire", heir="Dex"), "Accept")
    await gm.click(request, "Approve")
    assert await held() == [0, 58]
