"""The one place where a game system is registered."""

from rules.assets.system import Assets
from rules.campaign.declarations import Shared
from rules.coins.system import Coins
from rules.core.registry import Registry
from rules.points.system import PointsSystem
from rules.resources.system import Resources
from rules.screens.pages import SHARED_PAGES
from rules.training.system import Training
from rules.wealth.system import Wealth

SYSTEMS = (
    Wealth(),
    Resources(),
    PointsSystem(),
    Assets(),
    Training(),
    Coins(),
)
REGISTRY = Registry(Shared(SYSTEMS), SYSTEMS, SHARED_PAGES)
REGISTRY.require_all_listed("rules")
