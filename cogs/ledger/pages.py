"""The ledger as cards of ten entries, with buttons to turn the page."""

from itertools import islice
from typing import NamedTuple

from cogs.dispatch import Context
from cogs.render.cards import Card
from cogs.render.controls import CustomId, button
from cogs.render.layout import Component
from data.tables.ledger import Ledger
from rules.characters.character import character_in_use, name_of
from rules.engine import Report, Section
from rules.engine.audience import may_see_books_of
from rules.ledger.lines import LedgerLine, ledger_lines
from rules.ledger.net_change import SPANS_IN_DAYS, net_report
from rules.records.records import CAMPAIGN
from rules.text.words import in_quotes, moment, plural, quoted

PAGE = 10
LONGEST_SEARCH = 40  # It must fit in a button's custom id.
_LONGEST_SUMMARY = 150


class LedgerQuery(NamedTuple):
    """Which entries a card shows."""

    owner: int
    """The character whose entries they are, or 0 for everyone's."""
    edge: int
    """The number of the entry just outside the page."""
    older: bool
    """Whether the page lies before its edge, or after it."""
    search: str


async def page_card(ctx: Context, page: LedgerQuery) -> Card:
    books = ctx.books

    def read(past: Ledger) -> list[LedgerLine]:
        entries = past.entries_beyond(page.edge, page.owner, older=page.older)
        return list(islice(ledger_lines(books, past, entries, page.owner, page.search), PAGE + 1))

    found = await ctx.campaign.read_ledger(read)
    lines = sorted(found[:PAGE], reverse=True)
    title = _title(ctx, page)
    if not lines:
        empty = Report(title, ["No entries."])
        return Card(empty, ctx.footer(), private=True, components=_other_views(ctx, page))
    report = Report(title, [], [_section(line) for line in lines])
    footer = ctx.footer("/ledger entry opens one in full")
    buttons = _buttons(ctx, page, lines, more=len(found) > PAGE) + _other_views(ctx, page)
    return Card(report, footer, private=True, components=buttons)


async def net_card(ctx: Context, owner: int, since: int) -> Card:
    """Show what a character's entries since a time have come to."""
    books = ctx.books
    report = await ctx.campaign.read_ledger(lambda past: net_report(books, past, owner, since))
    buttons = [_sum_up_button(ctx, owner, days) for days in SPANS_IN_DAYS]
    buttons.append(_newest_button(ctx, owner, "", "Entries"))
    return Card(report, ctx.footer(), private=True, components=buttons)


def _other_views(ctx: Context, page: LedgerQuery) -> list[Component]:
    buttons = []
    if page.owner:
        buttons.append(_newest_button(ctx, CAMPAIGN, page.search, "Everyone's"))
    elif mine := character_in_use(ctx.books, ctx.actor):
        buttons.append(_newest_button(ctx, mine.id, page.search, "Only mine"))
    if page.owner and may_see_books_of(ctx.books, page.owner):
        buttons.append(_sum_up_button(ctx, page.owner, 7))
    return buttons


def _newest_button(ctx: Context, owner: int, search: str, label: str) -> Component:
    edge = ctx.campaign.last_entry + 1
    return button(CustomId("page", ctx.campaign.id, (owner, edge, 1, search)), label)


def _sum_up_button(ctx: Context, owner: int, days: int) -> Component:
    return button(CustomId("net", ctx.campaign.id, (owner, days)), f"Sum up {plural(days, 'day')}")


def _title(ctx: Context, page: LedgerQuery) -> str:
    title = "Ledger"
    if page.owner:
        title = f"{name_of(ctx.books, page.owner)}'s ledger"
    if page.search:
        title += f": {quoted(page.search)}"
    return title


def _section(line: LedgerLine) -> Section:
    summary = line.summary
    if len(summary) > _LONGEST_SUMMARY:
        summary = summary[:_LONGEST_SUMMARY] + "…"
    lines = [" · ".join(filter(None, [moment(line.time, "d"), summary]))]
    if line.reason:
        lines.append(f"Reason: {in_quotes(line.reason)}")
    mark = " (secret)" if line.secret else ""
    return Section(f"{line.number} · {line.title}{mark}", lines)


def _buttons(
    ctx: Context, page: LedgerQuery, lines: list[LedgerLine], *, more: bool
) -> list[Component]:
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
