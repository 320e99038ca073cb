"""Parties: saved groups of characters, which any list of names can use."""

from rules.characters.character import Party, public_name
from rules.characters.naming import claim_name
from rules.economy.sharing.funds import Fund, holdings
from rules.engine import (
    GM_ONLY,
    Action,
    Id,
    Refusal,
    Report,
    Turn,
    Typed,
)
from rules.text.names import get_named, match_key, read_name
from rules.text.words import join_words


class SaveParty(Action, frozen=True, tag="gm.save_party"):
    """Makes a party, or replaces its members."""

    policy = GM_ONLY
    bulk = True

    name: Typed
    members: tuple[Id, ...]

    def run(self, turn: Turn) -> Report:
        party = Party(read_name(self.name), self.members, key=match_key(self.name))
        if "," in party.name:
            raise Refusal("A party's name cannot hold a comma, since it goes in lists of names.")
        claim_name(turn.books, party.name, party)
        turn.books.put(party)
        names = [public_name(turn.books, member) for member in party.members]
        return Report(f"Party saved: {party.name}", [join_words(names)])


class Disband(Action, frozen=True, tag="gm.disband"):
    """Forgets a party."""

    policy = GM_ONLY

    name: Typed

    def run(self, turn: Turn) -> Report:
        party = get_named(
            "party called", self.name, turn.books.owned(Party), lambda each: each.name
        )
        turn.books.drop(party)
        lines = ["Its characters are unaffected."]
        if any(holdings(turn.books, Fund(party.key, party.name))):
            lines.append("Its fund and stash are kept, for GMs and for a new party of that name.")
        return Report(f"Party removed: {party.name}", lines)
