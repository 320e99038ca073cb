"""Charges, arrears and standing orders. Sums of dollars are in cents."""

import pytest

from rules.assets.sheet import AssetsSheet
from rules.calendar.actions import EndCycle
from rules.calendar.preview import status
from rules.campaign.characters import Create, SetStatus
from rules.campaign.columns import SetValue
from rules.campaign.parties import Disband, SaveParty
from rules.characters.groups import Group
from rules.economy.arrears import Arrears
from rules.economy.charges.charge import Charge, PayArrears
from rules.economy.charges.orders import MOST_ORDERS, AddOrder
from rules.economy.feature import Economy
from rules.economy.money import SUMS, Currency
from rules.engine import Books, Character, Refusal
from rules.ledger.undo.action import Undo
from rules.text.amounts import MOST_CENTS
from rules.values.settings import Calendar, Settings
from rules.wealth.sheet import WealthSheet
from tests.support.gifts import gift

ANA, BEN = 1, 2
EVERYONE = Group(everyone=True)


@pytest.fixture
def mara(desk):
    return desk.character("Mara", player=ANA, wealth="$30")


@pytest.fixture
def dex(desk):
    return desk.character("Dex", player=BEN, wealth="$500")


def sums(desk, text):
    return SUMS.read(desk.books, text)


def charge(desk, text, *characters):
    played = desk.gm(Charge(characters, sums(desk, text)))
    return desk.press(played, "Charge") if played.waits else played


def order(desk, name, to, pay="", rent=""):
    return desk.gm(AddOrder(name, to, sums(desk, pay), sums(desk, rent)))


def preview(desk):
    return desk.gm(EndCycle(desk.books.get(Calendar).cycle))


def undo(desk, played, label="Undo"):
    return desk.press(desk.gm(Undo(played.entry)), label)


def has_and_owes(desk, character, currency="wealth"):
    books = desk.books
    held = books.declared(Currency)[currency].held(books, books.find(Character, character))
    return held, books.get(Arrears, character, currency).owed


@pytest.mark.parametrize(
    ("currency", "award", "amount", "owed"),
    [
        ("wealth", "$30", "$100", 7000),
        ("valuables", "3", "5 Valuables", 2),
        ("coins", "3 gp", "5 gp", 200),
        ("points", "1xR1", "2xR1", 1),
    ],
)
def test_a_charge_takes_what_is_there_and_its_undo_gives_it_back(
    desk, currency, award, amount, owed
):
    desk.put(desk.books.get(Settings), systems_on=())
    lia = desk.character("Lia", **{currency: award})
    before = has_and_owes(desk, lia, currency)
    charged = charge(desk, amount, lia)
    assert has_and_owes(desk, lia, currency) == (0, owed)
    undo(desk, charged)
    assert has_and_owes(desk, lia, currency) == before


@pytest.mark.parametrize("wage", [20, 70, 200])
def test_undoing_a_charge_refunds_what_a_cycle_has_settled(desk, mara, wage):
    charged = charge(desk, "$100", mara)
    order(desk, "Job", EVERYONE, pay=f"${wage}")
    desk.end_cycle()
    assert has_and_owes(desk, mara) == (100 * max(0, wage - 70), 100 * max(0, 70 - wage))
    offered = desk.gm(Undo(charged.entry))
    assert offered.labels == ["Undo", "Cancel"]
    undone = desk.press(offered, "Undo")
    assert has_and_owes(desk, mara) == (3000 + 100 * wage, 0)
    assert desk.books.get(Calendar).cycle == 2
    undo(desk, undone)
    assert has_and_owes(desk, mara) == (100 * max(0, wage - 70), 100 * max(0, 70 - wage))


@pytest.mark.parametrize("way", ["Undo, taking what is left", "Undo with 1 later entry"])
def test_undoing_a_charge_never_refunds_what_was_forgiven(desk, mara, way):
    charged = charge(desk, "$100", mara)
    desk.award(mara, wealth="$20")
    desk.play(ANA, PayArrears(mara))
    desk.gm(SetValue(mara, "arrears", "none"))
    assert has_and_owes(desk, mara) == (0, 0)
    undo(desk, charged, way)
    assert has_and_owes(desk, mara) == (5000, 0)


def test_undoing_one_charge_leaves_another_owed(desk, mara):
    first = charge(desk, "$100", mara)
    charge(desk, "$40", mara)
    undo(desk, first)
    assert has_and_owes(desk, mara) == (0, 1000)


