"""A group that is kept as it was named, so that it follows its members as they change."""

from rules.core.books import Books
from rules.core.characters import Party
from rules.core.records import Key
from rules.core.stored import Id, Value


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
