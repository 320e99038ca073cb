"""What Points adds to the shared pages."""

from collections.abc import Iterable

from cogs.points.pages.holdings import home_row
from cogs.points.pages.setup import StartingPoints
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Page, Row, View
from rules.points.sheet import PointsSheet


class PointsPanel(GamePanel):
    """Leads to its own pages."""

    system = "points"

    def set_up_page(self, view: View) -> Page | None:
        if PointsSheet.opened(view.books, view.character).set_up:
            return None
        return StartingPoints()

    def home_rows(self, view: View) -> Iterable[Row]:
        return [home_row(view)]
