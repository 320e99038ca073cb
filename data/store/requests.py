"""How waiting requests and proposals bear on each other, and how many there may be."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from data.formats import codec
from data.sqlite.writer import Statements
from data.store.moves import Move
from data.tables import offers
from rules.engine import Refusal
from rules.engine.judge import Outcome
from rules.engine.offers import Offer

MOST_WAITING_EACH = 50
MOST_WAITING = 2000

Rehearse = Callable[[offers.Open], Outcome | None]
"""Gives what approving a request would do now, or None for a refusal. It saves nothing."""


def require_room(question: Offer, own: int, everyones: int) -> None:
    """Requests and proposals are counted apart, so that a slow GM stops no one from trading."""
    kind, who = ("requests", "a GM") if question.request else ("offers", "the other players")
    if own >= MOST_WAITING_EACH:
        raise Refusal(f"You have {own} {kind} waiting. Withdraw some, or ask {who}.")
    if everyones >= MOST_WAITING:
        raise Refusal(f"This campaign has {everyones:,} {kind} waiting. Ask {who} to answer some.")


def as_repeat(move: Move, earlier: offers.Open) -> Move:
    """Keep what players have accepted, so that they are asked again only if the terms change."""
    accepted = {each for each in earlier.offer.consents if each.character}
    return replace(move, repeats=earlier, consents=move.consents | accepted)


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
