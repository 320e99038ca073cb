"""Judging a move against a campaign's books. Nothing here saves anything."""

import time
from collections.abc import Sequence
from functools import partial

from data import slow_work
from data.store.commits import Judged, prepare_commit
from data.store.moves import Move
from data.store.state import CampaignState
from data.tables.ledger import Ledger
from rules.engine import Refusal, Turn
from rules.engine.judge import Outcome, judge
from rules.engine.turn import Dice

Ruling = tuple[Turn, Outcome]

MOST_RECORDS = 500_000


async def judge_move(state: CampaignState, move: Move) -> Judged:
    def prepare() -> Judged:
        ruling = rule_on(state, move, as_they_fell(move.rolled, partial(roll, state)))
        return prepare_commit(state.id, state.people, move, *ruling)

    return await slow_work.run(prepare) if move.action.bulk else prepare()


def rule_on(state: CampaignState, move: Move, dice: Dice, entry: int | None = None) -> Ruling:
    with Ledger(state.database.path, state.id) as history:
        turn = Turn(
            action=move.action,
            books=state.books_for(move.actor),
            actor=move.actor,
            dice=dice,
            entry=entry or state.last_entry + 1,
            history=history,
            now=int(time.time()),
            consents=move.consents,
            follows=move.follows,
            secret=move.secret,
            channels=move.channels,
            is_known=lambda person: state.people.user(person) is not None,
        )
        return turn, judge(turn)


def roll(state: CampaignState, sides: int) -> int:
    slow_work.give_way()  # A rule that takes long is one that rolls many dice.
    return state.database.dice(sides)


def require_room(state: CampaignState, judged: Judged) -> None:
    if judged.growth > 0 and state.records.size + judged.growth > MOST_RECORDS:
        raise Refusal(f"This campaign is full: it holds {MOST_RECORDS:,} records at most.")


def as_they_fell(rolled: Sequence[tuple[int, int]], dice: Dice) -> Dice:
    """Use up these faces first. Only some outcomes are judged again, so a new roll is unfair."""
    left = list(rolled)

    def roll(sides: int) -> int:
        return left.pop(0)[1] if left and left[0][0] == sides else dice(sides)

    return roll
