"""Equipment: what it costs, and what it adds to a roll."""

from typing import Annotated

from msgspec.structs import replace

from rules.core import (
    Action,
    Books,
    Character,
    Policy,
    Refusal,
    Report,
    Section,
    Stack,
    Terms,
    Turn,
)
from rules.core.amounts import read_whole
from rules.core.catalogue import Catalogue, Listing
from rules.core.fields import Field, number, switch
from rules.core.refusal import require_range
from rules.core.reversal import Amount
from rules.core.words import match_key, read_name, signed, unknown_name, with_quantity
from rules.points.points import LEVELS, Points, show, units
from rules.points.sheet import PointsSheet, charge

TOP_BONUS = 3
WITHOUT_TOOLS = -2
LEVELS_PER_BONUS = 2
MOST_KINDS = 1000


class Equipment(Listing, frozen=True, tag="points.equipment"):
    action: str
    level: int
    points: int = 1
    needs_tools: bool = False


EQUIPMENT = Catalogue(
    "equipment",
    "Points equipment, such as a weapon, armour, a vehicle or an animal",
    Equipment,
    (
        Field("action", "The action or roll that it helps", read_name),
        number("level", "The level of point that its +1 version costs", 1, len(LEVELS)),
        number("points", "How many such points: 1 or 2", 1, 2),
        switch("needs_tools", "Yes if the action is at −2 without tools"),
    ),
)


class Gear(Stack, frozen=True, tag="points.gear"):
    name: str
    action: str
    bonus: int
    quantity: Annotated[int, Amount(things=True)] = 1

    def __str__(self) -> str:
        return with_quantity(self.quantity, f"{self.name} {signed(self.bonus)}")


class Buy(Action, frozen=True, tag="points.buy"):
    policy = Policy("player", "purchases")

    character: int
    item: str
    bonus: int = 1

    def run(self, turn: Turn) -> Report:
        buyer, (row, bonus) = (
            turn.acting(self.character),
            version(turn.books, self.item, self.bonus),
        )
        gear, cost = Gear(row.name, row.action, bonus), price(row, bonus)
        line, change = f"{gear} for {show(cost)}", charge(turn.books, buyer, cost)
        turn.ask_gm_if_strict(Terms(Report(f"{buyer.name} asks to buy", [line]), (units(cost),)))
        equip(turn.books, buyer, gear)
        now = f"{row.action} is now {signed(modifier(turn.books, buyer, row.action))}."
        return Report(f"{buyer.name} buys", [line, change, now], tone="good")


class HandOver(Action, frozen=True, tag="points.hand_over"):
    """Gives one piece of equipment away or, with no one to take it, discards it."""

    policy = Policy("player", "transfers")

    character: int
    item: str
    to: int | None = None

    def run(self, turn: Turn) -> Report:
        owner = turn.acting(self.character)
        held = _held(turn.books, owner, self.item)
        gear = replace(held, quantity=1)
        turn.books.take(held, 1)
        if self.to is None:
            card = Report(f"Discard {gear}?", ["It brings no points."])
            turn.confirm("Discard", Terms(card, (gear.key,)))
            return Report(f"{owner.name} discards", [str(gear)])
        taker = turn.character(self.to)
        lines = [f"{gear} to {taker.name}"]
        terms = Terms(Report(f"{owner.name} asks to give", lines), (gear.key,))
        turn.allow_transfer(owner, taker, terms)
        turn.books.put(PointsSheet.opened(turn.books, taker))
        equip(turn.books, taker, gear)
        return Report(f"{owner.name} gives", lines)


def listed(books: Books, name: str) -> Equipment:
    """Find an item by name or, given an action, the first item that helps it."""
    if found := EQUIPMENT.find(books, name):
        return found
    for_action = (row for row in EQUIPMENT.rows(books) if match_key(row.action) == match_key(name))
    return next(for_action, None) or EQUIPMENT.get(
        books, name, "/points table lists what there is."
    )


def version(books: Books, text: str, otherwise: int = 1) -> tuple[Equipment, int]:
    """Read `Ropes`, or `Ropes +2` as cards write it."""
    name, plus, bonus = text.rpartition(" +")
    if not plus or EQUIPMENT.find(books, text):
        return listed(books, text), otherwise
    return listed(books, name), read_whole(bonus, 0, TOP_BONUS, "A bonus")


