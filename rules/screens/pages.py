"""Every shared page, for the registry."""

from rules.screens import characters
from rules.screens.desk import Desk
from rules.screens.home import Home

SHARED_PAGES = (
    Home,
    *characters.PAGES,
    Desk,
)
