"""The cogs of Wealth, and what it adds to the shared pages."""

from collections.abc import Iterable, Mapping
from typing import Any

from cogs.ui.boxes import Box
from cogs.ui.forms import Question
from cogs.ui.game_panel import GamePanel, GrantOption
from cogs.ui.pages import Link, Page, Row, View
from cogs.wealth.commands import Pdc, WealthCog
from cogs.wealth.gm import RegionCog, RegionsPage
from cogs.wealth.pages.buying import FindPage
from cogs.wealth.pages.purses import PursesPage
from cogs.wealth.pages.setup import BeginWealthPage
from rules.economy.grants import Grant
from rules.engine import Action
from rules.text.icons import Icon
from rules.wealth.book import RestrictionName
from rules.wealth.purses import DOLLARS
from rules.wealth.readers import RANKS
from rules.wealth.sheet import WealthSheet
from rules.wealth.trade.gm import GrantItem


class WealthPanel(GamePanel):
    """Leads to its own pages."""

    system = "wealth"
    cogs = (WealthCog, RegionCog)
    grant_options = {
        "pdc": GrantOption("its Purchase DC", Pdc),
        "stolen": GrantOption("it is stolen", bool),
        "unlicensed": GrantOption("it has no licence", bool),
        "restriction": GrantOption("if the catalogue lacks it", RestrictionName),
    }

    def grant(self, plain: Grant, options: Mapping[str, Any]) -> Action:
        first, *others = plain.characters
        return GrantItem(first, plain.item, quantity=plain.quantity, others=(*others,), **options)

    def set_up_page(self, view: View) -> Page | None:
        if WealthSheet.opened(view.books, view.character).set_up:
            return None
        return BeginWealthPage()

    def home_rows(self, view: View) -> Iterable[Row]:
        cash = DOLLARS.show_held(view.books, view.character)
        return [Row(cash, "in cash", link=Link("Wealth", PursesPage()), icon=Icon.MONEY)]

    def market_links(self, view: View) -> Iterable[Link]:
        return [Link("More ways to buy", FindPage())]

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Regions", RegionsPage())]

    def level_questions(self, view: View) -> Iterable[Question]:
        ranks = WealthSheet.of(view.books, view.character).ranks
        hint = "Your total at the new level. The more ranks, the more that the level pays."
        return [Box("ranks", "Ranks in Profession", RANKS, hint).ask(view, ranks)]
