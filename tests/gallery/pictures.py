"""What was shown, as data, and the choice of what is worth looking at."""

import re
from collections import defaultdict
from typing import NamedTuple

from discord import ComponentType

from tests.gallery.campaigns import GAMES
from tests.support.limits import nodes
from tests.support.table import as_read

SCREEN, FORM, CARD = "screen", "form", "card"

_MOST_STATES = 2
_MUCH_ALIKE = 0.45
"""The share of their words that two states have in common, above which one of them will do."""


class Subject(NamedTuple):
    """A page's tag or a command's name, with its slash, and the module that holds it."""

    name: str
    module: str

    @property
    def game(self):
        words = {*self.module.split("."), *re.split(r"[/ .]", self.name)}
        return min(words & GAMES, default=None)

    def is_among(self, prefixes):
        return not prefixes or any(each.startswith(tuple(prefixes)) for each in self)


class Picture(NamedTuple):
    """One message or form. `components` are as Discord is sent them."""

    subject: Subject
    step: str
    """What else tells it from its subject's other pictures, such as a button that was pressed."""
    campaign: str
    viewer: str
    kind: str
    components: list
    private: bool = True
    title: str = ""
    """A form's."""
    files: dict | None = None

    @property
    def name(self):
        what = f"{self.subject.name} {self.step}".strip()
        return f"{what} ({self.kind}, {self.campaign}, {self.viewer})"

    @property
    def text(self):
        """Give all that can be read: buttons in square brackets, menus and boxes in angled ones."""
        lines = [self.title, *map(_words_on, nodes(self.components))]
        return "\n".join(filter(None, lines))


def _words_on(node):
    if "content" in node:
        return as_read(node["content"])
    if node.get("type") == ComponentType.button.value:
        return f"[{node.get('label') or node['emoji']['name']}]"
    words = " · ".join(filter(None, map(node.get, ("label", "description"))))
    if "custom_id" in node:
        return f"<{node.get('value') or node.get('placeholder') or ''}>"
    return f"  - {words}" if words and "value" in node else words


class Album:
    """Keeps the first state of each thing, and one that differs much, in each campaign."""

    def __init__(self, only=()):
        self.only = only
        self.pictures = []
        self.reached = set()
        self.problems = []
        self._states = defaultdict(list)
        self._texts = set()

    def add(self, subject, step, story, viewer, answer):
        if not subject.is_among(self.only):
            return
        where = (subject, step, story.name, viewer)
        if answer.form:
            form = answer.form
            self.consider(Picture(*where, FORM, form["components"], title=form["title"]))
        for card, components in zip(answer.cards, answer.messages, strict=True):
            kind = SCREEN if card.private and not card.entry else CARD
            self.consider(Picture(*where, kind, components, card.private, files=card.files))

    def consider(self, picture):
        text = picture.text
        words = set(re.findall(r"[^\W\d]+", text.lower()))
        states = self._states[picture.subject, picture.step, picture.kind]
        here = [viewer for campaign, viewer, _ in states if campaign == picture.campaign]
        is_full = here.count(picture.viewer) >= _MOST_STATES
        is_alike = any(len(words & old) > _MUCH_ALIKE * len(words | old) for *_, old in states)
        if is_full or is_alike or (picture.subject, text) in self._texts:
            return
        states.append((picture.campaign, picture.viewer, words))
        self._texts.add((picture.subject, text))
        self.pictures.append(picture)
