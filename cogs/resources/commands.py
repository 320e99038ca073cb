"""/resources"""

from collections.abc import Iterable
from typing import Annotated, Literal

from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.dispatch.commands import filled_options
from cogs.dispatch.scope import Scope
from cogs.options.reading import Quantity, read_by
from cogs.options.suggestions import (
    AnyCharacter,
    character_in_options,
    character_slash,
    suggest,
)
from cogs.options.wares import suggest_owned, suggest_wares
from cogs.panel.reading import show_sheet
from rules.campaign.sheets import system_sheet
from rules.economy.handover import Discard, GiveMoney, read_gift
from rules.engine import Refusal
from rules.resources import book, readers
from rules.resources.account import organisation_of, organisations_of
from rules.resources.buying.checks import ResourcesCheck
from rules.resources.buying.market import ResourcesMarket
from rules.resources.buying.paying import Outfit, purchase_of
from rules.resources.buying.preparing import ResourcesOdds, RollHaggle
from rules.resources.cards import buying as cards
from rules.resources.economy import BALANCE, BELONGINGS
from rules.resources.investing import Invest, WithdrawFromPot
from rules.resources.loans import Forgive, Lend, Repay
from rules.resources.organisations import GiveFromOrganisation
from rules.resources.setup import ResourcesSetUp


def _organisations(scope: Scope) -> Iterable[str]:
    return [each.name for each in organisations_of(scope.books, character_in_options(scope))]


ForSale = Annotated[str, suggest_wares(ResourcesMarket())]
Owned = Annotated[str, suggest_owned(BELONGINGS)]
Organisation = Annotated[str, suggest(_organisations)]
Cost = Annotated[int, read_by(readers.COST)]
Amount = Annotated[int, read_by(readers.AMOUNT)]
Persuasion = Annotated[int, read_by(readers.PERSUASION)]


