"""Who may see an entry, and which parts of its card. Every reader of the ledger asks here."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.characters.character import Character
from rules.characters.secrets import Revealed, is_unrevealed, may_see_books_of
from rules.engine.entries import Entry, History
from rules.engine.turn import Turn
from rules.records.books import Books
from rules.records.records import CAMPAIGN
from rules.records.report import Report, Section


def is_secret_turn(turn: Turn) -> bool:
    """Tell whether what has been drafted is only for GMs and the characters in it."""
    seen_by = turn.action.policy.seen_by
    if turn.secret or seen_by == "everyone":
        return turn.secret
    concerned = _characters_concerned(turn)
    if any(each.hidden for each in concerned):
        return True
    if not (turn.actor.gm and seen_by == "involved"):
        return False
    return bool(concerned) and all(each.npc for each in concerned)


def with_npcs_private(books: Books, report: Report) -> Report:
    """Mark what is about NPCs, so that it stays private whatever becomes of them."""
    if not any(_is_about_npc(books, section) for section in report.sections):
        return report
    sections = [
        replace(section, private=True) if _is_about_npc(books, section) else section
        for section in report.sections
    ]
    return replace(report, sections=sections)


def is_revealed(books: Books, entry: Entry) -> bool:
    return entry.secret and books.find(Revealed, key=str(entry.number)) is not None


def is_still_secret(books: Books, entry: Entry) -> bool:
    return entry.secret and not is_revealed(books, entry)


def keep_secret(turn: Turn, secret_entry: int | None) -> None:
    """Whatever is done to a thing that is still a secret is a secret too."""
    turn.secret |= is_unrevealed(turn.books, secret_entry)


def entry_if_secret(turn: Turn) -> int | None:
    """Give the `secret_entry` for a thing that this turn makes."""
    return turn.entry if is_secret_turn(turn) else None


def entry_for_viewer(books: Books, history: History, entry: Entry) -> Entry | None:
    """Give as much of an entry as the viewer may see, which may be nothing."""
    if books.viewer.gm:
        return entry
    if is_still_secret(books, entry):
        owners = history.owners(entry.number)
        if not any(may_see_books_of(books, owner) for owner in owners):
            return None
    report = report_for_viewer(books, entry.report, revealed=is_revealed(books, entry))
    return replace(entry, report=report)


def report_for_viewer(books: Books, report: Report, *, revealed: bool = False) -> Report:
    if not report.sections:
        return report
    sections = [each for each in report.sections if _may_see(books, each, revealed=revealed)]
    return replace(report, sections=sections)


def sections_to_whisper(books: Books, report: Report) -> list[Section]:
    """Give what a public card leaves out, and the viewer who acted should read at once."""
    seen = report_for_viewer(books, report).sections
    return [each for each in seen if each.whispered or _is_about_npc(books, each)]


def private_characters(books: Books) -> Iterable[int]:
    return (each.id for each in books.every(Character) if each.is_private)


def _may_see(books: Books, section: Section, *, revealed: bool) -> bool:
    if may_see_books_of(books, section.about):
        return True
    if _is_about_npc(books, section):
        return revealed
    return not section.private


def _is_about_npc(books: Books, section: Section) -> bool:
    if section.about == CAMPAIGN:
        return False
    character = books.find(Character, section.about)
    return character is not None and character.is_private


def _characters_concerned(turn: Turn) -> list[Character]:
    """List each character as they were and as they are, since either may be an NPC."""
    owners = set(turn.involved)
    concerned = []
    for change in turn.books.changes():
        owners.add(change.record.owner)
        owners.update(change.record.refers_to())
        if isinstance(change.before, Character):
            concerned.append(change.before)
    return concerned + [each for owner in owners if (each := turn.books.find(Character, owner))]
