"""How large each of Training's stored values can be."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from rules.engine import Refusal
from rules.text.names import quoted
from rules.training.catalogues import ABILITIES

HOURS_IN_A_DAY = 24
HOURS_IN_A_BLOCK = 8
DAYS_PER_CHECK = 5
RANKS_PER_ECL = 10

MOST_BLOCKS = HOURS_IN_A_DAY // HOURS_IN_A_BLOCK
MOST_CLASSES = 10
MOST_FEATS = 300
TOP_SCORE = 100
TOP_ECL = 200
MOST_RANKS = RANKS_PER_ECL * 2 * TOP_ECL
"""Levels gained after set-up can take an ECL past `TOP_ECL`, though never to twice that."""
MOST_NPC_RANKS = 200
OLDEST_AT_SET_UP = 10_000

# No campaign plays its way to these. A figure stops there, so that days can always pass.
MOST_XP = 10**12
MOST_IMP = 10**15
OLDEST_IN_DAYS = 10**12

Block = Annotated[int, Meta(ge=1, le=MOST_BLOCKS)]
Score = Annotated[int, Meta(ge=1, le=TOP_SCORE)]
Ranks = Annotated[int, Meta(ge=0, le=MOST_RANKS)]
Goal = Annotated[int, Meta(ge=1, le=MOST_IMP)]
"""A rank or a score at which to stop. It may lie far beyond any cap."""
RestHours = Annotated[int, Meta(ge=0, le=HOURS_IN_A_DAY)]
SpareDays = Annotated[int, Meta(ge=0, le=DAYS_PER_CHECK - 1)]


def require_six_scores(scores: Mapping[str, int]) -> None:
    for ability, name in ABILITIES.items():
        if ability not in scores:
            raise Refusal(f"The scores must include {ability}, for {name}.")
    for ability in scores:
        if ability not in ABILITIES:
            raise Refusal(f"The scores cannot include {quoted(ability)}, which is no ability.")
