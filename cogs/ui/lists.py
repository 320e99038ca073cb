"""What the lists of wares, belongings and loans share: their length, and their search."""

import msgspec

from cogs.ui.forms import Answers, Question, Typing
from rules.text.names import match_key

ROWS = 7
"""With a button each, this many leave room for a screen's menus."""
LONGEST_SEARCH = 18
"""A search travels in a page's address. A page with few other fields can allow more."""


def ask_search(label: str, longest: int = LONGEST_SEARCH) -> Question:
    return Question("search", label, Typing(required=False, longest=longest))


def read_search(answers: Answers) -> str:
    return fit_search(match_key(answers.text("search")), LONGEST_SEARCH)


def fit_search(typed: str, longest: int) -> str:
    """Give as much of a search as takes that much room in an address."""
    printable = "".join(filter(str.isprintable, " ".join(typed.split())))
    search = printable[:longest]
    while _room_taken(search) > longest:
        search = search[:-1]
    return search.strip()


def _room_taken(search: str) -> int:
    """An address is JSON, which escapes a quotation mark, and Discord counts an emoji as two."""
    escaped = msgspec.json.encode(search).decode()[1:-1]
    return len(escaped.encode("utf-16-le")) // 2
