"""The GM's page for prices that vary by place."""

from dataclasses import replace

from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.menus import characters_picked, name_box, number_box, one_of
from cogs.ui.pages import Do, FormPage, Link, Page, Screen, View
from cogs.ui.paging import MOST_OPTIONS
from rules.text.lists import NONE
from rules.wealth.market import ITEMS, WIDEST_SHIFT, Shift, ShiftPrice, Travel, describe_regions


class Regions(Page, frozen=True, tag="wealth.regions"):
    """Lists the regions and their prices."""

    gm_only = True

    def open(self, view: View) -> Screen:
        report = describe_regions(view.books)
        links = [Link("Change a region's prices", ShiftForm(), "primary")]
        if view.books.owned(Shift):
            links.append(Link("Travel to a region", TravelForm()))
        about = "A region is a place where some things cost more, or less."
        return replace(Screen.of(report, links), subtitle=about)


class ShiftForm(FormPage, frozen=True, tag="wealth.shift"):
    """Shifts the price of one kind of thing in a region."""

    gm_only = True

    def form(self, view: View) -> Form:
        categories = sorted({item.category for item in ITEMS.rows(view.books)})
        questions = [
            name_box("region", "The region, old or new", "The Outback"),
            Question("goods", "What kind of thing?", one_of(categories)),
            number_box("by", "Change in Purchase DC", 1, "3 doubles the price; 0 ends the change."),
        ]
        return Form("Change a region's prices", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        by = answers.whole("by", -WIDEST_SHIFT, WIDEST_SHIFT, "The change")
        return Do(ShiftPrice(answers.text("region"), answers.text("goods"), by), Regions())


class TravelForm(FormPage, frozen=True, tag="wealth.travel"):
    """Says who shops in a region."""

    gm_only = True

    def form(self, view: View) -> Form:
        regions = dict.fromkeys([*(shift.region for shift in view.books.owned(Shift)), NONE])
        players = Picking("users", least=0, most=MOST_OPTIONS)
        questions = [
            Question("region", "Where to?", one_of(list(regions))),
            Question("who", "Who goes?", players, "Leave it empty for everyone."),
        ]
        return Form("Travel to a region", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        travellers = characters_picked(view.books, answers.values("who"))
        return Do(Travel(answers.text("region"), tuple(each.id for each in travellers)), Regions())
