"""Lists as people type them, and the marks that set one item in a list apart."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.text.names import match_key, quoted
from rules.text.refusal import Refusal
from rules.text.words import join_words

NONE = "none"
"""Empties a value. An empty cell cannot, since it means "leave as it is"."""
_MOST_PIECES_IN_A_NAME = 4
_LIST_COMMA = re.compile(
    r"""
    (?! (?<=\d) (?<!\d{4}) ,\d{3} (?!\d|\+?\ ?[:=]) )  # Not in 1,000; but 2,100: x5 is two rows
    ,
    (?! [^][()]{0,200} [])] )  # Not within brackets
    """,
    re.VERBOSE,
)


def is_none(text: str) -> bool:
    return match_key(text) == NONE


def read_list(text: str) -> list[str]:
    """Split at semicolons or, where there are none, at commas outside brackets and numbers."""
    parts = text.split(";") if ";" in text else _LIST_COMMA.split(text)
    return [part.strip() for part in parts if part.strip()]


def show_list(parts: Iterable[str]) -> str:
    """Write what `read_list` reads. A lone part with a comma needs a semicolon to stay whole."""
    text = "; ".join(parts)
    return text if ";" in text or len(read_list(text)) < 2 else f"{text};"


def read_parts(text: str) -> list[str]:
    return [] if is_none(text) else read_list(text)


def longest_runs(
    pieces: list[str],
    is_one_name: Callable[[list[str]], object],
    most: int = _MOST_PIECES_IN_A_NAME,
) -> Iterator[list[str]]:
    """Group the pieces of a split list, so that the longest run that is a name stays whole."""
    start = 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + most), start + 1, -1)
        end = next((end for end in ends if is_one_name(pieces[start:end])), start + 1)
        yield pieces[start:end]
        start = end


def read_marked(text: str, *allowed: str) -> tuple[str, dict[str, str]]:
    """Read a name and its marks, as in `Uzi [PDC 18 / stolen]`. A mark's first word names it."""
    words = rf"(?:{'|'.join(allowed)})\b"
    # A bracket or a slash inside a name is not followed by a mark's word.
    found = text.endswith("]") and re.fullmatch(rf"(.*) \[({words}.*|)\]", text, re.IGNORECASE)
    if not found:
        return text, {}
    marks = {}
    for piece in filter(None, re.split(rf" / (?={words})", found[2], flags=re.IGNORECASE)):
        word, _, value = piece.partition(" ")
        marks[match_key(word)] = value
    if marks.keys() - allowed or any(value.startswith("/") for value in marks.values()):
        raise Refusal(f"In {quoted(text)}, the marks can be {join_words(allowed)}.")
    return found[1], marks


def show_marked(name: str, marks: Sequence[str]) -> str:
    return f"{name} [{' / '.join(marks)}]" if marks or name.endswith("]") else name
