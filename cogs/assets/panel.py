"""The cogs of Assets, and what it adds to the shared pages."""

from collections.abc import Iterable

from cogs.assets.commands import AssetsCog
from cogs.assets.gm import PropertyCog, ScenarioCog
from cogs.assets.pages.desk import OwnersPage, ScenarioPage
from cogs.assets.pages.property import PropertyPage, RolesForm
from cogs.assets.pages.vehicles import VehiclePage
from cogs.assets.vehicle import VehicleCog
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from rules.assets.cards import assets
from rules.assets.sheet import AssetsSheet, Property
from rules.assets.vehicles.records import Rider, Vehicle
from rules.text.words import plural


class AssetsPanel(GamePanel):
    """Leads to its own pages."""

    system = "assets"
    cogs = (AssetsCog, VehicleCog, PropertyCog, ScenarioCog)

    def set_up_page(self, view: View) -> Page | None:
        if AssetsSheet.opened(view.books, view.character).set_up:
            return None
        return RolesForm()

    def home_rows(self, view: View) -> Iterable[Row]:
        yield _assets_row(view)
        rider = view.books.get(Rider, view.character.id)
        for vehicle in view.books.having(Vehicle, rider.vehicle):
            state = f"HP {vehicle.hp}/{vehicle.model.hp}, EP {vehicle.ep}/{vehicle.model.ep}"
            link = Link("Vehicle", VehiclePage(vehicle.key))
            yield Row(f"Aboard {vehicle.name}", state, link=link)

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Scenario", ScenarioPage()), Link("Property", OwnersPage())]


def _assets_row(view: View) -> Row:
    unspent = AssetsSheet.opened(view.books, view.character).unspent
    row = Row(assets(unspent), "to spend", link=Link("Property", PropertyPage()))
    if owned := view.books.count(Property, view.character.id):
        return row._replace(text=f"to spend, and {plural(owned, 'piece')} of Property")
    return row if unspent else row._replace(note="A GM awards them, and each level brings more.")
