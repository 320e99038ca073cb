"""The GM's pages for granting, destroying and refunding Property."""

from functools import partial
from typing import Literal

from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.menus import characters_picked, number_box, with_short_id
from cogs.ui.pages import Do, FormPage, Link, Option, Page, Pick, Screen, View, short_id
from cogs.ui.paging import Start, paged_menu
from rules.assets.catalogues import MOST_ASSETS, for_sale, listing_summary
from rules.assets.property import GrantProperty
from rules.assets.refunds import Lose, PayRefund, describe_refund
from rules.assets.sheet import Property, Refund
from rules.characters.character import character_by_id
from rules.engine import Id, Section
from rules.values.reader import Choice

_REFUNDS: dict[str, Literal["now", "later", "in parts"]] = {
    "Now": "now",
    "Later, when I pay it": "later",
    "In parts, at each cycle's end": "in parts",
}


class Owners(Page, frozen=True, tag="assets.owners"):
    """Picks whose Property to change."""

    gm_only = True

    def open(self, view: View) -> Screen:
        line = "Grant Property, record it as lost, or pay a refund."
        whose = Pick("Whose?", PickedOwner(), Picking("users"))
        return Screen("Property", lines=[line], menus=[whose])


class PickedOwner(Page, frozen=True, tag="assets.owner"):
    """Opens the Property of the player who was picked."""

    gm_only = True

    def open(self, view: View) -> Page:
        picked = characters_picked(view.books, view.picked)
        return Titles(picked[0].id) if picked else Owners()


class Titles(Page, frozen=True, tag="assets.titles"):
    """One character's Property, as a GM can change it."""

    gm_only = True

    owner: Id
    first_listed: Start = 0
    first_owned: Start = 0

    def open(self, view: View) -> Screen:
        books = view.books
        listed = [
            Option(row.name, Granting(self.owner, short_id(row.name)), listing_summary(row))
            for row in for_sale(books)
        ]
        owned = [
            Option(title.name, LossForm(self.owner, short_id(title.key)))
            for title in books.owned(Property, self.owner)
        ]
        refunds = [describe_refund(each) for each in books.owned(Refund, self.owner)]
        menus = [
            paged_menu("Grant", listed, self.first_listed, partial(Titles, self.owner)),
            paged_menu("Record as lost", owned, self.first_owned, partial(Titles, self.owner, 0)),
        ]
        return Screen(
            f"{character_by_id(books, self.owner).name}'s Property",
            "A grant cannot be sold until their level's cap covers it.",
            sections=[Section("Refunds due", refunds)],
            menus=menus,
            links=[Link("Pay the refunds", Refunding(self.owner), "primary")] if refunds else [],
            back=Owners(),
        )


class Granting(Page, frozen=True, tag="assets.grant"):
    """Grants Property."""

    gm_only = True

    owner: Id
    row: str

    def open(self, view: View) -> Do:
        row = with_short_id(self.row, for_sale(view.books), lambda each: each.name)
        return Do(GrantProperty(self.owner, row.name), Titles(self.owner))


class Refunding(Page, frozen=True, tag="assets.refund"):
    """Pays all the refunds that are due to a character."""

    gm_only = True

    owner: Id

    def open(self, view: View) -> Do:
        return Do(PayRefund(self.owner), Titles(self.owner))


class LossForm(FormPage, frozen=True, tag="assets.loss"):
    """Records Property as destroyed or lost."""

    gm_only = True

    owner: Id
    title: str

    def form(self, view: View) -> Form:
        when = Picking([Choice(label, label) for label in _REFUNDS], least=0)
        hint = "Left empty: now, or later if it is locked against sale."
        questions = [
            Question("refund", "When do its Assets come back?", when, hint),
            number_box("part", "If in parts, Assets each cycle", 1),
        ]
        return Form(f"{self._name(view)} is lost", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        refund = _REFUNDS.get(answers.text("refund"))
        part = answers.whole("part", 1, MOST_ASSETS, "Each part")
        return Do(Lose(self.owner, self._name(view), refund, part), Titles(self.owner))

    def _name(self, view: View) -> str:
        owned = view.books.owned(Property, self.owner)
        return with_short_id(self.title, owned, lambda each: each.key).name
