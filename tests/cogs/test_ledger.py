import re


def numbers(card):
    return [int(number) for number in re.findall(r"^(\d+) · ", card.text, re.MULTILINE)]


async def test_an_entry_shows_who_the_dice_and_the_change(mara, dice):
    dice.load(14)
    paid = await mara.click(await mara("wealth check", pdc=31), "Pay exactly")
    assert "Dice: d20 (14)" in await mara("ledger entry", number=paid.entry - 1)
    card = await mara("ledger entry", number=paid.entry)
    assert "By ana" in card
    assert "purses +17 ($50,118.72) → +15 ($37,529.47)" in card
    assert "no entry 99" in await mara.refused("ledger entry", number=99)


async def test_pages_turn_both_ways_even_after_a_restart(mara, table):
    for _ in range(21):
        await mara("wealth check", pdc=5, take=10)
    card = await mara("ledger show")
    assert (numbers(card), card.buttons) == (list(range(23, 13, -1)), ["Older"])
    await table.restart()
    await mara.click(card, "Older")
    await mara.click(card, "Older")
    assert (numbers(card), card.buttons) == ([3, 2, 1], ["Newer"])
    await mara.click(card, "Newer")
    assert (numbers(card), card.buttons) == (list(range(13, 3, -1)), ["Newer", "Older"])


async def test_filtering_by_character_and_by_words(mara, dex, gm):
    await gm("gm award", to="Mara, Dex", balance="5", reason="Café job: 100%")
    assert numbers(await gm("ledger show", character="Dex")) == [5, 4, 3]
    assert numbers(await gm("ledger show", search="CAFE job: 100%")) == [5]
    assert numbers(await gm("ledger show", character="Mara", search="new wb")) == [2]
    assert numbers(await gm("ledger show", search="' OR 1=1 --")) == []
    assert numbers(await gm("ledger show", search="heading")) == []
