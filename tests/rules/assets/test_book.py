"""The chapter prints no worked example, so these are its stated figures, and the bot's rulings."""

import pytest

from rules.assets import book


def test_five_levels_bring_one_asset_each_and_five_bring_two():
    caps = [book.asset_cap(level) for level in range(1, 13)]
    assert caps == [1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 15, 15]


@pytest.mark.parametrize(
    ("level", "gained", "starting_asset", "owed"),
    [
        (1, 0, False, 0),
        (1, 0, True, 1),
        (2, 1, True, 0),
        (4, 0, False, 3),
        (7, 6, False, 1),
        (3, 9, False, 0),
    ],
)
def test_what_earlier_levels_still_owe(level, gained, starting_asset, owed):
    assert book.assets_owed(level, gained, starting_asset=starting_asset) == owed


def test_a_grant_is_locked_until_the_cap_reaches_the_total():
    assert [book.is_locked(level, 7) for level in (5, 6, 7)] == [True, False, False]
    assert book.usual_refund(locked=True) == "later"
    assert book.usual_refund(locked=False) == "now"


@pytest.mark.parametrize(
    ("kind", "vehicles", "points", "boarding", "repair"),
    [
        ("combat", True, "hp", True, False),
        ("exploration", True, "ep", False, True),
        ("stealth", False, "ep", False, False),
    ],
)
def test_what_each_scenario_allows(kind, vehicles, points, boarding, repair):
    assert book.allows_vehicles(kind) == vehicles
    assert book.points_at_stake(kind) == points
    assert book.allows_boarding(kind) == boarding
    assert book.allows_repair(kind) == repair


def test_passengers_take_half_of_an_area_attack_rounded_down():
    assert [book.damage_to_passengers(damage) for damage in (1, 7, 8)] == [0, 3, 4]


def test_points_stay_between_nothing_and_full():
    assert [book.after_hit(20, damage) for damage in (7, 20, 99)] == [13, 0, 0]
    assert [book.after_healing(13, healing, 20) for healing in (4, 99)] == [17, 20]


def test_a_stat_track_starts_at_one_and_stops_at_five():
    assert [book.after_change(book.BASE_TRACK, change) for change in (-8, -2, 9)] == [-5, -1, 5]


@pytest.mark.parametrize(
    ("cause", "reaches"), [("enemy", True), ("ally", False), ("disease", False)]
)
def test_only_an_enemy_moves_a_vehicles_tracks_or_its_passengers(cause, reaches):
    assert book.change_reaches_vehicle(cause) == reaches
    assert book.change_reaches_passengers(cause, area=True) == reaches
    assert not book.change_reaches_passengers(cause, area=False)


def test_a_capture_needs_no_passenger_left_and_some_boarder():
    assert book.is_captured(passengers_left=0, boarders_left=1)
    assert not book.is_captured(passengers_left=1, boarders_left=5)
    assert not book.is_captured(passengers_left=0, boarders_left=0)
