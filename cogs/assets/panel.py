"""The cogs of Assets, and what it adds to the shared pages."""

from collections.abc import Iterable

from cogs.assets.commands import AssetsCog
from cogs.assets.gm import PropertyCog, ScenarioCog
from cogs.assets.pages.granting import OwnersPage
from cogs.assets.pages.property import home_rows
from cogs.assets.pages.scenario import ScenarioPage
from cogs.assets.pages.setup import RolesForm
from cogs.assets.vehicle import VehicleCog
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from rules.assets.sheet import AssetsSheet


class AssetsPanel(GamePanel):
    """Leads to its own pages."""

    system = "assets"
    cogs = (AssetsCog, VehicleCog, PropertyCog, ScenarioCog)

    def set_up_page(self, view: View) -> Page | None:
        if AssetsSheet.opened(view.books, view.character).set_up:
            return None
        return RolesForm()

    def home_rows(self, view: View) -> Iterable[Row]:
        return home_rows(view)

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Scenario", ScenarioPage()), Link("Property", OwnersPage())]
