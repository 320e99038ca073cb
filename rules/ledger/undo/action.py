"""`/gm undo`: choosing the entry, previewing its ways, and writing the one that was pressed."""

from typing import NoReturn

from rules.engine import Action, Books, Button, Id, Policy, Refusal, Report, Turn, Typed
from rules.engine.audience import is_still_secret
from rules.engine.entries import Entry, History, Part
from rules.engine.offers import GMS
from rules.engine.terms import Terms
from rules.ledger.aftermath import Aftermath
from rules.ledger.history import entry_numbered
from rules.ledger.undo import preview
from rules.ledger.undo.dependence import UNDO
from rules.ledger.undo.steps import Rollback, UndoStep
from rules.ledger.undo.ways import WayName, Ways
from rules.text.icons import Icon
from rules.values.settings import Settings

_LOOK_BACK = 200


class Undo(Action, frozen=True, tag=UNDO):
    """Reverses an entry, by default the latest that stands."""

    policy = Policy("gm", seen_by="everyone")
    icon = Icon.UNDONE
    bulk = True

    entry: Id | None = None
    way: WayName = "whole"
    agreed: Typed = ""
    """The digest of the outcome that the preview showed."""

    def run(self, turn: Turn) -> Report:
        entry = entry_numbered(turn.history, self.entry or _latest(turn))
        if why := _why_irreversible(turn.books, entry):
            raise Refusal(why)
        aftermath = Aftermath(turn.books, turn.history, entry.number)
        parts = _standing(aftermath, entry)
        if entry.kind == UNDO:
            for step in turn.books.declared(UndoStep).values():
                step.check_redo(aftermath, parts[0])
        finder = Ways(turn.books, aftermath, entry, parts)
        ways = finder.all()
        way = ways.get(self.way)
        subject = preview.subject_of(turn.history, entry)
        if way is None or way.digest != self.agreed:
            card = preview.preview(turn.books, entry, subject, ways, finder.obstacles)
            _offer(turn, entry, ways, card, subject.outcome)
        if _may_unseat_a_gm(turn.books, way):
            turn.confirm("Undo anyway", Terms(preview.loss_of_role()))
        report = preview.result(turn.books, entry, subject, way)
        _write(turn, way)
        return report


def _latest(turn: Turn) -> int:
    """Step back over undos and what they undid, as an editor's undo key does."""
    history = turn.history
    for number in range(turn.entry - 1, max(0, turn.entry - _LOOK_BACK), -1):
        entry = entry_numbered(history, number)
        if entry.kind != UNDO and is_undoable(turn.books, history, entry):
            return number
    raise Refusal("There is nothing recent to undo. Open an older entry in History.")


def is_undoable(books: Books, history: History, entry: Entry) -> bool:
    """Tell whether an entry is of a kind that goes back, and has not gone back already."""
    if _why_irreversible(books, entry):
        return False
    return bool(Aftermath(books, history, entry.number).standing(history.parts(entry.number)))


def is_undone(books: Books, history: History, entry: Entry) -> bool:
    """Tell whether all of an entry has gone back."""
    parts = history.parts(entry.number)
    return bool(parts) and not Aftermath(books, history, entry.number).standing(parts)


def _why_irreversible(books: Books, entry: Entry) -> str:
    return books.registry.tagged(Action).get(entry.kind, Action).irreversible


def _standing(aftermath: Aftermath, entry: Entry) -> list[Part]:
    parts = aftermath.parts(entry.number)
    if not parts:
        raise Refusal(f"Entry {entry.number} changed nothing.")
    if standing := aftermath.standing(parts):
        return standing
    undo = aftermath.undone_by(parts[0])
    raise Refusal(f"Entry {entry.number} was already undone, by entry {undo}.")


def _may_unseat_a_gm(books: Books, way: Rollback) -> bool:
    """With no role chosen, the GMs are whoever has Manage Server."""
    now = set(books.get(Settings).gm_roles)
    then = set(way.books.get(Settings).gm_roles)
    return bool(now - then if now else then)


def _offer(
    turn: Turn, entry: Entry, ways: dict[WayName, Rollback], card: Report, done: str
) -> NoReturn:
    buttons = []
    for name, way in ways.items():
        label = preview.label(turn.books, entry, way)
        buttons.append(Button(label, GMS, Undo(entry.number, name, way.digest), "danger", done))
    turn.wait(card, *buttons, Button("Cancel", GMS, done="Nothing was undone"), private=True)


def _write(turn: Turn, way: Rollback) -> None:
    undone = (way.aftermath.entry(part.entry) for part in way.parts)
    turn.secret = any(is_still_secret(turn.books, entry) for entry in undone)
    for part in way.parts:
        turn.reverses.setdefault(part.owner, []).append(part.entry)
        turn.withdraws.add(part.entry)
    for change in way.changes:
        if change.before == change.after:
            turn.books.rely_on(change.record)
        else:
            turn.books.place(change.record.ref, change.after)
