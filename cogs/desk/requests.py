"""Requests that wait for a GM, and their answers."""

from collections.abc import Sequence

from cogs.desk.base import REASON
from cogs.render.cards import fits_on_a_card
from cogs.render.markup import shortened
from cogs.ui.forms import Answers, Form
from cogs.ui.pages import (
    Answer,
    ApproveEach,
    Choose,
    DeskForm,
    DeskPage,
    Link,
    Option,
    Page,
    Row,
    Screen,
    View,
)
from cogs.ui.paging import Paging, page_links
from data.tables import offers
from rules.engine import Report, Section
from rules.engine.offers import APPROVE, DENY
from rules.text.icons import Icon
from rules.text.words import moment, plural

_ON_A_PAGE = 3
_LONGEST_GIST = 60
_MOST_READ_AT_ONCE = 10
_GONE = "That request has been answered or withdrawn."


class Requests(DeskPage, frozen=True, tag="d.requests"):
    """The queue, oldest first."""

    lists_requests = True

    page: int = 0

    def open(self, view: View) -> Screen:
        if not view.requests:
            line = "When a player asks for something that needs a GM, it waits here."
            return Screen("No requests are waiting", lines=[line], tone="good")
        paging = Paging(len(view.requests), _ON_A_PAGE, self.page)
        shown = paging.cut(view.requests)
        caption = paging.caption
        if len(shown) == 1:
            rows = _rows_in_detail(view, shown[0])
            answers = [
                *_answers(shown[0], paging.number),
                deny_with_reason(shown[0].id, paging.number),
            ]
        else:
            rows = [_row_in_brief(each) for each in shown]
            answers = [
                link._replace(label=f"{link.label} first")
                for link in _answers(shown[0], paging.number)
            ]
            answers.append(_approve_all(shown, paging.number))
            caption = caption and f"{caption} · Approve all takes these"
        return Screen(
            f"{plural(paging.total, 'request')} waiting",
            caption,
            rows=rows,
            menus=[_reading_menu(view, shown, paging)],
            links=[*answers, *page_links(paging, Requests)],
            tone="waiting",
            icon=Icon.WAITING,
        )


class AllRequests(DeskPage, frozen=True, tag="d.read_all"):
    """The oldest requests, each in full, so that a long queue takes few taps."""

    lists_requests = True

    def open(self, view: View) -> Screen | Page:
        sections = [_in_full(each) for each in view.requests[:_MOST_READ_AT_ONCE]]
        while len(sections) > 1 and not fits_on_a_card(Report("Requests waiting", [], sections)):
            sections.pop()
        if not sections:
            return Requests()
        title = f"{plural(len(view.requests), 'request')} waiting"
        part = f"The oldest {len(sections):,}" if len(sections) < len(view.requests) else ""
        links = [_approve_all(view.requests[: len(sections)])._replace(style="success")]
        return Screen(title, part, sections=sections, links=links, back=Requests(), tone="waiting")


class OneRequest(DeskPage, frozen=True, tag="d.request"):
    """One request, with all of its details."""

    lists_requests = True

    offer: int
    page: int = 0
    """The queue's page, to return to."""

    def open(self, view: View) -> Screen:
        request = view.request(self.offer, _GONE)
        links = [*_answers(request, self.page), deny_with_reason(self.offer, self.page)]
        screen = Screen.of(request.question.prompting(), links, Requests(self.page))
        screen.subtitle = _who_asked_and_when(view, request)
        return screen


class Decide(DeskPage, frozen=True, tag="d.decide"):
    """Presses a request's own Approve or Deny."""

    offer: int
    approve: bool
    page: int = 0

    def open(self, view: View) -> Answer:
        return Answer(self.offer, APPROVE if self.approve else DENY, Requests(self.page))


class ApproveAll(DeskPage, frozen=True, tag="d.all"):
    """Names the first and last request that were shown, so that none is approved unseen."""

    lists_requests = True

    first: int
    last: int
    page: int = 0

    def open(self, view: View) -> ApproveEach:
        still_waiting = [each for each in view.requests if self.first <= each.id <= self.last]
        return ApproveEach(still_waiting, Requests(self.page))


class DenyBecause(DeskForm, frozen=True, tag="d.deny"):
    """Asks for a reason, and then presses the request's own Deny."""

    lists_requests = True

    offer: int
    page: int = 0

    def fallback(self) -> Requests:
        return Requests(self.page)

    def form(self, view: View) -> Form:
        title = view.request(self.offer, _GONE).question.title
        return Form("Deny with a reason", [REASON._replace(hint=f"For the player · {title}")])

    def submit(self, view: View, answers: Answers) -> Answer:
        return Answer(self.offer, DENY, Requests(self.page), answers.text("reason"))


def deny_with_reason(offer: int, page: int = 0) -> Link:
    return Link("Deny with a reason…", DenyBecause(offer, page))


def _approve_all(shown: Sequence[offers.Open], page: int = 0) -> Link:
    return Link("Approve all", ApproveAll(shown[0].id, shown[-1].id, page))


def _in_full(request: offers.Open) -> Section:
    card = request.question.prompting()
    return Section(card.title, [*card.opening, *_details(card), *card.working])


def _details(card: Report) -> list[str]:
    return [f"{each.heading}: {', '.join(each.lines)}" for each in card.sections if each.lines]


def _reading_menu(view: View, shown: Sequence[offers.Open], paging: Paging) -> Choose:
    options = [
        Option(each.question.title, OneRequest(each.id, paging.number), _asked_by(view, each))
        for each in shown
    ]
    if paging.total > 1:
        options.append(Option("Read them all", AllRequests(), "To approve many with one tap"))
    return Choose("Read one in full…", options)


def _terms(card: Report) -> list[str]:
    said = [line for line in card.opening if line != card.status]
    return [line.removesuffix(".") for line in (*said, *_details(card), *card.working)]


def _row_in_brief(request: offers.Open) -> Row:
    card = request.question.prompting()
    gist = [shortened(line, _LONGEST_GIST) for line in _terms(card)[:1]]
    return Row(card.title, note=" · ".join(filter(None, [*gist, card.status])))


def _rows_in_detail(view: View, request: offers.Open) -> list[Row]:
    card = request.question.prompting()
    terms = Row(card.title, note=" · ".join(_terms(card)))
    return [terms, Row("", card.status, _who_asked_and_when(view, request))]


def _answers(request: offers.Open, page: int) -> list[Link]:
    return [
        Link("Approve", Decide(request.id, approve=True, page=page), "success"),
        Link("Deny", Decide(request.id, approve=False, page=page)),
    ]


def _asked_by(view: View, request: offers.Open) -> str:
    return f"Asked by {view.person_name(request.person)}"


def _who_asked_and_when(view: View, request: offers.Open) -> str:
    return f"{_asked_by(view, request)} {moment(request.time, 'R')}"
