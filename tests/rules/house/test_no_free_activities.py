"""However a player mixes activities, they gain no more than the sheet gives."""

from contextlib import suppress
from random import Random

import pytest

from rules.campaign.characters import Create, SetStatus
from rules.characters.character import played_by
from rules.coins.economy import COINS
from rules.engine import Refusal
from rules.house.activities.actions import DoActivity, GiveUpProject, Repeat, StopRepeating
from rules.house.counters import counter_called
from rules.house.records import Counter
from rules.house.sheets.keeping_activities import SaveActivity
from rules.ledger.undo.action import Undo
from rules.values.settings import Calendar
from tests.support.desk import Desk

ANA = 1
STEPS = 400
PURSE, DOWNTIME, BEST_WAGE = 20, 3, 5
SHEET = {
    "Work": {"asks": f"skill 0 to {BEST_WAGE}", "limit": "1 a cycle", "gives": "skill gp"},
    "Busk": {"cost": "1 downtime", "gives": "2 gp"},
    "Odd": {"cost": "1 cp", "roll": "d2", "gives": "1 / (roll - 1) cp"},
    "Haggle": {"cost": "3 - d2 cp", "gives": "1 cp"},
    "Brew": {"asks": "skill 0 to 5", "goal": "2", "upfront": "skill cp", "gives": "skill cp"},
    "Heist": {"approval": "yes", "gives": "100 gp"},
    "Reward": {"who": "GMs", "gives": "100 gp"},
}


class Grifter(Desk):
    """One player, with spare characters. The GM ends cycles and undoes, and approves nothing."""

    def __init__(self, seed):
        super().__init__()
        self.random = Random(seed)
        self.thrown = 0
        self.dice.otherwise = self.throw
        self.set("systems", "coins")
        self.character("Mara", 1, ANA, coins=f"{PURSE} gp")
        self.put(Counter("Downtime", start=DOWNTIME, key="1"))
        for name, cells in SHEET.items():
            self.gm(SaveActivity(name, cells))
        self.set_up = len(self.entries)
        self.cycles = 1

    def throw(self, sides):
        self.thrown += 1
        return self.random.randint(1, sides)

    def worth(self):
        """In copper. Only the first character is approved, so only her downtime can be sold."""
        books = self.books
        cast = played_by(books, ANA)
        (mara,) = (each for each in cast if each.name == "Mara")
        downtime = counter_called(books, "downtime").held(books, mara)
        return sum(COINS.held(books, each) for each in cast) + 200 * downtime

    def step(self):
        thrown = self.thrown
        try:
            self.random.choices([self.act, self.end_cycle, self.undo], [20, 1, 1])[0]()
        except Refusal:
            assert self.thrown == thrown, "a refusal came after the dice"
        self.cycles = max(self.cycles, self.books.get(Calendar).cycle)

    def act(self):
        pick = self.random.choice
        cast = sorted(played_by(self.books, ANA), key=lambda each: each.id)
        me = pick([cast[0]] * 3 + cast[-1:]).id
        name = pick(["Work", *SHEET])
        answers = {"skill": pick(["5", "5", "0", "6", "500", "-9", "5.5"])}
        moves = [
            *[DoActivity(me, name, answers)] * 8,
            *[Repeat(me, name, answers)] * 2,
            StopRepeating(me, name),
            GiveUpProject(me, name),
            SetStatus(me, pick(["active", "active", "active", "paused"])),
            Create(f"Spare {len(self.entries)}", 1, ANA),
        ]
        played = self.play(ANA, pick(moves))
        if played.waits and played.labels:
            with suppress(Refusal):
                self.press(played, played.labels[0], ANA)

    def undo(self):
        if lately := self.entries[self.set_up :][-4:]:
            preview = self.gm(Undo(self.random.choice(lately).number))
            self.press(preview, preview.labels[0])


@pytest.mark.parametrize("seed", range(4))
def test_no_one_gains_more_than_the_sheet_gives(seed):
    table = Grifter(seed)
    at_first = 100 * (PURSE + 2 * DOWNTIME)
    for _ in range(STEPS):
        table.step()
        assert table.worth() <= at_first + 100 * BEST_WAGE * table.cycles
    assert table.worth() > at_first
    assert {DoActivity.tag(), Repeat.tag(), Undo.tag()} <= {each.kind for each in table.entries}
