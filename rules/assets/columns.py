"""The Assets sheet as roster columns."""

from rules.assets.catalogues import listing_called
from rules.assets.sheet import (
    BOOKED,
    DUE,
    MOST_NOTES,
    ROLES,
    VALUABLES_HELD,
    AssetsSheet,
    Property,
    Refund,
)
from rules.assets.titles import give_up, is_damaged, require_idle, take_title, vehicle_of
from rules.engine import Books, Character, Turn
from rules.features.columns import Column, columns_of
from rules.text.lists import read_marked, read_parts, show_list, show_marked
from rules.text.names import read_name
from rules.text.words import true_phrases
from rules.values.fields import Field, number, switch
from rules.values.readers import Names

_MOST_INJURIES = 1_000_000


def _property(books: Books, character: Character) -> str:
    owned = books.owned(Property, character.id)
    return show_list(sorted(_title_text(books, each) for each in owned))


def _title_text(books: Books, title: Property) -> str:
    marks = {
        f"named {title.name}": title.name != title.row.name,
        f"paid {title.paid}": title.paid != title.row.assets,
        f"locked {title.locked_below}": title.locked_below,
        "damaged": is_damaged(books, title),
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
    books = turn.books
    name, marks = read_marked(text, "named", "paid", "locked", "damaged")
    row = listing_called(books, name)
    paid = BOOKED.read(books, marks.get("paid", str(row.assets)))
    title = take_title(turn, character, row, paid, marks.get("named"))
    books.put(title, locked_below=BOOKED.read(books, marks.get("locked", "0")))
    if vehicle := vehicle_of(books, title):
        books.put(vehicle, damaged="damaged" in marks)


def _refunds(books: Books, character: Character) -> str:
    return show_list(sorted(map(_refund_text, books.owned(Refund, character.id))))


def _refund_text(refund: Refund) -> str:
    return show_marked(refund.name, [f"due {refund.due}", f"each {refund.per_cycle}"])


def _write_refunds(turn: Turn, character: Character, text: str) -> None:
    books = turn.books
    books.put(books.get(AssetsSheet, character.id))
    books.drop_all(Refund, character.id)
    for part in read_parts(text):
        name, marks = read_marked(part, "due", "each")
        due = DUE.read(books, marks.get("due", ""))
        each = BOOKED.read(books, marks.get("each", "0"))
        books.put(Refund(read_name(name), due, each, owner=character.id, key=str(turn.new_id())))


COLUMNS = (
    *columns_of(
        AssetsSheet,
        Field("assets", "Unspent points for buying vehicles and businesses", BOOKED, "unspent"),
    ),
    Column(
        "property",
        "What they own, such as Smithy; Cog [named Petrel / paid 2 / damaged]",
        _property,
        _write_property,
    ),
    Column(
        "refunds",
        "Assets owed for lost property. Cog [due 3 / each 1] pays back 1 a cycle",
        _refunds,
        _write_refunds,
    ),
    *columns_of(
        AssetsSheet,
        Field("assets_forfeited", "Assets lost on sales", BOOKED, "forfeited"),
        Field("valuables", "Treasure that pays for repairs", VALUABLES_HELD),
        number("injuries", "Injuries from defeated vehicles", 0, _MOST_INJURIES),
        Field("roles", "Their classes", ROLES),
        Field("backstory", "Property that they own as part of their backstory", Names(MOST_NOTES)),
        switch("assets_set_up", "Whether Assets has been set up", stored_as="set_up"),
    ),
)
