"""An item is found by its name without reading the rest of what its holder has."""

from unittest.mock import patch

import pytest

from rules.economy import inventory
from rules.economy.inventory import Place
from rules.economy.lots import address, find_item
from rules.economy.sharing.funds import COMMON_FUND, Fund, stash, stashed
from rules.wealth.possessions import Possession

CROSSBOW = Possession("Crossbow, light (oak)", 9, 2)


@pytest.fixture
def books(desk):
    desk.character("Mara", 3, 1, wealth="$100")
    books = desk.books.scratch()
    for item in [CROSSBOW, *(Possession(f"Pebble {each}", 2) for each in range(50))]:
        stash(books, COMMON_FUND, item)
    return books


@pytest.mark.parametrize(
    "text", ["CROSSBOW LIGHT OAK", "light crossbows", str(CROSSBOW), address(CROSSBOW)]
)
def test_only_the_stack_that_is_named_is_compared(books, text):
    with patch.object(inventory, "name_keys", wraps=inventory.name_keys) as reduced:
        assert find_item(books, COMMON_FUND.stash_place, text).name == CROSSBOW.name
    assert not [call for call in reduced.call_args_list if "Pebble" in call.args[0]]


def test_a_stash_is_searched_apart_from_other_stashes_and_from_sheets(books):
    other = Fund("every", "Every")
    assert stashed(books, other) == []
    assert len(stashed(books, COMMON_FUND)) == 51
    for place in (other.stash_place, Place(1)):
        assert find_item(books, place, CROSSBOW.name) is None
        assert find_item(books, place, address(CROSSBOW)) is None
