"""Whoever acts on the books, or looks at them."""

from typing import NamedTuple, Protocol, TypeVar

from rules.text.refusal import Refusal


class Played(Protocol):
    """A character, as far as who may act for them."""

    @property
    def name(self) -> str: ...

    @property
    def player(self) -> int | None: ...


C = TypeVar("C", bound=Played)


class Actor(NamedTuple):
    """Whoever typed or clicked, known only by a number within the campaign."""

    person: int
    gm: bool = False

    def may_act_for(self, character: Played) -> bool:
        return self.gm or character.player == self.person

    def require_gm(self) -> None:
        if not self.gm:
            raise Refusal(
                "Only a GM can do that.", for_typists="/campaign show says who counts as one."
            )

    def require_character(self, character: C) -> C:
        if not self.may_act_for(character):
            raise Refusal(
                f"{character.name} is not your character. Their player or a GM can do this."
            )
        return character


THE_TABLE = Actor(0)
"""Views the books as someone who plays no one, and so sees only what is public."""
