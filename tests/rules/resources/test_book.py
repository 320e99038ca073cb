"""The rulebook's printed tables and examples, and the edges of its sums."""

import pytest

from rules.resources import book


@pytest.mark.parametrize(("balance", "gain"), [(-15, 5), (-5, 5), (0, 0), (10, 0)])
def test_only_a_debt_recovers(balance, gain):
    assert book.recovery(balance) == gain


def test_all_that_is_added_to_a_check():
    assert sum(book.check_bonus(22, -15, 0, ascetic=False, haggled=False)) == 7
    assert sum(book.check_bonus(22, -15, 10, ascetic=False, haggled=True)) == 22
    assert sum(book.check_bonus(22, 0, 0, ascetic=True, haggled=False)) == 17


def test_purchases_stop_only_beyond_the_skill():
    assert not book.purchases_stop(15, -15)
    assert book.purchases_stop(14, -15)


def test_a_check_is_hopeless_only_if_a_twenty_falls_short():
    assert not book.is_hopeless(20, 40)
    assert book.is_hopeless(19, 40)


@pytest.mark.parametrize(
    ("skill", "allowed"),
    [(22, [0, 5, 10]), (20, [0, 5, 10]), (19, [0, 5]), (10, [0, 5]), (9, [0]), (-12, [0])],
)
def test_overspend_goes_up_to_half_the_skill_in_fives(skill, allowed):
    assert list(book.overspends_allowed(skill)) == allowed
    assert book.most_overspend(skill) == book.most_investment(skill) == allowed[-1]


def test_overspend_costs_its_bonus_or_double_on_a_failure():
    assert book.overspend_penalty(10, succeeded=True) == 10
    assert book.overspend_penalty(10, succeeded=False) == 20


@pytest.mark.parametrize(("level", "jedi", "ascetic"), [(4, 2, False), (5, 3, True), (1, 1, True)])
def test_asceticism_takes_more_than_half_the_levels(level, jedi, ascetic):
    assert book.is_ascetic(level, jedi) == ascetic


@pytest.mark.parametrize(
    ("cost", "dc"),
    [(10, 5), (50, 10), (100, 15), (500, 20), (1000, 25), (5000, 30), (10_000, 35), (50_000, 40)],
)
def test_the_chart(cost, dc):
    assert book.dc_of(cost) == dc


@pytest.mark.parametrize("power", range(1, 15))
def test_the_chart_goes_on(power):
    assert (book.dc_of(10**power), book.dc_of(5 * 10**power)) == (10 * power - 5, 10 * power)


@pytest.mark.parametrize(
    ("cost", "counted"),
    [
        (1, 10),
        (9, 10),
        (25, 10),
        (26, 50),
        (259, 100),
        (260, 500),
        (759, 500),
        (760, 1000),
        (990, 1000),
        (71_000, 50_000),
        (76_000, 100_000),
    ],
)
def test_the_first_two_digits_are_replaced(cost, counted):
    assert book.round_cost(cost) == counted


@pytest.mark.parametrize(
    ("trained", "ascetic", "at_level_3"),
    [(False, False, 3000), (True, False, 15_000), (False, True, 1500), (True, True, 1500)],
)
def test_starting_credits(trained, ascetic, at_level_3):
    assert book.starting_credits(3, trained=trained, ascetic=ascetic) == at_level_3


def test_the_wealth_talents_table():
    printed = [5] * 5 + [10] * 5 + [15] * 5 + [20] * 5
    assert [book.talent_bonus(level) for level in range(1, 21)] == printed


def test_overspend_is_wasted_only_where_the_known_total_still_falls_short():
    assert book.is_overspend_wasted(10, total=39, dc=40)
    assert not book.is_overspend_wasted(10, total=40, dc=40)
    assert not book.is_overspend_wasted(0, total=29, dc=40)
