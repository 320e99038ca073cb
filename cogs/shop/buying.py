"""Buying from a shelf, at once or by way of the basket."""

from cogs.shop.base import AtShelf
from cogs.shop.wording import show_outlook
from cogs.ui.forms import Answers, Form, Question, Ticking
from cogs.ui.menus import ask_quantity, read_quantity
from cogs.ui.pages import Do, FormPage, View
from rules.economy.shops.basket import EditBasket
from rules.economy.shops.buying import Buy
from rules.economy.shops.lines import line_for


class BuyOne(AtShelf, frozen=True, tag="buy"):
    """Buys one of a ware, at once."""

    ware: str = ""

    def open(self, view: View) -> Do:
        (offering,) = self.offerings(view, [self.ware])
        return Do(Buy(view.character.id, (line_for(offering),)), self.shelf())


class BuySeveral(AtShelf, FormPage, frozen=True, tag="n"):
    """Asks how many of a ware, to buy now or to put in the basket."""

    ware: str = ""

    def form(self, view: View) -> Form:
        (offering,) = self.offerings(view, [self.ware])
        outlook = show_outlook(view.books, offering, offering.quote(view.books, view.character))
        hint = f"{offering.price_text(view.books)} each · {outlook}"
        quantity = ask_quantity()._replace(hint=hint)
        later = Question("basket", "Add to my basket, and pay later", Ticking())
        return Form(f"Buy {offering.ware.name}", [quantity, later])

    def submit(self, view: View, answers: Answers) -> Do:
        (offering,) = self.offerings(view, [self.ware])
        lines = (line_for(offering, read_quantity(answers)),)
        if answers.ticked("basket"):
            return Do(EditBasket(view.character.id, lines), self.shelf(), quiet=True)
        return Do(Buy(view.character.id, lines), self.shelf())


class AddToBasket(AtShelf, frozen=True, tag="add"):
    """Puts one of each ware picked in the basket, and stays at the shelf."""

    def open(self, view: View) -> Do:
        lines = tuple(map(line_for, self.offerings(view, view.picked)))
        return Do(EditBasket(view.character.id, lines), self.shelf(), quiet=True)
