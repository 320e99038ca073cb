"""After any play in any system, an undo changes nothing but what its preview named."""

from contextlib import suppress

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from data.analysis.replay import Replay
from rules.campaign.columns import SetValue
from rules.campaign.sheets import sheet
from rules.engine import Books, Character, Record, Refusal
from rules.ledger.differences import difference
from rules.ledger.undo.action import Undo
from rules.ledger.undo.effects import effects_of
from rules.records.index import RecordIndex
from rules.records.records import Change
from rules.systems import REGISTRY
from rules.training.sheet import TrainingSheet
from rules.values.settings import Calendar
from tests.support.desk import read_roster
from tests.support.moves import any_move
from tests.support.school import School

CELLS = {
    "wealth": "+17, +9",
    "resources_skill": "20",
    "balance": "10",
    "points": "2xR4",
    "assets": "9",
}


def all_records(desk):
    return {r.ref: r for kind in REGISTRY.tagged(Record).values() for r in desk.books.every(kind)}


def lines_for(preview, label):
    """Give what a preview says of one button: all but the sections for the others."""
    others = set(preview.labels) - {label}
    return [each for each in preview.report.sections if each.heading not in others]


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.desk = School()
        self.warned = False
        self.retirees = set()
        """Those who have left an estate, and so sit out days."""
        for name in ("Ash", "Bo", "Cy"):
            character = self.desk.student(name, level=8)
            for column, value in CELLS.items():
                self.desk.gm(SetValue(character, column, value))
        self.first_entry = len(self.desk.entries) + 1

    @rule(random=st.randoms(use_true_random=True))
    def play(self, random):
        desk = self.desk
        desk.dice.otherwise = lambda sides: random.randint(1, sides)
        for _ in range(4):
            with suppress(Refusal):
                played = desk.gm(any_move(random, desk.books))
                if played.labels and not played.offer.live:
                    desk.press(played, played.labels[0])
            cast = desk.books.every(Character)
            self.retirees |= {each.id for each in cast if each.status == "retired"}

    @rule(random=st.randoms(use_true_random=True))
    def undo(self, random):
        desk = self.desk
        latest = len(desk.entries)
        try:
            preview = desk.gm(Undo(random.randint(self.first_entry, latest + 1)))
        except Refusal:
            return
        label = random.choice(preview.labels[:-1])
        before = all_records(desk)
        as_previewed = Books(
            RecordIndex(before.values()), desk.books.bundled, REGISTRY, desk.books.viewer
        )
        done = desk.press(preview, label)
        assert done.entry
        shown = lines_for(preview, label)
        self.check_changes(as_previewed, shown, before, all_records(desk))
        self.check_entries(preview, shown, done)
        self.warned |= "as it was passed again" in done or "will sit out" in done

    def check_changes(self, books, shown, before, after):
        lines = [f"{each.heading} {line}" for each in shown for line in each.lines]
        names = {r.id: r.name for r in (after | before).values() if isinstance(r, Character)}
        for ref in before.keys() | after.keys():
            change = Change(before.get(ref), after.get(ref))
            name = names.get(ref.owner, "")
            effects = effects_of(books, change)
            assert effects or not difference(change, books)
            for _, verb, what in effects:
                assert any(name in line and verb in line and what in line for line in lines)

    def check_entries(self, preview, shown, done):
        later = [line for each in shown for line in each.lines if line.startswith("Also undoes: ")]
        _, *undone = sorted({number for part in done.parts for number in part.reverses})
        for number, line in zip(undone, later, strict=True):
            assert self.desk.entry(number).report.title in line

    def teardown(self):
        """The books replay, every sheet shows, and no one has had a day twice."""
        desk = self.desk
        replay = Replay()
        for entry in desk.entries:
            replay.add_entry(entry.number, desk.parts(entry.number))
        replay.faults += replay.differences(all_records(desk).values())
        assert replay.faults == []
        assert read_roster(desk.books)
        assert all(sheet(desk.books, each, str).title for each in desk.books.every(Character))
        desk.dice.otherwise = lambda sides: sides
        desk.end_cycle(days=400)
        days = desk.books.get(Calendar).days
        for each in (each for each in desk.books.every(TrainingSheet) if each.classes):
            lived = each.age_in_days - 27 * 360
            may_have_missed_some = self.warned or each.owner in self.retirees
            assert lived <= days if may_have_missed_some else lived == days


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=100, stateful_step_count=40, phases=[Phase.generate])
