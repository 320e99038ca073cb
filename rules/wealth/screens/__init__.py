"""The pages of Wealth."""

from rules.wealth.screens import buying, desk, purses, setup

PAGES = (*setup.PAGES, *purses.PAGES, *buying.PAGES, *desk.PAGES)
