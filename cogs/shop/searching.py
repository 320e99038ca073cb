"""Finding wares on other pages of a shop: by category, by name or by number."""

from cogs.shop.base import LONGEST_SEARCH, AtShelf, addressed_search
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.lists import ask_search
from cogs.ui.pages import Choose, FormPage, Screen, View
from cogs.ui.paging import MOST_OPTIONS
from rules.text.amounts import read_whole

_LAST_PAGE = 9_999


class Categories(AtShelf, frozen=True, tag="kinds"):
    """Every category, where one menu cannot hold them."""

    def open(self, view: View) -> Screen:
        options = [self.category_option(name) for name in self.categories(view)]
        starts = range(0, len(options), MOST_OPTIONS)
        groups = [options[first : first + MOST_OPTIONS] for first in starts]
        menus = [Choose(f"{group[0].label} to {group[-1].label}", group) for group in groups]
        return Screen("Categories", menus=menus, back=self.shelf())


class SearchShop(AtShelf, FormPage, frozen=True, tag="seek"):
    """Asks for part of a name, or for a page to jump to."""

    def form(self, view: View) -> Form:
        page = Question("page", "Or go to page", Typing(required=False, longest=4))
        return Form("Search the wares", [ask_search("Part of a name", LONGEST_SEARCH), page])

    def submit(self, view: View, answers: Answers) -> AtShelf:
        search = addressed_search(view.books, view.played, self.place(view), answers.text("search"))
        if not answers.text("page"):
            return self.shelf_of(search)
        page = read_whole(answers.text("page"), 1, _LAST_PAGE, "The page")
        return self.shelf_of(search or self.search, page - 1)
