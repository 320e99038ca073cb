"""Every shared page, for the registry."""

from rules.screens import belongings, characters, money, party, shopping
from rules.screens.desk import Desk
from rules.screens.home import Home

SHARED_PAGES = (
    Home,
    *characters.PAGES,
    *money.PAGES,
    *belongings.PAGES,
    *shopping.PAGES,
    *party.PAGES,
    Desk,
)
