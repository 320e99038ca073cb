"""What a move does to the requests and proposals that wait: joining, restating or lapsing them."""

import dataclasses
from contextlib import suppress
from functools import partial

from data import slow_work
from data.store import lapsing, notices, requests
from data.store.commits import Judged
from data.store.judging import judge_move, rule_on
from data.store.lapsing import Lapsed
from data.store.moves import Caller, Move
from data.store.state import CampaignState
from data.tables import offers
from rules.engine import Action, Refusal
from rules.engine.judge import Outcome
from rules.engine.offers import APPROVE, Offer
from rules.engine.presses import press
from rules.engine.turn import top_face
from rules.records.actors import Actor


async def find_room(state: CampaignState, move: Move, question: Offer) -> Judged | None:
    """Find room for a question. One that repeats another is judged again as that one."""
    if earlier := besides_pressed(move, await state.offers.repeated_by(question, move.follows)):
        return await judge_move(state, requests.as_repeat(move, earlier[0]))
    pressed = move.pressed.id if move.pressed else None
    requests.require_room(question, *await state.offers.ahead_of(question, besides=pressed))
    return None


async def with_channel(state: CampaignState, call: Caller, found: offers.Open) -> offers.Open:
    """Give a request with no known channel one in which to tell its player."""
    if found.channel or not found.offer.request:
        return found
    last_seen = await state.offers.last_channel_of(found.person)
    return dataclasses.replace(found, channel=last_seen or notices.stand_in_home(state.books, call))


async def close_moot_questions(
    state: CampaignState, call: Caller, actor: Actor, reach: lapsing.Reach
) -> frozenset[int]:
    """Close them, and give the askers who have now been told."""
    waiting = await lapsing.within(reach, state.offers)
    if not waiting:
        return frozenset()
    lapsed = await slow_work.run(lambda: lapsing.find_lapsed(waiting, partial(_try, state, call)))
    if not lapsed:
        return frozenset()
    lapsed = [Lapsed(await with_channel(state, call, asked), why) for asked, why in lapsed]
    told = {state.actor_of(call).person, actor.person, *call.pinged}
    rows = lapsing.closing_rows(state.id, lapsed, call, told)
    with suppress(Refusal):  # The entry stands, and a moot request is refused if approved.
        await state.database.writer.commit(rows)
    if call.interaction:
        state.database.outbox.hold(call.interaction, state.id, has_more=True)
    return frozenset(each.asked.person for each in lapsed if each.asked.channel)


def rehearse(state: CampaignState, call: Caller, request: offers.Open) -> Outcome | None:
    offer = request.offer
    approve = offer.controls[APPROVE]
    with suppress(Refusal):
        action, actor, consents = press(state.books, offer, approve, state.actor_of(call), ())
        if action and not action.bulk:
            _, outcome = rule_on(state, Move(call, action, actor, consents, request), top_face)
            return outcome
    return None


def _try(state: CampaignState, call: Caller, question: offers.Open) -> None:
    """Run a question as far as its asker got with it, and save nothing."""
    action = question.offer.controls[0].action
    assert isinstance(action, Action)
    move = Move(call, action, Actor(question.person), question.offer.consents, question)
    rule_on(state, move, top_face)


def besides_pressed(move: Move, waiting: list[offers.Open]) -> list[offers.Open]:
    return [each for each in waiting if not (move.pressed and move.pressed.id == each.id)]
