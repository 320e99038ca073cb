"""The pages of Assets."""

from rules.assets.screens import setup

PAGES = (setup.RolesForm,)
