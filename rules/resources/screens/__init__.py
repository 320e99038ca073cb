"""The pages of Resources."""

from rules.resources.screens import setup

PAGES = (setup.SkillForm,)
