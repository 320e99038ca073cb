import pytest

from rules.campaign.settings import SwitchSystem


async def test_the_default_campaign_needs_no_setup(ana):
    card = await ana("campaign show")
    assert "A GM is anyone with Manage Server" in card
    assert "What waits for a GM: Whatever makes someone richer" in card
    assert "Days in a cycle: 30" in card
    assert "Investment returns: 10: ×0.5, 15: ×2, 20: ×5, 25: ×10" in card


async def test_a_system_turned_off_and_on_again_has_all_its_data(mara, gm):
    card = await mara("wealth check", pdc=31, take=20)
    await gm("campaign set", setting="systems", value="Resources")
    assert "Wealth is off" in await mara.refused("wealth show")
    await mara.refused_click(card, "Pay exactly")
    await gm.refused("gm award", to="Mara", wealth="+1")
    assert "$50,118.72" not in await mara("character sheet")
    await gm("campaign set", setting="systems", value="all")
    assert "$50,118.72" in await mara("character sheet")


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("aprovals", "nothing", "Did you mean approvals?"),
        ("approvals", "some", "income, everything or nothing"),
        ("cycle_days", "0", "from 1 to 3,600"),
        ("systems", "gurps", "not one of wealth"),
        ("gm_roles", "Nobody", "no single role"),
        ("log_channel", "123456789012", "no single channel"),
        ("gambling_table", "lots", "10: ×0.5"),
    ],
)
async def test_a_bad_setting_is_refused(gm, setting, value, advice):
    assert advice in await gm.refused("campaign set", setting=setting, value=value)


async def test_values_are_suggested_for_the_setting_chosen(gm):
    assert await gm.suggestions("campaign set", "value", setting="waive_small") == ["off", "on"]
    assert await gm.suggestions("campaign set", "value", setting="nonsense") == []


def test_turning_on_a_system_that_is_on_changes_nothing(desk):
    assert desk.gm(SwitchSystem("coins", on=True)).report.title == "Nothing needed changing"


async def test_a_setting_can_be_typed_as_it_is_shown(gm):
    await gm("campaign set", setting="Days in a cycle", value="7")
    assert "Days in a cycle: 7" in await gm("campaign show")
