"""What a player has asked of the GMs, and taking it back."""

from cogs.ui.pages import Answer, Link, Page, Row, Screen, View
from cogs.ui.paging import Paging, page_links
from data.tables import offers
from rules.engine.audience import report_for_viewer
from rules.engine.offers import WITHDRAW
from rules.records.stored import Id
from rules.text.words import moment, plural

_ON_A_PAGE = 7
_GONE = "That request is no longer waiting. If it was approved, History shows it."


class OwnRequests(Page, frozen=True, tag="waiting"):
    """The viewer's own requests, oldest first."""

    lists_requests = True

    page: int = 0

    def open(self, view: View) -> Screen:
        title = "Waiting for a GM"
        if not view.requests:
            return Screen(title, lines=["Nothing of yours is waiting."])
        paging = Paging(len(view.requests), _ON_A_PAGE, self.page)
        links = page_links(paging, OwnRequests)
        count = plural(len(view.requests), "request")
        lines = ["Nothing changes until a GM approves."]
        rows = [_row(request) for request in paging.cut(view.requests)]
        return Screen(title, count, lines, rows=rows, links=links, tone="waiting")


class OwnRequest(Page, frozen=True, tag="asked"):
    """One of the viewer's requests, as the GMs were asked it."""

    lists_requests = True

    offer: Id

    def open(self, view: View) -> Screen:
        card = report_for_viewer(view.books, view.request(self.offer, _GONE).question)
        withdraw = Link("Withdraw", WithdrawRequest(self.offer), "danger")
        return Screen.of(card, [withdraw], back=OwnRequests())


class WithdrawRequest(Page, frozen=True, tag="withdraw"):
    """Takes a request back."""

    lists_requests = True

    offer: Id

    def open(self, view: View) -> Answer:
        return Answer(view.request(self.offer, _GONE).id, WITHDRAW, OwnRequests())


def waiting_row(view: View) -> Row:
    """Sum up the requests for the home page. There must be one."""
    oldest, *others = view.requests
    if others:
        text = f"for a GM: {plural(len(view.requests), 'request')}"
        return Row("Waiting", text, link=Link("Open", OwnRequests()))
    link = Link("Open", OwnRequest(oldest.id))
    return Row("Waiting", f"for a GM: {oldest.question.title}", when_asked(oldest), link)


def when_asked(request: offers.Open) -> str:
    return f"Asked {moment(request.time, 'R')}"


def _row(request: offers.Open) -> Row:
    return Row(
        request.question.title, "", when_asked(request), Link("Open", OwnRequest(request.id))
    )
