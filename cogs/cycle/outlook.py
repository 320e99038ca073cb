"""The date, what the cycle's end will do to a character, and what they owe."""

from cogs.ui.pages import Do, Link, Page, Screen, View
from rules.calendar.passing import days_left
from rules.calendar.preview import status
from rules.calendar.schedule import scheduled_end
from rules.economy.charges.charge import PayArrears, settle_arrears
from rules.engine import Books
from rules.text.words import moment, plural
from rules.values.settings import Calendar


class Outlook(Page, frozen=True, tag="outlook"):
    """What `/cycle status` says, with a way to pay arrears."""

    def open(self, view: View) -> Screen:
        link = pay_link(view) if view.played else None
        return Screen.of(status(view.books, view.played), [link] if link else [])


class PayNow(Page, frozen=True, tag="arrears"):
    """Pays arrears ahead of the cycle's end. Home then shows what is held, and still owed."""

    def open(self, view: View) -> Do:
        return Do(PayArrears(view.character.id))


def pay_link(view: View) -> Link | None:
    """Offer to pay arrears, if the character has anything to pay them with."""
    can_pay = any(settle_arrears(view.books.scratch(), view.character))
    return Link("Pay now", PayNow(), "primary") if can_pay else None


def when_cycle_ends(books: Books) -> str:
    cycle = f"cycle {books.get(Calendar).cycle:,}"
    if end := scheduled_end(books):
        return f"{cycle} ends {moment(end, 'R')}"
    if days := days_left(books):
        return f"{cycle} ends in {plural(days, 'game day')}"
    return f"{cycle} is due to end"
