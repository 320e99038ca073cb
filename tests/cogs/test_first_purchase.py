"""From /play to a first purchase, in a server that has only chosen its game.

Sending a form counts as a tap. Ten are allowed.
"""

from tests.support.panels import Tapper


async def newcomer(person, gm, system):
    await gm("campaign set", setting="systems", value=system)
    panel = await Tapper(person).open()
    await panel.tap("Make a character")
    return await panel.submit(name="Tess")


async def buy_the_first_ware(panel, category="Browse a category"):
    for label in ("Shop", category, "Open one to buy", "Buy"):
        await panel.tap(label)


async def owns_something(person):
    return "Owns" in await Tapper(person).open()


async def test_wealth(ana, gm, dice):
    dice.otherwise = lambda sides: sides // 2
    panel = await newcomer(ana, gm, "wealth")
    await panel.tap("Set up")
    await panel.tap("Confirm")
    await panel.tap("Set up Profession")
    await panel.submit(ranks="4")
    await buy_the_first_ware(panel)
    assert await owns_something(ana)
    assert panel.taps <= 10


async def test_resources(ana, gm):
    panel = await newcomer(ana, gm, "resources")
    await panel.tap("Set up")
    await panel.submit()
    await panel.tap("Shop")
    await panel.tap("Buy something")
    await panel.tap("Spend")
    await panel.submit(name="Blaster pistol", cost="500")
    assert await owns_something(ana)
    assert panel.taps <= 10


async def test_points(ana, gm):
    panel = await newcomer(ana, gm, "points")
    await panel.tap("Set up")
    await panel.submit()
    await buy_the_first_ware(panel)
    assert await owns_something(ana)
    assert panel.taps <= 10


async def test_coins(ana, gm):
    panel = await newcomer(ana, gm, "coins")
    await gm("gm award", to="Tess", coins="100 gp")
    await buy_the_first_ware(panel, "Weapon")
    assert await owns_something(ana)
    assert panel.taps <= 10


async def test_assets(ana, gm):
    panel = await newcomer(ana, gm, "assets")
    await panel.tap("Set up")
    await panel.submit()
    assert "0 Assets to spend\nA GM awards them" in panel
    await gm("gm award", to="Tess", assets="1")
    await buy_the_first_ware(panel, "Vehicle")
    await gm.click(panel.card, "Approve")
    assert "1 piece of Property" in await Tapper(ana).open()
    assert panel.taps <= 10
