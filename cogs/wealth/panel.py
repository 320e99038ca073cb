"""What Wealth adds to the shared pages."""

from collections.abc import Iterable

from cogs.ui.forms import Question, Typing
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from cogs.wealth.pages.buying import Catalogue
from cogs.wealth.pages.desk import Regions
from cogs.wealth.pages.purses import home_row
from cogs.wealth.pages.setup import Begin
from rules.wealth.sheet import WealthSheet


class WealthPanel(GamePanel):
    """Leads to its own pages."""

    system = "wealth"

    def set_up_page(self, view: View) -> Page | None:
        if WealthSheet.opened(view.books, view.character).set_up:
            return None
        return Begin()

    def home_rows(self, view: View) -> Iterable[Row]:
        return [home_row(view)]

    def market_links(self, view: View) -> Iterable[Link]:
        return [Link("Odds, pools and unlisted things", Catalogue())]

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Regions", Regions())]

    def level_questions(self, view: View) -> Iterable[Question]:
        ranks = WealthSheet.of(view.books, view.character).ranks
        hint = "Your total at the new level. The more ranks, the more that the level pays."
        return [Question("ranks", "Ranks in Profession", Typing(str(ranks)), hint)]
