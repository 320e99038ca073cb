"""What was done in secret, and revealing it."""

from itertools import islice

from cogs.ui.pages import DeskPage, Do, Link, Row, Screen, View
from rules.engine.audience import is_still_secret
from rules.engine.entries import Entry
from rules.ledger.reveal import Reveal
from rules.records.stored import Count, Id
from rules.text.icons import Icon
from rules.text.words import moment

_ON_A_PAGE = 4


class Secrets(DeskPage, frozen=True, tag="d.secrets"):
    """The secrets that have not been revealed, newest first."""

    bulk = True

    before: Count = 0
    """The entry just above the page, if it does not start at the newest."""

    def open(self, view: View) -> Screen:
        secrets = view.history.secrets_before(self.before or view.last_entry + 1)
        kept = (each for each in secrets if is_still_secret(view.books, each))
        found = list(islice(kept, _ON_A_PAGE + 1))
        shown = found[:_ON_A_PAGE]
        links = [Link("Newest", Secrets())] if self.before else []
        if len(found) > len(shown):
            links.append(Link("Older", Secrets(shown[-1].number)))
        return Screen(
            "Secrets",
            "Done in secret. Pick one to preview it, and then show the players." if shown else "",
            [] if shown else ["There is nothing more to reveal."],
            rows=[_row(each) for each in shown],
            row_menu="Reveal one…",
            links=links,
            icon=Icon.SECRET,
        )


class RevealOne(DeskPage, frozen=True, tag="d.reveal"):
    """Previews the card that the table would get."""

    entry: Id

    def open(self, view: View) -> Do:
        return Do(Reveal(self.entry), Secrets())


def _row(entry: Entry) -> Row:
    report = entry.report
    link = Link("Reveal", RevealOne(entry.number))
    return Row("", report.title, moment(entry.time, "R"), link, figure=report.figure)
