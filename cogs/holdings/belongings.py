"""What a character owns: selling it, giving it, stashing it and dropping it."""

from collections.abc import Iterator, Sequence

from cogs.holdings.party import fund_id, own_fund, own_funds
from cogs.holdings.stacks import StackList, WithStack, explain_marks, marks_of, own_stack, stack_id
from cogs.holdings.trading import TradeForm
from cogs.shop.shelf import ShopList
from cogs.shop.wording import OPEN_MARKET
from cogs.ui.forms import Answers, Form
from cogs.ui.menus import ask_quantity, read_quantity
from cogs.ui.pages import Choose, Do, Link, Option, Page, Screen, Step, View
from cogs.ui.paging import MOST_OPTIONS
from cogs.ui.someone import WithSomeone
from rules.economy.cards import show_particulars
from rules.economy.carrying import particulars_of
from rules.economy.handover import Discard, GiveItem
from rules.economy.inventory import Item
from rules.economy.lots import Lot, address, items_of
from rules.economy.market import Market, markets_on
from rules.economy.sharing.drawing import Stash
from rules.economy.shops.cards import show_rate
from rules.economy.shops.selling import Sell, bids_for
from rules.engine import Character, Refusal
from rules.text.icons import Icon


class BelongingsPage(StackList, frozen=True, tag="items"):
    """A character's items, in all their games."""

    row_menu = "Open one to sell or give…"

    def stacks(self, view: View) -> Sequence[Item]:
        return sorted(items_of(view.books, view.character), key=lambda each: each.title.casefold())

    def link_for(self, stack: Item) -> Link:
        return Link("Open", BelongingPage(stack_id(stack)))

    def frame(self, view: View, *, is_empty: bool) -> Screen:
        title = f"{view.character.name}'s belongings"
        if is_empty:
            links = [Link("Go shopping", ShopList(), "primary")] if markets_on(view.books) else []
            return Screen(title, lines=["Nothing yet. What you buy is kept here."], links=links)
        return Screen(title, icon=Icon.THINGS)


class BelongingPage(Page, frozen=True, tag="item"):
    """One stack, and all that can be done with it."""

    item: str = ""

    def open(self, view: View) -> Screen:
        stack = own_stack(view, self.item)
        drop = Link("Use up or discard", DropItemForm(self.item))
        screen = Screen(
            stack.counted, marks_of(stack), links=[drop], back=BelongingsPage(), icon=Icon.THINGS
        )
        about = show_particulars(particulars_of(view.books, stack), stack.quantity)
        screen.working = [*about, *explain_marks(view, [stack])]
        if stack.why_personal:
            screen.lines = [stack.why_personal]
            return screen
        buyers = list(self._buyers(view, stack))[:MOST_OPTIONS]
        stashes = [
            Option(fund.name, StashItemForm(self.item, fund_id(fund)))
            for fund in own_funds(view)[:MOST_OPTIONS]
        ]
        giving = [
            Link("Give", GiveItemForm(item=self.item)),
            Link("Trade", TradeForm(item=self.item)),
        ]
        screen.lines = [_show_first_buyer(buyers)]
        links = [*_as_button("Sell", buyers), *giving, *_as_button("Stash", stashes), drop]
        screen.links = [links[0]._replace(style="primary"), *links[1:]]
        screen.menus = [*_as_menu("Sell to…", buyers), *_as_menu("Put in a shared stash…", stashes)]
        return screen

    def _buyers(self, view: View, stack: Item) -> Iterator[Option]:
        market = view.books.declared(Market).get(stack.group())
        if market is None:
            return
        for shop, bid in bids_for(view.books, market, stack, view.places).items():
            rate = show_rate(market.show_price(view.books, bid.pays_for(market, bid.per)), bid.per)
            yield Option(shop.name, SellItemForm(self.item, shop.id), f"pays {rate}")
        if market.open_sale(view.character, stack, 1):
            yield Option(OPEN_MARKET, SellItemForm(self.item), "names its price before you agree")


class SellItemForm(WithStack, frozen=True, tag="sell"):
    """A sale, whose action shows the price first."""

    verb = "Sell"

    shop: int = 0
    """0 is the open market."""

    def act(self, view: View, stack: Item, quantity: int) -> Do:
        market = view.books.declared(Market)[stack.group()]
        shops = {shop.id for shop in bids_for(view.books, market, stack, view.places)}
        if self.shop in shops:
            return Do(Sell(view.character.id, self.shop, stack.key, quantity), BelongingsPage())
        sale = market.open_sale(view.character, stack, quantity)
        if self.shop or sale is None:
            raise Refusal(f"They do not buy {stack.title} here now.")
        return Do(sale, BelongingsPage())


class DropItemForm(WithStack, frozen=True, tag="drop"):
    """Uses items up, or throws them away."""

    verb = "Use up or discard"

    def act(self, view: View, stack: Item, quantity: int) -> Do:
        return Do(Discard(view.character.id, stack.group(), stack.key, quantity), BelongingsPage())


class StashItemForm(WithStack, frozen=True, tag="stow"):
    """Puts items in a party's stash."""

    verb = "Share"

    fund: str = ""

    def act(self, view: View, stack: Item, quantity: int) -> Do:
        fund = own_fund(view, self.fund)
        return Do(
            Stash(view.character.id, fund.key, Lot(address(stack), quantity)), BelongingsPage()
        )


class GiveItemForm(WithSomeone, frozen=True, tag="hand"):
    """A gift of items."""

    item: str = ""

    def heading(self, view: View) -> str:
        return f"Give {own_stack(view, self.item).title} to whom?"

    def origin(self) -> Page:
        return BelongingPage(self.item)

    def begin(self, view: View, other: Character) -> Step:
        stack = own_stack(view, self.item)
        if stack.quantity == 1:
            return _give(view, other, stack, 1)
        return Form(f"Give {stack.title} to {other.name}", [ask_quantity(stack.quantity)])

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        stack = own_stack(view, self.item)
        return _give(view, other, stack, read_quantity(answers, stack.quantity))


def _give(view: View, taker: Character, stack: Item, quantity: int) -> Do:
    gift = GiveItem(view.character.id, taker.id, stack.group(), stack.key, quantity)
    return Do(gift, BelongingsPage())


def _show_first_buyer(buyers: Sequence[Option]) -> str:
    if not buyers:
        return "No one here buys this."
    return f"{buyers[0].label} {buyers[0].note}."


def _as_button(label: str, options: Sequence[Option]) -> list[Link]:
    """With one way to do a thing, a button does it. With several, `_as_menu` offers them."""
    return [Link(label, options[0].to)] if len(options) == 1 else []


def _as_menu(label: str, options: Sequence[Option]) -> list[Choose]:
    return [Choose(label, options)] if len(options) > 1 else []
