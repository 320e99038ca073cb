"""A counter is money wherever money goes. The figures are worked out by hand."""

import pytest

from rules.campaign.columns import SetValue
from rules.campaign.settings import ChangeSetting
from rules.campaign.sheets import sheet
from rules.characters.groups import Group
from rules.economy.charges.charge import Charge, money_owed
from rules.economy.charges.orders import AddOrder
from rules.economy.handover import GiveMoney, Spend
from rules.economy.money import Money, read_money
from rules.economy.sharing.drawing import Deposit, Withdraw
from rules.economy.sharing.estates import Bequeath
from rules.economy.sharing.payouts import Payout
from rules.economy.sharing.register import FUNDS
from rules.economy.sharing.trades import Bundle, Trade
from rules.engine import Character, Refusal
from rules.house.activities.actions import DoActivity, Repeat
from rules.house.counters import counter_called
from rules.house.records import Activity, Counter
from rules.ledger.net_change import money_in_and_out, sums_moved, wind_back
from rules.ledger.undo.action import Undo

ANA, BEN = 1, 2


class Table:
    def __init__(self, desk):
        self.desk = desk
        desk.gm(ChangeSetting("systems", "coins"))
        self.mara = desk.character("Mara", 5, ANA)
        self.dex = desk.character("Dex", 5, BEN)

    def keeps(self, name="Favour", key="1", **terms):
        self.desk.put(Counter(name, key=key, **terms))

    def counts(self, name="favour"):
        books = self.desk.books
        cast = (books.find(Character, each) for each in (self.mara, self.dex))
        return [counter_called(books, name).count(books, each) for each in cast]

    def set(self, count, name="favour"):
        return self.desk.gm(SetValue(self.mara, name, str(count)))

    def agreed(self, played):
        while played.waits:
            played = self.desk.press(played, played.labels[0])
        return played

    def undo(self, played):
        return self.agreed(self.desk.gm(Undo(played.entry)))


@pytest.fixture
def table(desk):
    return Table(desk)


def favour(count):
    return Money("counter 1", count)


def test_a_bare_number_means_what_it_did_before_there_was_a_counter(desk, table):
    desk.gm(ChangeSetting("systems", "resources"))
    table.keeps("Balance of power")
    assert read_money(desk.books, "10") == Money("balance", 10)
    assert read_money(desk.books, "10 balance of power") == favour(10)
    desk.gm(ChangeSetting("systems", "training"))
    with pytest.raises(Refusal, match="needs its unit"):
        read_money(desk.books, "10")


def test_only_what_is_tradeable_changes_hands(desk, table):
    table.keeps(start=5)
    for action in (
        GiveMoney(table.mara, table.dex, favour(2)),
        Deposit(table.mara, "everyone", favour(2)),
    ):
        with pytest.raises(Refusal, match="2 Favour cannot be passed"):
            desk.play(ANA, action)
    table.keeps(start=5, tradeable=True)
    desk.play(ANA, GiveMoney(table.mara, table.dex, favour(2)))
    desk.play(ANA, Deposit(table.mara, "everyone", favour(3)))
    assert table.counts() == [0, 7]
    assert list(FUNDS.rows(desk.books)) == [
        {"party": "everyone", "name": "favour", "amount": "3 Favour"}
    ]


def test_a_trade_swaps_it_for_money(desk, table):
    table.keeps(start=5, tradeable=True)
    desk.award(table.dex, coins="1 gp")
    swap = Trade(table.mara, table.dex, Bundle((favour(2),)), Bundle((Money("coins", 100),)))
    desk.press(desk.play(ANA, swap), "Accept", BEN)
    assert table.counts() == [3, 7]


def test_a_transfer_past_a_bound_is_refused(desk, table):
    table.keeps(start=4, least=1, most=5, tradeable=True)
    desk.play(ANA, Deposit(table.mara, "everyone", favour(2)))
    for action in (
        GiveMoney(table.dex, table.mara, favour(4)),
        Spend(table.dex, favour(4)),
    ):
        with pytest.raises(Refusal, match="3 Favour to spare, less than 4"):
            desk.play(BEN, action)
    for action in (
        Withdraw(table.dex, "everyone", favour(2)),
        Payout((table.dex,), (favour(2),)),
        Bequeath(table.dex, table.mara),
    ):
        table.set(3)
        with pytest.raises(Refusal, match="cannot go above 5 Favour"):
            desk.gm(action)
        table.set(2)
    assert table.counts() == [2, 4]


