"""Undo, entries, import previews and the roster say only what matters, in the game's words."""

import pytest
from msgspec import structs

from rules.coins.sheet import Carried
from rules.economy.catalogue import Catalogue, Listing
from rules.economy.sharing.funds import FundMoney
from rules.engine import Record
from rules.ledger.differences import describe_changes
from rules.records.records import Change
from rules.systems import REGISTRY
from rules.values.describing import facts_of, heading_of
from rules.values.fields import Setting

KINDS = REGISTRY.tagged(Record).values()


def declares(kind, name):
    return any(name in vars(each) for each in kind.__mro__ if each is not Record)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.tag())
def test_every_record_chooses_its_words(kind):
    assert declares(kind, "called") or declares(kind, "heading")
    assert all(hasattr(kind, name) for name in kind.labels)
    assert not any("_" in label for label in kind.labels.values())
    is_shown = kind.called or declares(kind, "heading")
    has_values = {field.name for field in structs.fields(kind)} - {"owner", "key"}
    holds_settings = any(setting.record is kind for setting in REGISTRY.all(Setting).values())
    is_worded = kind.labels or declares(kind, "facts_in") or holds_settings
    named_only = {"campaign.standing_order", "campaign.off_market"}
    if is_shown and has_values and kind.tag() not in named_only:
        assert is_worded


async def test_every_catalogue_and_all_settings_can_be_worded(mara, table):
    books = (await table.home.campaign()).books
    records = [books.get(setting.record) for setting in REGISTRY.all(Setting).values()]
    for catalogue in REGISTRY.all(Catalogue).values():
        records += catalogue.rows(books)[:1]
    assert any(isinstance(each, Listing) for each in records)
    for record in records:
        assert heading_of(books, record)
        assert not any("_" in label for label in facts_of(books, record))


async def test_bookkeeping_is_left_out_of_an_undo(dex, gm, dice):
    dice.load(1)
    await dex("resources check", cost="20000")
    card = await gm("gm undo")
    assert "tries" not in card.text.lower()
    assert "loses Failed roll at DC" in card


async def test_someone_new_has_no_before_and_no_number(ana, gm):
    made = await ana("character create", name="Tess", level=12)
    entry = await gm("ledger entry", number=made.entry)
    assert "New: Tess (level 12; status active; player assigned)" in entry.text.splitlines()
    undo = await gm("gm undo")
    assert "Tess leaves the campaign." in undo
    assert "In use" not in undo
    assert "New · level: 12" in await gm.imports("name,level\nIvo,12\n")


async def test_days_passing_do_not_show_an_age_in_days(gm):
    await gm.click(await gm.imports("name,class\nLia,Rogue\n"), "Import")
    await gm.click(await gm("cycle advance", days=30), "Advance")
    card = await gm("gm undo")
    assert "day of the cycle back to 1" in card
    assert "Lia" not in card


async def test_one_changed_wb_is_all_that_is_shown(gm):
    purses = "; ".join(f"${dollars}" for dollars in (900, 800, 700, 600, 500, 400, 300))
    await gm.click(await gm.imports(f"name,wealth\nTess,{purses}; $200\n"), "Import")
    preview = await gm.imports(f"name,wealth\nTess,{purses}; $100\n")
    done = await gm.click(await gm.imports(f"name,wealth\nTess,{purses}; $100\n"), "Import")
    entry = await gm("ledger entry", number=done.entry)
    assert "Tess gets back $100.00." in await gm("gm undo")
    for card in (preview, entry):
        assert "$200.00" in card
        assert "$100.00" in card
        assert "$900.00" not in card


async def test_coins_are_shown_as_coins(mara, gm):
    await gm("gm award", to="Mara", coins="12 gp 5 sp")
    assert "Mara Voss loses 12 gp 5 sp." in await gm("gm undo")


async def test_a_resources_wares_price_is_in_credits(gm):
    await gm("shop open", name="Bazaar", system="resources")
    stocked = await gm("shop stock", shop="Bazaar", item="Droid", price="700")
    repriced = await gm("shop stock", shop="Bazaar", item="Droid", price="900")
    assert "price 700 credits" in await gm("ledger entry", number=stocked.entry)
    assert "price 700 credits → 900 credits" in await gm("ledger entry", number=repriced.entry)
    assert "price back to 700 credits" in await gm("gm undo")


async def test_a_roster_line_is_short_and_claims_no_bonus(mara, gm):
    await gm("gm award", to="Mara", wealth="+17")
    assert "Level 3 · played by ana · $100,237.44" in (await gm("gm roster")).text.splitlines()


async def test_what_a_party_holds_is_named_as_the_partys(mara, table):
    books = (await table.home.campaign()).books
    torches = Carried("Torch", 2, key="everyone\ttorch")
    money = FundMoney("coins", 150, key="everyone\tcoins")
    assert describe_changes(books, [Change(None, torches), Change(money, None)]) == [
        "New: 2 × Torch in a party's stash",
        "Everyone's fund: money 1 gp 5 sp → 0 gp",
    ]
