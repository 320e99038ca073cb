"""The longest addresses, in a campaign with millions of entries, fit in a custom id."""

import pytest

from cogs.desk.requests import ApproveAll
from cogs.ledger import history
from cogs.render.addresses import IN_USE, SUBMIT, new_opening, write_page
from cogs.render.controls import ControlWriter, fits_in_an_id
from cogs.shop import base
from cogs.shop.buying import HowMany, WarePage
from cogs.ui.pages import Link, ToCog

CAMPAIGN = 2**47
ENTRY = 9_999_999
ID = ENTRY * 10**6 + 1
OFFER = 2**63 - 1
WORDS = "w" * history.LONGEST_SEARCH


@pytest.mark.parametrize(
    ("character", "page"),
    [
        (ID, WarePage(ID, "w" * base.LONGEST_SEARCH, 1_428, "f" * 10)),
        (ID, history.Matches(None, WORDS, ENTRY)),
        (IN_USE, history.Matches(ID, WORDS, ENTRY)),
        (ID, ApproveAll(OFFER, OFFER, 999)),
    ],
)
def test_the_longest_address_fits(character, page):
    button = ControlWriter(CAMPAIGN, character).button(Link("Open", page))
    assert len(button.custom_id) <= 100


def test_the_longest_form_has_room_for_an_id_of_its_own():
    page = HowMany(ID, "w" * base.LONGEST_SEARCH, 1_428, "f" * 10)
    assert len(new_opening(ToCog(SUBMIT, (ID, write_page(page))).custom_id(CAMPAIGN))) <= 100


@pytest.mark.parametrize(("letter", "most"), [("w", 95), ("🎲", 47)])
def test_an_id_is_measured_with_an_emoji_as_two(letter, most):
    """`go:1:` takes 5 of an id's 100."""
    assert fits_in_an_id(1, Link("Yes", ToCog("go", [letter * most])))
    assert not fits_in_an_id(1, Link("Yes", ToCog("go", [letter * (most + 1)])))