def price(row: Equipment, bonus: int) -> Points:
    if require_range(bonus, 0, TOP_BONUS, "A bonus") == 0 and not row.needs_tools:
        raise Refusal(f"{row.action} needs no tools, so there is no +0 {row.name}.")
    if (level := _level(row, bonus)) not in LEVELS:
        raise Refusal(
            f"{row.name} {signed(bonus)} would cost level {level}; levels run from 1 to 16."
        )
    return Points({level: row.points})


def equip(books: Books, owner: Character, gear: Gear) -> None:
    key = match_key(f"{gear.name} +{gear.bonus}")
    held = books.find(Gear, owner.id, key)
    if held is None and books.count(Gear, owner.id) >= MOST_KINDS:
        raise Refusal(f"{owner.name} has {MOST_KINDS:,} kinds of item. /points discard some.")
    books.put(
        gear, owner=owner.id, key=key, quantity=gear.quantity + (held.quantity if held else 0)
    )


def modifier(books: Books, character: Character, action: str, *, boost: bool = False) -> int:
    if counted := _counted(books, character, action):
        return min(TOP_BONUS, sum(gear.bonus for gear in counted))
    starred = any(
        row.needs_tools
        for row in EQUIPMENT.rows(books)
        if match_key(row.action) == match_key(action)
    )
    return WITHOUT_TOOLS if starred and not boost else 0


def explain_bonus(books: Books, character: Character, typed: str, *, boost: bool) -> Report:
    PointsSheet.of(books, character)
    known = {match_key(each): each for each in actions(books, character)}
    if (action := known.get(match_key(typed))) is None:
        raise unknown_name("equipment for the action", typed, known.values())
    counted = _counted(books, character, action)
    total = modifier(books, character, action, boost=boost)
    lines = [str(replace(gear, quantity=1)) for gear in counted]
    if sum(gear.bonus for gear in counted) > total > 0:
        lines.append(f"Equipment adds {TOP_BONUS} at most.")
    if not counted and total:
        lines.append("No tools and no boost.")
    elif not counted:
        lines.append("A boost (declared)." if boost else "No equipment.")
    return Report(f"{character.name}: {action} {signed(total)}", lines)


def actions(books: Books, character: Character) -> list[str]:
    things: list[Equipment | Gear] = [*EQUIPMENT.rows(books), *books.owned(Gear, character.id)]
    return list(dict.fromkeys(each.action for each in things))


def price_list(books: Books) -> list[Section]:
    sections: dict[tuple[str, str], list[str]] = {}
    for row in EQUIPMENT.rows(books):
        versions = (
            bonus
            for bonus in range(not row.needs_tools, TOP_BONUS + 1)
            if _level(row, bonus) in LEVELS
        )
        costs = " · ".join(f"+{bonus}: {show(price(row, bonus))}" for bonus in versions)
        sections.setdefault(
            (row.action + (" (−2 without tools)" if row.needs_tools else ""), costs), []
        ).append(row.name)
    return [
        Section(action, [", ".join(names), costs]) for (action, costs), names in sections.items()
    ]


def _level(row: Equipment, bonus: int) -> int:
    return row.level + (LEVELS_PER_BONUS * (bonus - 1) if bonus else -1)


def _counted(books: Books, character: Character, action: str) -> list[Gear]:
    """List the best of each kind of item, since only different kinds stack."""
    helping = (
        each
        for each in books.owned(Gear, character.id)
        if match_key(each.action) == match_key(action)
    )
    return list(
        {match_key(g.name): g for g in sorted(helping, key=lambda gear: gear.bonus)}.values()
    )


def _held(books: Books, owner: Character, text: str) -> Gear:
    owned = books.owned(Gear, owner.id)
    fits = [each for each in owned if match_key(text) in (each.key, match_key(each.name))]
    if len(fits) > 1:
        raise Refusal(f"Say which: {' or '.join(each.key for each in fits)}.")
    if not fits:
        raise unknown_name(
            f"equipment of {owner.name}'s called", text, [each.name for each in owned]
        )
    return fits[0]
