"""Which of version 2's spare characters were in good standing.

That hung on other records, which a step cannot see. So every spare is read as not yet approved,
and one entry then approves these.
"""

from rules.characters.character import played_by
from rules.characters.sheets import Sheet
from rules.engine import Books, Character


def spares_that_counted(books: Books) -> tuple[int, ...]:
    spares = (each for each in books.every(Character) if not each.approved)
    return tuple(each.id for each in spares if _counted(books, each))


def _counted(books: Books, spare: Character) -> bool:
    """One counted once it was set up, or if its player had no other in play."""
    if spare.player is None or _is_set_up(books, spare):
        return True
    played = played_by(books, spare.player)
    in_play = [each for each in played if each.status == "active" or each == spare]
    return in_play[0] == spare and not any(_is_set_up(books, each) for each in in_play)


def _is_set_up(books: Books, character: Character) -> bool:
    sheets = (books.find(kind, character.id) for kind in books.registry.tagged(Sheet).values())
    return any(sheet.set_up for sheet in sheets if sheet)
