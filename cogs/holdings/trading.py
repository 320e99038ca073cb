"""Putting a trade together, a thing at a time, and answering someone else's."""

from collections.abc import Iterator

from msgspec.structs import replace

from cogs.holdings.stacks import marks_of, own_stack, stack_among, stack_id
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import ask_quantity, read_quantity
from cogs.ui.pages import (
    FINISH,
    HOME,
    MONEY,
    Answer,
    Choose,
    Do,
    FormPage,
    Link,
    Option,
    Page,
    Screen,
    Step,
    View,
    page_tagged,
)
from cogs.ui.paging import Start, paged_menu_of
from cogs.ui.payments import LONGEST_AMOUNT, passable_money
from cogs.ui.someone import WithSomeone
from rules.characters.character import character_by_id
from rules.economy.inventory import QUANTITY, Item
from rules.economy.lots import ITEMS, MOST_LOTS, Lot, address, items_on_show, lot_of
from rules.economy.money import SUMS, explain_sums
from rules.economy.sharing.trades import Bundle, DraftTrade, Trade, can_be_invited, draft_slot
from rules.engine import Character, Id, Refusal, Section
from rules.engine.offers import ACCEPT
from rules.text.amounts import read_whole
from rules.text.icons import Icon
from rules.text.words import join_words

_MONEY_GIVEN = Box("money", "How much do you give?", SUMS, longest=LONGEST_AMOUNT)
_MONEY_WANTED = Box("for_money", "Money that you want", SUMS, longest=LONGEST_AMOUNT)
_SEND = 0
"""The place of the button in a draft's offer."""


class TradeForm(WithSomeone, frozen=True, tag="trade"):
    """Starts a trade."""

    item: str = ""
    """The `stack_id` of something to offer from the start."""

    def heading(self, view: View) -> str:
        return "Trade with whom?"

    def begin(self, view: View, other: Character) -> Step:
        if self.item and (stack := own_stack(view, self.item)).quantity > 1:
            return Form(f"Offer {stack.title}", [ask_quantity(stack.quantity)])
        return self._start(view, other, 1)

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        return self._start(view, other, read_quantity(answers, own_stack(view, self.item).quantity))

    def _start(self, view: View, other: Character, quantity: int) -> Do:
        lots = (lot_of(own_stack(view, self.item), quantity),) if self.item else ()
        return _keep(Trade(view.character.id, other.id, Bundle(items=lots), Bundle()))


class TradeReply(Page, frozen=True, tag=FINISH):
    """Starts the reply to an invitation."""

    lists_proposals = True
    gms_stand_in = True

    offer: Id

    def open(self, view: View) -> Do:
        for each in view.proposals:
            reply = each.offer.controls[ACCEPT].action
            if each.id == self.offer and isinstance(reply, Trade) and reply.is_reply:
                return _keep(reply, secret=each.offer.secret)
        raise Refusal("That offer is not waiting for your answer.")


class _OfDraft(Page, frozen=True):
    """Shows or changes the trade that a character is putting together."""

    trader: Id

    def slot(self, character: Character | None) -> str:
        return draft_slot(self.trader)

    def draft(self, view: View) -> Trade:
        """Someone else's draft is refused like a missing one, so that no one is named."""
        trader = view.books.find(Character, self.trader)
        trade = view.kept.offer.controls[_SEND].action if view.kept else None
        if not (isinstance(trade, Trade) and trader and view.actor.may_act_for(trader)):
            raise Refusal("That trade has been offered already, or has expired.")
        return trade

    def changed(self, view: View, **sides: Bundle) -> Do:
        trade = replace(self.draft(view), **sides)
        return _keep(trade, secret=bool(view.kept and view.kept.offer.secret))


class TradePage(_OfDraft, frozen=True, tag="trade.draft"):
    """Both sides so far. The other's things are listed only if the viewer may see their sheet."""

    start: Start = 0
    sends: Id | None = None
    """The draft that was on show. If it has changed since, it is shown again and not sent."""

    def open(self, view: View) -> Step:
        if view.kept is None:  # It has been offered.
            return page_tagged(MONEY if view.played else HOME)()
        trade = self.draft(view)
        if self.sends == view.kept.id:
            return Answer(view.kept.id, _SEND, TradePage(self.trader))
        other = character_by_id(view.books, trade.other)
        is_open = can_be_invited(view.actor, other)
        unnamed = (
            "They choose what to give back, and you can still say no."
            if is_open
            else "Nothing yet."
        )
        links = list(self._changing_links(view, trade))
        if trade.gives != Bundle() and (is_open or trade.gets != Bundle()):
            links.insert(0, Link("Offer it", TradePage(self.trader, sends=view.kept.id), "primary"))
        menus = [self._menu(view, "Add an item of yours…", self.trader)]
        if not trade.is_reply:
            menus.append(self._menu(view, "Add an item of theirs…", other.id))
        working = explain_sums(view.books, [*trade.gives.money, *trade.gets.money])
        if trade.gives.items:
            working.append("To take an item out, pick it again.")
        if trade.gives == Bundle():
            working.append("Add what you give, and then you can send the offer.")
        return Screen(
            f"Trade with {other.name}",
            sections=[
                _side(view, "You give", trade.gives, "Nothing yet."),
                _side(view, "You get", trade.gets, unnamed),
            ],
            working=working,
            menus=menus,
            links=links,
            icon=Icon.DEAL,
        )

    def _changing_links(self, view: View, trade: Trade) -> Iterator[Link]:
        if trade.gives.money or passable_money(view, character_by_id(view.books, self.trader)):
            yield Link("Add money", TradeMoneyForm(self.trader))
        if not trade.is_reply:
            yield Link("Name a price", TradePriceForm(self.trader))

    def _menu(self, view: View, label: str, owner: int) -> Choose:
        def as_option(stack: Item) -> Option:
            page = TradeItemForm(self.trader, stack_id(stack), theirs=owner != self.trader)
            return Option(stack.counted, page, marks_of(stack))

        stacks = _passable(view, owner)
        return paged_menu_of(
            label, stacks, as_option, self.start, lambda start: replace(self, start=start)
        )


