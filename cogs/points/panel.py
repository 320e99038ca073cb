"""The cogs of Points, and what it adds to the shared pages."""

from collections.abc import Iterable

from cogs.points.commands import PointsCog
from cogs.points.pages import PointsPage, StartingPointsForm, points_held
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from rules.points.notation import show_points
from rules.points.sheet import PointsSheet


class PointsPanel(GamePanel):
    """Leads to its own pages."""

    system = "points"
    cogs = (PointsCog,)

    def set_up_page(self, view: View) -> Page | None:
        if PointsSheet.opened(view.books, view.character).set_up:
            return None
        return StartingPointsForm()

    def home_rows(self, view: View) -> Iterable[Row]:
        link = Link("Points", PointsPage())
        if points := points_held(view):
            return [Row(show_points(points), "in resource points", link=link)]
        return [Row("No points", link=link)]
