"""/gm"""

from cogs.gm import awards, catalogues
from cogs.gm.group import gm

__all__ = ["awards", "catalogues", "gm"]
