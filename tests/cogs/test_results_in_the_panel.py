"""A tap's result appears where the finger is, and the table gets its copy."""

from tests.support.panels import at_home


async def test_a_find_takes_the_panels_place_and_is_paid_for_there(mara, dice):
    dice.load(10)
    panel = await at_home(mara, "Shop", "More ways to buy", "Something not", "Look")
    await panel.submit(name="Kite", price="$500")
    assert "found Kite" in panel
    assert panel.screen.buttons[-2:] == ["Walk away", "Back"]
    assert (panel.card.private, panel.card.buttons) == (False, [])
    await panel.tap("Pay exactly")
    assert panel.screen.title == "Mara Voss"
    assert "✅ Mara Voss bought Kite · **$500.00**" in panel.screen.raw
    assert "bought Kite" in panel.card
    assert not panel.card.private


async def test_a_request_says_on_the_panel_that_it_waits(mara):
    panel = await at_home(mara, "Character", "Gain a level")
    if panel.form:
        await panel.submit()
    assert "⏳ Mara Voss asks for level" in panel.screen.raw
    assert "Approve" in panel.card.buttons


async def test_a_routine_change_posts_no_card_but_is_in_the_ledger(mara, gm):
    await gm("shop open", name="Yard", system="wealth")
    assert (await gm("shop stock", shop="Yard", item="Katana")).private
    assert "The stock of Yard changed" in await gm("ledger show")


async def test_back_leads_to_the_page_before(mara, gm):
    await gm("gm grant", to="Mara", item="Katana")
    panel = await at_home(mara, "Belongings", "Open", "Trade", "Back")
    assert panel.screen.title == "Katana"
    await panel.tap("Back")
    assert "belongings" in panel.screen.title
