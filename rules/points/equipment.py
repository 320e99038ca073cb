"""Equipment: what it costs, and what it adds to a roll."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta

from rules.economy.catalogue import Catalogue, Listing, is_on_sale, require_on_sale
from rules.economy.inventory import Inventory, Item
from rules.economy.money import currency_called
from rules.engine import (
    Action,
    Books,
    Character,
    Id,
    Name,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
)
from rules.points.points import LEVELS, PointLevel, Points, show_points, total_worth
from rules.points.sheet import PointsSheet, charge_points
from rules.records.reversal import Amount
from rules.records.stored import PositiveCount
from rules.text.amounts import read_whole
from rules.text.names import loose_key, match_key, unknown_name
from rules.text.words import signed
from rules.values.fields import Field, number, switch
from rules.values.readers import A_NAME

TOP_BONUS = 3
WITHOUT_TOOLS = -2
LEVELS_PER_BONUS = 2

T = TypeVar("T")
Bonus = Annotated[int, Meta(ge=0, le=TOP_BONUS)]


class Equipment(Listing, frozen=True, tag="points.equipment"):
    """A kind of item that can be bought, in versions from +0 or +1 to +3."""

    action: Name
    """The action or roll that it helps."""
    level: PointLevel
    """The level of point that its +1 version costs."""
    points: Annotated[int, Meta(ge=1, le=2)] = 1
    """How many such points it costs."""
    needs_tools: bool = False
    """Without tools, the action is at −2."""


EQUIPMENT = Catalogue(
    "equipment",
    "Points equipment, such as a weapon, armour, a vehicle or an animal",
    Equipment,
    (
        Field("action", "The action or roll that it helps", A_NAME),
        number("level", "The level of point that its +1 version costs", 1, len(LEVELS)),
        number("points", "How many such points: 1 or 2", 1, 2),
        switch("needs_tools", "Yes if the action is at −2 without tools"),
    ),
)


class Gear(Item, frozen=True, tag="points.gear"):
    """Equipment that a character owns. Its key is its name and bonus."""

    called = "{0.name} +{0.bonus}"

    name: Name
    action: Name
    """The action or roll that it helps."""
    bonus: Bonus
    quantity: Annotated[PositiveCount, Amount(things=True)] = 1

    @property
    def title(self) -> str:
        return f"{self.name} {signed(self.bonus)}"

    def stack_key(self) -> str:
        return match_key(self.title)


class GearInventory(Inventory[Gear]):
    """Only what the catalogue has, since an item must help with some action."""

    system = "points"
    kind = Gear
    sheet = PointsSheet
    noun = "equipment"
    money = "points"

    def make(self, books: Books, name: str, quantity: int) -> Gear:
        row, bonus = read_version(books, name)
        return Gear(row.name, row.action, bonus, quantity)


GEAR = GearInventory()


class Buy(Action, frozen=True, tag="points.buy"):
    """Buys one piece of equipment from the catalogue."""

    policy = Policy("player", "purchases")

    character: Id
    item: Typed
    """Its name, or the action that it helps."""
    bonus: Bonus = 1
    """A bonus written after the name wins over this one."""

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        row, bonus = read_version(turn.books, self.item, self.bonus)
        require_on_sale(turn.books, row)
        gear = Gear(row.name, row.action, bonus)
        cost = equipment_price(row, bonus)
        line = f"{gear} for {show_points(cost)}"
        currency_called(turn.books, "points").guard_arrears(turn, buyer, total_worth(cost))
        change = charge_points(turn.books, buyer, cost)
        card = Report(f"{buyer.name} asks to buy", [line])
        turn.ask_gm_if_strict(Terms(card.led_by_first_line(), (total_worth(cost),)))
        GEAR.add(turn.books, buyer, gear)
        now = f"{row.action} is now {signed(equipment_modifier(turn.books, buyer, row.action))}."
        title = f"{buyer.name} bought {gear.title}"
        return Report(title, [now], tone="good", figure=show_points(cost), working=[change])


def find_equipment(books: Books, name: str) -> Equipment:
    """Find an item by name or, given an action, the first item on sale that helps it."""
    if found := EQUIPMENT.meant_by(books, name):
        return found
    rows = EQUIPMENT.rows(books)
    if helping := _fitting(name, rows, lambda row: (row.action,)):
        return next((row for row in helping if is_on_sale(books, row)), helping[0])
    named = _fitting(name, rows, lambda row: (row.name, f"{row.name} ({row.action})"))
    if len(named) == 1:
        return named[0]
    return EQUIPMENT.get(books, name, "/points table lists what there is.")


def read_version(books: Books, text: str, otherwise: int = 1) -> tuple[Equipment, int]:
    """Read `Ropes`, or `Ropes +2` as cards write it."""
    name, plus, bonus = text.rpartition("+")
    if not plus or not bonus.strip().isdigit() or EQUIPMENT.find(books, text):
        return find_equipment(books, text), otherwise
    return find_equipment(books, name), read_whole(bonus, 0, TOP_BONUS, "A bonus")


def equipment_price(row: Equipment, bonus: int) -> Points:
    if bonus == 0 and not row.needs_tools:
        raise Refusal(f"{row.action} needs no tools, so there is no +0 {row.name}.")
    if (level := _level(row, bonus)) not in LEVELS:
        raise Refusal(
            f"{row.name} {signed(bonus)} would cost level {level}; levels run from 1 to 16."
        )
    return Points({level: row.points})


def equipment_modifier(
    books: Books, character: Character, action: str, *, boost: bool = False
) -> int:
    if counted := _gear_for(books, character, action):
        return min(TOP_BONUS, _stacked_bonus(counted))
    needs_tools = any(
        row.needs_tools
        for row in EQUIPMENT.rows(books)
        if match_key(row.action) == match_key(action)
    )
    if needs_tools and not boost:
        return WITHOUT_TOOLS
    return 0


def explain_bonus(books: Books, character: Character, typed: str, *, boost: bool) -> Report:
    PointsSheet.of(books, character)
    known = known_actions(books, character)
    fits = _fitting(typed, known, lambda action: (action,))
    if not fits:
        raise unknown_name("equipment for the action", typed, known)
    action = fits[0]
    counted = _gear_for(books, character, action)
    total = equipment_modifier(books, character, action, boost=boost)
    lines = [str(gear) for gear in counted]
    if _stacked_bonus(counted) > total > 0:
        lines.append(f"Equipment adds {TOP_BONUS} at most.")
    if not counted and total:
        lines.append("No tools and no boost.")
    elif not counted:
        lines.append("A boost (declared)." if boost else "No equipment.")
    return Report(
        f"{character.name}'s equipment", figure=f"{action} {signed(total)}", working=lines
    )


def known_actions(books: Books, character: Character) -> list[str]:
    things: list[Equipment | Gear] = [*EQUIPMENT.rows(books), *books.owned(Gear, character.id)]
    return list(dict.fromkeys(each.action for each in things))


def price_list(books: Books) -> list[Section]:
    """List the catalogue, with items that help and cost alike under one heading."""
    alike: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for row in EQUIPMENT.on_sale(books):
        heading = row.action
        if row.needs_tools:
            heading += " (−2 without tools)"
        alike[heading, _show_costs(row)].append(row.name)
    return [
        Section(heading, [", ".join(names), costs]) for (heading, costs), names in alike.items()
    ]


def bonuses_sold(row: Equipment) -> list[int]:
    lowest = 0 if row.needs_tools else 1
    return [bonus for bonus in range(lowest, TOP_BONUS + 1) if _level(row, bonus) in LEVELS]


def _show_costs(row: Equipment) -> str:
    bonuses = bonuses_sold(row)
    return " · ".join(f"+{bonus}: {show_points(equipment_price(row, bonus))}" for bonus in bonuses)


def _level(row: Equipment, bonus: int) -> int:
    """Give the level of point that a version costs."""
    if bonus == 0:
        return row.level - 1
    return row.level + LEVELS_PER_BONUS * (bonus - 1)


def _gear_for(books: Books, character: Character, action: str) -> list[Gear]:
    return [
        each
        for each in books.owned(Gear, character.id)
        if match_key(each.action) == match_key(action)
    ]


def _stacked_bonus(gear: list[Gear]) -> int:
    return sum(each.bonus * each.quantity for each in gear)


def _fitting(text: str, things: Sequence[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """List the things that have this very name or, failing any, have it loosely."""
    for key in (match_key, loose_key):
        wanted = key(text)
        if fits := [each for each in things if wanted in map(key, names(each))]:
            return fits
    return []
