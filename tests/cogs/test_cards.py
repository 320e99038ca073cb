"""One card for one piece of business, with the figure that matters first."""

import discord
import pytest

from cogs.render import layout
from tests.support.table import Reply


def cards_in(person):
    return len(person.channel.history())


async def test_a_check_its_retries_and_its_payment_are_one_card(mara, dice):
    before = cards_in(mara)
    dice.load(3, 14)
    card = await mara("wealth check", item="Lab rig", pdc=31)
    assert card.title == "Mara Voss did not find Lab rig for sale"
    await mara.click(card, "Roll again")
    assert card.title == "Mara Voss found Lab rig for sale"
    await mara.click(card, "Pay exactly")
    assert card.raw.splitlines() == [
        "### 🛒 Mara Voss bought Lab rig",
        "**$12,589.25** · paid exactly",
        "-# Try 1: rolled 3 + 17 for wealth = 20, needed 31 to find it",
        "-# Try 2: rolled 14 + 17 for wealth = 31, needed 31 to find it",
        "-# Entries 3, 4 and 5",
    ]
    assert card.buttons == []
    assert not card.private
    assert cards_in(mara) == before + 1


async def test_a_checks_entry_shows_its_earlier_tries(mara, dice, table):
    dice.load(3)
    card = await mara("wealth check", pdc=31)
    await table.restart()
    await mara.click(card, "Take 20")
    entry = await mara("ledger entry", number=4)
    assert "Try 1 failed: rolled 3 + 17 for wealth = 20, needed 31 to find it" in entry
    assert " · kept trying: 20 + 17 for wealth = 37, needed 31 to find it" in entry


async def test_a_long_run_of_misses_keeps_the_last_ten(mara, dice):
    dice.load(*[1] * 12)
    card = await mara("wealth check", pdc=31)
    for _ in range(11):
        await mara.click(card, "Roll again")
    assert "Try 2 " not in card
    assert "Try 3 failed:" in card
    assert "Try 11 failed:" in card  # The twelfth stands beside the price.


@pytest.mark.parametrize(
    ("pdc", "uncommon", "tries"),
    [
        (
            25,
            False,
            [
                "Take 10 (sure to work, free)",
                "Take 20 (sure to work, free)",
                "Roll again (65% chance, free)",
            ],
        ),
        (31, True, ["Roll again (35% chance, 31 hours)", "Take 20 (sure to work, 620 hours)"]),
    ],
)
async def test_a_miss_offers_each_try_that_could_succeed(mara, dice, pdc, uncommon, tries):
    dice.load(1)
    card = await mara("wealth check", pdc=pdc, uncommon=uncommon)
    assert card.buttons == [*tries, "Walk away"]


async def test_a_retry_takes_the_hours_on_its_label(mara, dice):
    dice.load(1)
    await mara.click(await mara("wealth check", pdc=31, uncommon=True), "Take 20")
    assert "651 hours" in await mara("wealth show")


async def test_a_secret_check_stays_secret_to_its_payment(mara, ben, dice):
    dice.load(1)
    card = await mara("wealth check", item="BMW M3", secret=True)
    await mara.click(card, "Take 20")
    paid = await mara.click(card, "Pay exactly")
    assert paid.message.id == card.message.id
    assert paid.private
    assert "Secret" in paid.footer
    assert "BMW" not in await ben("ledger show")


async def test_another_persons_press_leaves_the_card_alone(mara, ben, dice):
    dice.load(1)
    card = await mara("wealth check", pdc=31)
    before = (card.raw, card.buttons)
    await ben.refused_click(card, "Take 20")
    assert (card.raw, card.buttons) == before


async def test_undoing_a_try_takes_along_what_came_of_it(mara, gm, dice):
    dice.load(1)
    card = await mara("wealth check", pdc=31)
    await mara.click(card, "Take 20")
    await mara.click(card, "Pay exactly")
    preview = await gm("gm undo", entry=3)
    await gm.click(preview, preview.buttons[0])
    assert "$50,118.72" in await mara("wealth show")


