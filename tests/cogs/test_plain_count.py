"""The least game: its currency has no methods, and it has no market, cog or page."""

from typing import Annotated

import pytest

from cogs.desk.home import Desk as DeskHome
from cogs.holdings.belongings import BelongingsPage
from cogs.holdings.money import MoneyPage
from cogs.play.home import Home
from cogs.render.cards import Card
from cogs.ui.forms import Answers
from cogs.ui.pages import View
from rules.campaign.feature import Management
from rules.economy.feature import Economy
from rules.economy.grants import Grant
from rules.economy.holdings import PlainCount, items_column, money_award, money_column
from rules.economy.inventory import Inventory, Item
from rules.economy.lots import Lot
from rules.economy.money import Currency, Units
from rules.economy.sharing.estates import Bequeath
from rules.economy.sharing.funds import COMMON_FUND, stashed
from rules.economy.sharing.payouts import Payout
from rules.economy.shops.selling import sale_without_a_shop
from rules.engine import Character, Name, Refusal, Sheet
from rules.features.assembly import assemble
from rules.features.system import Fortune, System
from rules.ledger.undo.action import Undo
from rules.records.actors import Actor
from rules.records.reversal import Amount
from rules.records.stored import PositiveCount, Stored
from rules.systems import REGISTRY
from rules.text.facts import Labels


class ShellSheet(Sheet, frozen=True, tag="shells.sheet"):
    called = "Shells"
    labels = Labels(shells="held")
    has_setup = False
    shells: Annotated[Units, Amount()] = 0


class Find(Item, frozen=True, tag="shells.find"):
    name: Name
    quantity: Annotated[PositiveCount, Amount(things=True)] = 1


class Finds(Inventory[Find]):
    system = "shells"
    kind = Find
    sheet = ShellSheet

    def describe(self, books, name, quantity):
        return Find(name, quantity)


SHELLS = PlainCount(ShellSheet, "shells", "Shell")
FINDS = Finds()


class Shells(System):
    name = "shells"
    title = "Shells"
    about = "Money from the beach"
    sheet = ShellSheet
    parts = (SHELLS, FINDS)
    awards = (money_award(SHELLS, "Such as 3"),)
    columns = (money_column(SHELLS, ShellSheet, "Such as 3"), items_column(FINDS, "finds", "Finds"))
    fortune = Fortune("shells", lambda sheet: sheet.shells)

    def describe(self, books, character):
        return ()

    def glance(self, books, character):
        return SHELLS.show_held(books, character)


@pytest.fixture
def beach(desk, monkeypatch):
    shared = REGISTRY.tagged(Stored).values()
    stored = [
        ShellSheet,
        Find,
        *(each for each in shared if each.group() not in REGISTRY.all(System)),
    ]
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
    giving = MoneyPage().open(view).links[0]
    dex = view.books.find(Character, beach.dex)

    def give(amount):
        return beach.play(1, giving.to.finish(view, dex, Answers({"amount": [amount]})).action)

    assert "Mara gave Dex 4 Shells" in give("4")
    with pytest.raises(Refusal, match="has 6 Shells, less than 7 Shells"):
        give("7")
    assert (held(beach, beach.mara), held(beach, beach.dex)) == (6, 4)


def finds(beach, character):
    return [each.counted for each in beach.books.owned(Find, character)]


def test_an_undo_says_what_would_change(beach):
    assert "loses 10 " in beach.gm(Undo())


def test_the_desk_offers_wages_but_no_shops(beach):
    desk = Card.of(DeskHome().open(view_of(beach)), "")
    labels = {
        each.label for control in desk.controls for each in getattr(control, "options", [control])
    }
    assert labels & {"Wages and rent", "Shops"} == {"Wages and rent"}


def test_its_items_are_granted_and_paid_out_but_not_bought_or_sold(beach):
    assert not BelongingsPage().open(view_of(beach)).links
    beach.gm(Grant((beach.mara,), "Conch", 2))
    beach.gm(Payout((beach.mara,), items=(Lot("Net"),)))
    assert finds(beach, beach.mara) == ["2 × Conch"]
    assert [each.counted for each in stashed(beach.books, COMMON_FUND)] == ["Net"]
    view = view_of(beach)
    with pytest.raises(Refusal, match="No one here buys Conch"):
        sale_without_a_shop(view.books, view.character, "conch", 1, None)


def test_an_heir_gets_its_items(beach):
    beach.gm(Grant((beach.mara,), "Conch"))
    played = beach.gm(Bequeath(beach.mara, beach.dex))
    while played.waits:
        played = beach.press(played, played.labels[0])
    assert (finds(beach, beach.mara), finds(beach, beach.dex)) == ([], ["Conch"])


async def test_help_has_a_topic_for_it(ana, monkeypatch):
    monkeypatch.setattr("cogs.help.SYSTEMS", [Shells()])
    assert "Money from the beach" in await ana("help", topic="shells")


def test_a_currency_that_lacks_a_method_cannot_be_made():
    class Pebbles(Currency):
        name = system = "pebbles"

    with pytest.raises(TypeError, match="abstract methods adjust, example, held"):
        Pebbles()
