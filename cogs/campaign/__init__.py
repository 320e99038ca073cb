"""/campaign"""

from cogs.campaign import settings
from cogs.campaign.group import campaign

__all__ = ["campaign", "settings"]
