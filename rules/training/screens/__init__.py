"""The pages of Training."""

from rules.training.screens import desk, plan, setup

PAGES = (*setup.PAGES, *plan.PAGES, *desk.PAGES)
