"""A check whose payment waits for a GM is still one card."""

import pytest


@pytest.fixture(autouse=True)
async def strict(gm):
    await gm("campaign set", setting="hold_purchases", value="all")


def public_cards(person):
    """List those of entries and requests, but not the lines that only ping."""
    public = (each for each in person.channel.history() if not each.flags.ephemeral)
    return [each.id for each in public if _has_a_title(each)]


def _has_a_title(message):
    return "### " in str([each.to_dict() for each in message.components])


async def test_a_held_payment_and_its_approval_stay_on_the_checks_card(mara, gm):
    card = await mara("wealth check", item="BMW M3", take=20)
    cards = public_cards(mara)
    await mara.click(card, "Pay exactly")
    assert card.buttons == ["Approve", "Deny", "Withdraw"]
    assert "kept trying: 20 + 17 for wealth = 37" in card
    await gm.click(card, "Approve")
    assert card.title == "Mara Voss bought BMW M3 (sports coupe)"
    assert "kept trying: 20 + 17 for wealth = 37" in card
    assert public_cards(mara) == cards


async def test_a_withdrawn_payment_leaves_the_check_on_show(mara):
    card = await mara("wealth check", item="BMW M3", take=20)
    await mara.click(card, "Pay exactly")
    await mara.click(card, "Withdraw")
    assert "Withdrawn" in card
    assert "kept trying: 20 + 17 for wealth = 37" in card


async def test_buying_anyway_is_asked_and_answered_on_the_failed_checks_card(dex, gm):
    asked = await dex("resources check", item="Destroyer", cost="9000k", take=10)
    card = await gm.click(asked, "Approve")
    cards = public_cards(dex)
    await dex.click(card, "Buy anyway")
    await gm.click(card, "Approve")
    assert card.title == "Dex Órlan bought Destroyer anyway"
    assert public_cards(dex) == cards


async def test_a_secret_checks_request_stays_secret(mara, gm):
    card = await mara("wealth check", item="BMW M3", take=20, secret=True)
    asked = await mara.click(card, "Pay exactly")
    assert asked.private
    assert asked.message.id == card.message.id
