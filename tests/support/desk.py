"""The rules alone, with no Discord and no database: quick enough for property tests."""

from collections import defaultdict
from copy import copy

from data.catalogues.bundled import open_books
from rules.calendar.actions import EndCycle
from rules.campaign.awards import GiveAward
from rules.campaign.characters import Create
from rules.campaign.columns import column_called, write_cell
from rules.campaign.roster import concerns, regular_effects
from rules.campaign.settings import ChangeSetting
from rules.campaign.sheets import roster_line
from rules.characters.naming import character_named
from rules.engine import Character, Record, Turn
from rules.engine.entries import Entry
from rules.engine.judge import judge
from rules.engine.presses import press
from rules.ledger.history import explain
from rules.records.actors import Actor
from rules.records.index import RecordIndex
from rules.systems import REGISTRY
from rules.values.settings import Calendar
from tests.support.dice import ScriptedDice

GM = Actor(1000, gm=True)


class Played:
    def __init__(self, outcome, entry, follows):
        self.report, self.offer, self.parts, self.changes, self.secret = outcome
        self.entry, self.follows = entry, follows

    @property
    def waits(self):
        return self.parts is None

    @property
    def needs_gm(self):
        return bool(self.offer and self.offer.request)

    @property
    def labels(self):
        return [control.label for control in self.offer.controls] if self.offer else []

    @property
    def text(self):
        sections = [line for s in self.report.sections if s.lines for line in (s.heading, *s.lines)]
        return "\n".join([self.report.title, *self.report.opening, *self.report.working, *sections])

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class Desk:
    """Also stands in for the ledger, as the History that rules read."""

    def __init__(self):
        self.records, self.dice = RecordIndex(), ScriptedDice()
        self.entries, self._actions, self._parts = [], {}, defaultdict(list)
        self.slots = {}
        self.now = 2_000_000_000
        """The store's clock, in seconds."""

    @property
    def books(self):
        return open_books(self.records, GM)

    def copy(self):
        twin = copy(self)
        kinds = REGISTRY.tagged(Record)
        twin.records = RecordIndex(each for kind in kinds for each in self.records.every(kind))
        for name in ("entries", "slots", "_actions", "_parts"):
            setattr(twin, name, copy(getattr(self, name)))
        return twin

    def write(self, character, column, text):
        """Set a cell behind the ledger's back."""
        turn = Turn(None, self.books, GM, self.dice, len(self.entries) + 1, self)
        write_cell(turn, character.id, column_called(turn.books, column), text)
        for change in turn.books.changes():
            self.records.place(change.record.ref, change.after)

    def character(self, name, level=1, player=None, **awards):
        self.gm(Create(name, level, player))
        character = character_named(self.books, name).id
        if awards:
            self.gm(GiveAward((character,), awards))
        return character

    def in_full(self, played):
        """Give what an entry did to each sheet, as `/ledger entry` shows it."""
        report = explain(self.books, self, played.entry, str)
        return "\n".join(line for section in report.sections for line in section.lines)

    def award(self, *characters, **amounts):
        return self.gm(GiveAward(characters, amounts))

    def end_cycle(self, *faces, days=None):
        """Confirm the cycle's end, which must roll each of these faces."""
        preview = self.gm(EndCycle(self.books.get(Calendar).cycle, days))
        self.dice.load(*faces)
        digest = self.press(preview, "End cycle")
        assert not self.dice.faces
        return digest

    def set(self, setting, value):
        self.gm(ChangeSetting(setting, value))

    def put(self, record, **changes):
        record = self.books.put(record, **changes)
        self.records.place(record.ref, record)

    def gm(self, action):
        return self.run(action, GM)

    def play(self, person, action):
        return self.run(action, Actor(person))

    def press(self, played, label, by=GM):
        by = by if isinstance(by, Actor) else Actor(by)
        fits = [each for each in played.offer.controls if each.label.startswith(label)]
        control = next((each for each in fits if each.label == label), fits[0])
        action, actor, consents = press(self.books, played.offer, control, by, ())
        result = action and self.run(action, actor, consents, played.follows)
        if self.slots.get(played.offer.slot) is played.offer:
            del self.slots[played.offer.slot]
        return result

    def run(self, action, actor, consents=frozenset(), follows=None):
        number = len(self.entries) + 1
        outcome = judge(
            Turn(
                action,
                open_books(self.records, actor),
                actor,
                self.dice,
                number,
                self,
                consents,
                follows,
                now=self.now,
            )
        )
        if outcome.offer and outcome.offer.slot:
            self.slots[outcome.offer.slot] = outcome.offer if outcome.offer.controls else None
        if outcome.parts is None:
            return Played(outcome, None, follows)
        who = (number, 0, actor.person, None, action.tag())
        self.entries.append(Entry(*who, outcome.report, "", action.separable, outcome.secret))
        self._actions[number] = action
        for part in outcome.parts:
            self._parts[number].append(part)
        for change in outcome.changes:
            self.records.place(change.record.ref, change.after)
        return Played(outcome, number, None if outcome.offer and outcome.offer.live else number)

    def entry(self, number):
        return self.entries[number - 1] if 1 <= number <= len(self.entries) else None

    def action(self, number):
        return self._actions.get(number)

    def parts(self, number):
        return self._parts[number]

    def owners(self, number):
        return [part.owner for part in self._parts[number]]

    def parts_after(self, number, owner):
        later = (self._parts[each] for each in range(len(self.entries), number, -1))
        return (part for parts in later for part in parts if part.owner == owner)

    def undos_after(self, number, owner):
        return (part for part in self.parts_after(number, owner) if part.reverses)

    def record(self, ref):
        return self.records.get(ref)

    def offer_in(self, slot):
        return self.slots.get(slot)

    def waiting_requests(self):
        return 0


def read_roster(books):
    """Word all that the GM's roster says."""
    lines = [roster_line(books, each, str) for each in books.every(Character)]
    return [concerns(books), regular_effects(books), *lines]
