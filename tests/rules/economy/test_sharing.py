"""What funds and estates must not be a way round."""

import pytest
from msgspec.structs import replace

from rules.assets.property import GrantProperty
from rules.assets.sheet import Property, assets_gained
from rules.assets.vehicles.records import Vehicle
from rules.calendar.actions import EndCycle
from rules.characters.groups import Group
from rules.economy.arrears import Arrears
from rules.economy.charges.orders import AddOrder
from rules.economy.lots import Lot
from rules.economy.money import Money
from rules.economy.sharing.drawing import Claim, Deposit, Stash, Withdraw
from rules.economy.sharing.estates import Bequeath
from rules.economy.sharing.funds import COMMON_FUND, units_in
from rules.economy.sharing.payouts import Payout
from rules.engine import Character, Refusal
from rules.ledger.undo.action import Undo
from rules.resources.sheet import Loan, ResourcesSheet
from rules.wealth.possessions import Possession
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.gm import GrantItem
from tests.support.gifts import gift

ANA, BEN = 1, 2
ALL = COMMON_FUND.key


def dollars(count):
    return Money("wealth", 100 * count)


@pytest.fixture
def cast(desk):
    """Ana's Mara and Twin, and Ben's Dex."""
    players = {"Mara": ANA, "Twin": ANA, "Dex": BEN}
    means = {"wealth": "$100", "balance": "20"}
    return [desk.character(name, 3, player, **means) for name, player in players.items()]


def test_a_fund_is_no_way_between_one_players_characters_even_through_a_friend(desk, cast):
    mara, twin, dex = cast
    desk.play(ANA, Deposit(mara, ALL, dollars(60)))
    assert desk.play(BEN, Withdraw(dex, ALL, dollars(60))).entry
    desk.play(BEN, Deposit(dex, ALL, dollars(90)))
    desk.play(ANA, Deposit(twin, ALL, dollars(5)))
    assert desk.play(ANA, Withdraw(twin, ALL, dollars(5))).entry
    asked = desk.play(ANA, Withdraw(twin, ALL, dollars(60)))
    assert "same player" in asked
    assert desk.press(asked, "Approve").entry
    assert desk.play(ANA, Withdraw(twin, ALL, dollars(30))).entry


def test_nor_is_a_stash(desk, cast):
    mara, twin, _ = cast
    desk.gm(GrantItem(mara, "Katana"))
    desk.play(ANA, Stash(mara, ALL, Lot("Katana")))
    assert desk.play(ANA, Claim(twin, ALL, Lot("Katana"))).needs_gm
    assert desk.play(ANA, Claim(mara, ALL, Lot("Katana"))).entry


def test_balance_from_a_fund_cannot_be_freely_passed_on(desk, cast):
    mara, _, dex = cast
    desk.play(ANA, Deposit(mara, ALL, Money("balance", 20)))
    desk.play(BEN, Withdraw(dex, ALL, Money("balance", 20)))
    assert desk.play(BEN, Deposit(dex, ALL, Money("balance", 25))).needs_gm
    assert desk.play(BEN, gift(dex, mara, "balance", 25)).needs_gm


def test_balance_decays_as_fast_in_a_fund_as_on_a_sheet(desk, cast):
    mara, _, dex = cast
    desk.set("balance_decay", "on")
    desk.play(ANA, Deposit(mara, ALL, Money("balance", 20)))
    desk.play(BEN, Deposit(dex, ALL, Money("balance", 15)))
    for left in (30, 20):  # The two had 40, and each loses 5 a cycle.
        desk.end_cycle()
        assert desk.books.find(ResourcesSheet, dex).balance == 0
        assert units_in(desk.books, COMMON_FUND, "balance") == left


def test_arrears_hold_up_a_deposit_and_are_paid_from_a_withdrawal(desk, cast):
    mara = cast[0]
    desk.play(ANA, Deposit(mara, ALL, dollars(90)))
    desk.put(Arrears(3000, owner=mara, key="wealth"))
    with pytest.raises(Refusal, match="arrears, which come first"):
        desk.play(ANA, Deposit(mara, ALL, dollars(10)))
    desk.play(ANA, Withdraw(mara, ALL, dollars(50)))
    assert sum(desk.books.find(WealthSheet, mara).purses) == 3000
    assert desk.books.get(Arrears, mara, "wealth").owed == 0


def test_undoing_a_deposit_or_a_claim_touches_no_one_else(desk, cast):
    mara, _, dex = cast
    desk.gm(Payout((mara, dex), items=(Lot("Katana", 3),)))
    first = [
        desk.play(ANA, Deposit(mara, ALL, dollars(9))),
        desk.play(ANA, Claim(mara, ALL, Lot("Katana"))),
    ]
    desk.play(BEN, Deposit(dex, ALL, dollars(4)))
    desk.play(BEN, Claim(dex, ALL, Lot("Katana")))
    for played in first:
        preview = desk.gm(Undo(played.entry))
        assert dex not in {part.owner for part in desk.press(preview, preview.labels[0]).parts}
    assert units_in(desk.books, COMMON_FUND, "wealth") == 400
    held = [(each.owner, each.quantity, each.granted) for each in desk.books.every(Possession)]
    assert held == [(0, 2, 2), (dex, 1, 1)]


