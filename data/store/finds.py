"""Fetching the cards of the checks that found something, and still wait to be paid."""

from typing import NamedTuple

from data.store.campaign import Campaign
from data.tables import offers
from rules.engine import Books, Report
from rules.engine.audience import entry_for_viewer
from rules.engine.entries import History
from rules.engine.offers import Offer
from rules.records.actors import Actor

_MOST_LISTED = 5


class Find(NamedTuple):
    """An open offer, and the card that it came on."""

    id: int
    offer: Offer
    card: Report


async def finds_of(campaign: Campaign, viewer: Actor, character: int) -> list[Find]:
    """List the newest first. Older ones come into view as those are settled."""
    pending = await campaign.offers.finds_of(character, _MOST_LISTED)
    if not pending:
        return []
    books = campaign.books_for(viewer)
    found = await campaign.read_ledger(lambda past: [_find(books, past, each) for each in pending])
    return [each for each in found if each]


def _find(books: Books, history: History, pending: offers.Open) -> Find | None:
    entry = history.entry(pending.follows or 0)
    seen = entry and entry_for_viewer(books, history, entry)
    return Find(pending.id, pending.offer, seen.report) if seen else None
