"""For each system: what its players can try, and how to count what they have.

A new system adds a file with its `Economy`. A new action adds a line to a `moves` function, unless
it is reached by a button. Wherever value can be kept, such as a fund or a shop's till, belongs in a
`worth`.
"""

from tests.support.economies.activities import ACTIVITIES
from tests.support.economies.assets import ASSETS
from tests.support.economies.campaign import CAMPAIGN, SHARING, SHOPS
from tests.support.economies.coins import COINS
from tests.support.economies.points import POINTS
from tests.support.economies.resources import RESOURCES
from tests.support.economies.training import TRAINING
from tests.support.economies.wealth import WEALTH

ECONOMIES = {
    "shops": SHOPS,
    "coins": COINS,
    "campaign": CAMPAIGN,
    "sharing": SHARING,
    "wealth": WEALTH,
    "resources": RESOURCES,
    "points": POINTS,
    "assets": ASSETS,
    "training": TRAINING,
    "activities": ACTIVITIES,
}
