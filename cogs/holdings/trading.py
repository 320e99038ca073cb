"""Offering a trade."""

from collections.abc import Iterable, Iterator

from cogs.holdings.stacks import marks_of, own_stack, stack_among, stack_id
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.pages import Do, View
from cogs.ui.paging import MOST_OPTIONS
from cogs.ui.payments import LONGEST_AMOUNT, passable_money
from cogs.ui.someone import WithSomeone
from rules.economy.inventory import QUANTITY, Item
from rules.economy.lots import ITEMS, Lot, address, items_of, items_on_show
from rules.economy.money import SUMS
from rules.economy.sharing.trades import Bundle, Trade
from rules.engine import Books, Character, Refusal
from rules.text.names import match_key
from rules.text.words import join_words
from rules.values.reader import Choice

_MONEY_GIVEN = Box("money", "You give this money", SUMS, longest=LONGEST_AMOUNT)
_MONEY_WANTED = Box("for_money", "You get this money", SUMS, longest=LONGEST_AMOUNT)
_ITEMS_WANTED = Box("for_items", "You get these items", ITEMS, "Type their names", longest=200)
_BOTH_QUANTITIES = "Yours for theirs, such as 2 for 3"


class TradeForm(WithSomeone, frozen=True, tag="trade"):
    """What is wanted in return is picked if the viewer may see the other's sheet, or else typed."""

    item: str = ""
    """The `stack_id` of something to offer from the start."""

    def heading(self, view: View) -> str:
        return "Trade with whom?"

    def begin(self, view: View, other: Character) -> Form:
        ours = self._offerable(view)
        theirs = _askable(view, other)
        questions = [*self._ask_items(view, ours, theirs), *_ask_money(view)]
        return Form(f"Trade with {other.name}", questions)

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        books = view.books
        ours = [own_stack(view, item) for item in answers.values("items")]
        on_show = items_on_show(books, other)
        theirs = [stack_among(on_show, item) for item in answers.values("for_stacks")]
        has_both = bool(ours and theirs)
        given, wanted = _read_quantities(books, answers.text("quantity"), has_both=has_both)
        gives = Bundle(_MONEY_GIVEN.read(view, answers), _lots(ours, given))
        lots = _lots(theirs, wanted) + _ITEMS_WANTED.read(view, answers)
        gets = Bundle(_MONEY_WANTED.read(view, answers), lots)
        return Do(Trade(view.character.id, other.id, gives, gets))

    def _ask_items(self, view: View, ours: list[Item], theirs: list[Item]) -> Iterator[Question]:
        if ours:
            yield Question("items", "You give these items", _menu(ours, self.item))
        if theirs:
            yield Question("for_stacks", "You get these items", _menu(theirs))
        if any(each.quantity > 1 for each in (*ours, *theirs)):
            yield _ask_quantities(has_both=bool(ours and theirs))
        if not theirs:
            yield _ITEMS_WANTED.ask(view, required=False)

    def _offerable(self, view: View) -> list[Item]:
        stacks = items_of(view.books, view.character)
        stacks.sort(key=lambda stack: stack_id(stack) != self.item)
        return _passable(stacks)[:MOST_OPTIONS]


def _askable(view: View, other: Character) -> list[Item]:
    """List what can be picked of theirs. If no menu could hold it all, it is typed instead."""
    stacks = _passable(items_on_show(view.books, other))
    return stacks if len(stacks) <= MOST_OPTIONS else []


def _passable(stacks: Iterable[Item]) -> list[Item]:
    return [each for each in stacks if not each.why_personal]


def _ask_money(view: View) -> Iterator[Question]:
    """A phone's box shows one example, so that is of a money which the character has."""
    currencies = passable_money(view)
    example = currencies[0].example(view.books) if currencies else ""
    if currencies:
        held = join_words(each.show_held(view.books, view.character) for each in currencies)
        yield _MONEY_GIVEN.ask(view, hint=f"You have {held}", required=False, example=example)
    yield _MONEY_WANTED.ask(view, required=False, example=example)


def _menu(stacks: list[Item], *chosen: str) -> Picking:
    choices = [Choice(each.counted, stack_id(each), marks_of(each)) for each in stacks]
    return Picking(choices, chosen, least=0, most=MOST_OPTIONS)


def _ask_quantities(*, has_both: bool) -> Question:
    """A form has room for just one such question, so it serves both menus."""
    if has_both:
        box = Typing("1 for 1", required=False, longest=20)
        return Question("quantity", "How many of each?", box, _BOTH_QUANTITIES)
    return Question("quantity", "How many of each?", Typing("1", required=False, longest=7))


def _read_quantities(books: Books, text: str, *, has_both: bool) -> tuple[int, int]:
    """Read `2 for 3`. One number will do where only one side has picked items."""
    figures = match_key(text or "1 for 1").split("for", 1)
    if has_both and len(figures) == 1:
        raise Refusal(f"Give both quantities. {_BOTH_QUANTITIES}.")
    return QUANTITY.read(books, figures[0]), QUANTITY.read(books, figures[-1])


def _lots(stacks: list[Item], quantity: int) -> tuple[Lot, ...]:
    return tuple(Lot(address(stack), quantity) for stack in stacks)
