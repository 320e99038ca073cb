"""/campaign"""

from cogs.campaign import settings, several
from cogs.campaign.group import campaign

__all__ = ["campaign", "settings", "several"]
