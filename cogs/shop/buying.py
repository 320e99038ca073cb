"""One ware's page, and buying it: at once, several at a time, or by way of the basket."""

from collections.abc import Iterator

from cogs.shop.base import AtShelf, Quoted
from cogs.shop.wording import OPEN_MARKET, closed_notice, means_rows
from cogs.ui.forms import Answers, Form, Question, Ticking
from cogs.ui.menus import ask_quantity, read_quantity
from cogs.ui.pages import Do, FormPage, Link, Screen, View
from rules.economy.cards import show_particulars
from rules.economy.market import Market, Quote
from rules.economy.shops.basket import EditBasket
from rules.economy.shops.browsing import Offering
from rules.economy.shops.buying import BuySeveral, purchase_of
from rules.economy.shops.cards import about_the_roll, buy_label
from rules.economy.shops.lines import line_for
from rules.engine import Books
from rules.text.words import capitalised, dotted


class AtWare(AtShelf, frozen=True):
    """A page about one of a shelf's wares."""

    ware: str = ""

    def offering(self, view: View) -> Quoted:
        (quoted,) = self.offerings(view, [self.ware])
        return quoted


class WarePage(AtWare, frozen=True, tag="see"):
    """What a ware is, what it would cost this buyer, and the button that buys it."""

    def open(self, view: View) -> Screen:
        offering, quote = self.offering(view)
        ware, shop = offering.ware, offering.shop
        cost = offering.show_cost(view.books, quote)
        place = [capitalised(ware.category), shop.name if shop else OPEN_MARKET]
        return Screen(
            ware.name,
            dotted(*place),
            [*closed_notice(shop), *_outlook(view, offering, quote)],
            rows=means_rows(view, [offering.market]),
            links=self._ways_to_buy(offering, quote, cost),
            back=self.shelf(),
            figure=capitalised(cost),
            working=[*show_particulars(offering.particulars(view.books)), *_about(offering)],
        )

    def _ways_to_buy(self, offering: Offering, quote: Quote, cost: str) -> list[Link]:
        if not is_within_reach(offering, quote):
            return []
        links = [Link(buy_label(cost, quote), self.here(BuyOne, self.ware), "primary")]
        if offering.left != 1:
            links.append(Link("Buy several", self.here(HowMany, self.ware)))
        return [*links, Link("Add to basket", self.here(AddToBasket, self.ware))]


class BuyOne(AtWare, frozen=True, tag="buy"):
    """Buys one of a ware, at once."""

    def open(self, view: View) -> Do:
        offering, _ = self.offering(view)
        return Do(purchase_of(view.character, line_for(offering)), self.shelf())


class HowMany(AtWare, FormPage, frozen=True, tag="n"):
    """Asks how many of a ware, to buy now or to put in the basket."""

    def form(self, view: View) -> Form:
        offering, _ = self.offering(view)
        left = f"{offering.left:,} in stock. " if offering.left else ""
        quantity = ask_quantity()._replace(hint=f"{left}You see the total before you pay.")
        later = Question("basket", "Add to my basket, and pay later", Ticking())
        return Form(f"Buy {offering.ware.name}", [quantity, later])

    def submit(self, view: View, answers: Answers) -> Do:
        offering, _ = self.offering(view)
        line = line_for(offering, read_quantity(answers))
        if answers.ticked("basket"):
            return Do(EditBasket(view.character.id, (line,)), self.shelf(), quiet=True)
        return Do(BuySeveral(view.character.id, line), self.shelf())


class AddToBasket(AtWare, frozen=True, tag="add"):
    """Puts one of its ware, or of each that was picked, in the basket."""

    def open(self, view: View) -> Do:
        picked = self.offerings(view, [self.ware] if self.ware else view.picked)
        lines = tuple(line_for(offering) for offering, _ in picked)
        return Do(EditBasket(view.character.id, lines), self.shelf(), quiet=True)


def is_within_reach(offering: Offering, quote: Quote) -> bool:
    """It can be so with no chance at all, in a game that has a next step after a failure."""
    is_closed = offering.shop is not None and offering.shop.closed
    return not (is_closed or offering.left == 0 or quote.obstacle)


def _shortfall(books: Books, market: Market, short: int, cost: int) -> str:
    """Where sums can look unequal and be the same, a difference would name what is held."""
    if market.currency.exchange:
        return f"Too dear: all that you have is worth {100 * (cost - short) // cost}% of that."
    return f"You are {market.show_price(books, short)} short."


def _outlook(view: View, offering: Offering, quote: Quote) -> Iterator[str]:
    """Say whatever is unusual about buying it."""
    books = view.books
    if offering.left is not None:
        yield f"{offering.left:,} in stock." if offering.left else "It is sold out."
    if view.played is None:
        return
    if short := offering.market.shortfall(books, view.played, quote.cost):
        yield _shortfall(books, offering.market, short, quote.cost)
    elif quote.obstacle:
        yield quote.obstacle
    else:
        yield from about_the_roll(quote)
    if not quote.cost and offering.ware.price:
        yield f"Its price, {offering.price_text(books)}, is small change to you."
    elif quote.cost != offering.ware.price:
        yield f"Its list price is {offering.price_text(books)}."


def _about(offering: Offering) -> Iterator[str]:
    """Give what its game adds."""
    if offering.ware.note:
        yield from filter(None, [offering.ware.note, offering.market.fine_print])
