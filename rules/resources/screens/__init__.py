"""The pages of Resources."""

from rules.resources.screens import account, buying, desk, setup

PAGES = (setup.SkillForm, *account.PAGES, *buying.PAGES, *desk.PAGES)
