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
from rules.assets.vehicles.cards import condition, gauges
from rules.assets.vehicles.records import Rider, Scenario, Vehicle
from rules.text.icons import Icon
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
            scenario = view.books.find(Scenario)
            state = " · ".join(
                filter(None, [condition(vehicle, scenario), *gauges(vehicle, scenario)])
            )
            link = Link("Vehicle", VehiclePage(vehicle.key))
            yield Row(f"Aboard {vehicle.name}", note=state, link=link, icon=Icon.VEHICLE)

    def on_money_page(self, view: View) -> Iterable[Row | Link]:
        sheet = AssetsSheet.opened(view.books, view.character)
        yield Row(assets(sheet.unspent), "unspent", "They buy a business or a vehicle.")
        if sheet.valuables:
            yield Row(plural(sheet.valuables, "Valuable"), note="They pay to repair vehicles.")

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Scenario", ScenarioPage()), Link("Property", OwnersPage())]


def _assets_row(view: View) -> Row:
    unspent = AssetsSheet.opened(view.books, view.character).unspent
    row = Row(
        assets(unspent), "to spend", link=Link("Property", PropertyPage()), icon=Icon.PROPERTY
    )
    if owned := view.books.count(Property, view.character.id):
        return row._replace(note=f"You own {plural(owned, 'piece')} of Property.")
    if unspent:
        return row._replace(note="They buy a business or a vehicle.")
    return row._replace(note="A GM awards them, as levels do.")
