"""Characters, the people who play them, and finding them by name."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from rules.records.actors import Actor
from rules.records.books import Books
from rules.records.records import CAMPAIGN, Record
from rules.records.reversal import Amount, Members
from rules.records.stored import HIGHEST_ID, Id, Name
from rules.text.facts import BOOKKEEPING, Facts, Labels, Unsaid
from rules.text.icons import Icon
from rules.text.names import loose_key, match_key
from rules.text.refusal import Moot, Refusal
from rules.text.words import join_words
from rules.values.describing import plain_facts
from rules.values.settings import Level

Status = Literal["active", "paused", "retired"]

_MOST_ALTERNATIVES_SHOWN = 10


class Character(Record, frozen=True, tag="campaign.character"):
    """Anyone who can own something. Their id is this record's `owner`."""

    called = "{0.name}"
    labels = Labels(level="level", npc="an NPC", hidden="hidden", approved="approved")

    name: Name
    level: Annotated[Level, Amount(least=1, things=True)] = 1
    status: Status = "active"
    player: Id | None = None
    """A person's number in this campaign."""
    npc: bool = False
    """An NPC's books are for GMs."""
    hidden: bool = False
    """Only GMs know that they exist."""
    approved: bool = True
    """Until they are, `everyone` leaves them out, and they draw on no fund."""

    @property
    def id(self) -> int:
        return self.owner

    @property
    def is_private(self) -> bool:
        return self.npc or self.hidden

    @property
    def public_name(self) -> str:
        """Name them on a card that the whole table may see."""
        return "someone" if self.hidden else self.name

    @property
    def as_subject(self) -> str:
        """Give their `public_name` at the start of a sentence."""
        return "Someone" if self.hidden else self.name

    def validate(self) -> None:
        if self.owner == CAMPAIGN or self.key:
            raise Refusal(f"{self.name} has no id of their own.")

    def lookups(self) -> Iterator[str]:
        words = match_key(self.name).split()
        yield f"name {' '.join(words)}"
        yield from (f"word {' '.join(words[start:])} " for start in range(len(words)))
        yield f"loose {loose_key(self.name)}"
        yield f"player {self.player}"

    def rival(self, books: Books) -> str | None:
        namesakes = books.having(Character, f"name {match_key(self.name)}")
        party = books.find(Party, key=match_key(self.name))
        return self.name if len(namesakes) > 1 or party else None

    def advances_since(self, before: "Character") -> Iterator[tuple[Icon, str]]:
        if self.level > before.level:
            yield Icon.LEVEL, f"Reached level {self.level}"

    def facts_in(self, books: Books) -> Facts:
        player = Unsaid(self.player, "assigned")
        return plain_facts(books, self) | {
            "name": self.name,
            "status": self.status,
            "player": player,
        }


class InUse(Record, frozen=True, tag="campaign.in_use"):
    """The entry in which a person, the key, last chose this character. The latest choice stands.

    It belongs to the character, so that choosing another one never blocks an undo.
    """

    called = BOOKKEEPING
    undone = "if untouched"

    since: Annotated[int, Meta(ge=0, le=HIGHEST_ID)] = 0

    def lookups(self) -> Iterator[str]:
        yield self.key


class Party(Record, frozen=True, tag="campaign.party"):
    """A saved group of characters. Its key is its name, as `match_key` reduces it."""

    called = "Party {0.name}"

    name: Name
    members: Annotated[tuple[Id, ...], Members()] = ()
    secret_entry: Id | None = None
    """The entry that made it with a hidden member. Until that is revealed, outsiders see none."""

    def lookups(self) -> Iterator[str]:
        yield loose_key(self.name)

    def rival(self, books: Books) -> str | None:
        return self.name if books.having(Character, f"name {self.key}") else None

    def facts_in(self, books: Books) -> Facts:
        return {"members": [public_name(books, each) for each in self.members]}


def character_by_id(books: Books, character: int) -> Character:
    found = books.find(Character, character)
    if found is None:
        problem = "That character no longer exists: its creation was undone."
        raise Moot(problem, "a character in it is gone")
    return found


def name_of(books: Books, character: int) -> str:
    found = books.find(Character, character)
    return found.name if found else "A character since undone"


def public_name(books: Books, character: int) -> str:
    """Name a character on a card that the whole table may see."""
    found = books.find(Character, character)
    return found.public_name if found else name_of(books, character)


def visible(books: Books, character: Character) -> bool:
    """Tell whether whoever is looking at these books may know that a character exists."""
    return not character.hidden or books.viewer.may_act_for(character)


def known_name(books: Books, character: int) -> str:
    """Name a character in a reply that only whoever is looking will see."""
    found = books.find(Character, character)
    return "someone" if found and not visible(books, found) else name_of(books, character)


def show_alternatives(characters: Sequence[Character]) -> str:
    """Name the first few that an ambiguous name could mean."""
    return join_words([each.name for each in characters[:_MOST_ALTERNATIVES_SHOWN]], "or")


def visible_characters(books: Books) -> list[Character]:
    return [each for each in books.every(Character) if visible(books, each)]


def played_by(books: Books, person: int) -> list[Character]:
    return books.having(Character, f"player {person}")


def character_in_use(books: Books, actor: Actor) -> Character | None:
    """Find the character that a person chose or, failing that, their oldest one still in play."""
    choices = books.having(InUse, str(actor.person))
    for choice in sorted(choices, key=lambda each: each.since, reverse=True):
        chosen = books.find(Character, choice.owner)
        if chosen and chosen.status != "retired" and actor.may_act_for(chosen):
            return chosen
    return next((each for each in played_by(books, actor.person) if each.status != "retired"), None)


def active_characters(books: Books) -> list[Character]:
    return [each for each in books.every(Character) if each.status == "active"]


def refuse_same(giver: Character, taker: Character) -> None:
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} cannot be on both sides of this. Name someone else.")
