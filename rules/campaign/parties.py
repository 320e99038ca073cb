"""Parties: saved groups of characters, which any list of names can use."""

from typing import ClassVar

from rules.core import Action, Books, Character, Refusal, Report, Section, Turn
from rules.core.characters import Party, claim_name
from rules.core.words import join_words, match_key, read_name, unknown_name


class SaveParty(Action, frozen=True, tag="gm.save_party"):
    gm_only: ClassVar[bool] = True
    bulk: ClassVar[bool] = True

    name: str
    members: tuple[int, ...]

    def run(self, turn: Turn) -> Report:
        party = Party(read_name(self.name), self.members, key=match_key(self.name))
        if "," in party.name:
            raise Refusal("A party's name cannot hold a comma, since it goes in lists of names.")
        claim_name(turn.books, party.name, party)
        return Report(f"Party saved: {party.name}", [_members(turn.books, turn.books.put(party))])


class Disband(Action, frozen=True, tag="gm.disband"):
    gm_only: ClassVar[bool] = True

    name: str

    def run(self, turn: Turn) -> Report:
        party = turn.books.find(Party, key=match_key(self.name))
        if party is None:
            raise unknown_name(
                "party called", self.name, [each.name for each in turn.books.owned(Party)]
            )
        turn.books.drop(party)
        return Report(f"Party removed: {party.name}", ["Its characters are unaffected."])


def parties(books: Books) -> Report:
    sections = [Section(party.name, [_members(books, party)]) for party in books.owned(Party)]
    return Report("Parties", [] if sections else ["None yet. Use /gm party save."], sections)


def _members(books: Books, party: Party) -> str:
    return join_words(
        each.name for member in party.members if (each := books.find(Character, member))
    )