async def test_resources_offers_a_roll_after_taking_10_and_never_take_20(dex, dice):
    card = await dex("resources check", item="Starfighter", cost="71k", take=10)
    assert card.buttons == ["Roll again (15% chance, free)", "Buy anyway (−5 Balance)", "Walk away"]
    dice.load(2)
    await dex.click(card, "Roll again")
    assert card.buttons == ["Buy anyway (−5 Balance)", "Walk away"]  # The 2 stands.
    await dex.click(card, "Buy anyway")
    assert card.title == "Dex Órlan bought Starfighter anyway"
    assert "Try 1: Without rolling: 10 base + 22 skill = 32" in card
    assert "Try 2: d20 (2) + 22 skill = 24" in card


async def test_a_free_retry_does_not_overspend_again(dex, gm, dice):
    await gm("campaign set", setting="retries", value="free")
    dice.load(1, 1)
    card = await dex("resources check", cost="5k", overspend=5)
    await dex.click(card, "Roll again")
    assert "Try 2: d20 (1) + 22 skill − 10 Balance = 13" in card


async def test_overspend_is_offered_where_buying_anyway_would_need_a_gm(dex, gm, dice):
    await gm("gm set", character="Dex", field="balance", value="-5")
    dice.load(19)
    card = await dex("resources check", cost="50k")  # 19 + 22 − 5 is 4 short of DC 40.
    await dex.click(card, "Overspend 5 Balance (100%)")
    assert "bought" in card.title
    assert "Balance −5 → −10" in await dex.in_full(card)


@pytest.fixture
async def two_sevens(ana, gm):
    await ana("character create", name="Tess")
    await gm("gm award", to="Tess", wealth="$6151.08; $5011.87")
    return ana


async def test_the_plans_button_pays_the_price_shown(two_sevens):
    # PDC 23 is 16 above +7, so the WB falls by 2. The smaller +7 loses the fewer dollars.
    assert round(5011.87 * (1 - 10**-0.2), 2) == 1849.59
    assert round(6151.08 * (1 - 10**-0.2), 2) == 2270.01
    odds = await two_sevens("wealth odds", item="Drone", pdc=23)
    assert "Keep looking until you find a seller." in odds
    paid = await two_sevens.click(odds, "Buy for $1,849.59")
    assert "**$1,849.59** · the rulebook's chart took a share" in paid.raw
    assert odds.private
    assert "bought" not in odds
    assert not paid.private
    assert "$9,313.36" in await two_sevens("wealth show")  # 6,151.08 + 5,011.87 − 1,849.59


async def test_a_plan_that_has_changed_is_not_paid(two_sevens):
    odds = await two_sevens("wealth odds", pdc=23)
    await two_sevens("wealth fold")
    assert "nothing was paid" in await two_sevens.refused_click(odds, "Buy for")


async def test_a_plan_is_not_paid_at_a_new_price(mara, gm):
    await gm("gm catalogue item", name="Drone", pdc="30")
    odds = await mara("wealth odds", item="Drone")
    await gm("gm catalogue item", name="Drone", pdc="31")
    assert "nothing was paid" in await mara.refused_click(odds, "Split and buy for")


async def test_a_plan_outlasts_a_change_to_another_wb(two_sevens, gm):
    odds = await two_sevens("wealth odds", pdc=23)
    await gm("gm award", to="Tess", wealth="+30")
    assert "$1,849.59" in await two_sevens.click(odds, "Buy for $1,849.59")


async def test_a_plan_splits_first_and_waits_for_a_gm_where_purchases_do(mara, gm):
    await gm("campaign set", setting="approvals", value="everything")
    request = await mara.click(await mara("wealth odds", pdc=30), "Split and buy for $9,247.97")
    assert "$50,118.72" in await mara("wealth show")
    assert "a purse was split into $25,059.36 and" in await gm.click(request, "Approve")
    assert "$40,870.75" in await mara("wealth show")


async def test_a_plan_whose_roll_misses_pays_nothing_and_can_be_retried(mara, dice):
    odds = await mara("wealth odds", pdc=31, uncommon=True)
    price = odds.buttons[0].split()[-1]
    dice.load(1, 20)
    card = await mara.click(odds, "Split, roll and buy")
    assert "$50,118.72" in await mara("wealth show")
    await mara.click(card, "Roll again")
    assert any(price in label for label in card.buttons)


@pytest.fixture
async def partner(ben, gm):
    await ben("character create", name="Dex")
    await gm("gm award", to="Dex", wealth="+14")
    return ben


