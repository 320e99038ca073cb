"""Offering a trade."""

from collections.abc import Iterable, Iterator

from cogs.holdings.amounts import passable_money, show_held
from cogs.holdings.stacks import marks_of, own_stack, stack_among, stack_id, why_personal
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.pages import Do, View
from cogs.ui.paging import MOST_OPTIONS
from cogs.ui.payments import LONGEST_AMOUNT
from cogs.ui.someone import WithSomeone
from rules.economy.inventory import MOST_ALIKE, Item
from rules.economy.lots import Lot, address, items_of, items_on_show, read_items
from rules.economy.money import currencies_on, read_moneys
from rules.economy.sharing.trades import Bundle, Trade
from rules.engine import Character, Refusal
from rules.text.amounts import read_whole
from rules.text.names import match_key
from rules.text.words import join_words
from rules.values.reader import Choice

_LONGEST_LIST = 200
_BOTH_QUANTITIES = "Yours for theirs, such as 2 for 3"


class OfferTrade(WithSomeone, frozen=True, tag="trade"):
    """What is wanted in return is picked if the viewer may see the other's sheet, or else typed."""

    item: str = ""
    """The `stack_id` of something to offer from the start."""

    def heading(self, view: View) -> str:
        return "Trade with whom?"

    def begin(self, view: View, other: Character) -> Form:
        ours = self._offerable(view)
        theirs = _askable(view, other)
        questions = [*self._ask_items(ours, theirs), *_ask_money(view)]
        return Form(f"Trade with {other.name}", questions)

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        books = view.books
        ours = [own_stack(view, item) for item in answers.values("items")]
        on_show = items_on_show(books, other)
        theirs = [stack_among(on_show, item) for item in answers.values("for_stacks")]
        given, wanted = _read_quantities(answers.text("quantity"), has_both=bool(ours and theirs))
        gives = Bundle(tuple(read_moneys(books, answers.text("money"))), _lots(ours, given))
        lots = _lots(theirs, wanted) + read_items(books, answers.text("for_items"))
        gets = Bundle(tuple(read_moneys(books, answers.text("for_money"))), lots)
        return Do(Trade(view.character.id, other.id, gives, gets))

    def _ask_items(self, ours: list[Item], theirs: list[Item]) -> Iterator[Question]:
        if ours:
            yield Question("items", "You give these items", _menu(ours, self.item))
        if theirs:
            yield Question("for_stacks", "You get these items", _menu(theirs))
        if any(each.quantity > 1 for each in (*ours, *theirs)):
            yield _ask_quantities(has_both=bool(ours and theirs))
        if not theirs:
            names = Typing(example="Lantern; 3 x Rope", required=False, longest=_LONGEST_LIST)
            yield Question("for_items", "You get these items", names, "Type their names")

    def _offerable(self, view: View) -> list[Item]:
        stacks = items_of(view.books, view.character)
        stacks.sort(key=lambda stack: stack_id(stack) != self.item)
        return _passable(view, stacks)[:MOST_OPTIONS]


def _askable(view: View, other: Character) -> list[Item]:
    """List what can be picked of theirs. If no menu could hold it all, it is typed instead."""
    stacks = _passable(view, items_on_show(view.books, other))
    return stacks if len(stacks) <= MOST_OPTIONS else []


def _passable(view: View, stacks: Iterable[Item]) -> list[Item]:
    return [each for each in stacks if not why_personal(view, each)]


def _ask_money(view: View) -> Iterator[Question]:
    if currencies := passable_money(view):
        held = join_words(show_held(view, each) for each in currencies)
        yield Question("money", "You give this money", _money_box(view), f"You have {held}")
    yield Question("for_money", "You get this money", _money_box(view))


def _menu(stacks: list[Item], *chosen: str) -> Picking:
    choices = [Choice(each.counted, stack_id(each), marks_of(each)) for each in stacks]
    return Picking(choices, chosen, least=0, most=MOST_OPTIONS)


def _ask_quantities(*, has_both: bool) -> Question:
    """A form has room for just one such question, so it serves both menus."""
    if has_both:
        box = Typing("1 for 1", required=False, longest=20)
        return Question("quantity", "How many of each?", box, _BOTH_QUANTITIES)
    return Question("quantity", "How many of each?", Typing("1", required=False, longest=7))


def _read_quantities(text: str, *, has_both: bool) -> tuple[int, int]:
    """Read `2 for 3`. One number will do where only one side has picked items."""
    figures = match_key(text or "1 for 1").split("for", 1)
    if has_both and len(figures) == 1:
        raise Refusal(f"Give both quantities. {_BOTH_QUANTITIES}.")
    given = read_whole(figures[0].strip(), 1, MOST_ALIKE, "The quantity")
    wanted = read_whole(figures[-1].strip(), 1, MOST_ALIKE, "The quantity")
    return given, wanted


def _lots(stacks: list[Item], quantity: int) -> tuple[Lot, ...]:
    return tuple(Lot(address(stack), quantity) for stack in stacks)


def _money_box(view: View) -> Typing:
    """One example is all that the box shows on a phone."""
    currencies = passable_money(view) or currencies_on(view.books)
    example = f"Such as {currencies[0].example(view.books)}" if currencies else ""
    return Typing(example=example, required=False, longest=LONGEST_AMOUNT)
