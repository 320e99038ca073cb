"""The date, what the cycle's end will do to a character, and what they owe."""

from cogs.ui.pages import Do, Link, Page, Row, Screen, View
from rules.calendar.kept_time import have_had_cycle_end
from rules.calendar.passing import days_left
from rules.calendar.preview import end_in_systems, status
from rules.calendar.schedule import scheduled_end
from rules.economy.charges.charge import PayArrears, settle_arrears, show_arrears
from rules.engine import Books, Character
from rules.features.time import cycle_outlook
from rules.text.words import moment, plural

_EFFECTS_AT_A_GLANCE = 2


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


def outlook_row(view: View) -> Row:
    """Sum up for the home page. The forecast of the days to come is left to `Outlook`."""
    books = view.books
    effects = _effects(books, view.character)
    note = " · ".join(effects[:_EFFECTS_AT_A_GLANCE])
    if len(effects) > _EFFECTS_AT_A_GLANCE:
        note += " · and more"
    link = Link("Details", Outlook())
    if owed := show_arrears(books, view.character):
        coming = f"At the cycle's end: {note}" if note else ""
        return Row(f"Owes {owed}", "in unpaid charges", coming, link)
    if end := scheduled_end(books):
        return Row("Cycle ends", moment(end, "R"), note, link)
    if days := days_left(books):
        return Row("Cycle ends", f"in {plural(days, 'game day')}", note, link)
    return Row("Cycle is due to end", "", note, link)


def _effects(books: Books, character: Character) -> list[str]:
    if character.id in have_had_cycle_end(books):
        return []
    regular = [line for _, line in cycle_outlook(books, [character])]
    return regular + end_in_systems(books, character)
