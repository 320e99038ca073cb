"""Points, equipment and its prices, as the shared commands use them."""

from collections.abc import Sequence

from rules.economy.inventory import Inventory
from rules.economy.market import Market, Order, Receipt, Ware
from rules.economy.money import Currency, Spent
from rules.engine import Books, Character, Refusal, Terms, Turn
from rules.points import cards
from rules.points.book import LISTED_BONUS, fewest_points, total_worth
from rules.points.equipment import (
    EQUIPMENT,
    Equipment,
    Gear,
    idle_among,
    modifier_for,
    read_version,
)
from rules.points.notation import (
    ABOUT_POINTS,
    EXCHANGE,
    has_a_unit,
    is_in_dollars,
    read_points,
    show_points,
    write_points,
)
from rules.points.sheet import PointsSheet, charge_points, credit_points


class PointsCurrency(Currency):
    """An amount is a worth, which moves as the fewest points that make it."""

    name = system = "points"
    notation = "2 points of size 3"
    exchange = EXCHANGE

    def example(self, books: Books) -> str:
        return "2xR3"

    def is_marked(self, books: Books, text: str) -> bool:
        return has_a_unit(text)

    def read(self, books: Books, text: str) -> int:
        return total_worth(read_points(text))

    def show(self, books: Books, units: int) -> str:
        return show_points(fewest_points(units))

    def write(self, books: Books, units: int) -> str:
        return write_points(fewest_points(units))

    def explain(self) -> list[str]:
        return [ABOUT_POINTS]

    def held(self, books: Books, character: Character) -> int:
        return total_worth(PointsSheet.opened(books, character).points)

    def show_held(self, books: Books, character: Character) -> str:
        return show_points(PointsSheet.opened(books, character).points)

    def adjust(self, books: Books, character: Character, by: int) -> None:
        if by < 0:
            charge_points(books, character, fewest_points(-by))
        else:
            credit_points(books, character, fewest_points(by))

    def spend(self, books: Books, payer: Character, units: int, typed: str) -> Spent:
        """Someone who names 3xR2 parts with those, and keeps their 1xR3."""
        cost = read_points(typed) if typed else fewest_points(units)
        working = [cards.counts_as(typed, cost)] if is_in_dollars(typed) else []
        charge_points(books, payer, cost)
        return Spent(show_points(cost), working)


POINTS = PointsCurrency()


class GearInventory(Inventory[Gear]):
    """Only what the catalogue has, since an item must help with some action, and treasure."""

    system = "points"
    kind = Gear
    sheet = PointsSheet
    noun = "equipment"
    takes_any_name = False
    unlisted_example = "Ropes +1"
    unlisted_hint = "Equipment must be in the catalogue. Add its bonus"
    has_treasure = True

    def describe(self, books: Books, name: str, quantity: int) -> Gear:
        row, bonus = read_version(books, name)
        return row.gear(bonus, quantity)

    def describe_treasure(self, books: Books, name: str, worth: int, quantity: int) -> Gear:
        return Gear(name, "", 0, quantity, worth=worth)

    def worth_in(self, books: Books, name: str) -> int:
        """Listed equipment, such as `Droid (R2)`, is never treasure."""
        worth = super().worth_in(books, name)
        return 0 if worth and EQUIPMENT.meant_by(books, name) else worth

    def unpack(self, books: Books, item: Gear) -> Gear:
        """Equipment stays whole, or each piece would add its bonus."""
        return item


GEAR = GearInventory()


class PointsMarket(Market):
    """Each version of a piece of equipment is a ware of its own."""

    system = "points"
    currency = POINTS

    def ware_of(self, books: Books, row: Equipment, buyer: Character | None) -> Ware:
        return version_ware(row, LISTED_BONUS)

    def wares_of(self, books: Books, row: Equipment) -> list[Ware]:
        return [version_ware(row, bonus) for bonus in row.bonuses_sold()]

    def look_up(
        self, books: Books, buyer: Character | None, name: str
    ) -> tuple[Equipment, Ware] | None:
        try:
            row, bonus = read_version(books, name)
            return row, version_ware(row, bonus)
        except Refusal:
            return None

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        return version_ware(*read_version(books, name))._replace(price=price)

    def allow(self, turn: Turn, buyer: Character, orders: Sequence[Order], terms: Terms) -> None:
        wanted = [GEAR.make(turn.books, each.ware.name, each.quantity) for each in orders]
        if idle := idle_among(turn.books, buyer, wanted):
            card = cards.adds_nothing(idle, terms.card.figure)
            turn.confirm("Buy anyway", Terms(card, tuple(each.counted for each in idle)))
        super().allow(turn, buyer, orders, terms)

    def buy(self, turn: Turn, buyer: Character, order: Order) -> Receipt:
        super().buy(turn, buyer, order)
        gear = GEAR.make(turn.books, order.ware.name, order.quantity)
        now = modifier_for(turn.books, buyer, gear.action)
        return Receipt(cards.equipped(buyer, order, now), order.total)


EQUIPMENT_MARKET = PointsMarket()


def version_ware(row: Equipment, bonus: int) -> Ware:
    return Ware(row.gear(bonus).title, total_worth(row.cost(bonus)), row.action)
