"""Investing, passing Balance on, and what a cycle's end does."""

from collections import Counter

import pytest

from rules.characters.naming import character_named
from rules.engine import Refusal
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.investing import Invest, WithdrawFromPot
from rules.resources.loans import Lend, Repay
from rules.resources.organisations import Authorise, Found, GiveFromOrganisation
from rules.resources.purchase import Purchase
from rules.resources.readers import MOST_BALANCE
from rules.resources.sheet import Loan, ResourcesSheet
from tests.support.desk import Desk
from tests.support.gifts import gift


def holder(desk, player=1, **fields):
    character = desk.character(f"Player {player}", player=player)
    desk.put(ResourcesSheet(owner=character, **{"trained": True, "other": 17} | fields))
    return character


def sheet(desk, character):
    return desk.books.find(ResourcesSheet, character)


@pytest.mark.parametrize(
    ("before", "decay", "after"),
    [
        (-15, "off", -10),
        (-5, "off", 0),
        (0, "off", 0),
        (10, "off", 10),
        (10, "on", 5),
        (0, "on", 0),
        (-5, "on", 0),
    ],
)
def test_recovery_and_decay(desk, before, decay, after):
    dex = holder(desk, balance=before)
    desk.set("balance_decay", decay)
    desk.end_cycle()
    assert sheet(desk, dex).balance == after


@pytest.mark.parametrize(
    ("total", "pot"), [(9, 0), (10, 5), (14, 5), (15, 30), (19, 30), (20, 75), (24, 75), (25, 150)]
)
def test_the_gambling_table_with_wisdom_and_two_for_each_gambler_talent(desk, total, pot):
    dex = holder(desk, pot=15, wisdom=1, gambler=2)
    desk.end_cycle(total - 5)
    assert sheet(desk, dex).pot == pot


def test_the_gm_can_edit_the_table(desk):
    dex = holder(desk, pot=10)
    desk.set("gambling_table", "12+: x3; 2: 1.5")
    desk.end_cycle(11)
    assert sheet(desk, dex).pot == 15


def test_the_request_to_invest_shows_what_a_count_over_the_die_gives(desk):
    card, pots = desk.play(1, Invest(holder(desk, pot=5, wisdom=6), 10)), Counter()
    for face in range(1, 21):
        played = Desk()
        dex = holder(played, pot=10, wisdom=6)  # The pot of 5 is not for the table to see.
        played.end_cycle(face)
        pots[sheet(played, dex).pot] += 5
    expected = [
        f"{n}% chance: {f'becomes {pot} Balance' if pot else 'all lost'}"
        for pot, n in sorted(pots.items())
    ]
    assert list(card.report.sections[0].lines) == expected


def test_a_pot_at_the_limit_does_not_block_the_cycle(desk):
    dex, other = holder(desk, pot=MOST_BALANCE, balance=MOST_BALANCE), holder(desk, 2, balance=-5)
    desk.end_cycle(20)
    assert (sheet(desk, dex).pot, sheet(desk, other).balance) == (MOST_BALANCE, 0)
    with pytest.raises(Refusal, match="cannot pass"):
        desk.play(1, WithdrawFromPot(dex, 5))


@pytest.mark.parametrize(
    ("fields", "why"),
    [({"trained": False}, "trained"), ({"balance": -5}, "0 or more"), ({"other": 14}, "5 at most")],
)
def test_who_cannot_invest(desk, fields, why):
    with pytest.raises(Refusal, match=why):
        desk.play(1, Invest(holder(desk, **fields), 10))


def test_one_deposit_a_cycle_into_one_pot(desk):
    dex = holder(desk, balance=20)
    desk.gm(Invest(dex, 10))
    with pytest.raises(Refusal, match="invest once a cycle"):
        desk.gm(Invest(dex, 5))
    desk.end_cycle(15)
    desk.gm(Invest(dex, 5))
    assert (sheet(desk, dex).balance, sheet(desk, dex).pot) == (5, 25)


def test_the_digest_counts_retries_and_the_count_starts_again(desk):
    dex = holder(desk)
    for _ in range(3):
        desk.play(1, ResourcesCheck(dex, Purchase(None, 71_000), 10))
    assert "3 tries at DC 40" in desk.end_cycle()
    assert "try" not in desk.play(1, ResourcesCheck(dex, Purchase(None, 71_000), 10))


def test_only_ones_own_balance_passes_freely(desk):
    dex, ione = holder(desk, balance=10), holder(desk, 2, balance=5)
    assert desk.play(1, gift(dex, ione, "balance", 15)).needs_gm
    desk.play(1, gift(dex, ione, "balance", 10))
    assert (sheet(desk, dex).balance, sheet(desk, ione).balance) == (0, 15)
    assert desk.play(2, gift(ione, dex, "balance", 10)).needs_gm
    desk.end_cycle()
    assert not desk.play(2, gift(ione, dex, "balance", 15)).waits


def test_a_loan_beyond_the_balance_needs_the_borrower_and_then_a_gm(desk):
    dex, ione = holder(desk), holder(desk, 2)
    accepted = desk.press(desk.play(1, Lend(dex, ione, 10, 5)), "Accept", by=2)
    desk.press(accepted, "Approve")
    assert (sheet(desk, dex).balance, desk.books.find(Loan, ione, str(dex)).owed) == (-10, 15)
    desk.end_cycle()
    assert desk.books.find(Loan, ione, str(dex)).owed == 15
    with pytest.raises(Refusal, match="Only 15"):
        desk.play(2, Repay(ione, dex, 20))
    desk.press(desk.play(2, Repay(ione)), "Approve")
    assert (sheet(desk, dex).balance, sheet(desk, ione).balance) == (10, -5)
    assert desk.books.owned(Loan, ione) == []


def test_an_organisation_takes_part_in_cycles_and_its_balance_moves_only_with_a_gm(desk):
    dex = holder(desk)
    desk.gm(Found("Guild", 60, 5))
    guild = character_named(desk.books, "Guild").id
    desk.gm(Authorise(guild, (dex,)))
    assert desk.play(1, GiveFromOrganisation(dex, dex, 5, guild)).needs_gm
    desk.press(desk.play(1, Invest(dex, 30, guild)), "Approve")
    desk.end_cycle(15)
    assert (sheet(desk, guild).balance, sheet(desk, guild).pot) == (-20, 60)


def test_authority_for_a_crowd_does_not_store_every_name_for_each_of_them(desk):
    names = [f"Agent {number} of the long and winding road" for number in range(20)]
    agents = tuple(desk.character(name) for name in names)
    desk.gm(Found("Guild", 60))
    granted = desk.gm(Authorise(character_named(desk.books, "Guild").id, agents))
    assert all(name in granted for name in names)
    assert {len(part.summary) for part in granted.parts} == {500}
