"""Requests that wait for a GM, and their answers."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cogs.desk.base import REASON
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
    finishing,
)
from cogs.ui.paging import Paging, page_links
from cogs.ui.parts import lines_taken
from data.tables import offers
from rules.engine import Character, Refusal, Report
from rules.engine.offers import ACCEPT, APPROVE, DENY
from rules.text.icons import Icon
from rules.text.words import dotted, moment, plural

_ON_A_PAGE = 3
_LONGEST_GIST = 80
_LONGEST_IN_FULL = 290
"""Any more might be cut short in a row, and so is read on a page of its own."""
_LINES_READ_AT_ONCE = 21
_GONE = "That request has been answered or withdrawn."


class Requests(DeskPage, frozen=True, tag="d.requests"):
    """The queue, oldest first."""

    lists_requests = True
    gms_stand_in = True

    page: int = 0

    def open(self, view: View) -> Screen:
        queue = queue_of(view)
        if not queue:
            line = "When a player asks for something that needs a GM, it waits here."
            return Screen("No requests are waiting", lines=[line], tone="good")
        paging = Paging(len(queue), _ON_A_PAGE, self.page)
        shown = paging.cut(queue)
        caption = paging.caption
        if len(shown) == 1:
            rows = _rows_in_detail(view, shown[0])
            answers = _every_answer(shown[0], paging.number)
        else:
            rows = [_row_in_brief(each) for each in shown]
            answers = _answers_to_several(shown, paging.number)
            if answers and caption:
                caption += " · Approve all takes these"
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
    """A screenful of the oldest requests, each in full, so that a long queue takes few taps."""

    lists_requests = True

    def open(self, view: View) -> Screen | Page:
        if not view.requests:
            return Requests()
        rows = list(_screenful(view.requests))
        if not rows:
            return OneRequest(view.requests[0].id)
        is_part = len(rows) < len(view.requests)
        approve = ApproveAll(view.requests[0].id, view.requests[len(rows) - 1].id, reads_on=True)
        return Screen(
            f"{plural(len(view.requests), 'request')} waiting",
            "The oldest, in full. More follow." if is_part else "",
            rows=rows,
            links=[Link("Approve these" if is_part else "Approve all", approve, "success")],
            back=Requests(),
            tone="waiting",
            icon=Icon.WAITING,
        )


class OneRequest(DeskPage, frozen=True, tag="d.request"):
    """One request, with all of its details."""

    lists_requests = True
    gms_stand_in = True

    offer: int
    page: int = 0
    """The queue's page, to return to."""

    def open(self, view: View) -> Screen:
        request = next((each for each in queue_of(view) if each.id == self.offer), None)
        if request is None:
            raise Refusal(_GONE)
        links = _every_answer(request, self.page)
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
    reads_on: bool = False
    """It goes on to the next that can be read in full, and not to the queue."""

    def open(self, view: View) -> ApproveEach:
        still_waiting = [each for each in view.requests if self.first <= each.id <= self.last]
        return ApproveEach(still_waiting, AllRequests() if self.reads_on else Requests(self.page))


class DenyBecause(DeskForm, frozen=True, tag="d.deny"):
    """Asks for a reason, and then presses the request's own Deny."""

    lists_requests = True

    offer: int
    page: int = 0

    def fallback(self) -> Requests:
        return Requests(self.page)

    def form(self, view: View) -> Form:
        title = view.request(self.offer, _GONE).question.title
        return Form(
            "Deny with a reason",
            [REASON._replace(hint=f"The player will see it. You are denying: {title}")],
        )

    def submit(self, view: View, answers: Answers) -> Answer:
        return Answer(self.offer, DENY, Requests(self.page), answers.text("reason"))


def queue_of(view: View) -> list[offers.Open]:
    """List the requests, and then each invitation to trade that no player is there to answer."""
    return [*view.requests, *(each for each in view.proposals if _invites_an_npc(view, each))]


def _invites_an_npc(view: View, invitation: offers.Open) -> bool:
    who = invitation.offer.controls[ACCEPT].who
    invited = (view.books.find(Character, each) for each in who.characters)
    return any(each and each.player is None for each in invited)


def deny_with_reason(offer: int, page: int = 0) -> Link:
    return Link("Deny with a reason…", DenyBecause(offer, page))


def _screenful(requests: Sequence[offers.Open]) -> Iterator[Row]:
    """Give a row for each in turn. Small print that the row above has is not repeated."""
    room = _LINES_READ_AT_ONCE
    above: list[str] = []
    for request in requests:
        card = request.question.prompting()
        small_print = [*card.working, card.status]
        said = [*_terms(card), card.status]
        if card.working and small_print == above:
            said = [*_terms(replace(card, working=())), "otherwise as the one above"]
        row = Row(card.title, note=" · ".join(said))
        room -= lines_taken(row)
        if room < 0 or len(row.lead + row.note) > _LONGEST_IN_FULL:
            return
        above = small_print
        yield row


def _details(card: Report) -> list[str]:
    return [f"{each.heading}: {', '.join(each.lines)}" for each in card.sections if each.lines]


def _reading_menu(view: View, shown: Sequence[offers.Open], paging: Paging) -> Choose:
    options = [
        Option(each.question.title, OneRequest(each.id, paging.number), _asked_by(view, each))
        for each in shown
    ]
    if len(view.requests) > 1:
        options.append(Option("Read them all", AllRequests(), "To approve a screenful at a time"))
    return Choose("Read one in full…", options)


def _terms(card: Report) -> list[str]:
    said = [line for line in card.opening if line != card.status]
    return [line.removesuffix(".") for line in (*said, *_details(card), *card.working)]


def _row_in_brief(request: offers.Open) -> Row:
    card = request.question.prompting()
    gist = _terms(card)[:1]
    if gist and len(gist[0]) > _LONGEST_GIST:
        gist = [card.figure, "Too long for here: read it in full"]
    return Row(card.title, note=dotted(*gist, card.status))


def _rows_in_detail(view: View, request: offers.Open) -> list[Row]:
    card = request.question.prompting()
    terms = Row(card.title, note=" · ".join(_terms(card)))
    return [terms, Row("", card.status, _who_asked_and_when(view, request))]


def _every_answer(request: offers.Open, page: int) -> list[Link]:
    if request.offer.request:
        return [*_answers(request, page), deny_with_reason(request.id, page)]
    choose = Link(request.offer.controls[ACCEPT].label, finishing(request.id), "success")
    return [choose, Link("Decline", Decide(request.id, approve=False, page=page))]


def _answers_to_several(shown: Sequence[offers.Open], page: int) -> list[Link]:
    """An invitation is answered only on its own page."""
    asked = [each for each in shown if each.offer.request]
    if not asked:
        return []
    first = [link._replace(label=f"{link.label} the first") for link in _answers(asked[0], page)]
    return [*first, Link("Approve all", ApproveAll(asked[0].id, asked[-1].id, page))]


def _answers(request: offers.Open, page: int) -> list[Link]:
    return [
        Link("Approve", Decide(request.id, approve=True, page=page), "success"),
        Link("Deny", Decide(request.id, approve=False, page=page)),
    ]


def _asked_by(view: View, request: offers.Open) -> str:
    return f"Asked by {view.person_name(request.person)}"


def _who_asked_and_when(view: View, request: offers.Open) -> str:
    return f"{_asked_by(view, request)} {moment(request.time, 'R')}"
