"""What is still a secret, and from whom."""

from rules.characters.character import Character, Party
from rules.records.books import Books
from rules.records.records import Record
from rules.text.refusal import Refusal


class Revealed(Record, frozen=True, tag="campaign.revealed"):
    """Makes public the secret entry whose number is its key."""

    called = "Public view of entry {0.key}"

    def validate(self) -> None:
        if not (self.key.isascii() and self.key.isdecimal() and len(self.key) < 19):
            raise Refusal("What is revealed must be an entry's number.")


def is_unrevealed(books: Books, secret_entry: int | None) -> bool:
    """Tell whether something that a secret entry made, such as a shop, is a secret still."""
    return secret_entry is not None and books.find(Revealed, key=str(secret_entry)) is None


def may_see_books_of(books: Books, owner: int) -> bool:
    """Tell whether the viewer sees an owner's records in full."""
    if books.viewer.gm:
        return True
    character = books.find(Character, owner)
    return character is not None and books.viewer.may_act_for(character)


def is_party_known(books: Books, party: Party) -> bool:
    """Tell whether the viewer may know of it. A secret one is known to its members."""
    if not is_unrevealed(books, party.secret_entry):
        return True
    return any(may_see_books_of(books, member) for member in party.members)


def parties_known(books: Books) -> list[Party]:
    return [party for party in books.owned(Party) if is_party_known(books, party)]
