"""Every page of the desk, for the registry."""

from rules.screens.desk import (
    access,
    files,
    gaps,
    granting,
    orders,
    parties,
    paying,
    requests,
    roster,
    schedule,
    set_up,
    settings,
    shops,
    systems,
    time,
    undo,
)
from rules.screens.desk.home import Desk

DESK_PAGES = (
    Desk,
    *access.PAGES,
    *files.PAGES,
    *gaps.PAGES,
    *granting.PAGES,
    *orders.PAGES,
    *parties.PAGES,
    *paying.PAGES,
    *requests.PAGES,
    *roster.PAGES,
    *schedule.PAGES,
    *set_up.PAGES,
    *settings.PAGES,
    *shops.PAGES,
    *systems.PAGES,
    *time.PAGES,
    *undo.PAGES,
)
