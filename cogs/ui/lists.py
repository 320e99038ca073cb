"""What the lists of wares, belongings and loans share: their length, and their search."""

from cogs.ui.forms import Answers, Question, Typing
from rules.text.words import match_key

ROWS = 7
"""With a button each, this many leave room for a screen's menus."""
LONGEST_SEARCH = 18
"""A search travels in a page's address."""

_UNFIT_FOR_AN_ADDRESS = str.maketrans('"\\#', "   ")


def ask_search(label: str) -> Question:
    return Question("search", label, Typing(required=False, longest=LONGEST_SEARCH))


def read_search(answers: Answers) -> str:
    key = match_key(answers.text("search")).translate(_UNFIT_FOR_AN_ADDRESS)
    printable = "".join(filter(str.isprintable, key))
    return " ".join(printable.split())[:LONGEST_SEARCH].strip()