def test_no_one_is_paid_if_someone_cannot_take_their_share(desk, cast):
    mara, _, dex = cast
    desk.award(dex, balance="999,980")
    with pytest.raises(Refusal, match="Dex cannot take 5 Balance, so no one was paid"):
        desk.gm(Payout((mara, dex), (Money("balance", 10),)))


def test_an_estate_passes_debts_loans_the_pot_and_vehicles_and_says_what_stays(desk, cast):
    mara, twin, dex = cast
    desk.put(desk.books.find(ResourcesSheet, mara), balance=-15, pot=10, credits=700)
    desk.put(Loan(25, owner=mara, key=str(twin)))
    desk.put(Loan(5, owner=mara, key=str(dex)))
    desk.put(Loan(10, owner=twin, key=str(mara)))
    desk.put(Arrears(300, owner=mara, key="wealth"))
    desk.gm(GrantItem(mara, "Licence (restricted)"))
    desk.gm(GrantProperty(mara, "Covered Wagon"))
    desk.put(desk.books.owned(Vehicle, mara)[0], hp=1)
    gained = assets_gained(desk.books, desk.books.find(Character, mara))

    asked = desk.press(desk.play(ANA, Bequeath(mara, dex)), "Accept", BEN)
    assert asked.needs_gm
    public, private, *_ = desk.press(asked, "Approve").report.sections
    stays = [*public.lines, *private.lines]

    books = desk.books
    assert sorted(each.partition(".")[0] for each in stays) == [
        "700 starting credits",
        "Licence (restricted)",
    ]
    heirs = books.find(ResourcesSheet, dex)
    assert (heirs.balance, heirs.pot, heirs.credits) == (5, 10, 0)
    loans = {(each.owner, int(each.key)): each.owed for each in books.every(Loan)}
    assert loans == {(dex, twin): 25, (twin, dex): 10}
    assert [(each.owner, each.owed) for each in books.every(Arrears) if each.owed] == [(dex, 300)]
    assert [each.owner for each in books.every(Property)] == [dex]
    assert [(each.owner, each.hp) for each in books.every(Vehicle)] == [(dex, 1)]
    assert assets_gained(books, books.find(Character, mara)) == gained
    assert books.find(Character, mara).status == "retired"


@pytest.mark.parametrize("then_undone_too", [False, True])
def test_a_fund_decays_once_for_someone_left_out_of_an_undo(desk, cast, then_undone_too):
    mara, _, dex = cast
    desk.set("balance_decay", "on")
    desk.play(ANA, Deposit(mara, ALL, Money("balance", 20)))
    desk.play(BEN, Deposit(dex, ALL, Money("balance", 20)))
    desk.gm(AddOrder("Job", Group(everyone=True), pay=(dollars(1),)))
    ended = desk.press(desk.gm(EndCycle(1)), "End cycle")
    desk.award(mara, wealth="$1")
    desk.press(desk.gm(Undo(ended.entry)), "Undo, leaving out")
    assert units_in(desk.books, COMMON_FUND, "balance") == 35
    if then_undone_too:
        desk.press(desk.gm(Undo(ended.entry)), "Undo")
        assert units_in(desk.books, COMMON_FUND, "balance") == 40
    desk.press(desk.gm(EndCycle(1)), "End cycle")
    assert units_in(desk.books, COMMON_FUND, "balance") == 30
    if not then_undone_too:  # Her decay goes back with her part, even after the rerun.
        desk.press(desk.gm(Undo(ended.entry)), "Undo")
        assert units_in(desk.books, COMMON_FUND, "balance") == 35


@pytest.mark.parametrize(
    ("currency", "award", "units"), [("balance", "20", 10), ("coins", "1 gp", 100)]
)
def test_a_gift_does_not_name_a_hidden_giver(desk, currency, award, units):
    mara = desk.character("Mara", player=1)
    vader = desk.character("Vader", **{currency: award})
    desk.put(replace(desk.books.find(Character, vader), hidden=True, npc=True))
    assert desk.gm(gift(vader, mara, currency, units)).report.title.startswith("Someone gave Mara")


def test_an_heir_consents_to_an_estates_values_and_not_its_words(desk, cast):
    mara, twin, dex = cast
    desk.put(desk.books.find(ResourcesSheet, mara), balance=-15, pot=10, credits=700)
    desk.put(Loan(25, owner=mara, key=str(twin)))
    desk.put(Loan(10, owner=twin, key=str(mara)))
    offer = desk.play(ANA, Bequeath(mara, dex))

    desk.put(Loan(15, owner=twin, key=str(mara)))
    afresh = desk.press(offer, "Accept", BEN)
    assert not afresh.needs_gm

    desk.put(desk.books.find(Character, twin), name="Renamed")
    assert desk.press(afresh, "Accept", BEN).needs_gm
