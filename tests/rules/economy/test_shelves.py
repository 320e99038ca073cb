import pytest

from rules.economy.catalogue import OffMarket
from rules.economy.market import Market
from rules.economy.shelves import Shelf
from rules.economy.shops.browsing import browse
from rules.engine import Refusal
from rules.wealth.catalogue import ITEMS, WealthItem
from tests.support.desk import Desk


@pytest.fixture(scope="module")
def desk():
    """Has 600 rows of its own, one bundled row replaced, and one off the market."""
    desk = Desk()
    for number in range(600):
        name = f"{'Iron nail' if number % 2 else 'Brass tack'} {number:03}"
        desk.put(WealthItem(name, 5, "fixings", key=name.lower()))
    desk.put(WealthItem("Katana", 30, "fixings", key="katana"))
    desk.put(OffMarket("item", "Longsword", key="wealth.item longsword"))
    return desk


@pytest.mark.parametrize("category", ["", "fixings", "service"])
def test_the_index_gives_the_shelf_that_a_scan_would(desk, category):
    market = desk.books.declared(Market)["wealth"]
    rows = sorted(ITEMS.on_sale(desk.books), key=lambda row: row.key)
    names = [row.name for row in rows if category in ("", row.category)]
    assert market.count_wares(desk.books, category) == len(names) > 3
    assert [ware.name for ware in market.wares(desk.books, category, 3)] == names[3:]


def test_any_page_of_the_open_market_starts_where_the_last_ended(desk):
    found = browse(desk.books, None, None, "")
    everything = list(found.starting_at(0))
    assert len(everything) == found.total
    for start in range(0, found.total, 97):
        assert next(found.starting_at(start)) == everything[start]


def test_a_replaced_row_is_found_once_as_it_is_now(desk):
    assert [row.pdc for row in ITEMS.search(desk.books, "tana")] == [30]


def test_a_slip_is_caught_among_many_rows(desk):
    with pytest.raises(Refusal, match="Did you mean Iron nail 599"):
        ITEMS.get(desk.books, "Irn nail 599")


def test_a_search_that_finds_nothing_reads_only_as_far_as_it_may():
    read = []

    def starting(prefix, skip):
        for number in range(1000 if prefix.startswith("fragment") else 0):
            read.append(number)
            yield f"iron nail {number}"

    shelf = Shelf(lambda prefix: 1000, starting, lambda prefix, passed: None, str)
    assert not list(shelf.search("iron tack", most_read=40))
    assert len(read) == 40
