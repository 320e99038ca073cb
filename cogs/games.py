"""The one place where a game's pages are registered."""

from cogs.assets.panel import AssetsPanel
from cogs.coins.panel import CoinsPanel
from cogs.points.panel import PointsPanel
from cogs.resources.panel import ResourcesPanel
from cogs.training.panel import TrainingPanel
from cogs.ui.game_panel import GamePanel
from cogs.wealth.panel import WealthPanel
from rules.features.system import System

_PANELS = (
    WealthPanel(),
    ResourcesPanel(),
    PointsPanel(),
    AssetsPanel(),
    TrainingPanel(),
    CoinsPanel(),
)


def panel_of(system: System) -> GamePanel:
    return next((each for each in _PANELS if each.system == system.name), GamePanel())
