"""A group that is kept as it was named, so that it follows its members as they change."""

from rules.characters.character import Party
from rules.records.books import Books
from rules.records.records import Key
from rules.records.stored import Id, Value
from rules.text.names import match_key, read_name

_REMOVED = " (removed)"


class Group(Value, frozen=True, omit_defaults=True):
    """Some characters, some parties, and perhaps everyone."""

    characters: tuple[Id, ...] = ()
    parties: tuple[Key, ...] = ()
    """The parties' keys. One that has been removed stands for no one."""
    everyone: bool = False


def listed_in(books: Books, group: Group) -> set[int]:
    """Find those who are in a group today by name or by party, leaving `everyone` aside."""
    listed = set(group.characters)
    for key in group.parties:
        if party := books.find(Party, key=key):
            listed.update(party.members)
    return listed


def show_party(books: Books, key: str) -> str:
    """Name a party, even one that is gone: what was its own waits for it to be saved again."""
    party = books.find(Party, key=key)
    return party.name if party else f"{key}{_REMOVED}"


def removed_party(books: Books, text: str) -> str | None:
    """Give the key of the party that `show_party` wrote, if it wrote it as one that is gone."""
    name = text.strip()
    if not name.endswith(_REMOVED) or books.find(Party, key=match_key(name)):
        return None
    return match_key(read_name(name.removesuffix(_REMOVED)))
