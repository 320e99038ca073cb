"""/ledger"""

import time
from collections.abc import Callable
from dataclasses import replace

from discord.app_commands import Range

from cogs.dispatch import Context, GroupCog, slash
from cogs.dispatch.routes import RouteId, route
from cogs.ledger import charts
from cogs.ledger.entry import gm_links
from cogs.ledger.history import CHART, LONGEST_SEARCH, NetChange, history_page
from cogs.options.suggestions import AnyCharacter, CharacterList
from cogs.panel.panel import Panel
from cogs.render.cards import Card
from cogs.ui.pages import Screen
from data.analysis.fortunes import fortunes
from rules.characters.character import character_by_id, character_in_use, name_of
from rules.characters.naming import EVERYONE, read_group
from rules.engine import Character, Refusal
from rules.engine.entries import History
from rules.features.system import gauges_of, systems_on
from rules.ledger.history import entry_numbered, explain
from rules.ledger.net_change import read_since
from rules.records.records import CAMPAIGN
from rules.text.words import plural

_ONLY_YOUR_OWN = "You can chart only your own characters. A GM can chart anyone's."


def _charted(ctx: Context, names: str | None) -> list[Character]:
    """A chart shows what a sheet held, so a player's keeps to their own characters."""
    if not names and (mine := character_in_use(ctx.books, ctx.actor)):
        return [mine]
    named = read_group(ctx.books, names or EVERYONE, ctx.players)
    if allowed := [each for each in named if ctx.actor.may_act_for(each)]:
        return allowed
    raise Refusal(_ONLY_YOUR_OWN)


async def _send_chart(ctx: Context, characters: list[Character]) -> None:
    gauges = gauges_of(ctx.books, systems_on(ctx.books))
    last = ctx.campaign.last_entry
    story = await ctx.campaign.read_ledger(lambda past: fortunes(past, characters, gauges, last))
    if not story.charts:
        raise Refusal("There is nothing to draw yet: no sheet has held anything.")
    whose = characters[0].name if len(characters) == 1 else plural(len(characters), "character")
    books = ctx.books
    await _draw_and_send(ctx, lambda: charts.fortunes_card(books, whose, story))


async def _draw_and_send(ctx: Context, draw: Callable[[], Card]) -> None:
    card = await ctx.campaign.in_thread(draw)
    await ctx.responder.send(replace(card, footer=ctx.footer()))


def _whose_first(ctx: Context, search: str) -> int:
    """A player starts with their own entries. A GM, and any search, start with everyone's."""
    mine = character_in_use(ctx.books, ctx.actor)
    if mine is None or ctx.actor.gm or search:
        return CAMPAIGN
    return mine.id


class LedgerCog(GroupCog, group_name="ledger", group_description="The campaign's history"):
    """Each reader sees their own characters in full, and of the rest what was public."""

    shared_options = {"character": "Only this character's"}

    @slash(
        search="Only entries that hold all these words, in any order",
        since="Sum up instead what has changed since a date, such as 2026-03-01, or 7 days",
    )
    async def show(
        self,
        ctx: Context,
        character: AnyCharacter | None = None,
        search: Range[str, 1, LONGEST_SEARCH] = "",
        since: Range[str, 1, LONGEST_SEARCH] = "",
    ) -> None:
        """Page through the ledger, newest first, starting with your own."""
        if since and search:
            raise Refusal("A summary covers every entry. Leave out either search or since.")
        if since:
            start = read_since(since, int(time.time()))
            await Panel(ctx).open(NetChange(ctx.own_character(character).id, since=start))
        else:
            owner = ctx.optional_character_id(character) or _whose_first(ctx, search)
            await Panel(ctx).open(history_page(owner, search))

    @slash(number="The entry's number, from the foot of its card")
    async def entry(self, ctx: Context, number: Range[int, 1]) -> None:
        """Show one entry's working, dice and changes."""
        books = ctx.books
        name = ctx.campaign.people.name

        def opened(past: History) -> Screen:
            report = explain(books, past, number, name)
            return Screen.of(report, list(gm_links(books, past, entry_numbered(past, number))))

        await ctx.responder.send(Card.of(await ctx.campaign.read_ledger(opened), ctx.footer()))

    @slash(character="Names, a party or everyone; your character if left out")
    async def chart(self, ctx: Context, character: CharacterList | None = None) -> None:
        """Draw fortunes over time."""
        await _send_chart(ctx, _charted(ctx, character))

    @route(CHART)
    async def chart_of(self, ctx: Context, owner: RouteId) -> None:
        if owner == CAMPAIGN:
            await _send_chart(ctx, _charted(ctx, EVERYONE))
            return
        character = character_by_id(ctx.books, owner)
        if not ctx.actor.may_act_for(character):
            raise Refusal(_ONLY_YOUR_OWN)
        await _send_chart(ctx, [character])

    @slash()
    async def dice(self, ctx: Context, character: AnyCharacter | None = None) -> None:
        """Compare the rolls with fair dice."""
        owner = ctx.optional_character_id(character)
        books = ctx.books
        tally = await ctx.campaign.read_ledger(lambda past: past.tally(books, owner))
        if not tally:
            raise Refusal("No dice have been rolled yet.")
        title = f"{name_of(ctx.books, owner)}'s dice" if owner else "The campaign's dice"
        await _draw_and_send(ctx, lambda: charts.dice_card(title, tally))
