"""Characters, the people who play them, and finding them by name."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.core.books import Books
from rules.core.facts import BOOKKEEPING, Facts, Labels, Unsaid
from rules.core.records import CAMPAIGN, Record
from rules.core.refusal import Moot, Refusal
from rules.core.reversal import Amount, Members
from rules.core.settings import Level
from rules.core.stored import HIGHEST_ID, Id, Name
from rules.core.words import join_words, loose_key, match_key

Status = Literal["active", "paused", "retired"]

_MOST_ALTERNATIVES_SHOWN = 10


class Character(Record, frozen=True, tag="campaign.character"):
    """Anyone who can own something. Their id is this record's `owner`."""

    called = "{0.name}"
    labels = Labels(level="level", npc="an NPC", hidden="hidden")

    name: Name
    level: Annotated[Level, Amount(least=1, things=True)] = 1
    status: Status = "active"
    player: Id | None = None
    """A person's number in this campaign."""
    npc: bool = False
    """An NPC's books are for GMs."""
    hidden: bool = False
    """Only GMs know that they exist."""
    spare: bool = False
    """A player made them while having another character."""

    @property
    def id(self) -> int:
        return self.owner

    @property
    def is_private(self) -> bool:
        return self.npc or self.hidden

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

    def facts_in(self, books: Books) -> Facts:
        player = Unsaid(self.player, "assigned")
        return super().facts_in(books) | {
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

    def lookups(self) -> Iterator[str]:
        yield loose_key(self.name)

    def rival(self, books: Books) -> str | None:
        return self.name if books.having(Character, f"name {self.key}") else None

    def facts_in(self, books: Books) -> Facts:
        return {"members": [public_name(books, each) for each in self.members]}


class Actor(NamedTuple):
    """Whoever typed or clicked, known only by a number within the campaign."""

    person: int
    gm: bool = False

    def may_act_for(self, character: Character) -> bool:
        return self.gm or character.player == self.person

    def require_gm(self) -> None:
        if not self.gm:
            raise Refusal("Only a GM can do that. /campaign show says who counts as one.")

    def require_character(self, character: Character) -> Character:
        if not self.may_act_for(character):
            raise Refusal(
                f"{character.name} is not your character. Their player or a GM can do this."
            )
        return character


THE_TABLE = Actor(0)
"""Views the books as someone who plays no one, and so sees only what is public."""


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
    return "someone" if found and found.hidden else name_of(books, character)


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


def characters_with_sheets(books: Books, person: int) -> set[int]:
    """Find those that a person plays or has had in use, and that have a sheet in any system."""
    had = [*played_by(books, person), *books.having(InUse, str(person))]
    sheets = [system.sheet for system in books.registry.systems]
    return {each.owner for each in had if any(books.find(sheet, each.owner) for sheet in sheets)}


def is_first_character(books: Books, person: int, character: Character) -> bool:
    """Neither retiring a character nor having one handed on makes the next a first."""
    played = played_by(books, person)
    handed_on = characters_with_sheets(books, person) - {each.id for each in played}
    return played[:1] == [character] and not handed_on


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


def stands_for(books: Books, character: Character) -> str | None:
    """Name what a character is, if a system has made it something other than a person."""
    kinds = (system.stands_for(books, character) for system in books.registry.systems)
    return next(filter(None, kinds), None)


def everyone(books: Books) -> list[Character]:
    """List those whom the word `everyone` means."""
    return [each for each in active_characters(books) if counts_in_everyone(books, each)]


def counts_in_everyone(books: Books, character: Character) -> bool:
    """Tell whether `everyone` means this character, or would if they were active."""
    return not (character.is_private or stands_for(books, character) or _is_extra(books, character))


def _is_extra(books: Books, character: Character) -> bool:
    """A spare counts once it is set up, which takes a GM, or if its player has no other in play."""
    if not (character.spare and character.player) or _is_set_up(books, character):
        return False
    played = played_by(books, character.player)
    in_play = [each for each in played if each.status == "active" or each.id == character.id]
    return character.id != in_play[0].id or any(_is_set_up(books, each) for each in in_play)


def _is_set_up(books: Books, character: Character) -> bool:
    sheets = (books.find(system.sheet, character.id) for system in books.registry.systems)
    return any(sheet.set_up for sheet in sheets if sheet)


def refuse_same(giver: Character, taker: Character) -> None:
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} cannot be on both sides of this. Name someone else.")
