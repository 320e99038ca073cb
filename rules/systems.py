"""The one place where a game system is registered."""

import rules
from rules.assets.system import Assets
from rules.campaign.feature import Management
from rules.coins.system import Coins
from rules.economy.feature import Economy
from rules.features.assembly import assemble, stored_in
from rules.house.feature import HouseRules
from rules.points.system import PointsSystem
from rules.resources.system import Resources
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

# Steps of a cycle, and of an undo, run in this order.
REGISTRY = assemble([Management(SYSTEMS), Economy(), HouseRules(), *SYSTEMS], stored_in(rules))
