import pytest

from tests.support.files import without_notes
from tests.support.panels import who_needs


async def test_arrears_show_until_they_are_paid(mara, gm):
    await gm("gm set", character="Mara", field="wealth", value="$30")
    asked = await gm("gm charge", to="Mara", amount="$100", reason="Speeding")
    assert asked.private
    assert "$70.00 short" in asked
    charged = await gm.click(asked, "Charge")
    assert not charged.private
    assert "short" not in charged
    assert "Arrears: $70.00" in await mara("character sheet")
    assert "Arrears: $70.00" in await mara("wealth show")
    assert "owes $70.00" in await mara("cycle status")
    assert "Unpaid charges\nMara Voss: $70.00" in await who_needs(gm)
    assert "is clear of arrears" in await gm("gm undo", entry=charged.entry)
    assert "nothing in play" in await mara.refused("cycle pay")
    await gm("gm award", to="Mara", wealth="$80")
    assert "all clear" in await mara("cycle pay")
    assert "no arrears" in await mara.refused("cycle pay")


async def test_the_table_sees_a_charge_but_not_what_it_left(mara, ben, gm):
    charged = await gm.click(await gm("gm charge", to="Mara", amount="$100,000"), "Charge")
    seen = await ben("ledger entry", number=charged.entry)
    assert "$100,000.00" in seen
    assert "short" not in seen
    assert "short" in await mara("ledger entry", number=charged.entry)
    asked = await gm("gm charge", to="Mara", amount="$1", secret=True)
    assert (await gm.click(asked, "Charge")).private


async def test_a_gm_imports_and_forgives_arrears(mara, gm):
    await gm.click(await gm.imports("name,arrears\nMara Voss,$50; 10 Balance\n"), "Import")
    roster = await gm.exports()
    assert b"10 Balance; $50.00" in roster
    assert "Nothing to import" in await gm.imports(roster)
    await gm("gm set", character="Mara", field="arrears", value="none")
    assert "Arrears" not in await mara("character sheet")


async def test_standing_orders_are_set_shown_settled_and_removed(mara, dex, gm):
    await gm("gm party save", name="Crew", members="Mara")
    await gm("gm standing add", name="Job", to="Crew, Dex", pay="$100", charge="$40")
    shown = await gm("gm standing show")
    assert "Each gets $100.00 and pays $40.00\nFor Crew; Dex Órlan" in shown
    assert "$100.00 from Job · Job takes $40.00" in await gm.click(await who_needs(gm), "Income")
    preview = await gm("cycle end")
    assert "Job takes $40.00" in preview
    digest = await gm.click(preview, "End cycle")
    entry = await mara("ledger entry", number=digest.entry)
    assert "Mara Voss's accounts" in entry
    assert "Dex Órlan's accounts" not in entry
    exported = await gm.exports("standing orders")
    assert "Nothing to import" in await gm.imports(exported, holds="standing orders")
    await gm("gm standing remove", name="job")
    assert "none yet" in await gm("gm standing show")
    await gm.click(await gm.imports(without_notes(exported), holds="standing orders"), "Import")
    assert (await gm("gm standing show")).text == shown.text


async def test_an_order_for_a_hidden_npc_is_secret(gm):
    await gm("character create", name="Spy", npc=True, hidden=True)
    assert (await gm("gm standing add", name="Bribe", to="Spy", pay="$5")).private
    preview = await gm.imports("name,to,pay\nHush,Spy,$9\n", holds="standing orders")
    assert (await gm.click(preview, "Import")).private


@pytest.mark.parametrize(
    ("command", "options", "advice"),
    [
        ("gm charge", {"to": "Mara", "amount": "50"}, "needs its unit"),
        ("gm charge", {"to": "Mara", "amount": ";"}, "how much"),
        ("gm charge", {"to": "Nobody", "amount": "$5"}, "Nobody"),
        ("gm standing add", {"name": "Rent", "to": "Mara"}, "to pay, or to charge"),
        ("gm standing add", {"name": "Rent", "to": ",", "pay": "$5"}, "whom"),
        ("gm standing remove", {"name": "Rent"}, "no standing order called “Rent”"),
        ("gm award", {"to": "Mara", "days": "5"}, "has no Training sheet yet"),
    ],
)
async def test_bad_input_is_refused_with_advice(mara, gm, command, options, advice):
    assert advice in await gm.refused(command, **options)


async def test_a_purchase_waits_until_arrears_are_paid(ana, gm):
    await ana("character create", name="Lia")
    await gm.click(await gm("gm charge", to="Lia", amount="7 gp"), "Charge")
    await gm("gm award", to="Lia", coins="10 gp")
    assert "arrears, which come first" in await ana.refused("shop buy", item="coins: Handaxe")
    assert "arrears, which come first" in await ana.refused("party deposit", amount="5 gp")
    await ana("cycle pay")
    assert "Lia bought Dagger" in await ana("shop buy", item="coins: Dagger")
