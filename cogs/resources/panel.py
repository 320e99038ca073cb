"""The cogs of Resources, and what it adds to the shared pages."""

from collections.abc import Iterable

from cogs.resources.commands import ResourcesCog
from cogs.resources.gm import OrganisationCog
from cogs.resources.pages.account import ResourcesSkillForm, home_row, money_rows
from cogs.resources.pages.buying import ResourcesWaysPage
from cogs.resources.pages.desk import OrganisationsPage
from cogs.resources.pages.loans import LendForm, loan_rows
from cogs.ui.forms import Picking, Question
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from rules.resources.economy import BALANCE
from rules.resources.sheet import ResourcesSheet
from rules.values.reader import Choice


class ResourcesPanel(GamePanel):
    """Leads to its own pages."""

    system = "resources"
    cogs = (ResourcesCog, OrganisationCog)

    def set_up_page(self, view: View) -> Page | None:
        if ResourcesSheet.opened(view.books, view.character).set_up:
            return None
        return ResourcesSkillForm()

    def home_rows(self, view: View) -> Iterable[Row]:
        return [home_row(view)]

    def market_links(self, view: View) -> Iterable[Link]:
        return [Link("Buy something unlisted", ResourcesWaysPage())]

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Organisations", OrganisationsPage())]

    def level_questions(self, view: View) -> Iterable[Question]:
        answers = Picking([Choice("No", "no"), Choice("Yes", "yes")], chosen=["no"])
        return [Question("jedi", "Is this level in a Jedi or Sith class?", answers)]

    def on_money_page(self, view: View) -> Iterable[Row | Link]:
        yield from money_rows(view)
        yield from loan_rows(view)
        if BALANCE.held(view.books, view.character):
            yield Link("Lend", LendForm())
