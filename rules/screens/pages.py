"""Every shared page, for the registry."""

from rules.screens import (
    belongings,
    characters,
    history,
    home,
    money,
    outlook,
    party,
    pings,
    proposals,
    requests,
    shopping,
    trading,
)
from rules.screens.desk.pages import DESK_PAGES

SHARED_PAGES = (
    *home.PAGES,
    *characters.PAGES,
    *history.PAGES,
    *requests.PAGES,
    *proposals.PAGES,
    *pings.PAGES,
    *outlook.PAGES,
    *money.PAGES,
    *belongings.PAGES,
    *shopping.PAGES,
    *party.PAGES,
    *trading.PAGES,
    *DESK_PAGES,
)