class ResourcesCog(
    GroupCog,
    group_name="resources",
    group_description="The Resources skill, for Star Wars Saga Edition",
):
    """A player's checks, investments and loans."""

    system = "resources"
    shared_options = {
        "item": "What it is. One from the catalogue needs no cost",
        "cost": "The cost of one in credits, such as 500 or 71k",
        "take": "Take 10 instead of rolling",
        "organisation": "Use this organisation's skill and Balance",
        "amount": "Balance, in fives",
        "to": "Who gets it",
        "persuasion": "Your Persuasion modifier",
        "attitude": "The seller's attitude; indifferent if left out",
    }

    @character_slash(
        charisma="Charisma modifier",
        wisdom="Wisdom modifier, for investments",
        trained="Trained in Resources, a class skill for Nobles and Officers",
        focus="Skill Focus in Resources",
        other="Other modifiers to the skill",
        jedi_levels="Levels in Jedi or Sith classes",
        wealth_talent="Has the Wealth talent",
        gambler="Gambler talents",
    )
    async def setup(
        self,
        ctx: Context,
        charisma: Annotated[int, read_by(readers.CHARISMA)],
        wisdom: Annotated[int, read_by(readers.WISDOM)] | None = None,
        trained: bool | None = None,
        focus: bool | None = None,
        other: Annotated[int, read_by(readers.OTHER)] | None = None,
        jedi_levels: Annotated[int, read_by(readers.JEDI_LEVELS)] | None = None,
        wealth_talent: bool | None = None,
        gambler: Annotated[int, read_by(readers.GAMBLER)] | None = None,
    ) -> None:
        """Set the Resources skill, and get starting credits."""
        figures = {
            "charisma": charisma,
            "trained": trained,
            "focus": focus,
            "other": other,
            "wisdom": wisdom,
            "jedi_levels": jedi_levels,
            "wealth_talent": wealth_talent,
            "gambler": gambler,
        }
        await ctx.play(ResourcesSetUp(ctx.character.id, filled_options(figures)))

    @character_slash(organisation="Show this organisation's instead")
    async def show(self, ctx: Context, organisation: Organisation | None = None) -> None:
        """Show skill, Balance, investment and loans."""
        if organisation and ctx.actor.gm:
            whose = ctx.own_character(organisation)
        elif organisation:
            agent = ctx.character
            whose = organisation_of(ctx.books, agent, ctx.character_id(organisation))
        else:
            await show_sheet(ctx, "resources")
            return
        await ctx.show(system_sheet(ctx.books, whose, "resources"))

    @slash()
    async def price(self, ctx: Context, cost: Cost, quantity: Quantity = 1) -> None:
        """Find the DC for a cost in credits."""
        await ctx.show(cards.price(purchase_of(ctx.books, None, cost, quantity)))

    @character_slash(
        haggled=f"You won a haggle in play: +{book.HAGGLE_BONUS}, once a GM confirms it",
        overspend="A bonus now, in fives, paid from Balance",
    )
    @may_be_secret
    async def check(
        self,
        ctx: Context,
        item: ForSale | None = None,
        cost: Cost | None = None,
        take: Literal[10] | None = None,
        haggled: bool = False,
        overspend: Annotated[int, read_by(readers.OVERSPEND)] = 0,
        quantity: Quantity = 1,
        organisation: Organisation | None = None,
    ) -> None:
        """Roll to buy something."""
        payer = ctx.optional_character_id(organisation)
        purchase = purchase_of(ctx.books, item, cost, quantity)
        await ctx.play(ResourcesCheck(ctx.character.id, purchase, take, haggled, overspend, payer))

    @character_slash()
    async def odds(
        self,
        ctx: Context,
        cost: Cost | None = None,
        item: ForSale | None = None,
        quantity: Quantity = 1,
        persuasion: Persuasion | None = None,
        attitude: readers.Attitude = "indifferent",
        organisation: Organisation | None = None,
    ) -> None:
        """Compare every way to buy something."""
        purchase = purchase_of(ctx.books, item, cost, quantity)
        payer = ctx.optional_character_id(organisation)
        await ctx.play(ResourcesOdds(ctx.character.id, purchase, persuasion, attitude, payer))

    @character_slash()
    @may_be_secret
    async def haggle(
        self,
        ctx: Context,
        persuasion: Persuasion,
        cost: Cost | None = None,
        item: ForSale | None = None,
        attitude: readers.Attitude = "indifferent",
        take: Literal[10] | None = None,
        quantity: Quantity = 1,
    ) -> None:
        """Roll Persuasion for +5 on one purchase."""
        purchase = purchase_of(ctx.books, item, cost, quantity)
        await ctx.play(RollHaggle(ctx.character.id, purchase, persuasion, attitude, take))

    @character_slash()
    async def outfit(
        self, ctx: Context, item: ForSale, cost: Cost | None = None, quantity: Quantity = 1
    ) -> None:
        """Spend starting credits."""
        purchase = purchase_of(ctx.books, item, cost, quantity)
        await ctx.play(Outfit(ctx.character.id, purchase))

    @character_slash()
    async def discard(self, ctx: Context, item: Owned, quantity: Quantity = 1) -> None:
        """Throw away or use up something bought."""
        await ctx.play(Discard(ctx.character.id, self.system, item, quantity))

    @character_slash()
    async def invest(
        self, ctx: Context, amount: Amount, organisation: Organisation | None = None
    ) -> None:
        """Move Balance into a pot that is gambled at each cycle's end."""
        await ctx.play(Invest(ctx.character.id, amount, ctx.optional_character_id(organisation)))

    @character_slash()
    async def withdraw(
        self, ctx: Context, amount: Amount, organisation: Organisation | None = None
    ) -> None:
        """Move some of the pot back to Balance."""
        await ctx.play(
            WithdrawFromPot(ctx.character.id, amount, ctx.optional_character_id(organisation))
        )

    @character_slash(item="Something that you own, instead of Balance")
    @may_be_secret
    async def give(
        self,
        ctx: Context,
        to: AnyCharacter,
        amount: str | None = None,
        item: Owned | None = None,
        quantity: Quantity = 1,
        organisation: Organisation | None = None,
    ) -> None:
        """Give Balance or an item to another character."""
        giver = ctx.character
        taker = ctx.character_id(to)
        gift = read_gift(ctx.books, BALANCE, giver, taker, amount, item, quantity)
        if organisation:
            if not isinstance(gift, GiveMoney):
                raise Refusal("An organisation has only Balance to give. Leave it out for an item.")
            source = ctx.character_id(organisation)
            gift = GiveFromOrganisation(giver.id, taker, gift.money.units, source)
        await ctx.play(gift)

    @character_slash(interest="Owed on top, in fives")
    async def lend(
        self,
        ctx: Context,
        to: AnyCharacter,
        amount: Amount,
        interest: Annotated[int, read_by(readers.INTEREST)] = 0,
        organisation: Organisation | None = None,
    ) -> None:
        """Offer another character a loan."""
        borrower = ctx.character_id(to)
        source = ctx.optional_character_id(organisation)
        await ctx.play(Lend(ctx.character.id, borrower, amount, interest, source))

    @character_slash(
        to="The lender, if you have several", amount="In fives; all that is owed if left out"
    )
    async def repay(
        self,
        ctx: Context,
        to: AnyCharacter | None = None,
        amount: Amount | None = None,
        organisation: Organisation | None = None,
    ) -> None:
        """Repay a loan."""
        lender = ctx.optional_character_id(to)
        source = ctx.optional_character_id(organisation)
        await ctx.play(Repay(ctx.character.id, lender, amount, source))

    @character_slash(borrower="Who owes you", amount="In fives; all that is owed if left out")
    async def forgive(
        self, ctx: Context, borrower: AnyCharacter, amount: Amount | None = None
    ) -> None:
        """Write off a loan that you made."""
        await ctx.play(Forgive(ctx.character.id, ctx.character_id(borrower), amount))
