"""Training's numbers, each with the bounds that hold wherever it is typed or stored."""

from typing import Annotated

from rules.characters.experience import MOST_XP
from rules.training import book
from rules.values.readers import Whole

MOST_CLASSES = 10
MOST_SKILLS = 300
MOST_FEATS = 300
MOST_TOPICS = 300
TOP_SCORE = 100
TOP_ECL = 200
MOST_RANKS = book.most_ranks(2 * TOP_ECL)
"""Levels gained after set-up can take an ECL past `TOP_ECL`, though never to twice that."""
MOST_NPC_RANKS = 200

# No campaign plays its way to these. A figure stops there, so that days can always pass.
MOST_IMP = 10**15
OLDEST_IN_DAYS = 10**12

STARTING_AGE = Whole("Age", 0, 10_000)
AGE = Whole("Age in years", 0, 100 * STARTING_AGE.high)
SCORES = {ability: Whole(name, 1, TOP_SCORE) for ability, name in book.ABILITIES.items()}
ECL = Whole("The ECL", 1, TOP_ECL)
LEVEL_ADJUSTMENT = Whole("Level adjustment", -TOP_ECL, TOP_ECL)
REST = Whole("Rest", 0, book.HOURS_IN_A_DAY)

XP_FORECAST = Whole("The XP to gain", 1, 10**9)
GENERIC_IMP = Whole("Generic IMP", 0, MOST_XP)
IMP_TO_SPEND = Whole("The number of points", 1, MOST_IMP)

BLOCK = Whole("The block", 1, book.MOST_BLOCKS)
GOAL = Whole("The goal", 1, MOST_IMP)
"""A rank or a score at which to stop. It may lie far beyond any cap."""
IMP_EARNED = Whole("IMP", 0, MOST_IMP)
SPARE_DAYS = Whole("Spare days", 0, book.DAYS_PER_CHECK - 1)
MENTORS_SHARE = Whole("A mentor's share", -MOST_IMP, MOST_IMP)

NPC_RANKS = Whole("Ranks", 1, MOST_NPC_RANKS)
NPC_EXPERTISE = Whole("Their skill in the subject", 1, MOST_NPC_RANKS)

Block = Annotated[int, BLOCK.bounds]
Goal = Annotated[int, GOAL.bounds]
Score = Annotated[int, SCORES["str"].bounds]
"""All six have the same bounds."""
RestHours = Annotated[int, REST.bounds]
SpareDays = Annotated[int, SPARE_DAYS.bounds]
