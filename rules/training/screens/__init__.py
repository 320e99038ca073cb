"""The pages of Training."""

from rules.training.screens import setup

PAGES = (*setup.PAGES,)