class TradeItemForm(_OfDraft, FormPage, frozen=True, tag="trade.item"):
    """Sets how many of one item go in. A single one goes in or comes out at a tap."""

    item: str = ""
    theirs: bool = False

    def open(self, view: View) -> Step:
        stack, included = self._stack(view)
        return self._with(view, 0 if included else 1) if stack.quantity == 1 else self.form(view)

    def form(self, view: View) -> Form:
        stack, included = self._stack(view)
        hint = f"Up to {stack.quantity:,}, or 0 to take it out"
        box = Typing(str(included or 1), longest=7)
        return Form(f"Trade {stack.title}", [Question("quantity", "How many?", box, hint)])

    def submit(self, view: View, answers: Answers) -> Do:
        stack, _ = self._stack(view)
        return self._with(
            view, read_whole(answers.text("quantity"), 0, stack.quantity, QUANTITY.what)
        )

    def _bundle(self, view: View) -> Bundle:
        trade = self.draft(view)
        return trade.gets if self.theirs else trade.gives

    def _stack(self, view: View) -> tuple[Item, int]:
        """Give the stack, and how many of it are in the trade."""
        trade = self.draft(view)
        stack = stack_among(_passable(view, trade.other if self.theirs else self.trader), self.item)
        lots = self._bundle(view).items
        return stack, sum(lot.quantity for lot in lots if lot.item == address(stack))

    def _with(self, view: View, quantity: int) -> Do:
        stack, _ = self._stack(view)
        bundle = self._bundle(view)
        lots = [lot for lot in bundle.items if lot.item != address(stack)]
        if quantity:
            lots.append(lot_of(stack, quantity))
        if len(lots) > MOST_LOTS:
            raise Refusal(f"A trade holds {MOST_LOTS} different things on each side.")
        bundle = replace(bundle, items=tuple(lots))
        return self.changed(view, gets=bundle) if self.theirs else self.changed(view, gives=bundle)


class TradeMoneyForm(_OfDraft, FormPage, frozen=True, tag="trade.money"):
    """Sets the money that the trader gives."""

    def form(self, view: View) -> Form:
        given = self.draft(view).gives.money
        trader = character_by_id(view.books, self.trader)
        currencies = passable_money(view, trader)
        held = join_words(each.show_held(view.books, trader) for each in currencies)
        example = currencies[0].example(view.books) if currencies else ""
        box = _MONEY_GIVEN.ask(view, given, f"You have {held}", required=False, example=example)
        return Form("Add money", [box])

    def submit(self, view: View, answers: Answers) -> Do:
        gives = replace(self.draft(view).gives, money=_MONEY_GIVEN.read(view, answers))
        return self.changed(view, gives=gives)


class TradePriceForm(_OfDraft, FormPage, frozen=True, tag="trade.price"):
    """Names what is wanted in return. Items that cannot be picked are typed."""

    def form(self, view: View) -> Form:
        gets = self.draft(view).gets
        questions = [_MONEY_WANTED.ask(view, gets.money, required=False)]
        if self._types_items(view):
            box = Typing("; ".join(map(str, gets.items)), "Such as Lantern; 3 x Rope", False, 200)
            hint = "By their exact names"
            questions.append(Question("for_items", "Items that you want", box, hint))
        return Form("Name a price", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        lots: tuple[Lot, ...] = self.draft(view).gets.items
        if self._types_items(view):
            lots = ITEMS.read(view.books, answers.text("for_items"))
        return self.changed(view, gets=Bundle(_MONEY_WANTED.read(view, answers), lots))

    def _types_items(self, view: View) -> bool:
        trade = self.draft(view)
        if trade.is_reply:
            raise Refusal("A reply is for what was offered. Start a new trade to ask for more.")
        return not view.actor.may_act_for(character_by_id(view.books, trade.other))


def _keep(trade: Trade, *, secret: bool = False) -> Do:
    return Do(DraftTrade(trade), TradePage(trade.character), secret=secret, quiet=True)


def _passable(view: View, owner: int) -> list[Item]:
    stacks = items_on_show(view.books, character_by_id(view.books, owner))
    return [each for each in stacks if not each.why_personal]


def _side(view: View, heading: str, bundle: Bundle, if_empty: str) -> Section:
    things = [*(money.text(view.books) for money in bundle.money), *map(str, bundle.items)]
    return Section(heading, things or [if_empty])
