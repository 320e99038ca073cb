"""/resources"""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import Range

from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.dispatch.commands import filled_options
from cogs.dispatch.scope import Scope
from cogs.options.reading import Quantity
from cogs.options.suggestions import AnyCharacter, OwnCharacter, character_in_options, suggest
from cogs.options.wares import suggest_wares
from rules.campaign.sheets import system_sheet
from rules.characters.character import character_by_id, visible
from rules.economy.handover import Discard, GiveMoney, read_gift
from rules.engine import Refusal, Report
from rules.resources.balance import BALANCE
from rules.resources.chart import show_cost
from rules.resources.economy import ResourcesMarket
from rules.resources.haggling import PERSUASION, Attitude, RollHaggle
from rules.resources.investing import Invest, Withdraw
from rules.resources.odds import Odds
from rules.resources.outfitting import Outfit
from rules.resources.purchases import read_purchase, read_wanted
from rules.resources.setup import SetUp
from rules.resources.sheet import Authority, Belonging, organisation_of, read_steps
from rules.resources.shopping import ResourcesCheck
from rules.resources.transfers import Forgive, GiveFromOrganisation, Lend, Repay
from rules.values.settings import TOP_LEVEL


def _organisations(scope: Scope) -> Iterable[str]:
    held = scope.books.owned(Authority, character_in_options(scope).id)
    organisations = (character_by_id(scope.books, int(each.key)) for each in held)
    return [each.name for each in organisations if visible(scope.books, each)]


def _belongings(scope: Scope) -> Iterable[str]:
    return [each.name for each in scope.books.owned(Belonging, character_in_options(scope).id)]