def test_wages_come_before_rent_and_the_preview_is_exact(desk, mara):
    order(desk, "A flat", EVERYONE, rent="$150")
    order(desk, "Work", EVERYONE, pay="$100")
    shown = preview(desk)
    own = status(desk.books, desk.books.find(Character, mara))
    news, settled = desk.press(shown, "End cycle").report.sections
    assert has_and_owes(desk, mara) == (0, 2000)
    assert settled.lines[0].startswith("$100.00 from Work")
    assert settled.lines[1].endswith("$20.00 short, so the debt is $20.00")
    assert (settled.about, settled.private) == (mara, True)
    assert shown.report.sections == [news, settled]
    assert own.sections[0].lines == settled.lines


def test_an_order_follows_its_party_and_everyone(desk, mara, dex):
    desk.gm(SaveParty("Crew", (mara,)))
    order(desk, "Job", Group(parties=("crew",)), pay="$10")
    order(desk, "Dole", EVERYONE, pay="$1")
    desk.gm(SaveParty("Crew", (dex,)))
    newcomer = desk.character("Lia")
    desk.gm(Create("Guard", 1, None, npc=True))
    desk.end_cycle()
    desk.gm(Disband("Crew"))
    desk.end_cycle()
    assert [has_and_owes(desk, each)[0] for each in (mara, dex, newcomer)] == [3200, 51200, 200]
    assert len(desk.books.every(WealthSheet)) == 3


@pytest.mark.parametrize(("state", "left"), [("paused", 46000), ("retired", 50000)])
def test_a_pause_stops_wages_but_not_rent(desk, dex, state, left):
    order(desk, "Life", EVERYONE, pay="$100", rent="$40")
    desk.play(BEN, SetStatus(dex, state))
    desk.end_cycle()
    assert has_and_owes(desk, dex) == (left, 0)
    assert desk.play(BEN, SetStatus(dex, "active")).needs_gm == (state == "retired")


def test_nothing_blocks_a_cycle(desk, mara, dex):
    gone = desk.gm(Create("Gone", 1, None))
    order(desk, "Job", Group((mara, dex, gone.parts[0].owner)), pay="$100", rent="5 Balance")
    order(desk, "Land", Group((dex,)), pay="900 Assets")
    desk.put(desk.books.get(WealthSheet, mara), purses=(MOST_CENTS,))
    desk.records.place(desk.books.find(Character, gone.parts[0].owner).ref, None)
    desk.set("systems", "wealth, assets")
    digest = desk.end_cycle()
    assert "Job cannot pay $100.00" in digest
    assert "Land cannot pay 900 Assets" in digest
    assert has_and_owes(desk, dex) == (60000, 0)
    assert has_and_owes(desk, dex, "balance") == (0, 0)


def test_no_one_left_out_of_an_undo_is_settled_twice(desk, mara, dex):
    order(desk, "Life", EVERYONE, pay="$100", rent="$40")
    ended = desk.end_cycle()
    desk.award(mara, wealth="$1")
    undo(desk, ended, "Undo, leaving out")
    desk.end_cycle()
    assert [has_and_owes(desk, each)[0] for each in (mara, dex)] == [9100, 56000]


def test_arrears_cannot_be_dodged_without_a_gm(desk, mara, dex):
    charge(desk, "$100; 10 gp", mara)
    desk.award(mara, wealth="$80", coins="10 gp")
    assert desk.play(ANA, SetStatus(mara, "retired")).needs_gm
    for given in (gift(mara, dex, "coins", 5), gift(mara, dex, "wealth", 1001)):
        with pytest.raises(Refusal, match="arrears, which come first"):
            desk.play(ANA, given)
    assert desk.play(ANA, gift(mara, dex, "wealth", 1000)).entry
    desk.play(ANA, PayArrears(mara))
    assert desk.play(ANA, SetStatus(mara, "retired")).entry


def test_orders_are_limited(desk):
    for number in range(MOST_ORDERS):
        order(desk, f"Job {number}", EVERYONE, pay="$1")
    assert "changed" in order(desk, "job 1", EVERYONE, pay="$2")
    with pytest.raises(Refusal, match="50 standing orders at most"):
        order(desk, "One more", EVERYONE, pay="$1")


