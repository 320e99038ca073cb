"""Making a secret entry public, and holding back until then what would give it away."""

from msgspec.structs import replace

from rules.characters.secrets import Revealed, is_unrevealed
from rules.engine import Action, Books, Id, Policy, Record, Refusal, Report, Section, Terms, Turn
from rules.engine.audience import entry_if_secret, is_still_secret, report_for_viewer
from rules.ledger.history import entry_numbered
from rules.records.actors import THE_TABLE
from rules.text.icons import Icon
from rules.text.names import in_quotes


class Withheld(Record, frozen=True, tag="campaign.withheld"):
    """The secret entry whose number is its key takes effect when it is revealed."""

    called = "Change that waits in entry {0.key}"


def withhold_if_secret(turn: Turn, report: Report) -> Report:
    """End a rule that has changed what players can look at. A GM's secret waits to be revealed."""
    if not (turn.actor.gm and is_unrevealed(turn.books, entry_if_secret(turn))):
        return report
    turn.books.rewind(0)
    turn.books.put(Withheld(key=str(turn.entry)))
    note = "Players would see this, so nothing changes until you reveal it from the desk."
    return Report(f"Once revealed: {report.title}", [*report.lines, note], tone="waiting")


def with_how_to_reveal(books: Books, report: Report, secret_entry: int | None) -> Report:
    if not is_unrevealed(books, secret_entry):
        return report
    note = Section("A secret", ["It stays one until a GM reveals it from the desk."], private=True)
    return replace(report, sections=[*report.sections, note])


class Reveal(Action, frozen=True, tag="gm.reveal"):
    """Posts a secret entry's card, and opens it in the ledger."""

    policy = Policy("gm", seen_by="everyone")
    icon = Icon.SECRET
    bulk = True

    entry: Id

    def run(self, turn: Turn) -> Report:
        entry = entry_numbered(turn.history, self.entry)
        if not is_still_secret(turn.books, entry):
            raise Refusal(f"Entry {self.entry} is public already.")
        turn.books.put(Revealed(key=str(self.entry)))
        report = self._run_if_withheld(turn) or entry.report
        card = report_for_viewer(turn.books.scratch(THE_TABLE), report, revealed=True)
        # No longer tied to anyone, these sections are not taken for an NPC's private figures.
        sections = [Section(each.heading, each.lines) for each in card.sections]
        card = replace(card, figure="", lines=[card.title, *card.opening], sections=sections)
        question = replace(card, title="Show this to everyone?")
        reason = Section("With its reason", [in_quotes(entry.reason)] if entry.reason else [])
        turn.confirm("Reveal", Terms(question), [reason])
        return replace(card, title="A secret is revealed")

    def _run_if_withheld(self, turn: Turn) -> Report | None:
        withheld = turn.books.find(Withheld, key=str(self.entry))
        action = turn.history.action(self.entry)
        if not (withheld and isinstance(action, Action)):
            return None
        turn.books.drop(withheld)
        late = Turn(action, turn.books, turn.actor, turn.dice, self.entry, turn.history)
        late.rolls, late.now = turn.rolls, turn.now
        return action.run(late)
