"""The cogs of Points, and what it adds to the shared pages."""

from collections.abc import Iterable

from cogs.points.commands import PointsCog
from cogs.points.pages import PointsPage, StartingPointsForm, points_held
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from rules.points.notation import show_points, what_points_buy
from rules.points.sheet import PointsSheet
from rules.text.icons import Icon
from rules.text.words import capitalised


class PointsPanel(GamePanel):
    """Leads to its own pages."""

    system = "points"
    cogs = (PointsCog,)

    def set_up_page(self, view: View) -> Page | None:
        if PointsSheet.opened(view.books, view.character).set_up:
            return None
        return StartingPointsForm()

    def home_rows(self, view: View) -> Iterable[Row]:
        points = points_held(view)
        note = what_points_buy(points) if points else ""
        return [
            Row(
                capitalised(show_points(points)),
                note=note,
                link=Link("Points", PointsPage()),
                icon=Icon.MONEY,
            )
        ]

    def on_money_page(self, view: View) -> Iterable[Row | Link]:
        points = points_held(view)
        yield Row(capitalised(show_points(points)), note=what_points_buy(points))
        yield Link("Points", PointsPage())
