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
    owner: int
    edge: int
    older: bool
    search: str


async def page_card(ctx: Context, page: Page) -> Card:
    found = await ctx.campaign.read_ledger(
        lambda past: past.page(page.owner, page.search, page.edge, PAGE + 1, older=page.older)
    )
    lines = sorted(found[:PAGE], reverse=True)
    whose = f"{name_of(ctx.books, page.owner)}'s ledger" if page.owner else "Ledger"
    title = f"{whose}: {quoted(page.search)}" if page.search else whose
    report = Report(title, [] if lines else ["No entries."], list(map(_section, lines)))
    footer = ctx.footer("/ledger entry opens one in full" if lines else "")
    return Card(report, footer, True, _buttons(ctx, page, lines, more=len(found) > PAGE))


def _section(line: Line) -> Section:
    summary = line.summary[:_LONGEST_SUMMARY] + (
        "…" if len(line.summary) > _LONGEST_SUMMARY else ""
    )
    why = [f"Reason: {line.reason}"] if line.reason else []
    return Section(f"{line.number} · {line.title}", [summary or "No change", *why])


def _buttons(ctx: Context, page: Page, lines: list[Line], *, more: bool) -> list[Component]:
    came_from_somewhere = page.edge <= ctx.campaign.last_entry
    newer, older = (came_from_somewhere, more) if page.older else (more, True)
    if not lines or not (newer or older):
        return []

    def custom_id(edge: int, *, older: bool) -> CustomId:
        return CustomId("page", ctx.campaign.id, (page.owner, edge, int(older), page.search))

    return [
        button(custom_id(lines[0].number, older=False), "Newer", disabled=not newer),
        button(custom_id(lines[-1].number, older=True), "Older", disabled=not older),
    ]
