"""Finding a vehicle, among those that the viewer may know of."""

from rules.assets.sheet import Property
from rules.assets.vehicles.records import Rider, Scenario, Vehicle
from rules.characters.character import character_by_id, played_by
from rules.characters.secrets import is_unrevealed
from rules.engine import Books, Character, Refusal
from rules.text.names import all_named, unknown_name
from rules.text.words import join_words

_GONE = "That vehicle is gone: sold, lost, or left behind with its scenario."
_CHOICES_NAMED = 10


def vehicle_by_key(books: Books, key: str) -> Vehicle:
    for vehicle in books.having(Vehicle, key):
        if _is_visible(books, vehicle):
            return vehicle
    raise Refusal(_GONE)


def listed_vehicle(books: Books, key: str) -> Vehicle:
    """Find a vehicle that the viewer's own lists would show."""
    vehicle = vehicle_by_key(books, key)
    if not _is_listed(books, vehicle):
        raise Refusal(_GONE)
    return vehicle


def visible_vehicles(books: Books) -> list[Vehicle]:
    return [each for each in books.every(Vehicle) if _is_listed(books, each)]


def is_hidden(books: Books, vehicle: Vehicle) -> bool:
    """Tell whether it is a hidden NPC's or a secret, and so stays off the table's lists."""
    owner = books.find(Character, vehicle.owner)
    return bool(owner and owner.hidden) or _is_secret(books, vehicle)


def find_vehicle(books: Books, text: str | None, character: Character | None) -> Vehicle:
    """Find a vehicle by name. Where several fit, or none is named, take the character's own."""
    fits = _vehicles_fitting(books, text)
    if character:
        aboard = books.get(Rider, character.id).vehicle
        ridden = [each for each in fits if each.key == aboard]
        their_own = [each for each in fits if each.owner == character.id]
        fits = ridden or their_own or fits
    if len(fits) > 1:
        choices = join_words((each.full_name(books) for each in fits[:_CHOICES_NAMED]), "or")
        raise Refusal(f"Say which vehicle: {choices}.")
    if not fits and text:
        raise unknown_name("vehicle called", text, [each.name for each in visible_vehicles(books)])
    if not fits:
        raise Refusal("No one has a vehicle yet.")
    return fits[0]


def _is_listed(books: Books, vehicle: Vehicle) -> bool:
    if _is_secret(books, vehicle):
        return books.viewer.may_act_for(character_by_id(books, vehicle.owner))
    return _is_visible(books, vehicle)


def _is_secret(books: Books, vehicle: Vehicle) -> bool:
    """A vehicle granted in secret stays one, while no one is aboard, until it is revealed."""
    title = books.find(Property, vehicle.owner, vehicle.key)
    if title is None or vehicle.occupants:
        return False
    return is_unrevealed(books, title.secret_grant)


def _is_visible(books: Books, vehicle: Vehicle) -> bool:
    """A hidden NPC's vehicle is known only to its riders, and another NPC's once it is in play."""
    owner = books.find(Character, vehicle.owner)
    if owner is None or not owner.is_private or books.viewer.gm:
        return True
    if not owner.hidden and (vehicle.damaged or books.find(Scenario)):
        return True
    riders = played_by(books, books.viewer.person)
    return any(books.get(Rider, each.id).vehicle == vehicle.key for each in riders)


def _vehicles_fitting(books: Books, text: str | None) -> list[Vehicle]:
    vehicles = visible_vehicles(books)
    if not text:
        return vehicles
    return (
        [each for each in vehicles if each.key == text]
        or all_named(text, vehicles, lambda each: each.name)
        or all_named(text, vehicles, lambda each: each.full_name(books))
    )
