"""Importing the three sheets, and playing by them, with the rules alone."""

from fractions import Fraction

from data.files.spreadsheets import read_grids
from rules.coins.economy import COINS, INVENTORY
from rules.economy.shops.records import Stock
from rules.engine import Character
from rules.house.activities.actions import DoActivity
from rules.house.counters import counter_called
from rules.imports.actions import ImportRegister
from rules.imports.reading import interpret
from rules.imports.table import Choices

ANA = 1
PURSE = 1000


def preview(desk, *sheets):
    """Read each as an uploaded CSV, and take them together as a workbook's are."""
    grids = [read_grids(each.encode())[0] for each in sheets]
    first, *others = [interpret(desk.books, each, Choices(), 1).table for each in grids]
    return desk.gm(ImportRegister(first, tuple(others)))


def bring_in(desk, *sheets):
    card = preview(desk, *sheets)
    assert "Import" in card.labels, card
    return desk.press(card, "Import")


class Server:
    """It plays with coins. Ana's character is Mara."""

    def __init__(self, desk, *sheets, level=1):
        self.desk = desk
        desk.set("systems", "coins")
        for sheet in sheets:
            bring_in(desk, sheet)
        self.id = desk.character("Mara", level, ANA, coins=f"{PURSE} gp")

    @property
    def mara(self):
        return self.desk.books.find(Character, self.id)

    @property
    def gained(self):
        """In gp, since she was made."""
        return Fraction(COINS.held(self.desk.books, self.mara), 100) - PURSE

    @property
    def items(self):
        return [each.counted for each in INVENTORY.owned_by(self.desk.books, self.mara)]

    @property
    def shelf(self):
        return {each.name: each.price / 100 for each in self.desk.books.owned(Stock)}

    def count(self, counter):
        return counter_called(self.desk.books, counter).held(self.desk.books, self.mara)

    def do(self, activity, *faces, as_gm=False, **answers):
        self.desk.dice.load(*faces)
        action = DoActivity(self.id, activity, {name: str(each) for name, each in answers.items()})
        played = self.desk.gm(action) if as_gm else self.desk.play(ANA, action)
        assert played.entry
        assert not self.desk.dice.faces
