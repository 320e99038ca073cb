"""Paging through the ledger, and opening one entry."""

from typing import NamedTuple

from discord.app_commands import Range

from cogs.ledger.group import ledger
from cogs.plumbing import Anyone, Visit
from cogs.plumbing.cards import Card, Component
from cogs.plumbing.controls import Address, button
from cogs.plumbing.presses import route
from data.tables.ledger import Line
from rules.campaign.history import explain
from rules.core import Report, Section
from rules.core.characters import name_of
from rules.core.words import quoted, read_line

PAGE = 10
LONGEST_SEARCH = 40  # It must fit in a button's custom id.
_LONGEST_SUMMARY = 150


class Page(NamedTuple):
    owner: int
    edge: int
    older: bool
    search: str


@ledger.slash(search="Only entries that hold these words")
async def show(
    visit: Visit, character: Anyone | None = None, search: Range[str, 1, LONGEST_SEARCH] = ""
) -> None:
    """Page through the ledger, newest first."""
    search = search and read_line(search, "A search", LONGEST_SEARCH)
    page = Page(visit.anyone_or_none(character) or 0, visit.campaign.last_entry + 1, True, search)
    await visit.responder.send(await _card(visit, page))


@route("page")
async def turn_page(visit: Visit, rest: str) -> None:
    owner, edge, older, search = rest.split(":", 3)
    await visit.responder.replace(
        await _card(visit, Page(int(owner), int(edge), older == "1", search))
    )


@ledger.slash(number="The entry's number, from the foot of its card")
async def entry(visit: Visit, number: Range[int, 1]) -> None:
    """Show one entry's working, dice and changes."""
    books, name = visit.books, visit.campaign.people.name
    await visit.show(
        await visit.campaign.read_ledger(lambda past: explain(books, past, number, name))
    )


async def _card(visit: Visit, page: Page) -> Card:
    found = await visit.campaign.read_ledger(
        lambda past: past.page(page.owner, page.search, page.edge, PAGE + 1, older=page.older)
    )
    lines = sorted(found[:PAGE], reverse=True)
    whose = f"{name_of(visit.books, page.owner)}'s ledger" if page.owner else "Ledger"
    title = f"{whose}: {quoted(page.search)}" if page.search else whose
    report = Report(title, [] if lines else ["No entries."], list(map(_section, lines)))
    footer = visit.footer("/ledger entry opens one in full" if lines else "")
    return Card(report, footer, True, _buttons(visit, page, lines, more=len(found) > PAGE))


def _section(line: Line) -> Section:
    summary = line.summary[:_LONGEST_SUMMARY] + (
        "…" if len(line.summary) > _LONGEST_SUMMARY else ""
    )
    why = [f"Reason: {line.reason}"] if line.reason else []
    return Section(f"{line.number} · {line.title}", [summary or "No change", *why])


def _buttons(visit: Visit, page: Page, lines: list[Line], *, more: bool) -> list[Component]:
    came_from_somewhere = page.edge <= visit.campaign.last_entry
    newer, older = (came_from_somewhere, more) if page.older else (more, True)
    if not lines or not (newer or older):
        return []

    def address(edge: int, *, older: bool) -> Address:
        return Address("page", visit.campaign.id, (page.owner, edge, int(older), page.search))

    return [
        button(address(lines[0].number, older=False), "Newer", disabled=not newer),
        button(address(lines[-1].number, older=True), "Older", disabled=not older),
    ]