async def test_a_pool_out_of_reach_says_so_and_asks_no_one(mara, partner):
    card = await mara("wealth pool", partners="Dex +14", pdc=40)  # With +17, it makes +19 at most.
    assert card.title.startswith("Out of reach")
    assert card.buttons == []
    assert "+14" not in card
    assert not card.private
    assert "Accept" in (await mara("wealth pool", partners="Dex +14", pdc=38)).buttons


async def test_a_pools_reach_goes_by_no_purse_that_was_not_named(mara, partner):
    assert "Accept" in (await mara("wealth pool", partners="Dex", pdc=45)).buttons
    assert "Accept" in (await mara("wealth pool", partners="Dex +30", pdc=45)).buttons


async def test_a_pools_retry_needs_no_second_consent(mara, partner, dice):
    dice.load(1)
    card = await partner.click(await mara("wealth pool", partners="Dex", pdc=38), "Accept")
    await mara.click(card, "Take 20")
    await mara.click(card, "Pay exactly")
    assert "with pooled money" in card.title
    assert "Try 1: rolled 1 + 18 for wealth = 19" in card


async def test_a_pools_retry_asks_again_when_a_stake_has_changed(mara, partner, gm, dice):
    dice.load(1)
    card = await partner.click(await mara("wealth pool", partners="Dex", pdc=38), "Accept")
    await gm("gm award", to="Dex", wealth="+20")
    assert "Accept" in (await mara.click(card, "Take 20")).buttons


async def test_money_reads_dollars_first(mara, partner, gm):
    gift = await mara("wealth give", to="Dex", amount="$500")
    assert gift.title == "Mara Voss gave Dex $500.00"
    assert "Gains $500.00" in await gm("gm award", to="Dex", wealth="$500")
    sale = await gm("wealth sell", item="Idol", pdc=33, character="Dex")
    assert sale.raw.splitlines()[1].startswith("**$10,000.00**")  # PDC 33 − 23 is WB +10.


async def test_a_name_that_is_a_command_is_not_a_link(mara, ben, gm):
    await ben("character create", name="/gm undo")
    await mara("wealth give", to="/gm undo", amount="$5")
    await gm("gm award", to="everyone", wealth="$5")
    await gm("campaign set", setting="approvals", value="everything")
    request = await mara("wealth give", to="ben", amount="$5")
    assert "to /gm undo" in request.raw
    assert not any("</gm undo" in Reply.of(each).raw for each in mara.channel.history())
    assert "</character list:" in (await mara.refused("wealth give", to="Nobody", amount="$5")).raw


async def test_a_name_that_is_a_command_is_not_a_link_in_a_notice(mara, ben, gm, table):
    await ben("character create", name="/gm undo")
    staff = table.home.guild.create_text_channel("staff")
    await gm("campaign set", setting="gm_channel", value=staff.mention)
    await gm("campaign set", setting="approvals", value="everything")
    await mara("wealth give", to="ben", amount="$5")
    assert "to /gm undo" in str([each.to_dict() for each in staff.last_message.components])


@pytest.mark.parametrize("reason", ["see /privacy forget", "a” /privacy forget “b"])
async def test_an_old_reason_that_names_a_command_is_not_a_link(mara, gm, reason):
    award = await gm("gm award", to="Mara", wealth="$5", reason=reason)
    for card in (await mara("ledger show"), await mara("ledger entry", number=award.entry)):
        assert "/privacy forget" in card
        assert "</privacy" not in card.raw


async def test_typed_text_that_is_a_command_is_not_a_link(mara):
    card = await mara("wealth check", item="a /wealth fold b", pdc=10, take=10)
    assert "found a /wealth fold b" in card.raw


def test_a_sent_cards_file_and_picture_are_found_in_its_components():
    cdn = "https://cdn.invalid/attachments/1/2"
    picture = {"media": {"url": f"{cdn}/chart.png?ex=1&is=2"}, "description": "A rising line"}
    children = [{"type": 12, "items": [picture]}, {"type": 13, "file": {"url": f"{cdn}/a.csv"}}]
    frame = discord.Container({"type": 17, "components": children}, None)
    gallery, file = layout.attachments_in(frame)
    (shown,) = gallery.items
    assert (shown.media.url, shown.description) == ("attachment://chart.png", "A rising line")
    assert file.media.url == "attachment://a.csv"
