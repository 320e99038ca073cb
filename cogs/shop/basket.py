"""The page of a character's basket, and what its controls do."""

from collections.abc import Iterator, Sequence

from cogs.shop.base import AtShelf
from cogs.ui.forms import Picking
from cogs.ui.pages import Answer, Do, Link, Page, Pick, Screen, View, short_id
from cogs.ui.paging import MOST_OPTIONS
from rules.economy.cards import at
from rules.economy.market import Market, Quote
from rules.economy.shops.basket import (
    BUY,
    NOT_YET_PAID,
    BuyBasket,
    EditBasket,
    basket_slot,
    lines_in,
    quote_basket,
)
from rules.economy.shops.buying import shop_name, show_listed, show_totals
from rules.economy.shops.cards import show_chance, show_saving
from rules.economy.shops.lines import Line
from rules.engine import Books, Character, Refusal, Section
from rules.text.words import plural
from rules.values.reader import Choice


class AtBasket(AtShelf, frozen=True):
    """A page that is given the character's basket."""

    def slot(self, character: Character) -> str:
        return basket_slot(character.id)

    def held(self, view: View) -> tuple[Line, ...]:
        return lines_in(view.kept.offer) if view.kept else ()


class Basket(AtBasket, frozen=True, tag="basket"):
    """What is in the basket, with its total and each line's chance."""

    bulk = True

    def open(self, view: View) -> Screen:
        books = view.books
        title = f"{view.character.name}'s basket"
        lines = self.held(view)
        if not lines:
            advice = "It is empty. Fill it in /play, or with /shop basket add:Rope; 3 x Torch"
            return Screen(title, lines=[advice], back=self.shelf())
        assert view.history is not None
        basket = BuyBasket(view.character.id, lines)
        quoted = list(quote_basket(books, view.history, view.places, basket, view.last_entry + 1))
        costs = ((line.system, min(quote.cost, line.total)) for line, quote in quoted)
        return Screen(
            title,
            sections=[Section("In it", [_describe(books, line, quote) for line, quote in quoted])],
            menus=list(self._menus(books, lines)),
            links=[
                Link("Buy", self.here(BuyAll, _contents_id(lines)), "success"),
                Link("Empty", self.here(EmptyBasket)),
            ],
            back=self.shelf(),
            tone="waiting",
            figure=f"{show_totals(books, costs)} for {plural(len(lines), 'thing')}",
            working=[NOT_YET_PAID],
        )

    def _menus(self, books: Books, lines: Sequence[Line]) -> Iterator[Pick]:
        choices = [Choice(line.name, _line_id(line), show_listed(books, line)) for line in lines]
        for start in range(0, len(choices), MOST_OPTIONS):
            some = choices[start : start + MOST_OPTIONS]
            label = f"Take out ({start + 1}–{start + len(some)})" if start else "Take out"
            yield Pick(label, self.here(TakeOut, str(start)), Picking(some, most=len(some)))


class BuyAll(AtBasket, frozen=True, tag="pay"):
    """Buys the basket, if it still holds just what was shown."""

    shown: str = ""

    def fallback(self) -> Page:
        return self.here(Basket)

    def open(self, view: View) -> Answer:
        if view.kept is None or _contents_id(self.held(view)) != self.shown:
            raise Refusal("The basket has changed, so nothing was bought. Look again.")
        return Answer(view.kept.id, BUY, self.here(Basket))


class TakeOut(AtBasket, frozen=True, tag="unpick"):
    """Takes the lines that were picked out of the basket."""

    menu: str = ""
    """Tells a long basket's menus apart, since no two controls may share an address."""

    def open(self, view: View) -> Do:
        lines = tuple(line for line in self.held(view) if _line_id(line) in view.picked)
        return Do(EditBasket(view.character.id, remove=lines), self.here(Basket), quiet=True)


class EmptyBasket(AtBasket, frozen=True, tag="empty"):
    """Takes everything out, and goes back to the shelf."""

    def open(self, view: View) -> Do:
        return Do(EditBasket(view.character.id, remove=self.held(view)), self.shelf(), quiet=True)


def _line_id(line: Line) -> str:
    return short_id(repr(line.identity))


def _contents_id(lines: Sequence[Line]) -> str:
    return short_id(repr(lines))


def _describe(books: Books, line: Line, quote: Quote) -> str:
    what = f"{line.counted}{at(shop_name(books, [line]))}"
    parts = [what, show_listed(books, line), quote.obstacle or show_chance(quote.chance)]
    parts.append(show_saving(books, books.declared(Market)[line.system], line.total, quote.cost))
    return " · ".join(filter(None, parts))
