"""The cells of the three sheets, as phrases."""

import re

from rules.house.amounts.reading import pieces_of

_PHRASES = {
    "start": "Everyone starts with {}",
    "min": "Never goes below {}",
    "max": "Never goes above {}",
    "each_cycle": "Becomes {} at each cycle's end",
    "tradeable": "Players can give and trade it",
    "about": "“{}”",
    "who": "Only for {}",
    "asks": "Asks the player for {}",
    "needs": "Needs {}",
    "limit": "At most {}",
    "cost": "Costs {}",
    "roll": "Rolls {}",
    "goal": "Takes {} progress to finish",
    "upfront": "Starting costs {}",
    "gives": "Gives {}",
    "approval": "A GM approves each try",
    "when": "Applies when {}",
    "from": "Needs a roll of {} or more",
    "weight": "Has {} chances in the draw",
    "text": "“{}”",
}
_LISTS = ("needs", "cost", "upfront", "gives")


def cell_in_words(column: str, text: str) -> str:
    return _PHRASES.get(column, "{}").format(list_in_words(text) if column in _LISTS else text)


def list_in_words(text: str) -> str:
    pieces = (re.sub(r"(?i)^table ", "a result from the table ", each) for each in pieces_of(text))
    return "; ".join(pieces)
