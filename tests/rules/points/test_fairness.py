"""Starting XP, loose names, changed prices and private holdings."""

import pytest

from data.formats.upgrades import read_record
from rules.economy.handover import GiveItem
from rules.points.actions import BuyEquipment, PointsSetUp
from rules.points.equipment import EQUIPMENT
from tests.support.gifts import gift


@pytest.fixture
def tuck(desk):
    return desk.character("Tuck", player=1, points="1xR7")


def test_a_setup_above_twenty_xp_waits(desk, tuck):
    assert desk.play(1, PointsSetUp(tuck, 21)).needs_gm
    assert not desk.play(1, PointsSetUp(tuck, 20)).waits


@pytest.mark.parametrize("typed", ["any", "none"])
def test_the_limit_can_be_lifted(desk, tuck, typed):
    desk.set("starting_xp", typed)
    assert not desk.play(1, PointsSetUp(tuck, 5000)).waits


@pytest.mark.parametrize(("stored", "read"), [("null", 20), ("0", 0), ("90", 90)])
def test_only_a_stored_none_takes_the_new_default(stored, read):
    (settings,) = read_record(f'{{"is":"points.settings","starting_xp":{stored}}}', 1)
    assert settings.starting_xp == read


@pytest.mark.parametrize("typed", ["MagnifyingGlass", "magnifying-glass+1"])
def test_equipment_is_found_by_a_loosely_typed_name(desk, tuck, typed):
    assert "Magnifying glass +1" in desk.play(1, BuyEquipment(tuck, typed))
    assert "Magnifying glass +1" in desk.play(
        1, GiveItem(tuck, desk.character("Dex"), "points", typed)
    )


def test_approving_a_purchase_whose_price_has_changed_shows_the_new_one(desk, tuck):
    desk.set("approvals", "everything")
    request = desk.play(1, BuyEquipment(tuck, "Ropes"))
    desk.put(EQUIPMENT.get(desk.books, "Ropes"), level=4)
    again = desk.press(request, "Approve")
    assert again.needs_gm
    assert "1 point of size 4" in again


def test_a_gift_keeps_the_takers_holdings_private(desk, tuck):
    dex = desk.character("Dex", player=2, points="2xR9")
    report = desk.play(1, gift(tuck, dex, "points", "1xR1")).report
    public = [line for each in report.sections if not each.private for line in each.lines]
    assert "R9" not in " ".join([*report.lines, *public])
