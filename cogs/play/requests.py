"""What a player has asked of the GMs or offered to other players, and taking it back."""

from cogs.ui.pages import Answer, Link, Page, Row, Screen, View
from cogs.ui.paging import Paging, page_links
from data.tables import offers
from rules.engine.audience import report_for_viewer
from rules.engine.offers import DECLINE, WITHDRAW
from rules.engine.terms import WAITING_FOR_A_GM
from rules.records.stored import Id
from rules.text.icons import Icon
from rules.text.words import moment, plural

_ON_A_PAGE = 5
_GONE = "The request you opened has closed, and is in History if approved. Any below is another."


class OwnRequests(Page, frozen=True, tag="waiting"):
    """The viewer's own requests, and then their offers."""

    lists_requests = True

    page: int = 0

    def open(self, view: View) -> Screen:
        title = "Your requests"
        if not view.requests:
            return Screen(title, lines=["Nothing of yours is waiting."])
        paging = Paging(len(view.requests), _ON_A_PAGE, self.page)
        links = page_links(paging, OwnRequests)
        subtitle = "Nothing changes until they are answered"
        rows = [_row(request) for request in paging.cut(view.requests)]
        return Screen(
            title,
            subtitle,
            rows=rows,
            links=links,
            tone="waiting",
            row_menu="Open or withdraw one…",
        )


class OwnRequest(Page, frozen=True, tag="asked"):
    """One of the viewer's requests, as it was asked."""

    lists_requests = True

    offer: Id

    def open(self, view: View) -> Screen:
        asked = view.request(self.offer, _GONE)
        withdraw = Link("Withdraw", WithdrawRequest(self.offer), "danger")
        screen = Screen.of(report_for_viewer(view.books, asked.question), [withdraw])
        screen.subtitle = when_asked(asked)
        return screen


class WithdrawRequest(Page, frozen=True, tag="withdraw"):
    """Takes a request back."""

    lists_requests = True

    offer: Id

    def open(self, view: View) -> Answer:
        asked = view.request(self.offer, _GONE)
        then = OwnRequests() if len(view.requests) > 1 else None
        button = WITHDRAW if asked.offer.request else DECLINE
        return Answer(asked.id, button, then, about=asked.question.title)


def waiting_row(view: View) -> Row:
    """Sum up the requests for the home page. There must be one."""
    first, *others = view.requests
    note = _waits_for(first)
    page: Page = OwnRequest(first.id)
    if others:
        note += f", with {plural(len(others), 'more request')}"
        page = OwnRequests()
    return Row("", first.question.title, note, Link("Your requests", page), Icon.WAITING)


def when_asked(request: offers.Open) -> str:
    return f"Asked {moment(request.time, 'R')}"


def _waits_for(request: offers.Open) -> str:
    return WAITING_FOR_A_GM if request.offer.request else request.question.status.rstrip(".")


def _row(request: offers.Open) -> Row:
    link = Link("Open", OwnRequest(request.id))
    note = f"{_waits_for(request)} · asked {moment(request.time, 'R')}"
    return Row("", request.question.title, note, link, Icon.WAITING)
