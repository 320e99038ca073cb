"""The page of a character's basket, and what its controls do."""

from collections.abc import Iterator, Sequence

from cogs.shop.base import MARKET, AtShelf
from cogs.shop.wording import name_a_few
from cogs.ui.forms import Picking
from cogs.ui.pages import (
    Answer,
    Do,
    Link,
    Page,
    Pick,
    Row,
    Screen,
    Step,
    View,
    page_tagged,
    short_id,
)
from cogs.ui.paging import MOST_OPTIONS
from rules.economy.cards import at
from rules.economy.shops.basket import (
    BUY,
    BuyBasket,
    EditBasket,
    QuotedLine,
    basket_slot,
    lines_in,
    quote_basket,
)
from rules.economy.shops.buying import shop_name, show_listed, show_totals
from rules.economy.shops.cards import FREE_TO_THE_RICH, NOTHING_TO_PAY, about_the_roll
from rules.economy.shops.lines import Line
from rules.engine import Books, Character, Refusal
from rules.text.icons import Icon
from rules.text.words import join_words, plural
from rules.values.reader import Choice

_LINES_NAMED = 3
_DOUBTS_SHOWN = 4
_LINES_LISTED = 7
_FULL_PRICES = "These are list prices. The basket shows what you pay."


class AtBasket(AtShelf, frozen=True):
    """A page that is given the character's basket."""

    def slot(self, character: Character | None) -> str:
        return basket_slot(character.id) if character else ""

    def held(self, view: View) -> tuple[Line, ...]:
        return lines_in(view.kept.offer) if view.kept else ()


class Basket(AtBasket, frozen=True, tag="basket"):
    """What Buy would pay, and any line that will fail or needs a roll."""

    bulk = True

    def open(self, view: View) -> Screen:
        title = f"{view.character.name}'s basket"
        lines = self.held(view)
        if not lines:
            shop = Link("Shop", page_tagged(MARKET)(), "primary")
            return Screen(title, lines=["The basket is empty."], links=[shop], back=self.shelf())
        basket = BuyBasket(view.character.id, lines)
        entry = view.last_entry + 1
        quoted = list(quote_basket(view.books, view.history, view.places, basket, entry))
        links = [Link("Change", self.here(ChangeBasket))]
        if not all(each.quote.obstacle for each in quoted):
            links.insert(0, Link("Buy", self.here(BuyAll, _contents_id(lines)), "success"))
        headline = _headline(view, quoted)
        if sure := [each.line.counted for each in quoted if each.quote.chance == 1]:
            headline = headline._replace(note=f"You get {name_a_few(sure, _LINES_NAMED)}")
        rows = [headline, *_doubts(view.books, quoted)]
        working = _how_it_is_paid(view, lines)
        if any(each.line.price and not each.quote.cost for each in quoted):
            working.append(FREE_TO_THE_RICH)
        return Screen(
            title, rows=rows, links=links, back=self.shelf(), tone="waiting", working=working
        )


class ChangeBasket(AtBasket, frozen=True, tag="change_basket"):
    """The basket's lines, to take some out."""

    def open(self, view: View) -> Step:
        lines = self.held(view)
        if not lines:
            return self.here(Basket)
        shown = lines[:_LINES_LISTED]
        more = len(lines) - len(shown)
        return Screen(
            "Change the basket",
            f"{_FULL_PRICES} The menu has {more} more." if more else _FULL_PRICES,
            rows=[Row("", line.counted, figure=show_listed(view.books, line)) for line in shown],
            menus=list(self._menus(view.books, lines)),
            links=[Link("Empty the basket", self.here(EmptyBasket))],
            back=self.here(Basket),
        )

    def _menus(self, books: Books, lines: Sequence[Line]) -> Iterator[Pick]:
        choices = [
            Choice(
                line.name, _line_id(line), show_listed(books, line) + at(shop_name(books, [line]))
            )
            for line in lines
        ]
        for start in range(0, len(choices), MOST_OPTIONS):
            some = choices[start : start + MOST_OPTIONS]
            label = f"Take out ({start + 1}–{start + len(some)})" if start else "Take out…"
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


def _headline(view: View, quoted: Sequence[QuotedLine]) -> Row:
    """Total only the lines that can be bought. One that takes a roll may yet cost nothing."""
    books = view.books
    buyable = [each for each in quoted if not each.quote.obstacle]
    if not buyable:
        return Row("Nothing in it can be bought now")
    paid = [each for each in buyable if each.quote.cost and not each.quote.by_check]
    text = f"for {plural(len(buyable), 'thing')}"
    if not paid:
        return Row(NOTHING_TO_PAY, text)
    if by_skill := sum(each.quote.by_check for each in buyable):
        text = f"for {plural(len(buyable) - by_skill, 'thing')}, and {by_skill} more by skill"
    total = show_totals(books, ((each.line, each.quote.cost) for each in paid))
    if any(each.quote.chance < 1 for each in paid):
        total = f"Up to {total}"
    markets = dict.fromkeys(each.line.market(books) for each in buyable)
    if all(market.priced_in_currency for market in markets):
        text += (
            f". You have {join_words(each.show_means(books, view.character) for each in markets)}"
        )
    return Row(total, text)


def _how_it_is_paid(view: View, lines: Sequence[Line]) -> list[str]:
    markets = dict.fromkeys(line.market(view.books) for line in lines)
    return list(filter(None, (each.explain_means(view.books, view.character) for each in markets)))


def _doubts(books: Books, quoted: Sequence[QuotedLine]) -> list[Row]:
    """List what will fail, then what may, and then what a sure roll buys."""
    doubtful = [each for each in quoted if each.quote.chance < 1 or each.quote.by_check]
    doubtful.sort(key=lambda each: (not each.quote.obstacle, each.quote.chance == 1))
    rows = [_doubt(books, each) for each in doubtful[:_DOUBTS_SHOWN]]
    if more := doubtful[_DOUBTS_SHOWN:]:
        fates = dict.fromkeys("left out" if each.quote.obstacle else "to roll for" for each in more)
        rows.append(Row("", f"And {len(more)} more {join_words(fates, 'or')}"))
    return rows


def _doubt(books: Books, quoted: QuotedLine) -> Row:
    line, quote, short = quoted
    cost = show_totals(books, [(line, quote.cost)])
    what = f"{line.counted}, worth {cost}" if quote.by_check else f"{line.counted}, {cost}"
    if not quote.obstacle:
        return Row("", what, " ".join(about_the_roll(quote)), icon=Icon.ROLL)
    why = quote.obstacle
    if short:
        why = f"Left out: you would be {show_totals(books, [(line, short)])} short."
    return Row("", what, why, icon=Icon.FAILED)
