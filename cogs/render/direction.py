"""Right-to-left words, which would otherwise pull the figures beside them into their own order."""

import re

_OPEN = "\u2068"
_CLOSE = "\u2069"
_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_WITHIN_A_NAME = "[ '’\u200c\u200d\u0300-\u036f-]"
_RUN = re.compile(f"{_RIGHT_TO_LEFT}(?:{_WITHIN_A_NAME}*{_RIGHT_TO_LEFT})*")


def isolate_right_to_left(text: str) -> str:
    """Put invisible marks around each right-to-left run, so that `+17 → +14` keeps its order."""
    if text.isascii():
        return text
    return _RUN.sub(lambda run: f"{_OPEN}{run[0]}{_CLOSE}", text)


def without_isolates(text: str) -> str:
    """Drop those marks, which come along when someone copies a name from a card."""
    return text.replace(_OPEN, "").replace(_CLOSE, "")
