"""The pages of Assets."""

from rules.assets.screens import desk, estate, granting, setup, vehicles

PAGES = (setup.RolesForm, *estate.PAGES, *vehicles.PAGES, *desk.PAGES, *granting.PAGES)
