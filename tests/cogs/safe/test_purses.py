"""After a secret bribe, no public card tells what the purse holds or what is owed."""

import pytest

from tests.support.table import text_of


@pytest.fixture
async def posted(ana, ben, gm, table):
    """Kit has 100 gp that the table knows of, and 677 gp that it does not."""
    log = table.home.guild.create_text_channel("log")
    await gm("campaign set", setting="log_channel", value="log")
    await ana("character create", name="Kit")
    await ben("character create", name="Bryn")
    await gm("gm award", to="Kit", coins="100 gp")
    await gm("gm award", to="Kit", coins="677 gp", secret=True)

    async def read(card):
        """Give all that Ben can read of it: the card, its copy, its entry and the ledger."""
        assert not card.private
        pages = [card, await ben.in_full(card), await ben("ledger show", character="Kit")]
        return "\n".join([*(each.text for each in pages), *map(text_of, log.history())])

    return read


async def test_paying_a_copper(posted, ana, gm):
    card = await ana("coins spend", amount="1 cp", on="a candle")
    assert "Kit paid for a candle\n1 cp" in card
    assert "777 gp" not in await posted(card)
    assert "776 gp" not in await posted(card)
    for reader in (ana, gm):
        assert "777 gp → 776 gp 9 sp 9 cp" in await reader.in_full(card)
    assert "776 gp 9 sp 9 cp" in await ana("play")


async def test_importing_a_roster(posted, ana, gm):
    preview = await gm.imports("name,level,coins\nKit,2,800 gp\n")
    assert "coins: 777 gp → 800 gp" in preview
    card = await gm.click(preview, "Import")
    assert "Kit level: 1 → 2 · coins set" in card
    assert "777 gp" not in await posted(card)
    assert "800 gp" not in await posted(card)
    assert "coins: 777 gp → 800 gp" in await ana.in_full(card)


async def test_paying_arrears(posted, ana, gm):
    await gm.confirms("gm charge", "Charge", to="Kit", amount="1,000 gp")
    await gm("gm award", to="Kit", coins="61 gp", secret=True)
    told = await ana("cycle pay")
    assert told.private
    assert "61 gp goes to unpaid charges; 162 gp still owed" in told
    card = told.first
    assert "61 gp" not in await posted(card)
    assert "162 gp" not in await posted(card)
    assert "61 gp goes to unpaid charges; 162 gp still owed" in await ana.in_full(card)


async def test_a_withdrawal_that_goes_to_arrears(posted, ana, gm):
    await ana("party deposit", amount="50 gp")
    await gm.confirms("gm charge", "Charge", to="Kit", amount="740 gp")
    told = await ana("party withdraw", amount="50 gp")
    assert told.private
    assert "13 gp pays arrears" in told
    assert "13 gp" not in await posted(told.first)


async def test_a_correction(posted, ana, gm):
    card = await gm("gm set", character="Kit", field="coins", value="800 gp")
    assert "Correction for Kit\nCoins set by hand." in card
    assert "777 gp" not in await posted(card)
    assert "Coins set to 800 gp, from 777 gp." in await ana.in_full(card)


async def test_an_undo_says_what_had_moved(posted, ana, gm):
    award = await gm("gm award", to="Kit, Bryn", coins="5 gp")
    card = await gm.confirms("gm undo", "Undo", entry=award.entry)
    assert "Taken back\n+5 gp each" in card
    assert "777 gp" not in await posted(card)
    assert "782 gp → 777 gp" in await ana.in_full(card)


async def test_a_request_to_end_the_cycle_and_its_digest(posted, ana, gm):
    await gm("gm award", to="Kit", balance="-85", secret=True)
    request = await ana("cycle end")
    assert "Balance" not in request
    digest = await gm.click(request, "Approve")
    assert "Balance" not in await posted(digest)
    assert "Balance recovers by 5, to −80" in await ana.in_full(digest)


async def test_why_an_award_skipped_someone(posted, gm):
    await gm("gm award", to="Kit", valuables="37", secret=True)
    await gm("gm award", to="Bryn", valuables="50")
    told = await gm("gm award", to="Kit, Bryn", valuables="-40")
    assert told.private
    assert "Kit has 37 Valuables" in told
    card = told.first
    assert "Kit · Gets nothing." in card
    assert "37 Valuables" not in await posted(card)
    assert "Kit has 37 Valuables" in await gm.in_full(card)
