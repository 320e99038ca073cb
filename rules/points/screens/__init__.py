"""The pages of Points."""

from rules.points.screens import holdings, setup

PAGES = (setup.StartingPoints, *holdings.PAGES)
