"""Property that passes to an heir. It comes as a grant does, locked until their cap covers it."""

from collections.abc import Iterator

from rules.assets.property import give_up, require_idle, take_title
from rules.assets.sheet import AssetsSheet, Property, Refund, assets_gained
from rules.assets.vehicles import Vehicle
from rules.engine import Character, Refusal, Turn
from rules.features.feature import Bequest
from rules.text.words import plural


def bequeath(turn: Turn, giver: Character, heir: Character) -> Iterator[Bequest]:
    for title in turn.books.owned(Property, giver.id):
        require_idle(turn.books, title)
        proposed = f"{title.name}, if {heir.name} can take it on"
        try:
            inherited = take_title(turn, heir, title.row, title.paid, title.name)
        except Refusal:
            kept = f"{title.name}, which {heir.name} cannot take on"
            yield Bequest(kept, passes=False, proposed=proposed)
        else:
            _convey(turn, title, inherited, heir)
            yield Bequest(title.name, approval="property", proposed=proposed)
    for refund in turn.books.owned(Refund, giver.id):
        yield Bequest(f"{plural(refund.due, 'Asset')} due for {refund.name}", passes=False)


def _convey(turn: Turn, title: Property, inherited: Property, heir: Character) -> None:
    books = turn.books
    books.put(inherited, locked_below=assets_gained(books, heir))
    if vehicle := books.find(Vehicle, title.owner, title.key):
        books.put(vehicle, owner=heir.id, key=inherited.key, name=inherited.name)
    give_up(books, title)
    # It still counts as gained, or a level would pay for it again after /character resume.
    sheet = books.get(AssetsSheet, title.owner)
    books.put(sheet, forfeited=sheet.forfeited + title.paid)
