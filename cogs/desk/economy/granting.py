"""Giving items for nothing."""

from cogs.desk.base import REASON, SECRET
from cogs.desk.characters.picking import PeopleForm, character_ids_picked
from cogs.desk.economy.wares import SEARCH, matches_screen, ware_at
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import ask_quantity, read_quantity
from cogs.ui.pages import DeskForm, Do, Link, Screen, View
from rules.economy.grants import Grant
from rules.economy.lots import inventories_on
from rules.economy.placing import markets_in_play
from rules.economy.shops.records import market_called

_QUANTITY = ask_quantity(label="How many each gets")


class FindGiftForm(DeskForm, frozen=True, tag="d.gifts"):
    """Searches the catalogues of the systems that are played."""

    def form(self, view: View) -> Form:
        return Form("Give an item", [SEARCH])

    def submit(self, view: View, answers: Answers) -> Screen:
        return matches_screen(
            view.books,
            markets_in_play(view.books),
            answers.text("search"),
            lambda market, ware: GiveListedForm(market.system, ware),
            [Link("Search again", self), Link("Make up an item", GiveUnlistedForm())],
        )


class GiveListedForm(PeopleForm, frozen=True, tag="d.give"):
    """Gives something from a catalogue."""

    system: str
    ware: str

    def details(self, view: View) -> Form:
        return Form(f"Give {self._name(view)}", [_QUANTITY, REASON, SECRET])

    def submit(self, view: View, answers: Answers) -> Do:
        return _grant(view, answers, self._name(view), self.system)

    def _name(self, view: View) -> str:
        return ware_at(view.books, market_called(view.books, self.system), self.ware).name


class GiveUnlistedForm(PeopleForm, frozen=True, tag="d.give_any"):
    """Gives something by any name."""

    def details(self, view: View) -> Form:
        return Form("Give an item", [_ask_item(view), _QUANTITY, SECRET])

    def submit(self, view: View, answers: Answers) -> Do:
        return _grant(view, answers, answers.text("item"), None)


def _ask_item(view: View) -> Question:
    """Take the example from the game in play that asks the least."""
    inventories = inventories_on(view.books)
    if not inventories:
        return Question("item", "Item", Typing(), "Its name in the catalogue")
    easiest = max(inventories, key=lambda each: each.takes_any_name)
    return Question("item", "Item", Typing(example=easiest.unlisted_example), easiest.unlisted_hint)


def _grant(view: View, answers: Answers, item: str, system: str | None) -> Do:
    quantity = read_quantity(answers)
    grant = Grant(character_ids_picked(view.books, answers), item, quantity, system)
    return Do(grant, reason=answers.text("reason"), secret=answers.ticked("secret"))
