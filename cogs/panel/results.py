"""How a tap's result appears in the panel: whole, or as a line on the page that follows."""

import re
from collections.abc import Iterable
from dataclasses import replace

from msgspec import structs

from cogs.dispatch.context import Context
from cogs.render.cards import Card, icon_of
from cogs.render.controls import fits_in_an_id, for_offer
from cogs.ui.pages import HOME, Link, Page, Pick, Row, Screen, page_tagged
from data.store.moves import Result
from rules.engine import Report, Who
from rules.engine.offers import Offer
from rules.text.icons import Icon

_LINES_OF_A_NOTICE = 2


def whole_result(
    ctx: Context, result: Result, character: int, then: Page, reason: str
) -> Card | None:
    """Give a result that has a next step for the viewer, or that no other card will show."""
    offer = result.offer
    has_next_step = bool(offer and _has_next_step(ctx, offer))
    if result.report is None or not (has_next_step or result.private):
        return None
    card = ctx.card(result, reason)
    if not (has_next_step or _is_long(card.report)):
        return None
    controls = _leading_back(ctx, result, character, then) if has_next_step else []
    if not (has_next_step and _can_be_cancelled(result)):
        controls.append(Link("Back", then))
    # The table's copy is what shows a public entry, and what closes with its offer.
    entry = result.entry if result.private else None
    return replace(card, controls=controls, private=True, entry=entry, closes_with=None)


def notice_of(ctx: Context, result: Result, closed: str = "") -> Row:
    """Sum a result up in a line, with small text below. `closed` titles a card that it ended."""
    if result.report is None:
        note = closed and f"After {closed}"
        return Row("", result.done, note, icon=Icon.FAILED if result.failed else Icon.DONE)
    if result.offer and result.offer.live and not (result.entry or result.private):
        return Row("", "Posted in the channel", icon=Icon.DONE)
    gist = structs.replace(result.report, sections=())  # A cycle's end can have thousands.
    report = ctx.card(structs.replace(result, report=gist)).report
    icon = {"waiting": icon_of(report), "bad": Icon.FAILED}.get(report.tone, Icon.DONE)
    details = [*report.lines[:_LINES_OF_A_NOTICE], report.status]
    if result.private or not report.lines:  # Otherwise the table's copy has the small text.
        details += report.working[:1]
    note = _joined(filter(None, details))
    return Row("", report.title, note, icon=icon, figure=report.figure)


def _joined(details: Iterable[str]) -> str:
    """A full stop parts two sentences, and a dot parts anything else."""
    return re.sub(r"\. · (?=[a-z])", " · ", " · ".join(details)).replace(". · ", ". ")


def is_for_viewer_alone(ctx: Context, offer: Offer) -> bool:
    """Tell whether the table's copy can do without buttons, which nothing would take off it."""

    def is_only_theirs(who: Who) -> bool:
        others = set(who.characters) - set(who.played_by(ctx.books, ctx.actor))
        return not (others or who.anyone or who.person not in (None, ctx.actor.person))

    pressers = (control.who for control in offer.controls)
    return not (offer.terms or offer.live) and all(map(is_only_theirs, pressers))


def _has_next_step(ctx: Context, offer: Offer) -> bool:
    if offer.live and not offer.private:
        return False  # It is the whole table's card, and the page that led to it has its controls.
    if offer.asker:
        return offer.waits_for_viewer(ctx.books)
    return any(control.who.admits(ctx.books, ctx.actor) for control in offer.controls)


def _is_long(report: Report) -> bool:
    has_sections = any(section.lines for section in report.sections)
    return has_sections or len(report.lines) > _LINES_OF_A_NOTICE or len(report.working) > 1


def _can_be_cancelled(result: Result) -> bool:
    """A private question's own Cancel leads back."""
    offer = result.offer
    assert offer is not None
    has_a_no = bool(offer.terms) or not all(each.action for each in offer.controls)
    return offer.private and not result.entry and has_a_no


def _leading_back(ctx: Context, result: Result, character: int, then: Page) -> list[Link | Pick]:
    """Give the offer's controls. They lead on to a page or, if its address is too long, home."""
    assert result.offer is not None
    for page in (then, page_tagged(HOME)()):
        widgets = list(for_offer(result.offer_id, result.offer.controls, page, character))
        if all(fits_in_an_id(ctx.campaign.id, each) for each in widgets):
            break
    return widgets


def under_title(notice: Row | None, screen: Screen) -> Row | None:
    """Leave out of a notice the title, figure and lines that its screen already has."""
    if notice is None:
        return None
    shown = [screen.subtitle, *screen.lines, *screen.working, *(row.note for row in screen.rows)]
    shown += [f"{row.lead} {row.text}".strip() for row in screen.rows]
    notice = notice._replace(note=_without(notice.note, shown))
    if notice.text != screen.title:
        return notice
    figure = "" if notice.figure == screen.figure else notice.figure
    return Row("", notice.note, icon=notice.icon, figure=figure) if notice.note or figure else None


def _without(note: str, lines: Iterable[str]) -> str:
    for line in filter(None, lines):
        whole_part = rf"(^| · |(?<=\.) ){re.escape(line)}(?=$| · |(?<=\.) )"
        note = re.sub(whole_part, "", note).lstrip(" ·")
    return note
