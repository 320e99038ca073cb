"""The ledger as cards of ten entries, with buttons to turn the page."""

from itertools import islice
from typing import NamedTuple

from cogs.plumbing import Context
from cogs.plumbing.cards import Card
from cogs.plumbing.controls import CustomId, button
from cogs.plumbing.layout import Component
from data.tables.ledger import Ledger
from rules.campaign.ledger_lines import Line, ledger_lines
from rules.core import Report, Section
from rules.core.characters import name_of
from rules.core.words import quoted

PAGE = 10
LONGEST_SEARCH = 40  # It must fit in a button's custom id.
_LONGEST_SUMMARY = 150


class Page(NamedTuple):
    """Which entries a card shows."""

    owner: int
    """The character whose entries they are, or 0 for everyone's."""
    edge: int
    """The number of the entry just outside the page."""
    older: bool
    """Whether the page lies before its edge, or after it."""
    search: str


async def page_card(ctx: Context, page: Page) -> Card:
    books = ctx.books

    def read(past: Ledger) -> list[Line]:
        entries = past.entries_beyond(page.edge, page.owner, older=page.older)
        return list(islice(ledger_lines(books, past, entries, page.owner, page.search), PAGE + 1))

    found = await ctx.campaign.read_ledger(read)
    lines = sorted(found[:PAGE], reverse=True)
    title = _title(ctx, page)
    if not lines:
        return Card(Report(title, ["No entries."]), ctx.footer(), private=True)
    report = Report(title, [], [_section(line) for line in lines])
    footer = ctx.footer("/ledger entry opens one in full")
    buttons = _buttons(ctx, page, lines, more=len(found) > PAGE)
    return Card(report, footer, private=True, components=buttons)


def _title(ctx: Context, page: Page) -> str:
    title = "Ledger"
    if page.owner:
        title = f"{name_of(ctx.books, page.owner)}'s ledger"
    if page.search:
        title += f": {quoted(page.search)}"
    return title


def _section(line: Line) -> Section:
    summary = line.summary or "No change"
    if len(summary) > _LONGEST_SUMMARY:
        summary = summary[:_LONGEST_SUMMARY] + "…"
    lines = [summary]
    if line.reason:
        lines.append(f"Reason: {line.reason}")
    mark = " (secret)" if line.secret else ""
    return Section(f"{line.number} · {line.title}{mark}", lines)


def _buttons(ctx: Context, page: Page, lines: list[Line], *, more: bool) -> list[Component]:
    if page.older:
        has_newer = page.edge <= ctx.campaign.last_entry
        has_older = more
    else:
        has_newer = more
        has_older = True
    if not (has_newer or has_older):
        return []

    def custom_id(edge: int, *, older: bool) -> CustomId:
        return CustomId("page", ctx.campaign.id, (page.owner, edge, int(older), page.search))

    return [
        button(custom_id(lines[0].number, older=False), "Newer", disabled=not has_newer),
        button(custom_id(lines[-1].number, older=True), "Older", disabled=not has_older),
    ]
