"""The box that asks for money, and the form that pays for what leaves no item."""

from collections.abc import Callable, Iterable

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question
from cogs.ui.menus import name_box
from cogs.ui.pages import Choose, Do, FormPage, Option, Page, View
from cogs.ui.paging import MOST_OPTIONS
from rules.economy.handover import read_spending
from rules.economy.money import Currency, Money, currencies_on, currency_called, read_money
from rules.engine import Character
from rules.text.words import join_words

LONGEST_AMOUNT = 60
_MOST_NAMED = 2


def ask_amount(
    view: View, currency: Currency, hint: str = "", units: int | None = None, example: str = ""
) -> Question:
    """The hint is, by default, what the character has."""
    held = currency.show_held(view.books, view.character)
    hint = hint or f"You have {held}"
    example = example or currency.notation
    return Box("amount", "How much?", currency).ask(view, units, hint, example=example)


class Payment(FormPage, frozen=True, tag="spend"):
    """Pays for a meal, a bribe or the like, and goes on to its `fallback`."""

    currency: str = ""

    def form(self, view: View) -> Form:
        amount = ask_amount(view, currency_called(view.books, self.currency))
        purpose = name_box("on", "What is it for?", "A night at the inn", required=False)
        return Form("Pay for something", [amount, purpose])

    def submit(self, view: View, answers: Answers) -> Do:
        currency = currency_called(view.books, self.currency)
        purpose = answers.text("on") or None
        spend = read_spending(view.books, currency, view.character, answers.text("amount"), purpose)
        return Do(spend, self.fallback())


def passable_money(view: View, payer: Character | None = None) -> list[Currency]:
    """List the currencies of which the character has some that could change hands."""
    transferable = (each for each in currencies_on(view.books) if each.transferable)
    return [each for each in transferable if each.held(view.books, payer or view.character)]


def secondary_menu(verb: str, currencies: Iterable[Currency], to: Callable[[str], Page]) -> Choose:
    """Offer those that earn no button. `to` gives the page for one, by its name."""
    options = [Option(each.title, to(each.name)) for each in currencies if each.secondary]
    titles = [each.label for each in options]
    what = join_words(titles, "or") if 0 < len(titles) <= _MOST_NAMED else "something else"
    return Choose(f"{verb} {what}…", options[:MOST_OPTIONS], alone=f"{verb} {what}")


def read_payment(view: View, currency: str, answers: Answers) -> Money:
    """Read what the character is to pay, from the box of `ask_amount`."""
    among = [currency_called(view.books, currency)]
    return read_money(view.books, answers.text("amount"), among, view.character)
