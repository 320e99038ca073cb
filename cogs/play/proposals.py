"""What other players have asked the viewer to accept: loans, pools, trades and students."""

from cogs.play.requests import when_asked
from cogs.ui.pages import Answer, Link, Page, Row, Screen, View, finishing
from data.tables import offers
from rules.engine import Button, Refusal
from rules.engine.audience import report_for_viewer
from rules.engine.offers import ACCEPT, DECLINE
from rules.records.stored import Id
from rules.text.icons import Icon
from rules.text.words import plural


class Proposal(Page, frozen=True, tag="proposal"):
    """One proposal in full, so that no one accepts unseen terms."""

    lists_proposals = True

    after: Id | None = None
    """The one that was skipped. It shows the next, or else the oldest."""

    def open(self, view: View) -> Screen:
        if not view.proposals:
            return Screen("Waiting for you", lines=["Nothing is waiting for your answer."])
        later = [each for each in view.proposals if each.id > (self.after or 0)]
        shown = (later or view.proposals)[0]
        links = [
            _accepting(shown),
            Link("Decline", Reply(shown.id, accept=False)),
        ]
        screen = Screen.of(report_for_viewer(view.books, shown.question).prompting(), links)
        screen.title = _to_viewer(view, screen.title)
        screen.subtitle = when_asked(shown)
        if len(view.proposals) > 1:
            screen.subtitle += f" · {view.proposals.index(shown) + 1:,} of {len(view.proposals):,}"
            screen.links = [*links, Link("Next offer", Proposal(shown.id))]
        if view.notice:  # It tells of the last one, and must not seem to be about this.
            screen.figure = f"Next: {screen.report.headline}"
            screen.title = f"{plural(len(view.proposals), 'more offer')} to answer"
            screen.subtitle = ""
        return screen


class Reply(Page, frozen=True, tag="reply"):
    """Presses a proposal's own Accept or Decline."""

    lists_proposals = True

    offer: Id
    accept: bool

    def open(self, view: View) -> Answer:
        asked = next((each for each in view.proposals if each.id == self.offer), None)
        if asked is None:
            raise Refusal("That offer is no longer waiting for your answer.")
        then = Proposal(self.offer) if len(view.proposals) > 1 else None
        about = _to_viewer(view, asked.question.title)
        return Answer(self.offer, ACCEPT if self.accept else DECLINE, then, about=about)


def proposals_row(view: View) -> Row:
    """Sum up the proposals for the home page. There must be one."""
    oldest, *others = view.proposals
    note = f"Press Answer for this and {len(others):,} more" if others else ""
    title = _to_viewer(view, oldest.question.title)
    return Row("", title, note, Link("Answer", Proposal(), "primary"), Icon.WAITING)


def _to_viewer(view: View, title: str) -> str:
    if view.played is None:
        return title
    return title.replace(f" offers {view.played.name} ", " offers you ")


def _accepting(proposal: offers.Open) -> Link:
    button = proposal.offer.controls[ACCEPT]
    if isinstance(button, Button) and button.unfinished:
        return Link(button.label, finishing(proposal.id), "success")
    return Link("Accept", Reply(proposal.id, accept=True), "success")
