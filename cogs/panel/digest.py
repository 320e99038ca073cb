"""Telling the table of several answers at once."""

from collections.abc import Sequence

from cogs.dispatch.context import Context
from cogs.render.cards import Card
from data.store.moves import Result
from rules.engine import Report, Section
from rules.text.words import plural


async def post_digest(ctx: Context, results: Sequence[Result]) -> None:
    """Post one card for them all, but for any that has buttons, is secret or belongs elsewhere."""
    sections = []
    for result in results:
        assert result.report is not None
        if result.offer or result.secret or result.elsewhere:
            await ctx.post(result)
        else:
            lines = result.report.opening or [result.done]
            sections.append(Section(f"{result.entry} · {result.report.title}", lines))
    if sections:
        digest = Report(f"{plural(len(sections), 'request')} answered", [], sections)
        await ctx.responder.send(Card(digest, ctx.footer()))
