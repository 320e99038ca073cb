"""Naming a character by their player: a mention, or a user's name."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from rules.characters.character import Character, InUse, played_by, show_alternatives, visible
from rules.records.books import Books
from rules.text.names import match_key
from rules.text.refusal import Refusal

MENTION = re.compile(r"(<@[!&]?[0-9]{1,20}>)")


@dataclass(frozen=True)
class Players:
    """The people whom a campaign knows. The books hold only their numbers."""

    with_id: Callable[[int], int | None] = lambda _: None
    """Gives the number of a Discord id."""
    with_name: Callable[[str], Collection[int]] = lambda _: ()
    """Gives the numbers of those whose name has this `match_key`."""

    def mentioned(self, books: Books, mention: str) -> Character:
        if mention.startswith("<@&"):
            raise Refusal("A role cannot stand here. Name a character, or mention their player.")
        person = self.with_id(int(mention.strip("<@!>")))
        return _character_of(books, [person] if person else [], "Someone whom you mentioned")

    def called(self, books: Books, name: str) -> Character:
        return _character_of(books, self._people_called(name), name)

    def knows(self, name: str) -> bool:
        return bool(self._people_called(name))

    def candidates(self, books: Books, name: str) -> list[Character]:
        """List whom a player's name could stand for."""
        return [each for person in self._people_called(name) for each in in_play(books, person)]

    def _people_called(self, name: str) -> list[int]:
        return sorted(self.with_name(match_key(name).removeprefix("@")))


def in_play(books: Books, person: int) -> list[Character]:
    """Give the one of their own that a person chose or, failing that, all that they could mean."""
    own = [each for each in played_by(books, person) if visible(books, each)]
    by_id = {each.id: each for each in own if each.status != "retired"}
    choices = [each for each in books.having(InUse, str(person)) if each.owner in by_id]
    if choices:
        return [by_id[max(choices, key=lambda each: each.since).owner]]
    return list(by_id.values())


def _character_of(books: Books, people: list[int], who: str) -> Character:
    fits = [each for person in people for each in in_play(books, person)]
    if not fits:
        raise Refusal(
            f"{who} has no character in play here.", for_typists="/character list shows everyone."
        )
    if len(fits) > 1:
        names = show_alternatives(fits)
        raise Refusal(f"{who} could mean {names}. Name the character.")
    return fits[0]
