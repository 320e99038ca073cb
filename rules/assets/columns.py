"""The Assets sheet as roster columns."""

from rules.assets.catalogues import MOST_ASSETS, listing_called
from rules.assets.property import give_up, require_idle, take_title
from rules.assets.sheet import (
    MOST_BOOKED,
    MOST_NOTES,
    MOST_ROLES,
    MOST_VALUABLES,
    AssetsSheet,
    Property,
    Refund,
)
from rules.assets.vehicles import Vehicle
from rules.engine import Books, Character, Turn
from rules.features.columns import Column, columns_of
from rules.text.amounts import read_whole
from rules.text.lists import read_marked, read_parts, show_list, show_marked
from rules.text.names import read_name
from rules.text.words import true_phrases
from rules.values.fields import Field, number, switch
from rules.values.readers import Names


def _property(books: Books, character: Character) -> str:
    return show_list(
        sorted(_title_text(books, each) for each in books.owned(Property, character.id))
    )


def _title_text(books: Books, title: Property) -> str:
    vehicle = books.find(Vehicle, title.owner, title.key)
    marks = {
        f"named {title.name}": title.name != title.row.name,
        f"paid {title.paid}": title.paid != title.row.assets,
        f"locked {title.locked_below}": title.locked_below,
        "damaged": vehicle and vehicle.damaged,
    }
    return show_marked(title.row.name, true_phrases(marks))


def _write_property(turn: Turn, character: Character, text: str) -> None:
    """Keep what is listed as it stands, so that a vehicle in play keeps its Passengers."""
    books = turn.books
    wanted = read_parts(text)
    books.put(books.get(AssetsSheet, character.id))
    for title in books.owned(Property, character.id):
        if (listed_as := _title_text(books, title)) in wanted:
            wanted.remove(listed_as)
        else:
            require_idle(books, title)
            give_up(books, title)
    for part in wanted:
        _add_title(turn, character, part)


def _add_title(turn: Turn, character: Character, text: str) -> None:
    name, marks = read_marked(text, "named", "paid", "locked", "damaged")
    row = listing_called(turn.books, name)
    paid = _figure(marks.get("paid", str(row.assets)))
    title = take_title(turn, character, row, paid, marks.get("named"))
    turn.books.put(title, locked_below=_figure(marks.get("locked", "0")))
    if vehicle := turn.books.find(Vehicle, character.id, title.key):
        turn.books.put(vehicle, damaged="damaged" in marks)


def _refunds(books: Books, character: Character) -> str:
    return show_list(sorted(map(_refund_text, books.owned(Refund, character.id))))


def _refund_text(refund: Refund) -> str:
    return show_marked(refund.name, [f"due {refund.due}", f"each {refund.per_cycle}"])


def _write_refunds(turn: Turn, character: Character, text: str) -> None:
    turn.books.put(turn.books.get(AssetsSheet, character.id))
    turn.books.drop_all(Refund, character.id)
    for name, marks in (read_marked(part, "due", "each") for part in read_parts(text)):
        due = read_whole(marks.get("due", ""), 1, MOST_ASSETS, "The mark due")
        refund = Refund(read_name(name), due, _figure(marks.get("each", "0")))
        turn.books.put(refund, owner=character.id, key=str(turn.new_id()))


def _figure(text: str) -> int:
    return read_whole(text, 0, MOST_BOOKED, "A number of Assets")


COLUMNS = (
    *columns_of(AssetsSheet, number("assets", "Unspent Assets", 0, MOST_BOOKED, "unspent")),
    Column(
        "property",
        "Such as Smithy; Cog [named Petrel / paid 2 / damaged]",
        _property,
        _write_property,
    ),
    Column("refunds", "Such as Cog [due 3 / each 1], for 1 a cycle", _refunds, _write_refunds),
    *columns_of(
        AssetsSheet,
        number("assets_forfeited", "Assets lost on sales", 0, MOST_BOOKED, "forfeited"),
        number("valuables", "Valuables", 0, MOST_VALUABLES),
        number("injuries", "Injuries from defeated vehicles", 0, MOST_VALUABLES),
        Field("roles", "The Roles that they have", Names(MOST_ROLES)),
        Field("backstory", "Backstory Property", Names(MOST_NOTES)),
        switch("assets_set_up", "Whether /assets setup has been used", stored_as="set_up"),
    ),
)
