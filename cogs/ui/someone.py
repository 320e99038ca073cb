"""Choosing whom to give to, lend to or trade with."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Literal

from msgspec.structs import replace

from cogs.ui.forms import Answers, Form, Picking
from cogs.ui.lists import ask_search, read_search
from cogs.ui.menus import played_by_picked
from cogs.ui.pages import Choose, FormPage, Link, Option, Page, Pick, Screen, Step, View
from cogs.ui.paging import MOST_OPTIONS
from rules.characters.character import Party, visible
from rules.engine import Character, Refusal
from rules.text.names import quoted

_MOST_CONSIDERED = 200
_RECENT_ENTRIES = 20


class WithSomeone(FormPage, frozen=True):
    """Business with another character. Until one is chosen, it is the page that chooses them."""

    bulk = True

    other: int = 0
    by: Literal["menu", "user", "search"] = "menu"
    """How they are being chosen."""

    def heading(self, view: View) -> str:
        raise NotImplementedError

    def origin(self) -> Page | None:
        """Give the page that Back leads to, if not home."""
        return None

    def begin(self, view: View, other: Character) -> Step:
        raise NotImplementedError

    def finish(self, view: View, other: Character, answers: Answers) -> Step:
        raise NotImplementedError

    def open(self, view: View) -> Step:
        if self.other:
            return self.begin(view, self._chosen(view))
        if self.by == "search":
            return self.form(view)
        if self.by == "user":
            return self._for_user(view)
        near = chain(_recent_partners(view), _party_mates(view), _player_characters(view))
        return self._choosing(view, _among(view, near))

    def form(self, view: View) -> Form:
        return Form("Find a character", [ask_search("Their name, or how it starts")])

    def submit(self, view: View, answers: Answers) -> Step:
        if self.other:
            return self.finish(view, self._chosen(view), answers)
        search = read_search(answers)
        found = _among(view, view.books.starting(Character, f"word {search}"))
        if not found:
            raise Refusal(f"No one else has a name like {quoted(search)}. Try fewer letters.")
        note = f"These fit {quoted(search)}." if search else ""
        return self._choosing(view, found, note)

    def _chosen(self, view: View) -> Character:
        other = view.books.find(Character, self.other)
        if other is None or not _may_deal_with(view, other):
            raise Refusal("That character is not in play now.")
        return other

    def _for_user(self, view: View) -> Step:
        played = _among(view, played_by_picked(view))
        if len(played) == 1:
            return self._with(played[0])
        if played:
            return self._choosing(view, played, "They play several characters. Which one?")
        others = _among(view, _player_characters(view))
        return self._choosing(view, others, "They play no one else here. Choose again.")

    def _choosing(self, view: View, characters: list[Character], note: str = "") -> Screen:
        options = [Option(each.name, self._with(each)) for each in characters]
        by_player = Pick("Or pick their player…", replace(self, by="user"), Picking("users"))
        return Screen(
            self.heading(view),
            lines=[note] if note else [],
            menus=[Choose("Choose a character…", options), by_player],
            links=[Link("Search by name", replace(self, by="search"))],
            back=self.origin(),
        )

    def _with(self, other: Character) -> Page:
        return replace(self, other=other.id, by="menu")


def _may_deal_with(view: View, other: Character) -> bool:
    in_play = other.status != "retired" and visible(view.books, other)
    return in_play and other.id != view.character.id


def _among(view: View, candidates: Iterable[Character | None]) -> list[Character]:
    """Give one menu's worth, in order, and stop looking early in a large campaign."""
    considered = filter(None, islice(candidates, _MOST_CONSIDERED))
    fitting = {each.id: each for each in considered if _may_deal_with(view, each)}
    return list(fitting.values())[:MOST_OPTIONS]


def _recent_partners(view: View) -> Iterator[Character | None]:
    """Yield those with whom the character has lately shared an entry, just the two of them."""
    history = view.history
    for part in islice(history.parts_after(0, view.character.id), _RECENT_ENTRIES):
        owners = [owner for owner in history.owners(part.entry) if owner]
        entry = history.entry(part.entry) if len(owners) == 2 else None
        if entry and not entry.secret:
            yield from (view.books.find(Character, owner) for owner in owners)


def _party_mates(view: View) -> Iterator[Character | None]:
    for party in view.books.owned(Party):
        if view.character.id in party.members:
            yield from (view.books.find(Character, member) for member in party.members)


def _player_characters(view: View) -> Iterator[Character]:
    first = islice(view.books.starting(Character, "name "), _MOST_CONSIDERED)
    return (each for each in first if not each.is_private)
