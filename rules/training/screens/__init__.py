"""The pages of Training."""

from rules.training.screens import desk, mentoring, plan, setup, spending

PAGES = (*setup.PAGES, *plan.PAGES, *mentoring.PAGES, *spending.PAGES, *desk.PAGES)
