"""The ledger as cards of ten entries, with buttons to turn the page."""

from typing import NamedTuple

from cogs.plumbing import Context
from cogs.plumbing.cards import Card, Component
from cogs.plumbing.controls import CustomId, button
from data.tables.ledger import Line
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
    found = await ctx.campaign.read_ledger(
        lambda past: past.page(page.owner, page.search, page.edge, PAGE + 1, older=page.older)
    )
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
    return Section(f"{line.number} · {line.title}", lines)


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
