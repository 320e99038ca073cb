"""Descriptions, rarities and weights, and rows that are off the market. Figures are the SRD's."""

import pytest

from rules.coins.economy import PRICES, CoinsMarket
from rules.economy.catalogue import is_on_sale
from rules.economy.enlisting import Delist, Enlist
from rules.economy.particulars import Weight, read_weight, total_weight
from rules.engine import Books, Refusal
from rules.imports.actions import ImportCatalogue
from rules.imports.table import FileRow, Table

MARKET = CoinsMarket()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("3 lb.", "3 lb"),
        ("3", "3 lb"),
        ("1/2 lb", "0.5 lb"),
        ("½", "0.5 lb"),
        ("1½ lbs.", "1.5 lb"),
        ("1-1/2 lb.", "1.5 lb"),
        ("1,200 lb", "1,200 lb"),
        ("5 lb. (full)", "5 lb"),
        ("4 lb.¹", "4 lb"),
        ("8 oz", "0.5 lb"),
        ("2 kg", "2 kg"),
        ("0,5kg", "0.5 kg"),
        ("L", "0.1 Bulk"),
        ("—", "None"),
    ],
)
def test_a_weight_is_read_as_people_write_it(text, shown):
    weight = read_weight(text)
    assert str(weight) == shown
    assert read_weight(shown) == weight


@pytest.mark.parametrize("text", ["heavy", "-3", "1/0", "3 gp", "9" * 20, "9" * 5000])
def test_what_is_no_weight_is_refused(text):
    with pytest.raises(Refusal, match="weight"):
        read_weight(text)


def test_unlike_measures_are_totalled_apart():
    loads = [(Weight(0.1), 3), (Weight(2, "kg"), 2), (Weight(3), 1)]
    assert total_weight(loads) == "3.3 lb and 4 kg"


@pytest.mark.parametrize(
    ("name", "rarity", "gp"),
    [
        ("Potion of Climbing", "common", 50),
        ("Bag of Holding", "uncommon", 400),
        ("Ring of Protection", "rare", 4_000),
        ("Potion of Speed", "very rare", 20_000),
        ("Vorpal Sword", "legendary", 200_000),
    ],
)
def test_a_magic_item_is_valued_by_rarity_and_is_off_the_market(desk, name, rarity, gp):
    row = PRICES.get(desk.books, name)
    assert row.price == gp * 100
    assert row in PRICES.of_rarity(desk.books, rarity.title())
    assert MARKET.find_ware(desk.books, None, name) is None
    assert name not in [each.name for each in MARKET.search(desk.books, name)]


def test_a_magic_item_goes_on_the_market_by_name_but_not_by_being_described(desk):
    count = MARKET.count_wares(desk.books)
    desk.gm(Enlist("ware", "Bag of Holding", {"weight": "15 lb", "rarity": "Mythic"}))
    assert MARKET.count_wares(desk.books) == count
    assert "Bag of Holding" not in [row.name for row in PRICES.of_rarity(desk.books, "uncommon")]
    assert "is on the market" in desk.gm(Enlist("ware", "Bag of Holding", {}))
    assert MARKET.count_wares(desk.books) == len(list(MARKET.wares(desk.books))) == count + 1
    assert "It is off the market" in desk.gm(Delist("ware", "Bag of Holding"))
    assert MARKET.count_wares(desk.books) == count


def test_a_list_kept_off_the_market_is_never_read_by_it(desk, monkeypatch):
    names = ["Longsword", *(f"Long wand {number}" for number in range(300))]
    cells = [{"name": name, "price": "9 gp", "category": "relic"} for name in names]
    cells[0]["category"] = "weapon"
    table = Table("ware", [FileRow(*each) for each in enumerate(cells, 2)], [], [])
    count = MARKET.count_wares(desk.books)
    desk.press(desk.gm(ImportCatalogue(table, off_market=True)), "Import")
    assert is_on_sale(desk.books, PRICES.get(desk.books, "Longsword"))
    assert MARKET.listed_ware(desk.books, "long wand 7").price == 900

    met = set()
    at = Books.at

    def noting(books, ref):
        met.add(ref.key)
        return at(books, ref)

    monkeypatch.setattr(Books, "at", noting)
    assert MARKET.count_wares(desk.books) == len(list(MARKET.wares(desk.books))) == count
    assert "Longsword" in [row.name for row in MARKET.search(desk.books, "long", 10)]
    assert "relic" not in PRICES.categories_on_sale(desk.books)
    assert "longsword" in met
    assert not [key for key in met if key.startswith("long wand")]


@pytest.mark.parametrize("catalogue", ["item", "good", "ware", "equipment"])
def test_every_game_describes_its_items(desk, catalogue):
    cells = {"pdc": "5", "cost": "5", "price": "5 gp", "action": "Flying", "level": "2"}
    cells |= {"rarity": "Exotic", "weight": "2 kg", "description": "Red;\nwith a tail."}
    (change,) = desk.gm(Enlist(catalogue, "Kite", cells)).changes
    assert change.after.particulars == ("Red; with a tail.", "exotic", Weight(2, "kg"))
    with pytest.raises(Refusal, match="500 characters at most"):
        desk.gm(Enlist(catalogue, "Kite", {"description": "x" * 501}))