ForSale = Annotated[str, suggest_wares(ResourcesMarket())]
Organisation = Annotated[str, suggest(_organisations)]
Persuasion = Range[int, PERSUASION[0], PERSUASION[1]]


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

    @slash(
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
        charisma: Range[int, -5, 20],
        wisdom: Range[int, -5, 20] | None = None,
        trained: bool | None = None,
        focus: bool | None = None,
        other: Range[int, -20, 20] | None = None,
        jedi_levels: Range[int, 0, TOP_LEVEL] | None = None,
        wealth_talent: bool | None = None,
        gambler: Range[int, 0, 10] | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Set the Resources skill, and get starting credits."""
        skill = {"charisma": charisma, "trained": trained, "focus": focus, "other": other}
        rest = {
            "wisdom": wisdom,
            "jedi_levels": jedi_levels,
            "wealth_talent": wealth_talent,
            "gambler": gambler,
        }
        await ctx.play(SetUp(ctx.own_character_id(character), filled_options(skill | rest)))

    @slash(organisation="Show this organisation's instead")
    async def show(
        self,
        ctx: Context,
        organisation: Organisation | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Show skill, Balance, investment and loans."""
        if organisation and ctx.actor.gm:
            whose = ctx.own_character(organisation)
        elif organisation:
            whose = organisation_of(
                ctx.books, ctx.actor, ctx.own_character(character), ctx.character_id(organisation)
            )
        else:
            whose = ctx.own_character(character)
        await ctx.show(system_sheet(ctx.books, whose, "resources"))

    @slash()
    async def price(self, ctx: Context, cost: str, quantity: Quantity = 1) -> None:
        """Find the DC for a cost in credits."""
        purchase = read_purchase(None, cost, quantity)
        cost_line = show_cost(purchase.total)
        await ctx.show(Report("The roll to buy it", [cost_line], figure=f"DC {purchase.dc}"))

    @slash(
        haggled="You won a haggle in play: +5, once a GM confirms it",
        overspend="A bonus now, in fives, paid from Balance",
    )
    @may_be_secret
    async def check(
        self,
        ctx: Context,
        item: ForSale | None = None,
        cost: str | None = None,
        take: Literal[10] | None = None,
        haggled: bool = False,
        overspend: Range[int, 0, 200] = 0,
        quantity: Quantity = 1,
        organisation: Organisation | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Roll to buy something."""
        buyer = ctx.own_character_id(character)
        payer = ctx.optional_character_id(organisation)
        purchase = read_wanted(ctx.books, item, cost, quantity)
        await ctx.play(ResourcesCheck(buyer, purchase, take, haggled, overspend, payer))

    @slash()
    async def odds(
        self,
        ctx: Context,
        cost: str | None = None,
        item: ForSale | None = None,
        quantity: Quantity = 1,
        persuasion: Persuasion | None = None,
        attitude: Attitude = "indifferent",
        organisation: Organisation | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Compare every way to buy something."""
        purchase = read_wanted(ctx.books, item, cost, quantity)
        payer = ctx.optional_character_id(organisation)
        await ctx.play(Odds(ctx.own_character_id(character), purchase, persuasion, attitude, payer))

    @slash()
    @may_be_secret
    async def haggle(
        self,
        ctx: Context,
        persuasion: Persuasion,
        cost: str | None = None,
        item: ForSale | None = None,
        attitude: Attitude = "indifferent",
        take: Literal[10] | None = None,
        quantity: Quantity = 1,
        character: OwnCharacter | None = None,
    ) -> None:
        """Roll Persuasion for +5 on one purchase."""
        purchase = read_wanted(ctx.books, item, cost, quantity)
        await ctx.play(
            RollHaggle(ctx.own_character_id(character), purchase, persuasion, attitude, take)
        )

    @slash()
    async def outfit(
        self,
        ctx: Context,
        item: ForSale,
        cost: str | None = None,
        quantity: Quantity = 1,
        character: OwnCharacter | None = None,
    ) -> None:
        """Spend starting credits."""
        await ctx.play(
            Outfit(ctx.own_character_id(character), read_wanted(ctx.books, item, cost, quantity))
        )

    @slash()
    async def discard(
        self,
        ctx: Context,
        item: Annotated[str, suggest(_belongings)],
        quantity: Quantity = 1,
        character: OwnCharacter | None = None,
    ) -> None:
        """Throw away or use up something bought."""
        await ctx.play(Discard(ctx.own_character_id(character), self.system, item, quantity))

    @slash()
    async def invest(
        self,
        ctx: Context,
        amount: str,
        organisation: Organisation | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Move Balance into a pot that is gambled at each cycle's end."""
        investor = ctx.own_character_id(character)
        balance = read_steps(amount)
        await ctx.play(Invest(investor, balance, ctx.optional_character_id(organisation)))

    @slash()
    async def withdraw(
        self,
        ctx: Context,
        amount: str,
        organisation: Organisation | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Move some of the pot back to Balance."""
        investor = ctx.own_character_id(character)
        balance = read_steps(amount)
        await ctx.play(Withdraw(investor, balance, ctx.optional_character_id(organisation)))

    @slash(item="Something that you own, instead of Balance")
    @may_be_secret
    async def give(
        self,
        ctx: Context,
        to: AnyCharacter,
        amount: str | None = None,
        item: Annotated[str, suggest(_belongings)] | None = None,
        quantity: Quantity = 1,
        organisation: Organisation | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Give Balance or an item to another character."""
        giver = ctx.own_character(character)
        taker = ctx.character_id(to)
        gift = read_gift(ctx.books, BALANCE, giver, taker, amount, item, quantity)
        if organisation:
            if not isinstance(gift, GiveMoney):
                raise Refusal("An organisation has only Balance to give. Leave it out for an item.")
            gift = GiveFromOrganisation(
                giver.id, taker, gift.money.units, ctx.character_id(organisation)
            )
        await ctx.play(gift)

    @slash(interest="Owed on top, in fives")
    async def lend(
        self,
        ctx: Context,
        to: AnyCharacter,
        amount: str,
        interest: str = "0",
        organisation: Organisation | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Offer another character a loan."""
        principal = read_steps(amount)
        owed_on_top = read_steps(interest, "Interest", 0)
        lender = ctx.own_character_id(character)
        borrower = ctx.character_id(to)
        source = ctx.optional_character_id(organisation)
        await ctx.play(Lend(lender, borrower, principal, owed_on_top, source))

    @slash(to="The lender, if you have several", amount="In fives; all that is owed if left out")
    async def repay(
        self,
        ctx: Context,
        to: AnyCharacter | None = None,
        amount: str | None = None,
        organisation: Organisation | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Repay a loan."""
        lender = ctx.optional_character_id(to)
        source = ctx.optional_character_id(organisation)
        repaid = read_steps(amount) if amount else None
        await ctx.play(Repay(ctx.own_character_id(character), lender, repaid, source))

    @slash(borrower="Who owes you", amount="In fives; all that is owed if left out")
    async def forgive(
        self,
        ctx: Context,
        borrower: AnyCharacter,
        amount: str | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Write off a loan that you made."""
        forgiven = read_steps(amount) if amount else None
        await ctx.play(
            Forgive(ctx.own_character_id(character), ctx.character_id(borrower), forgiven)
        )
