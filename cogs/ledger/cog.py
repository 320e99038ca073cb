"""/ledger"""

from discord.app_commands import Range

from cogs.ledger import drawing
from cogs.ledger.pages import LONGEST_SEARCH, Page, page_card
from cogs.plumbing import (
    AnyCharacter,
    Bot,
    CharacterList,
    Context,
    GroupCog,
    route,
    slash,
)
from cogs.plumbing.cards import Card
from cogs.plumbing.routes import Id
from data.analysis.fortunes import fortunes
from rules.campaign.history import explain
from rules.campaign.luck import summary
from rules.core import Character, Refusal, Report, Section
from rules.core.characters import character_in_use, name_of
from rules.core.naming import EVERYONE, read_group
from rules.core.registry import systems_on
from rules.core.words import plural, read_line


def _charted(ctx: Context, names: str | None) -> list[Character]:
    """A chart shows what a sheet held, so a player's keeps to their own characters."""
    if not names and (mine := character_in_use(ctx.books, ctx.actor)):
        return [mine]
    named = read_group(ctx.books, names or EVERYONE, ctx.players)
    if allowed := [each for each in named if ctx.actor.may_act_for(each)]:
        return allowed
    raise Refusal("You can chart only your own characters. A GM can chart anyone's.")


class LedgerCog(GroupCog, group_name="ledger", group_description="The campaign's history"):
    """Each reader sees their own characters in full, and of the rest what was public."""

    shared_options = {"character": "Only this character's"}

    @slash(search="Only entries that hold these words")
    async def show(
        self,
        ctx: Context,
        character: AnyCharacter | None = None,
        search: Range[str, 1, LONGEST_SEARCH] = "",
    ) -> None:
        """Page through the ledger, newest first."""
        search = search and read_line(search, "A search", LONGEST_SEARCH)
        page = Page(
            ctx.optional_character_id(character) or 0, ctx.campaign.last_entry + 1, True, search
        )
        await ctx.responder.send(await page_card(ctx, page))

    @route("page")
    async def turn_page(self, ctx: Context, owner: Id, edge: Id, older: bool, search: str) -> None:
        await ctx.responder.replace(await page_card(ctx, Page(owner, edge, older, search)))

    @slash(number="The entry's number, from the foot of its card")
    async def entry(self, ctx: Context, number: Range[int, 1]) -> None:
        """Show one entry's working, dice and changes."""
        books = ctx.books
        name = ctx.campaign.people.name
        await ctx.show(
            await ctx.campaign.read_ledger(lambda past: explain(books, past, number, name))
        )

    @slash(character="Names, a party or everyone; your character if left out")
    async def chart(self, ctx: Context, character: CharacterList | None = None) -> None:
        """Draw fortunes over time."""
        characters = _charted(ctx, character)
        systems = systems_on(ctx.books)
        last = ctx.campaign.last_entry
        story = await ctx.campaign.read_ledger(
            lambda past: fortunes(past, characters, systems, last)
        )
        if not story.panels:
            raise Refusal("There is nothing to draw yet: no sheet has held anything.")
        whose = characters[0].name if len(characters) == 1 else plural(len(characters), "character")
        picture = await ctx.campaign.in_thread(lambda: drawing.fortunes(story))
        await ctx.responder.send(
            Card(
                Report(f"Fortunes of {whose}"),
                ctx.footer(),
                private=True,
                files={"chart.png": picture},
            )
        )

    @slash()
    async def dice(self, ctx: Context, character: AnyCharacter | None = None) -> None:
        """Compare the rolls with fair dice."""
        owner = ctx.optional_character_id(character)
        books = ctx.books
        tally = await ctx.campaign.read_ledger(lambda past: past.tally(books, owner))
        if not tally:
            raise Refusal("No dice have been rolled yet.")
        sections = [
            Section(f"d{sides}", summary(sides, tally[sides]))
            for sides in sorted(tally, reverse=True)
        ]
        title = f"{name_of(ctx.books, owner)}'s dice" if owner else "The campaign's dice"
        picture = await ctx.campaign.in_thread(lambda: drawing.dice(tally))
        await ctx.responder.send(
            Card(
                Report(title, [], sections), ctx.footer(), private=True, files={"dice.png": picture}
            )
        )


async def setup(bot: Bot) -> None:
    await bot.add_cog(LedgerCog(bot))
