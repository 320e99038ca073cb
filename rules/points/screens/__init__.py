"""The pages of Points."""

from rules.points.screens import setup

PAGES = (setup.StartingPoints,)
