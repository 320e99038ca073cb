"""/gm requests: a queue that can be cleared from a phone."""

from collections.abc import Iterator, Sequence
from typing import Literal

from cogs.dispatch import Bot, Context, GmCog, route, slash
from cogs.dispatch.routes import RouteId
from cogs.render.cards import Card, fits_on_a_card
from cogs.render.controls import CustomId, button, menu
from cogs.render.layout import Component
from cogs.ui.forms import Picking
from cogs.ui.paging import MOST_OPTIONS
from data.store.moves import Result
from data.tables import offers
from rules.engine import Refusal, Report, Section
from rules.engine.offers import APPROVE, DENY
from rules.engine.questions import put_to_gm
from rules.text.fields import Choice
from rules.text.words import plural


async def _queue(ctx: Context, stuck: Sequence[str] = ()) -> Card:
    waiting = await offers.requests(ctx.campaign.database.reader, ctx.campaign.id)
    failures = Section("Could not be approved", stuck)
    if not waiting:
        report = Report("No requests are waiting", [], [failures], "good")
        return Card(report, ctx.footer(), private=True)
    shown = 1
    while shown < len(waiting) and fits_on_a_card(_page(waiting, shown + 1, failures)):
        shown += 1
    controls = _controls(ctx, waiting[:shown])
    return Card(_page(waiting, shown, failures), ctx.footer(), private=True, components=controls)


def _page(waiting: list[offers.Open], shown: int, failures: Section) -> Report:
    """Show the oldest requests, each in full."""
    sections = []
    for number, asked in enumerate(map(_asked, waiting[:shown]), start=1):
        sections.append(Section(f"{number} · {asked.title}", list(_in_full(asked))))
    lines = []
    if shown < len(waiting):
        lines.append(f"Approve all takes the {shown} on this card. The rest then follow.")
    title = f"{plural(len(waiting), 'request')} waiting"
    return Report(title, lines, [*sections, failures], "waiting")


def _in_full(asked: Report) -> Iterator[str]:
    yield from asked.opening
    for section in asked.sections:
        if section.lines:
            yield f"{section.heading}:"
            yield from section.lines
    yield from asked.working


def _controls(ctx: Context, shown: list[offers.Open]) -> list[Component]:
    options = [
        Choice(f"{number} · {_asked(each).title}", str(each.id))
        for number, each in enumerate(shown[:MOST_OPTIONS], start=1)
    ]

    def custom_id(control: int, newest: int = 0) -> CustomId:
        return CustomId("requests", ctx.campaign.id, (control, newest))

    return [
        menu(custom_id(APPROVE), "Approve…", Picking(options, most=len(options))),
        menu(custom_id(DENY), "Deny…", Picking(options, most=len(options))),
        button(custom_id(APPROVE, shown[-1].id), "Approve all", "success"),
    ]


async def _announce(ctx: Context, results: list[Result]) -> None:
    """Post one digest, and a card of its own for whatever has buttons."""
    sections = []
    for result in results:
        assert result.report is not None
        if result.offer or result.secret or result.elsewhere:
            await ctx.post(result)
        else:
            lines = result.report.opening or [result.done]
            sections.append(Section(f"{result.entry} · {result.report.title}", lines))
    if sections:
        await ctx.responder.send(
            Card(Report(f"{plural(len(sections), 'request')} answered", [], sections), ctx.footer())
        )


def _asked(request: offers.Open) -> Report:
    assert request.offer.request is not None
    return put_to_gm(request.offer.request)


class RequestCog(GmCog):
    """The queue of requests that wait for a GM."""

    @slash()
    async def requests(self, ctx: Context) -> None:
        """Approve or deny what is waiting."""
        await ctx.responder.send(await _queue(ctx))

    @route("requests")
    async def answer(self, ctx: Context, control: Literal[0, 1], newest: RouteId) -> None:
        """Press each request's own button. Approve all reaches only those that were on the card."""
        chosen = set(ctx.selected_values)
        caller = ctx.caller()._replace(event=None)
        answered = []
        stuck = []
        for each in await offers.requests(ctx.campaign.database.reader, ctx.campaign.id):
            if str(each.id) in chosen or each.id <= newest:
                try:
                    answered.append(await ctx.campaign.press(caller, each.id, control))
                except Refusal as refusal:
                    stuck.append(f"{_asked(each).title}: {refusal}")
        await ctx.responder.replace(await _queue(ctx, stuck))
        await _announce(ctx, answered)


async def setup(bot: Bot) -> None:
    await bot.add_cog(RequestCog(bot))
