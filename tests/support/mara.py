"""A character who tries activities, with the rules alone."""

from fractions import Fraction

from rules.campaign.settings import ChangeSetting
from rules.coins.economy import COINS, INVENTORY
from rules.engine import Character
from rules.house.activities.actions import DoActivity, Repeat
from rules.house.records import Activity, Counter, RollTable, TableRow

ANA = 1
JOB = (
    TableRow(reached=1, gives="-20 gp", text="A bad week"),
    TableRow(reached=31, gives="2d6 gp"),
    TableRow(reached=91, gives="50 gp; Dagger"),
)


class Mara:
    """She is Ana's, at level 5, with 10 gp and 2 Downtime. The table Job is ready."""

    def __init__(self, desk):
        self.desk = desk
        desk.gm(ChangeSetting("systems", "coins"))
        self.id = desk.character("Mara", 5, ANA, coins="10 gp")
        desk.put(Counter("Downtime", start=2, key="1"))
        desk.put(RollTable("Job", JOB, key="job"))

    @property
    def character(self):
        return self.desk.books.find(Character, self.id)

    @property
    def gold(self):
        return Fraction(COINS.held(self.desk.books, self.character), 100)

    @property
    def items(self):
        return [each.counted for each in INVENTORY.owned_by(self.desk.books, self.character)]

    def can(self, name, **cells):
        self.desk.put(Activity(name, key=name.lower(), **cells))

    def do(self, name, *faces, **answers):
        self.desk.dice.load(*faces)
        played = self.desk.play(ANA, DoActivity(self.id, name, answers))
        assert not self.desk.dice.faces
        return played

    def repeat(self, name, **answers):
        return self.desk.play(ANA, Repeat(self.id, name, answers))
