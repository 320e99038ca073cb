"""Owning Property: taking a title to it, finding one, giving one up and leaving it to an heir."""

from collections.abc import Iterator
from itertools import count

from rules.assets import cards
from rules.assets.catalogues import Model, PropertyRow
from rules.assets.currencies import forfeit
from rules.assets.sheet import AssetsSheet, Property, Refund, assets_gained
from rules.assets.vehicles.records import Vehicle, new_vehicle
from rules.engine import Books, Character, Refusal, Turn
from rules.features.feature import Bequest
from rules.text.names import LONGEST_NAME, all_named, find_named, loose_key, read_name, unknown_name

MOST_PROPERTY = 100

_ROOM_FOR_A_NUMBER = 5


def take_title(
    turn: Turn, owner: Character, row: PropertyRow, paid: int, name: str | None = None
) -> Property:
    books = turn.books
    owned = books.owned(Property, owner.id)
    if len(owned) >= MOST_PROPERTY:
        raise Refusal(f"A character can own {MOST_PROPERTY} pieces of Property at most.")
    if any(each.is_same_holding(row) for each in owned):
        raise Refusal(f"{owner.name} already has a {row.name}, and a second would give nothing.")
    name = _free_name(read_name(name or row.name), owned)
    books.put(AssetsSheet.opened(books, owner))
    title = books.put(Property(name, row, paid, owner=owner.id, key=str(turn.new_id())))
    if isinstance(row, Model):
        books.put(new_vehicle(name, row), owner=owner.id, key=title.key)
    return title


def grant_title(
    turn: Turn, taker: Character, row: PropertyRow, name: str | None = None
) -> Property:
    """Hand over Property for nothing. It is booked at its price, and locked."""
    title = _lock(turn.books, taker, take_title(turn, taker, row, row.assets, name))
    return turn.books.put(title, secret_grant=turn.entry if turn.secret else None)


def title_called(books: Books, owner: Character, name: str) -> Property:
    owned = books.owned(Property, owner.id)
    if found := find_named(name, owned, lambda each: each.name):
        return found
    if all_named(name, AssetsSheet.opened(books, owner).backstory):
        raise Refusal("That is backstory Property, which has no value.")
    raise unknown_name(f"Property of {owner.name}'s called", name, [each.name for each in owned])


def vehicle_of(books: Books, title: Property) -> Vehicle | None:
    return books.find(Vehicle, title.owner, title.key)


def is_damaged(books: Books, title: Property) -> bool:
    vehicle = vehicle_of(books, title)
    return bool(vehicle and vehicle.damaged)


def require_idle(books: Books, title: Property) -> None:
    vehicle = vehicle_of(books, title)
    if vehicle and not vehicle.is_idle:
        raise Refusal(f"{title.name} is in use. It cannot change hands until everyone is out.")


def require_saleable(books: Books, seller: Character, title: Property) -> None:
    if title.is_locked_for(seller):
        raise Refusal(f"{title.name} was a gift. {cards.when_saleable(title)}")
    if is_damaged(books, title):
        raise Refusal(f"{title.name} is Damaged. Repair it before you sell it.")
    require_idle(books, title)


def give_up(books: Books, title: Property) -> None:
    books.drop(title)
    if vehicle := vehicle_of(books, title):
        books.drop(vehicle.empty(books))


def take_over(books: Books, title: Property, vehicle: Vehicle) -> None:
    """Put a vehicle under a new title, in the state that it is in."""
    books.drop(vehicle)
    books.put(vehicle, owner=title.owner, key=title.key, name=title.name)


def bequeath_property(turn: Turn, giver: Character, heir: Character) -> Iterator[Bequest]:
    """Property comes to an heir as a grant does, locked. A refund does not pass on."""
    books = turn.books
    for title in books.owned(Property, giver.id):
        require_idle(books, title)
        try:
            inherited = take_title(turn, heir, title.row, title.paid, title.name)
        except Refusal:
            yield cards.bequest(title, heir.name, passes=False)
            continue
        _lock(books, heir, inherited)
        if vehicle := vehicle_of(books, title):
            take_over(books, inherited, vehicle)
        give_up(books, title)
        forfeit(books, giver, title.paid)  # They may yet come back, by /character resume.
        yield cards.bequest(title, heir.name, passes=True)
    yield from map(cards.refund_not_bequeathed, books.owned(Refund, giver.id))


def _lock(books: Books, owner: Character, title: Property) -> Property:
    return books.put(title, locked_below=assets_gained(books, owner))


def _free_name(name: str, owned: list[Property]) -> str:
    taken = {loose_key(each.name) for each in owned}
    if loose_key(name) not in taken:
        return name
    stem = name[: LONGEST_NAME - _ROOM_FOR_A_NUMBER]
    numbered = (f"{stem} {number}" for number in count(2))
    return next(each for each in numbered if loose_key(each) not in taken)
