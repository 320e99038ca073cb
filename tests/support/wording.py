"""Finds what no screen should say: a stored name, our own jargon, or a command to type."""

import re
from functools import cache

from tests.support.limits import nodes
from tests.support.table import as_read

STORED_NAME, JARGON, COMMAND = "a stored name", "our jargon", "a command to type"

_PATTERNS = {
    # A key in snake_case, a tag with its dot, or a bare key with its value.
    STORED_NAME: r"\b[a-z]+(?:_[a-z0-9]+)+\b|\b[a-z]+\.[a-z_]{3,}\b|^[a-z]+: \S+$",
    JARGON: r"(?i)\bmak(?:es?|ing) value\b|\bsystems?\b",
    COMMAND: r"(?<![^\s(`“])/[a-z]{2,}",
}
_WHAT_IS_READ = ("title", "content", "label", "description", "placeholder")
_FILE_NAME = re.compile(r"\S+\.(?:csv|tsv|xlsx|json|txt)\b")


def slips_in(components):
    """Give the kind of each slip on a message or a form, and the line that has it."""
    for node in nodes(components):
        for text in filter(None, map(node.get, _WHAT_IS_READ)):
            yield from _slips_in_text(text)


@cache  # Most labels and lines are on many screens.
def _slips_in_text(text):
    return [
        (kind, line)
        for line in as_read(text).splitlines()
        for kind, pattern in _PATTERNS.items()
        if re.search(pattern, _FILE_NAME.sub("", line))
    ]
