"""/assets, /vehicle, and their commands under /gm"""

from cogs.assets import gm, player, vehicle

__all__ = ["GROUPS", "gm"]

GROUPS = [player.assets, vehicle.vehicles]
