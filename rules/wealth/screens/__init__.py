"""The pages of Wealth."""

from rules.wealth.screens import setup

PAGES = (*setup.PAGES,)
