import pytest


async def test_a_bulk_award_is_one_entry_that_lists_each_change(mara, dex, gm):
    card = await gm("gm award", to="everyone", wealth="$500", balance="+10", reason="The heist")
    assert "Dex Órlan\nGains $500.00\n+10 Balance" in card
    assert "Mara Voss\nGains $500.00\n+10 Balance" in card
    assert card.footer == "Entry 5 · The heist"


async def test_it_says_who_was_skipped_and_gives_them_no_part_of_it(mara, dex, gm):
    await gm("gm award", to="Dex", balance="1,000,000")
    card = await gm("gm award", to="Mara, Dex", wealth="+1", balance="5")
    assert "Skipped Dex Órlan: Dex Órlan's Balance cannot pass" in card
    await dex.refused("wealth show")
    assert "Balance +5" in await mara("resources show")


async def test_a_name_may_hold_a_comma(mara, gm):
    await gm("character create", name="Kane, the Bold")
    assert "2 characters" in await gm("gm award", to="Kane, the Bold, Mara, mara voss", balance="5")


async def test_levels_pay_as_they_go(dex, gm):
    assert "Reaches level 14; Resources skill rises to +23" in await gm(
        "gm award", to="Dex", levels="2"
    )


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"to": "Mara"}, "Say what to award"),
        ({"to": "Mara, Nobody", "wealth": "+1"}, "no character called “Nobody”"),
        ({"to": " , ", "wealth": "+1"}, "names no one"),
        ({"to": "Mara", "wealth": "+9999"}, "from −30 to 100"),
        ({"to": "Mara", "wealth": "+100"}, "at most"),
        ({"to": "Mara", "balance": "7"}, "multiple of 5"),
        ({"to": "Mara", "balance": str(2**53 - 1)}, "to 1,000,000"),
    ],
)
async def test_a_bad_award_is_refused(mara, gm, options, advice):
    assert advice in await gm.refused("gm award", **options)


async def test_no_recipients_is_a_refusal(gm):
    assert "names no one" in await gm.refused("gm award", to="everyone", balance="5")


async def test_the_list_of_names_is_suggested_one_at_a_time(mara, dex, gm):
    assert await gm.suggestions("gm award", "to", "Mara Voss, or") == ["Mara Voss, Dex Órlan"]


async def test_nothing_is_offered_of_a_game_that_is_off(gm, mara):
    await gm("campaign set", setting="systems", value="wealth, coins")
    assert "Say what to award: wealth, coins, levels, xp or amount." in await gm.refused(
        "gm award", to="Mara"
    )
    refusal = await gm.refused("gm grant", to="Mara", item="Rope", system="shells")
    assert "is not one of wealth or coins." in refusal
    assert set(await gm.suggestions("gm catalogue show", "catalogue")) == {"item", "ware"}
