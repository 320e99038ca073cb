"""The GM's page for prices that vary by place."""

from dataclasses import replace

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.menus import characters_picked, name_box, one_of
from cogs.ui.pages import Do, FormPage, Link, Page, Screen, View
from cogs.ui.paging import MOST_OPTIONS
from rules.text.lists import NONE
from rules.wealth.catalogue import categories, regions
from rules.wealth.readers import SHIFT
from rules.wealth.trade.regions import ShiftPrice, Travel, describe_regions

_BY = Box("by", "Change in Purchase DC", SHIFT, "3 doubles the price; 0 ends the change.")


class RegionsPage(Page, frozen=True, tag="wealth.regions"):
    """Lists the regions and their prices."""

    gm_only = True

    def open(self, view: View) -> Screen:
        report = describe_regions(view.books)
        links = [Link("Change a region's prices", ShiftForm(), "primary")]
        if regions(view.books):
            links.append(Link("Travel to a region", TravelForm()))
        about = "A region is a place where some things cost more, or less."
        return replace(Screen.of(report, links), subtitle=about)


class ShiftForm(FormPage, frozen=True, tag="wealth.shift"):
    """Shifts the price of one kind of thing in a region."""

    gm_only = True

    def form(self, view: View) -> Form:
        questions = [
            name_box("region", "The region, old or new", "The Outback"),
            Question("goods", "What kind of thing?", one_of(categories(view.books))),
            _BY.ask(view, 1),
        ]
        return Form("Change a region's prices", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        by = _BY.read(view, answers)
        return Do(ShiftPrice(answers.text("region"), answers.text("goods"), by), RegionsPage())


class TravelForm(FormPage, frozen=True, tag="wealth.travel"):
    """Says who shops in a region."""

    gm_only = True

    def form(self, view: View) -> Form:
        players = Picking("users", least=0, most=MOST_OPTIONS)
        places = list(dict.fromkeys([*regions(view.books), NONE]))
        questions = [
            Question("region", "Where to?", one_of(places)),
            Question("who", "Who goes?", players, "Leave it empty for everyone."),
        ]
        return Form("Travel to a region", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        travellers = characters_picked(view.books, answers.values("who"))
        travel = Travel(answers.text("region"), tuple(each.id for each in travellers))
        return Do(travel, RegionsPage())
