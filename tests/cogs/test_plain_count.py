"""A game that is only a count: its currency has no methods, and it has no market, cog or page."""

from typing import Annotated

import pytest

from cogs.holdings.money import MoneyPage
from cogs.play.home import Home
from cogs.ui.forms import Answers
from cogs.ui.pages import View
from rules.campaign.feature import Management
from rules.economy.feature import Economy
from rules.economy.holdings import PlainCount, money_award
from rules.economy.money import Currency, Units
from rules.engine import Character, Refusal, Sheet
from rules.features.assembly import assemble
from rules.features.system import Fortune, System
from rules.records.actors import Actor
from rules.records.reversal import Amount
from rules.records.stored import Stored
from rules.systems import REGISTRY


class ShellSheet(Sheet, frozen=True, tag="shells.sheet"):
    has_setup = False
    shells: Annotated[Units, Amount()] = 0


SHELLS = PlainCount(ShellSheet, "shells", "Shell")


class Shells(System):
    name = "shells"
    title = "Shells"
    about = "Money from the beach"
    sheet = ShellSheet
    parts = (SHELLS,)
    awards = (money_award(SHELLS, "Such as 3"),)
    fortune = Fortune("shells", lambda sheet: sheet.shells)

    def describe(self, books, character):
        return ()

    def glance(self, books, character):
        return SHELLS.show_held(books, character)


@pytest.fixture
def beach(desk, monkeypatch):
    shared = REGISTRY.tagged(Stored).values()
    stored = [ShellSheet, *(each for each in shared if each.group() not in REGISTRY.all(System))]
    registry = assemble([Management([Shells()]), Economy(), Shells()], stored)
    monkeypatch.setattr("data.catalogues.bundled.REGISTRY", registry)
    desk.mara = desk.character("Mara", player=1)
    desk.dex = desk.character("Dex", player=2)
    desk.award(desk.mara, shells="10")
    return desk


def view_of(beach):
    books = beach.books.scratch(Actor(1))
    return View(books, books.find(Character, beach.mara), 0, 1, str)


def held(beach, character):
    return beach.books.get(ShellSheet, character).shells


def test_it_is_spent_from_the_first_page(beach):
    view = view_of(beach)
    links = {link.label: link.to for link in Home().open(view).links}
    assert "Shop" not in links
    spend = next(each for each in links["Money"].open(view).links if each.label.startswith("Pay"))
    assert beach.play(1, spend.to.submit(view, Answers({"amount": ["3 shells"]})).action).entry
    assert held(beach, beach.mara) == 7


def test_it_is_given_but_never_more_than_is_held(beach):
    view = view_of(beach)
    (row,) = MoneyPage().open(view).rows
    dex = view.books.find(Character, beach.dex)

    def give(amount):
        return beach.play(1, row.link.to.finish(view, dex, Answers({"amount": [amount]})).action)

    assert "Mara gave Dex 4 Shells" in give("4")
    with pytest.raises(Refusal, match="has 6 Shells, less than 7 Shells"):
        give("7")
    assert (held(beach, beach.mara), held(beach, beach.dex)) == (6, 4)


def test_a_currency_that_lacks_a_method_cannot_be_made():
    class Pebbles(Currency):
        name = system = "pebbles"

    with pytest.raises(TypeError, match="abstract methods change, example, held"):
        Pebbles()
