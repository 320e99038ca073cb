"""The form that asks for money, and the one that pays for what leaves no item."""

from typing import ClassVar

from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import name_box
from cogs.ui.pages import Do, FormPage, Page, View
from rules.economy.dealings import Spending
from rules.economy.money import Currency

LONGEST_AMOUNT = 60


def ask_amount(view: View, currency: Currency, hint: str = "", text: str = "") -> Question:
    """Ask for an amount. The hint is, by default, what the character has."""
    typing = Typing(text, f"Such as {currency.example(view.books)}", longest=LONGEST_AMOUNT)
    held = currency.show_held(view.books, view.character)
    return Question("amount", "How much?", typing, hint or f"You have {held}")


class Payment(FormPage, frozen=True):
    """Pays for a meal, a bribe or the like. A subclass says with whose money, and what follows."""

    hint: ClassVar[str] = ""

    def spending(self, view: View) -> Spending:
        raise NotImplementedError

    def afterwards(self) -> Page | None:
        """Give the page that follows a payment, if not home."""
        return None

    def form(self, view: View) -> Form:
        amount = ask_amount(view, self.spending(view).currency, self.hint)
        purpose = name_box("on", "What is it for?", "A night at the inn", required=False)
        return Form("Pay for something", [amount, purpose])

    def submit(self, view: View, answers: Answers) -> Do:
        amount = answers.text("amount")
        purpose = answers.text("on") or None
        payment = self.spending(view).spend(view.books, view.character, amount, purpose)
        return Do(payment, self.afterwards())
