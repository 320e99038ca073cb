"""Offering a trade."""

from collections.abc import Iterator

from rules.campaign.sharing.lots import Lot, address, items_of, read_items
from rules.campaign.sharing.trades import Bundle, Trade
from rules.core import Character
from rules.core.forms import Answers, Choice, Form, Picking, Question, Typing
from rules.core.inventory import Item
from rules.core.menus import read_quantity
from rules.core.money import currencies_on, read_moneys
from rules.core.paging import MOST_OPTIONS
from rules.core.screens import Do, View
from rules.core.words import join_words
from rules.screens.amounts import LONGEST_AMOUNT, passable_money, show_held
from rules.screens.giving import WithSomeone
from rules.screens.stacks import marks_of, own_stack, stack_id, why_personal

_LONGEST_LIST = 200


class OfferTrade(WithSomeone, frozen=True, tag="trade"):
    """What is wanted in return is typed, since a list would show the other's sheet."""

    item: str = ""
    """The `stack_id` of something to offer from the start."""

    def heading(self, view: View) -> str:
        return "Trade with whom?"

    def begin(self, view: View, other: Character) -> Form:
        return Form(f"Trade with {other.name}", [*self._giving(view), *_getting(view)])

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        stacks = [own_stack(view, item) for item in answers.values("items")]
        quantity = read_quantity(answers) if answers.text("quantity") else 1
        lots = tuple(Lot(address(stack), quantity) for stack in stacks)
        gives = Bundle(tuple(read_moneys(view.books, answers.text("money"))), lots)
        asked = tuple(read_moneys(view.books, answers.text("for_money")))
        gets = Bundle(asked, read_items(view.books, answers.text("for_items")))
        return Do(Trade(view.character.id, other.id, gives, gets))

    def _giving(self, view: View) -> Iterator[Question]:
        if stacks := self._offerable(view):
            choices = [Choice(each.counted, stack_id(each), marks_of(each)) for each in stacks]
            picking = Picking(choices, [self.item], least=0, most=MOST_OPTIONS)
            yield Question("items", "You give these items", picking)
        if any(each.quantity > 1 for each in stacks):
            yield Question("quantity", "How many of each?", Typing("1", required=False, longest=7))
        if currencies := passable_money(view):
            held = join_words(show_held(view, each) for each in currencies)
            yield Question("money", "You give this money", _money_box(view), f"You have {held}")

    def _offerable(self, view: View) -> list[Item]:
        stacks = items_of(view.books, view.character)
        stacks.sort(key=lambda stack: stack_id(stack) != self.item)
        return [each for each in stacks if not why_personal(view, each)][:MOST_OPTIONS]


def _getting(view: View) -> Iterator[Question]:
    names = Typing(example="Such as Lantern; 3 x Rope", required=False, longest=_LONGEST_LIST)
    yield Question("for_items", "You get these items", names, "Nothing moves until they accept")
    yield Question("for_money", "You get this money", _money_box(view))


def _money_box(view: View) -> Typing:
    currencies = passable_money(view) or currencies_on(view.books)
    examples = join_words((each.example(view.books) for each in currencies), "or")
    return Typing(example=f"Such as {examples}", required=False, longest=LONGEST_AMOUNT)


PAGES = (OfferTrade,)
