"""A question's card says whom it waits for. In private, it speaks to that person instead."""

from msgspec.structs import replace

from rules.engine.offers import ACCEPT, Offer
from rules.engine.terms import WAITING_FOR_A_GM
from rules.records.books import Books
from rules.records.report import Report


def put_to_viewer(books: Books, card: Report, offer: Offer) -> Report:
    """Reword a card that only the viewer sees, if it is they who must answer."""
    if offer.request and books.viewer.gm:
        return put_to_gm(card)
    if offer.proposal and offer.controls[ACCEPT].who.played_by(books, books.viewer):
        return put_to_player(card)
    return card


def put_to_gm(card: Report) -> Report:
    return replace(card, status=card.status.replace(WAITING_FOR_A_GM, "Needs your approval", 1))


def put_to_player(card: Report) -> Report:
    return replace(card, status="Waiting for your answer.")
