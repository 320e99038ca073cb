"""A GM's first month, through slash commands alone."""

from tests.support.files import csv_rows, values_in


def column(roster, name):
    return {row["name"]: row[name] for row in csv_rows(roster)}


async def test_a_gms_month(table, gm, ana, ben, dice):
    rows = ["Mara,ana,3,+17,14,0,,", "Dex,ben,8,,14,0,,", "Lia,,3,,,,Rogue,Climb"]
    rows += [f"Hero {n},,5,+{n % 12},10,-10,," for n in range(4, 41)]
    roster = "\n".join(["Name,Player,Level,Wealth,Resources Skill,Balance,Class,Plan", *rows])
    assert "Imported 40 characters" in await gm.click(await gm.imports(roster), "Import")

    market = await table.home.thread(table.home.channel)
    dice.load(12)
    failed = await ana.at(market)("wealth check", item="Lab rig", pdc=31)
    found = await gm.at(market)("gm rejudge", entry=failed.entry, modifier=2, reason="Her contact")
    assert "$37,529.47" in await gm.in_full(await ana.at(market).click(found, "Pay exactly"))

    await gm("gm party save", name="Raiders", members="Dex, Hero 4, Hero 5, Hero 6, Hero 7, Hero 8")
    mistake = await gm("gm award", to="Raiders", balance="+50")
    await ben("resources give", to="Mara", amount="20")
    preview = await gm("gm undo", entry=mistake.entry)
    assert "Also undoes: Dex gave Mara 20 Balance" in preview
    assert preview.buttons == [
        "Undo, taking what is left",
        "Undo with 1 later entry",
        "Undo, leaving out Dex",
        "Cancel",
    ]
    await gm.click(preview, "Undo with")
    await gm("gm award", to="Raiders", balance="+5")

    dice.load(8, *[5] * 5)
    assert "Lia · Climb: +8 training points" in await gm.click(
        await gm("cycle advance", days=7), "Advance"
    )
    digest = await gm.click(await gm("cycle end"), "End cycle 1")
    assert "Lia · Climb: +25 training points · rose to rank 2" in digest
    assert not digest.message.attachments

    exported = await gm.exports()
    balances = column(exported, "balance")
    assert [balances[name] for name in ("Mara", "Dex", "Hero 4", "Hero 9")] == ["0", "5", "0", "-5"]

    other = await table.another_server()
    await other.gm.click(
        await other.gm.imports(await gm.exports("backup"), "backup.json.gz"), "Import"
    )
    assert values_in(await other.gm.exports()) == values_in(exported)
    assert await other.gm.exports("ledger") == await gm.exports("ledger")
    assert (await other.gm("cycle status")).text == (await gm("cycle status")).text
    assert await other.faults() == []
