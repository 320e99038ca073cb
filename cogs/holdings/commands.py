"""/party, /trade and /gm payout"""

from collections.abc import Callable
from typing import Annotated, ClassVar

from discord import app_commands

from cogs.dispatch import Cog, Context, GmCog, GroupCog, may_be_secret, slash
from cogs.dispatch.scope import Scope
from cogs.holdings.party import PartyPage, fund_id
from cogs.options.reading import Quantity
from cogs.options.suggestions import (
    AnyCharacter,
    CharacterList,
    OwnCharacter,
    character_slash,
    suggest,
)
from cogs.options.wares import own_items, suggest_stacks
from cogs.panel.panel import Panel
from rules.characters.character import Party
from rules.characters.naming import character_or_players
from rules.economy.inventory import Item
from rules.economy.lots import (
    ITEMS,
    Lot,
    address,
    find_item,
    inventories_on,
    items_on_show,
)
from rules.economy.money import SUMS, read_money
from rules.economy.sharing.cards import show_funds
from rules.economy.sharing.drawing import Claim, Deposit, Stash, Withdraw
from rules.economy.sharing.funds import (
    COMMON_FUND,
    Fund,
    all_funds,
    fund_named,
    funds_of,
    stashed_in_any,
    units_in,
    visible_funds,
)
from rules.economy.sharing.payouts import THOSE_PAID, Payout
from rules.economy.sharing.trades import Bundle, Trade
from rules.engine import Character, Refusal
from rules.text.names import find_named, match_key
from rules.text.words import join_words


def _theirs(scope: Scope) -> list[Item]:
    typed = getattr(scope.interaction.namespace, "with")
    if not typed:
        return []
    other = character_or_players(scope.books, typed, scope.players)
    return items_on_show(scope.books, other)


def _stashed(scope: Scope) -> list[Item]:
    return stashed_in_any(scope.books, visible_funds(scope.books))


Owned = Annotated[str, suggest_stacks(own_items, address)]
Stashed = Annotated[str, suggest_stacks(_stashed, address)]
PartyName = Annotated[
    str, suggest(lambda scope: [each.name for each in visible_funds(scope.books)])
]
SystemName = Annotated[
    str, suggest(lambda scope: [each.system for each in inventories_on(scope.books)])
]


def _fund_meant(
    ctx: Context, who: Character, party: str | None, fits: Callable[[Fund], object]
) -> str:
    """Take the party named, or else the only one of the character's that fits, or everyone."""
    if party:
        return fund_named(ctx.books, party).key
    theirs = funds_of(ctx.books, who)
    fitting = [fund for fund in theirs if fits(fund)]
    if len(fitting) > 1:
        raise Refusal(f"Say which party: {join_words((each.name for each in fitting), 'or')}.")
    return next(iter(fitting or theirs), COMMON_FUND).key


def _bundle(ctx: Context, money: str, items: str) -> Bundle:
    return Bundle(SUMS.read(ctx.books, money), ITEMS.read(ctx.books, items))


class FundCog(GroupCog, group_name="party", group_description="Your party's fund and stash"):
    """What a party holds in common."""

    shared_options: ClassVar = {"party": "Which party, or everyone; yours if left out"}

    @slash()
    async def show(self, ctx: Context, party: PartyName | None = None) -> None:
        """Show the money and items that your party shares."""
        funds = visible_funds(ctx.books)
        if party:
            named = fund_named(ctx.books, party)
            funds = [each for each in funds if each == named]
        if not funds:
            raise Refusal("Only its members see a fund, and you play none. See /character list.")
        played = ctx.own_character_if_any(None)
        own = funds_of(ctx.books, played) if played else []
        if all(each in own for each in funds):
            await Panel(ctx).open(PartyPage(fund_id(funds[0]) if party else ""))
        else:  # The page acts for one character, so it cannot show a GM the others' funds.
            await ctx.show(await ctx.read_books(lambda books: show_funds(books, funds)))

    @character_slash(amount="Money, with its unit", item="An item of yours, instead of money")
    @may_be_secret
    async def deposit(
        self,
        ctx: Context,
        amount: str | None = None,
        item: Owned | None = None,
        quantity: Quantity = 1,
        party: PartyName | None = None,
    ) -> None:
        """Put money in the fund, or an item in the stash."""
        giver = ctx.character
        fund = _fund_meant(ctx, giver, party, lambda each: ctx.books.find(Party, key=each.key))
        if amount and not item and quantity == 1:
            await ctx.play(Deposit(giver.id, fund, read_money(ctx.books, amount, payer=giver)))
        elif item and not amount:
            await ctx.play(Stash(giver.id, fund, Lot(item, quantity)))
        else:
            raise Refusal("Deposit either an amount, or an item and its quantity.")

    @character_slash(amount="Money, with its unit")
    @may_be_secret
    async def withdraw(self, ctx: Context, amount: str, party: PartyName | None = None) -> None:
        """Take money from the fund."""
        taker = ctx.character
        money = read_money(ctx.books, amount)
        fund = _fund_meant(
            ctx, taker, party, lambda each: units_in(ctx.books, each, money.currency)
        )
        await ctx.play(Withdraw(taker.id, fund, money))

    @character_slash(item="Something in the stash")
    @may_be_secret
    async def claim(
        self, ctx: Context, item: Stashed, quantity: Quantity = 1, party: PartyName | None = None
    ) -> None:
        """Take an item from the stash."""
        taker = ctx.character
        fund = _fund_meant(
            ctx, taker, party, lambda each: find_item(ctx.books, each.stash_place, item)
        )
        await ctx.play(Claim(taker.id, fund, Lot(item, quantity)))


class TradeCog(Cog):
    """Trades between two characters."""

    @app_commands.rename(other="with")
    @slash(
        other="Whom you trade with",
        give_money="Money that you give",
        give_items="Items that you give, such as Katana; 3 x Rope",
        get_money="Money that you get",
        get_items="Items that you get, by name. Ask for nothing, and they choose",
    )
    @may_be_secret
    async def trade(
        self,
        ctx: Context,
        other: AnyCharacter,
        give_money: str = "",
        give_items: Owned = "",
        get_money: str = "",
        get_items: Annotated[str, suggest_stacks(_theirs, address)] = "",
        character: OwnCharacter | None = None,
    ) -> None:
        """Offer to swap money and items with another character."""
        gives = _bundle(ctx, give_money, give_items)
        gets = _bundle(ctx, get_money, get_items)
        await ctx.play(Trade(ctx.own_character(character).id, ctx.character_id(other), gives, gets))


class PayoutCog(GmCog):
    """Dividing loot."""

    @slash(
        to="Names, a party, or everyone",
        amount="The total; several with semicolons",
        items="Such as Katana; 3 x Rope",
        party="Whose stash, if not of those paid",
        system="The items' system, if unclear",
    )
    @may_be_secret
    async def payout(
        self,
        ctx: Context,
        to: CharacterList,
        amount: str = "",
        items: str = "",
        party: PartyName | None = None,
        system: SystemName | None = None,
        reason: str | None = None,
    ) -> None:
        """Divide money, and put items in a stash for those paid."""
        parties = [each for each in all_funds(ctx.books) if not each.sharers]
        named = find_named(to, parties, lambda each: each.name)
        fund = fund_named(ctx.books, party) if party else named
        stash = fund.key if fund else THOSE_PAID
        loot = _bundle(ctx, amount, items)
        chosen = match_key(system or "") or None
        payout = Payout(ctx.character_ids(to), loot.money, loot.items, stash, chosen)
        await ctx.play(payout, reason)