def test_a_cycle_reads_no_more_for_each_of_many_characters_than_of_few(desk, monkeypatch):
    order(desk, "Life", EVERYONE, pay="$10", rent="$40")
    read = []
    every = Books.every

    def counted(*arguments):
        records = every(*arguments)
        read.append(1 + len(records))
        return records

    monkeypatch.setattr(Books, "every", counted)
    totals = []
    for cast in (range(1, 51), range(51, 501)):
        for number in cast:
            desk.put(Character(f"Extra {number}", owner=number))
        read.clear()
        desk.end_cycle()
        totals.append(sum(read))
    assert totals[1] <= 11 * totals[0]


def test_a_refund_of_assets_forfeits_nothing(desk):
    lia = desk.character("Lia", level=10, player=ANA, assets="1")
    charged = charge(desk, "3 Assets", lia)
    desk.award(lia, assets="2")
    desk.play(ANA, PayArrears(lia))
    undo(desk, charged)
    sheet = desk.books.find(AssetsSheet, lia)
    assert (sheet.unspent, sheet.forfeited) == (3, 0)


def test_undoing_a_charge_and_then_the_cycle_that_settled_it_makes_nothing(desk, mara):
    charged = charge(desk, "$100", mara)
    order(desk, "Job", EVERYONE, pay="$100")
    ended = desk.end_cycle()
    undo(desk, charged)
    undo(desk, ended)
    assert has_and_owes(desk, mara) == (3000, 0)
    desk.end_cycle()
    assert has_and_owes(desk, mara) == (13000, 0)


def test_what_an_undone_charge_took_pays_the_rent_that_it_left_unpaid(desk, dex):
    charged = charge(desk, "$500", dex)
    order(desk, "Flat", EVERYONE, rent="$200")
    desk.end_cycle()
    assert "$200.00 goes to arrears" in desk.gm(Undo(charged.entry))
    undone = undo(desk, charged)
    assert has_and_owes(desk, dex) == (30000, 0)
    undo(desk, undone)
    assert has_and_owes(desk, dex) == (0, 20000)


def test_undoing_a_payment_brings_back_no_arrears_from_an_undone_charge(desk, mara):
    charged = charge(desk, "$100", mara)
    desk.award(mara, wealth="$70")
    paid = desk.play(ANA, PayArrears(mara))
    undo(desk, charged)
    undo(desk, paid)
    assert has_and_owes(desk, mara) == (10000, 0)


def test_an_undone_gift_pays_the_charge_that_it_left_unpaid(desk, mara, dex):
    given = desk.play(ANA, gift(mara, dex, "wealth", 3000))
    charge(desk, "$20", mara)
    undo(desk, given)
    assert has_and_owes(desk, mara) == (1000, 0)


@pytest.mark.parametrize("latest", ["charge", "payment", "cycle"])
def test_undoing_the_latest_entry_leaves_older_arrears_as_they_were(desk, mara, latest):
    charge(desk, "$100", mara)
    desk.award(mara, wealth="$50")
    plays = {
        "charge": lambda: charge(desk, "$50", mara),
        "payment": lambda: desk.play(ANA, PayArrears(mara)),
        "cycle": desk.end_cycle,
    }
    undo(desk, plays[latest]())
    assert has_and_owes(desk, mara) == (5000, 7000)


def test_many_orders_are_settled_as_one_sum_and_listed_on_the_sheet(desk, mara):
    for number in range(1, 6):
        order(desk, f"Job {number}", EVERYONE, pay=f"${number}0")
    order(desk, "Flat", EVERYONE, rent="$150")
    order(desk, "Food", EVERYONE, rent="$70")
    _news, settled = desk.press(preview(desk), "End cycle").report.sections
    assert settled.lines == [
        "$150.00 from 5 regular payments",
        "Flat and Food take $220.00: −$180.00; $40.00 short, so the debt is $40.00",
    ]
    assert has_and_owes(desk, mara) == (0, 4000)
    *_, listed = Economy().describe(desk.books, desk.books.find(Character, mara))
    assert listed.lines == [
        *(f"${number}0.00 from Job {number}" for number in range(1, 6)),
        "Flat takes $150.00",
        "Food takes $70.00",
    ]


def test_a_wage_with_no_room_does_not_stop_a_smaller_one(desk, mara):
    order(desk, "Fortune", EVERYONE, pay="$100")
    order(desk, "Tip", EVERYONE, pay="$1")
    desk.put(desk.books.get(WealthSheet, mara), purses=(MOST_CENTS - 500,))
    digest = desk.end_cycle()
    assert "$1.00 from Tip" in digest
    assert "Fortune cannot pay $100.00" in digest
    assert has_and_owes(desk, mara) == (MOST_CENTS - 400, 0)
