"""Characters, the people who play them, and finding them by name."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.core.books import Books
from rules.core.records import CAMPAIGN, Record
from rules.core.refusal import Refusal
from rules.core.reversal import Amount, Members
from rules.core.settings import Level
from rules.core.stored import HIGHEST_ID, Id, Name
from rules.core.words import join_words, match_key, quoted, unknown_name

EVERYONE = "everyone"

Status = Literal["active", "paused", "retired"]


class Character(Record, frozen=True, tag="campaign.character"):
    """Anyone who can own something. Their id is this record's `owner`."""

    name: Name
    level: Annotated[Level, Amount(least=1, things=True)] = 1
    status: Status = "active"
    player: Id | None = None
    """A person's number in this campaign."""
    npc: bool = False

    @property
    def id(self) -> int:
        return self.owner

    def validate(self) -> None:
        if self.owner == CAMPAIGN or self.key:
            raise Refusal(f"{self.name} has no id of their own.")

    def lookups(self) -> Iterator[str]:
        words = match_key(self.name).split()
        yield f"name {' '.join(words)}"
        yield from (f"word {' '.join(words[start:])} " for start in range(len(words)))
        yield f"player {self.player}"

    def rival(self, books: Books) -> str | None:
        namesakes = books.having(Character, f"name {match_key(self.name)}")
        party = books.find(Party, key=match_key(self.name))
        return self.name if len(namesakes) > 1 or party else None

    def facts(self) -> dict[str, object]:
        return super().facts() | {"player": self.player and f"person {self.player}"}


class InUse(Record, frozen=True, tag="campaign.in_use"):
    """The entry in which a person, the key, last chose this character. The latest choice stands.

    It belongs to the character, so that choosing another one never blocks an undo.
    """

    undone = "if untouched"

    since: Annotated[int, Meta(ge=0, le=HIGHEST_ID)] = 0

    def lookups(self) -> Iterator[str]:
        yield self.key

    def facts(self) -> dict[str, object]:
        return {}


class Party(Record, frozen=True, tag="campaign.party"):
    """A saved group of characters. Its key is its name, as `match_key` reduces it."""

    name: Name
    members: Annotated[tuple[Id, ...], Members()] = ()

    def rival(self, books: Books) -> str | None:
        return self.name if find_character(books, self.name) else None

    def facts(self) -> dict[str, object]:
        return {"name": self.name, "members": len(self.members)}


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


def character_by_id(books: Books, character: int) -> Character:
    found = books.find(Character, character)
    if found is None:
        raise Refusal("That character no longer exists: its creation was undone.")
    return found


def name_of(books: Books, character: int) -> str:
    found = books.find(Character, character)
    return found.name if found else "A character since undone"


def find_character(books: Books, name: str) -> Character | None:
    return next(iter(books.having(Character, f"name {match_key(name)}")), None)


def character_named(books: Books, text: str) -> Character:
    """Find a character by their name, or by whole words of it that fit no one else."""
    if exact := find_character(books, text):
        return exact
    fits = {each.id: each for each in books.starting(Character, f"word {match_key(text)} ")}
    if len(fits) > 1:
        names = join_words([each.name for each in fits.values()][:10], "or")
        raise Refusal(f"{quoted(text)} could be {names}. Give the whole name.")
    if not fits:
        known = [each.name for each in books.every(Character)]
        raise unknown_name("character called", text, known, "/character list shows everyone.")
    return fits.popitem()[1]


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


def stands_for(books: Books, character: Character) -> str | None:
    """Name what a character is, if a system has made it something other than a person."""
    kinds = (system.stands_for(books, character) for system in books.registry.systems)
    return next(filter(None, kinds), None)


def everyone(books: Books) -> list[Character]:
    """List those whom the word `everyone` means."""
    played = (each for each in active_characters(books) if not each.npc)
    return [each for each in played if not stands_for(books, each)]


def read_group(books: Books, text: str) -> list[Character]:
    """Read names with commas, parties and `everyone`. No one is listed twice."""
    names = dict.fromkeys(_names(books, text))
    members = {each.id: each for name in names for each in _members(books, name)}
    if not members:
        raise Refusal(f"{quoted(text)} names no one. Give names with commas, a party or everyone.")
    return list(members.values())


def _names(books: Books, text: str) -> Iterator[str]:
    """Split at commas. A name may hold one, so the longest run of pieces that is a name wins."""
    separator = ";" if ";" in text else ","
    pieces = [piece for piece in text.split(separator) if piece.strip()]
    while pieces:
        runs = (size for size in (4, 3, 2) if find_character(books, ",".join(pieces[:size])))
        run = next(runs, 1)
        yield ",".join(pieces[:run]).strip()
        del pieces[:run]


def _members(books: Books, name: str) -> list[Character]:
    if match_key(name) == EVERYONE:
        return everyone(books)
    if party := books.find(Party, key=match_key(name)):
        return [each for member in party.members if (each := books.find(Character, member))]
    return [character_named(books, name)]


def claim_name(books: Books, name: str, claimant: Record | None = None) -> None:
    """Refuse a name that a list of characters and parties would read as someone else's."""
    holder = find_character(books, name) or books.find(Party, key=match_key(name))
    if match_key(name) == EVERYONE:
        raise Refusal(f"{quoted(name)} means all characters here. Choose another name.")
    is_their_own = holder and claimant and holder.ref == claimant.ref
    if holder and not is_their_own:
        raise Refusal(f"The name {holder.name} is taken in this campaign. Choose another.")


def refuse_same(giver: Character, taker: Character) -> None:
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} cannot be on both sides of this. Name someone else.")
