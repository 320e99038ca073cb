"""/wealth, and its commands under /gm"""

from cogs.wealth import gm, player

__all__ = ["GROUPS", "gm"]

GROUPS = [player.wealth]
