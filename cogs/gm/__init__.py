"""/gm"""

from cogs.gm import awards, cast, catalogues, corrections, exporting, importing, requests
from cogs.gm.group import gm

__all__ = [
    "awards",
    "cast",
    "catalogues",
    "corrections",
    "exporting",
    "gm",
    "importing",
    "requests",
]
