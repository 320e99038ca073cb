"""Bases for the pages that list stacks of items, and that act on some of one."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from cogs.ui.forms import Answers, Form
from cogs.ui.lists import ROWS, ask_search, read_search
from cogs.ui.menus import ask_quantity, read_quantity, with_short_id
from cogs.ui.pages import Do, FormPage, Link, Page, Row, Screen, Step, View, short_id
from cogs.ui.paging import Paging, page_links
from rules.economy.carrying import particulars_of, weight_of
from rules.economy.inventory import Item
from rules.economy.lots import inventory_of, items_of
from rules.text.names import match_key, quoted
from rules.text.words import dotted


class StackList(FormPage, frozen=True):
    """A list of items with pages and a search."""

    row_menu: ClassVar[str] = "Open one…"

    search: str = ""
    page: int = 0
    asking: bool = False
    """It opens the search's form."""

    def stacks(self, view: View) -> Sequence[Item]:
        raise NotImplementedError

    def link_for(self, stack: Item) -> Link:
        raise NotImplementedError

    def frame(self, view: View, *, is_empty: bool) -> Screen:
        """Give all of the screen but the list."""
        raise NotImplementedError

    def open(self, view: View) -> Step:
        if self.asking:
            return self.form(view)
        stacks = self.stacks(view)
        found = [each for each in stacks if _fits(each, self.search)]
        paging = Paging(len(found), ROWS, self.page)
        screen = self.frame(view, is_empty=not stacks)
        weight = weight_of(view.books, found)
        captions = [self._count(len(found)), weight and f"{weight} in all", paging.caption]
        screen.subtitle = dotted(*captions)
        screen.rows = [self._row(view, each) for each in paging.cut(found)]
        screen.row_menu = self.row_menu
        screen.working = explain_marks(view, paging.cut(found))
        links = page_links(paging, lambda number: replace(self, page=number))
        if paging.pages > 1 or self.search:
            links.append(Link("Search", replace(self, asking=True)))
        screen.links = [*links, *screen.links]
        if self.search:
            screen.back = replace(self, search="", page=0)
        return screen

    def form(self, view: View) -> Form:
        return Form("Find an item", [ask_search("Part of its name")])

    def submit(self, view: View, answers: Answers) -> Page:
        return replace(self, search=read_search(answers), page=0, asking=False)

    def _count(self, found: int) -> str:
        return f"{found:,} found for {quoted(self.search)}" if self.search else ""

    def _row(self, view: View, stack: Item) -> Row:
        rarity = particulars_of(view.books, stack).rarity
        text = dotted(marks_of(stack), rarity)
        return Row(stack.counted, text, link=self.link_for(stack))


class WithStack(FormPage, frozen=True):
    """Does something with items, asking how many only if there are several."""

    verb: ClassVar[str]

    item: str = ""
    """A `stack_id`."""

    def act(self, view: View, stack: Item, quantity: int) -> Do:
        raise NotImplementedError

    def stack(self, view: View) -> Item:
        return own_stack(view, self.item)

    def open(self, view: View) -> Step:
        stack = self.stack(view)
        return self.act(view, stack, 1) if stack.quantity == 1 else self.form(view)

    def form(self, view: View) -> Form:
        stack = self.stack(view)
        return Form(f"{self.verb} {stack.title}", [ask_quantity(stack.quantity)])

    def submit(self, view: View, answers: Answers) -> Do:
        stack = self.stack(view)
        return self.act(view, stack, read_quantity(answers, stack.quantity))


def stack_id(stack: Item) -> str:
    return short_id(_full_key(stack))


def stack_among(stacks: Iterable[Item], item: str) -> Item:
    return with_short_id(item, stacks, _full_key, "That item is no longer there.")


def own_stack(view: View, item: str) -> Item:
    return stack_among(items_of(view.books, view.character), item)


def marks_of(stack: Item) -> str:
    return ", ".join(stack.marks)


def explain_marks(view: View, stacks: Iterable[Item]) -> list[str]:
    inventories = (inventory_of(view.books, each) for each in stacks if each.marks)
    return list(dict.fromkeys(each.marks_key for each in inventories if each.marks_key))


def _fits(stack: Item, search: str) -> bool:
    title = match_key(stack.title)
    return all(word in title for word in search.split())


def _full_key(stack: Item) -> str:
    return f"{stack.group()} {stack.key}"
