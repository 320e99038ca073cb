"""How one person's waiting requests bear on each other."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from data.formats import codec
from data.sqlite.writer import Statements
from data.store.moves import Move
from data.tables import offers
from rules.engine.judge import Outcome
from rules.engine.offers import Offer
from rules.engine.terms import digest_of

Rehearse = Callable[[offers.Open], Outcome | None]
"""Gives what approving a request would do now, or None for a refusal. It saves nothing."""


def repeated(
    waiting: Iterable[offers.Open], offer: Offer, follows: int | None
) -> offers.Open | None:
    """Find the question that this one repeats. Those that follow different checks are not alike."""
    wish = _wish(offer)
    alike = (each for each in waiting if each.follows == follows and _wish(each.offer) == wish)
    return next(alike, None)


def as_repeat(move: Move, earlier: offers.Open) -> Move:
    """Keep what players have accepted, so that they are asked again only if the terms change."""
    accepted = {each for each in earlier.offer.consents if each.character}
    return move._replace(repeats=earlier, consents=move.consents | accepted)


def ready(waiting: Iterable[offers.Open], rehearse: Rehearse) -> list[offers.Open]:
    """Pick out the requests that one press would settle."""
    return [each for each in waiting if (outcome := rehearse(each)) and not _new_request(outcome)]


def restated(were_ready: Iterable[offers.Open], rehearse: Rehearse) -> Statements:
    """Give new terms to the requests that an approval has just changed, keeping their cards.

    That change was the GM's own doing, so it calls for no second yes.
    """
    rows = []
    for each in were_ready:
        outcome = rehearse(each)
        if outcome and (new := _new_request(outcome)):
            offer = replace(each.offer, terms=new.terms, request=new.request)
            rows.append((codec.encode(offer), each.id))
    return {offers.RESTATE: rows} if rows else {}


def _new_request(outcome: Outcome) -> Offer | None:
    return outcome.offer if outcome.offer and outcome.offer.request else None


def _wish(offer: Offer) -> str:
    """Digest what is asked for, apart from what it comes to today and who has yet to answer."""
    return digest_of([offer.controls[0].action, offer.secret])