def test_a_gain_or_a_wage_stops_at_the_top_and_says_what_moved(desk, table):
    table.keeps(start=3, most=5)
    desk.put(Activity("Pray", gives="4 favour", key="pray"))
    assert desk.play(ANA, DoActivity(table.mara, "Pray")).report.figure == "+2 Favour"
    assert "No change in Favour" in desk.play(ANA, DoActivity(table.mara, "Pray"))
    desk.gm(AddOrder("Tithe", Group((table.dex,)), (favour(4),)))
    assert "2 Favour from Tithe" in desk.end_cycle()
    assert table.counts() == [5, 5]


def test_a_charge_stops_at_the_least_and_leaves_no_arrears(desk, table):
    table.keeps(start=1, least=-2)
    with pytest.raises(Refusal, match="has 1 Favour, less than 2"):
        desk.play(ANA, Spend(table.mara, favour(2)))
    charged = table.agreed(desk.gm(Charge((table.mara,), (favour(5),))))
    assert "−3 Favour; 2 Favour short, which is not owed" in charged
    assert "becomes a debt" not in charged
    assert table.counts() == [-2, 1]
    assert not money_owed(desk.books, desk.books.find(Character, table.mara))
    with pytest.raises(Refusal, match="Favour cannot be owed"):
        table.set("2 favour", "arrears")


@pytest.mark.parametrize(("tradeable", "left"), [(True, [0, 6]), (False, [3, 3])])
def test_an_heir_gets_what_is_tradeable(desk, table, tradeable, left):
    table.keeps(start=3, tradeable=tradeable)
    assert "3 Favour" in table.agreed(desk.gm(Bequeath(table.mara, table.dex)))
    assert table.counts() == left


def test_a_spare_character_cannot_pass_its_start_on(desk, table):
    table.keeps(start=3, tradeable=True)
    table.set("no", "approved")
    with pytest.raises(Refusal, match="waiting for a GM's approval"):
        desk.play(ANA, GiveMoney(table.mara, table.dex, favour(3)))


def test_an_undo_takes_back_only_what_moved_from_a_start(desk, table):
    table.keeps(start=7)
    spent = desk.play(ANA, Spend(table.mara, favour(2)))
    desk.play(ANA, Spend(table.mara, favour(1)))
    assert "gets back 2 Favour" in table.undo(spent)
    assert table.counts() == [6, 7]


def test_an_undo_can_go_below_zero_but_not_below_the_least(desk, table):
    table.keeps(least=-3)
    first, second = (desk.gm(Payout((table.mara,), (favour(count),))) for count in (2, 4))
    desk.play(ANA, Spend(table.mara, favour(6)))
    table.undo(first)
    assert table.counts() == [-2, 0]
    desk.press(desk.gm(Undo(second.entry)), "Undo, taking what is left")
    assert table.counts() == [-3, 0]


def test_the_sheet_and_history_tell_of_it_by_name(desk, table):
    table.keeps("Days off", start=7)
    corrected = table.set("9 days off", "Days off")
    assert corrected.report.lines == ["Days off set by hand."]
    spent = desk.play(ANA, Spend(table.mara, favour(5)))
    books = desk.books
    assert sheet(books, books.find(Character, table.mara), str).sections[-1].lines == ["4 Days off"]
    assert "Days off: count 7 → 9" in desk.in_full(corrected)
    moved = sums_moved(books, desk, table.mara, [corrected.entry, spent.entry])
    assert [gain.signed for (gain,) in moved.values()] == ["−5 Days off", "+2 Days off"]
    steps = list(wind_back(books, desk, desk.parts_after(0, table.mara)))
    assert list(money_in_and_out(books, steps)) == ["2 Days off came in · 5 Days off went out"]


def test_all_are_renewed_from_the_values_before(desk, table):
    table.keeps("Jail", each_cycle="0")
    table.keeps("Downtime", key="2", each_cycle="7 - jail")
    table.set(2, "jail")
    digest = desk.end_cycle()
    assert (table.counts("jail"), table.counts("downtime")) == ([0, 0], [5, 7])
    assert [each.lines for each in digest.report.sections] == [["Jail and Downtime"]]
    table.undo(digest)
    assert (table.counts("jail"), table.counts("downtime")) == ([2, 0], [0, 0])


def test_repeats_spend_before_the_renewal_which_passes_over_the_paused(desk, table):
    table.keeps(start=2, most=8, each_cycle="favour + 1d6 + 3")
    desk.put(Activity("Rest", cost="2 favour", key="rest"))
    desk.play(ANA, Repeat(table.mara, "Rest"))
    desk.gm(SetValue(table.dex, "status", "paused"))
    desk.end_cycle(1)
    assert table.counts() == [4, 2]
    desk.end_cycle(6)
    assert table.counts() == [8, 2]


def test_a_formula_that_fails_for_one_holds_up_no_one(desk, table):
    table.keeps(each_cycle="7 / favour")
    table.set(2)
    digest = desk.end_cycle()
    assert table.counts() == [3, 0]
    assert "Why Favour was not renewed: It divides by zero." in digest
