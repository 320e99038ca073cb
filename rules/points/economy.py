"""Points and their equipment's prices, as the shared commands use them."""

import re
from collections.abc import Iterable

from rules.economy.catalogue import require_on_sale
from rules.economy.market import Market, Ware
from rules.economy.money import Currency
from rules.engine import Books, Character, Refusal
from rules.points.equipment import (
    EQUIPMENT,
    GEAR,
    Equipment,
    Gear,
    bonuses_sold,
    equipment_price,
    read_version,
)
from rules.points.points import read_points, show_points, total_worth, worth_of
from rules.points.sheet import PointsSheet, charge_points, credit_points
from rules.text.names import match_key

_MARKED = re.compile(r"(?<![a-wyz])(r|resources) ?\d|\$")


class PointsCurrency(Currency):
    """Counted in points of level 1, and held as the fewest points that are worth as much."""

    name = system = "points"

    def example(self, books: Books) -> str:
        return "2xR3"

    def is_marked(self, books: Books, text: str) -> bool:
        return bool(_MARKED.search(match_key(text)))

    def read(self, books: Books, text: str) -> int:
        return total_worth(read_points(text))

    def show(self, books: Books, units: int) -> str:
        return show_points(worth_of(units))

    def held(self, books: Books, character: Character) -> int:
        return total_worth(PointsSheet.opened(books, character).points)

    def show_held(self, books: Books, character: Character) -> str:
        return show_points(PointsSheet.opened(books, character).points)

    def change(self, books: Books, character: Character, by: int) -> str:
        if by < 0:
            return charge_points(books, character, worth_of(-by))
        return credit_points(books, character, worth_of(by))


POINTS = PointsCurrency()


class PointsMarket(Market):
    """Each version of a piece of equipment is a ware of its own."""

    system = "points"
    currency = POINTS
    inventory = GEAR

    def ware_of(self, books: Books, row: Equipment, buyer: Character | None) -> Ware:
        return _ware(row, 1)

    def wares(self, books: Books, buyer: Character | None) -> Iterable[Ware]:
        rows = EQUIPMENT.on_sale(books)
        return (_ware(row, bonus) for row in rows for bonus in bonuses_sold(row))

    def find_ware(self, books: Books, buyer: Character | None, name: str) -> Ware | None:
        try:
            row, bonus = read_version(books, name)
            require_on_sale(books, row)
            return _ware(row, bonus)
        except Refusal:
            return None

    def listed_ware(self, books: Books, name: str) -> Ware | None:
        try:
            return _ware(*read_version(books, name))
        except Refusal:
            return None

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        return _ware(*read_version(books, name))._replace(price=price)


def _ware(row: Equipment, bonus: int) -> Ware:
    title = Gear(row.name, row.action, bonus).title
    return Ware(title, total_worth(equipment_price(row, bonus)), row.action)
