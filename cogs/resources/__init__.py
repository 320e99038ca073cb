"""/resources, and its commands under /gm"""

from cogs.resources import gm, player

__all__ = ["GROUPS", "gm"]

GROUPS = [player.resources]
