"""The one entry that finishes an upgrade, with whatever hangs on more than one record."""

from rules.economy.older_stacks import older_stacks, renew
from rules.engine import GM_ONLY, Action, Character, Id, Report, Section, Turn
from rules.ledger.undo.steps import Rollback, UndoStep


class FinishUpgrade(Action, frozen=True, tag="gm.finish_upgrade"):
    """Approves those who were in good standing, opens bundles, and gives treasure its worth."""

    policy = GM_ONLY
    bulk = True
    separable = True

    characters: tuple[Id, ...]
    """Those to approve."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        kept = [turn.character(each, retired=True) for each in self.characters]
        for character in kept:
            books.put(character, approved=True)
        stacks = list(older_stacks(books))
        for stack in stacks:
            renew(books, stack)
        sections = [
            Section("Still approved", [each.name for each in kept]),
            Section(
                "Now counted by the piece, or as treasure", sorted({each.name for each in stacks})
            ),
        ]
        return Report("Carried over by the upgrade", [], sections)


def _keep_approvals(undo: Rollback) -> None:
    """Undoing an older purchase takes this entry along, which must cost no one their standing."""
    for part in undo.parts:
        if undo.aftermath.entry(part.entry).kind == FinishUpgrade.tag():
            for _, after in undo.aftermath.changes(part):
                if isinstance(after, Character) and (now := undo.books.find(Character, after.id)):
                    undo.books.put(now, approved=True)


UNDOING_AN_UPGRADE = UndoStep("upgrade", _keep_approvals)
