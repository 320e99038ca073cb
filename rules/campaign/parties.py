"""Parties: saved groups of characters, which any list of names can use."""

from collections.abc import Iterable

from rules.characters.character import Party, name_of
from rules.characters.naming import claim_name
from rules.economy.sharing.funds import Fund, holdings
from rules.engine import (
    GM_ONLY,
    Action,
    Books,
    Character,
    Id,
    Refusal,
    Report,
    Terms,
    Turn,
    Typed,
)
from rules.engine.audience import entry_if_secret, keep_secret
from rules.ledger.reveal import with_how_to_reveal
from rules.text.icons import Icon
from rules.text.names import get_named, match_key, read_name
from rules.text.words import join_words, plural, true_phrases

_KEPT = "The GMs keep what it shared. A new party of that name gets it back."


class SaveParty(Action, frozen=True, tag="gm.save_party"):
    """Makes a party, or replaces its members."""

    policy = GM_ONLY
    icon = Icon.PARTY
    bulk = True

    name: Typed
    members: tuple[Id, ...]

    def run(self, turn: Turn) -> Report:
        party = Party(read_name(self.name), self.members, key=match_key(self.name))
        if "," in party.name:
            raise Refusal("A party's name cannot hold a comma, since it goes in lists of names.")
        claim_name(turn.books, party.name, party)
        old = turn.books.find(Party, key=party.key)
        _keep_secrets_of(turn, party)
        if old:
            _keep_secrets_of(turn, old)
        secret_entry = old.secret_entry if old else entry_if_secret(turn)
        turn.books.put(party, secret_entry=secret_entry)
        return with_how_to_reveal(turn.books, _saved(turn.books, party, old), secret_entry)


class Disband(Action, frozen=True, tag="gm.disband"):
    """Forgets a party."""

    policy = GM_ONLY
    icon = Icon.PARTY

    name: Typed

    def run(self, turn: Turn) -> Report:
        party = get_named(
            "party called", self.name, turn.books.owned(Party), lambda each: each.name
        )
        _keep_secrets_of(turn, party)
        lines = ["Its members keep their own things."]
        if held := show_holdings(turn.books, Fund(party.key, party.name)):
            loss = f"Its members would lose the use of {held}."
            turn.confirm("Remove party", Terms(Report(f"Remove {party.name}?", [loss, _KEPT])))
            lines.append(_KEPT)
        turn.books.drop(party)
        return Report(f"Party removed: {party.name}", lines)


def show_holdings(books: Books, fund: Fund) -> str:
    """Sum up a fund and its stash. It is blank if both are empty."""
    money, items = holdings(books, fund)
    held = [each.text(books) for each in money]
    if items:
        held.append(plural(len(items), "stashed item"))
    return join_words(held) if held else ""


def _saved(books: Books, party: Party, old: Party | None) -> Report:
    def names(members: Iterable[int]) -> str:
        return join_words(name_of(books, each) for each in members)

    if old is None:
        return Report(f"New party: {party.name}", [names(party.members)])
    before, after = set(old.members), set(party.members)
    joined = [each for each in party.members if each not in before]
    left = [each for each in old.members if each not in after and books.find(Character, each)]
    lines = true_phrases({f"{names(joined)} joined.": joined, f"{names(left)} left.": left})
    return Report(f"Party changed: {party.name}", lines or ["Its members are the same."])


def _keep_secrets_of(turn: Turn, party: Party) -> None:
    """Only hidden members are brought into the entry, so the others cannot read of them."""
    members = (turn.books.find(Character, each) for each in party.members)
    turn.involved.update(each.id for each in members if each and each.hidden)
    keep_secret(turn, party.secret_entry)
