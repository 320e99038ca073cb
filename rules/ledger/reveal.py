"""Making a secret entry public."""

from msgspec.structs import replace

from rules.engine import Action, Id, Policy, Refusal, Report, Section, Terms, Turn
from rules.engine.audience import Revealed, is_still_secret, report_for_viewer
from rules.ledger.history import entry_numbered
from rules.records.actors import THE_TABLE
from rules.text.names import in_quotes


class Reveal(Action, frozen=True, tag="gm.reveal"):
    """Posts a secret entry's card, and opens it in the ledger."""

    policy = Policy("gm", seen_by="everyone")
    bulk = True

    entry: Id

    def run(self, turn: Turn) -> Report:
        entry = entry_numbered(turn.history, self.entry)
        if not is_still_secret(turn.books, entry):
            raise Refusal(f"Entry {self.entry} is public already.")
        card = report_for_viewer(turn.books.scratch(THE_TABLE), entry.report, revealed=True)
        # No longer tied to anyone, these sections are not taken for an NPC's private figures.
        sections = [Section(each.heading, each.lines) for each in card.sections]
        card = replace(card, figure="", lines=[card.title, *card.opening], sections=sections)
        question = replace(card, title=f"Show entry {self.entry} to everyone?")
        reason = Section("With its reason", [in_quotes(entry.reason)] if entry.reason else [])
        turn.confirm("Reveal", Terms(question), [reason])
        turn.books.put(Revealed(key=str(self.entry)))
        return replace(card, title=f"Entry {self.entry} is revealed")
