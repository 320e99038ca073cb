"""Equipment: the catalogue, what characters own of it, and finding either by name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, NamedTuple

from rules.economy.catalogue import ITEM_FIELDS, Catalogue, ItemListing, is_on_sale
from rules.economy.inventory import Merchandise
from rules.engine import Books, Character, Name, Refusal
from rules.points import book
from rules.points.book import LEVELS, LISTED_BONUS, Points
from rules.points.notation import ABOUT_POINTS, BONUS, read_level
from rules.points.sheet import PointLevel
from rules.records.reversal import Amount
from rules.records.stored import NameOrBlank, PositiveCount
from rules.text.names import all_named, find_named, loose_key, match_key, unknown_name
from rules.text.words import plural, signed
from rules.values.fields import Field, switch
from rules.values.readers import A_NAME, Plain, Whole

_POINTS_IN_A_COST = Whole("Points", 1, book.MOST_IN_A_COST)

Bonus = Annotated[int, BONUS.bounds]


class Equipment(ItemListing, frozen=True, tag="points.equipment"):
    """A kind of item that can be bought, in versions from +0 or +1 to +3."""

    legend = ABOUT_POINTS

    action: Name
    """The action or roll that it helps."""
    level: PointLevel
    """The level of point that its +1 version costs."""
    points: Annotated[int, _POINTS_IN_A_COST.bounds] = 1
    """How many such points it costs."""
    needs_tools: bool = False

    @property
    def in_words(self) -> Mapping[str, str]:
        return {
            "action": f"{signed(LISTED_BONUS)} to {self.action}",
            "level": f"Costs {plural(self.points, 'point')} of size {self.level}",
            "points": "",
            "needs_tools": f"With no tools, that roll is at {signed(book.WITHOUT_TOOLS)}",
        }

    @property
    def filed_under(self) -> str:
        return self.action

    @property
    def searched(self) -> str:
        return " ".join([self.key, match_key(self.action), *map(signed, self.bonuses_sold())])

    @property
    def ware_count(self) -> int:
        return len(self.bonuses_sold())

    @property
    def label(self) -> str:
        return f"{self.name} ({self.action})"

    def lookups(self) -> list[str]:
        return [*super().lookups(), *map(_also_called, (self.action, self.label))]

    def bonuses_sold(self) -> list[int]:
        made = book.bonuses_made(needs_tools=self.needs_tools)
        return [bonus for bonus in made if book.cost_level(self.level, bonus) in LEVELS]

    def cost(self, bonus: int = LISTED_BONUS) -> Points:
        if bonus not in book.bonuses_made(needs_tools=self.needs_tools):
            raise Refusal(f"{self.action} needs no tools, so there is no +0 {self.name}.")
        level = book.cost_level(self.level, bonus)
        if level not in LEVELS:
            problem = f"{self.gear(bonus)} would cost level {level}"
            raise Refusal(f"{problem}; levels run from 1 to {len(LEVELS)}.")
        return Points({level: self.points})

    def gear(self, bonus: int, quantity: int = 1) -> "Gear":
        return Gear(self.name, self.action, bonus, quantity)


EQUIPMENT = Catalogue(
    "equipment",
    "Points equipment, such as a weapon, armour, a vehicle or an animal",
    Equipment,
    (
        Field("action", "The action or roll that it helps", A_NAME),
        Field("level", "The level of point that its +1 version costs", Plain(read_level)),
        Field("points", "How many such points: 1 or 2", _POINTS_IN_A_COST),
        switch(
            "needs_tools", f"Yes if the action is at {signed(book.WITHOUT_TOOLS)} without tools"
        ),
        *ITEM_FIELDS,
    ),
)


class Gear(Merchandise, frozen=True, tag="points.gear"):
    """Equipment that a character owns. Its key is its name and bonus."""

    called = "{0.title}"

    name: Name
    action: NameOrBlank
    """The action or roll that it helps. Treasure helps none."""
    bonus: Bonus
    quantity: Annotated[PositiveCount, Amount(things=True)] = 1

    @property
    def title(self) -> str:
        return f"{self.name} {signed(self.bonus)}" if self.action else self.name

    def stack_key(self) -> str:
        return match_key(self.title)


class ActionModifier(NamedTuple):
    """What a character's equipment, or their lack of tools, does to one action."""

    action: str
    total: int
    gear: Sequence[Gear]
    boost: bool

    @property
    def is_capped(self) -> bool:
        return sum(_bonuses(self.gear)) > book.TOP_BONUS


def modifier_for(
    books: Books, character: Character, action: str, *, boost: bool = False
) -> ActionModifier:
    return modifiers_for(books, character, [action], boost=boost)[0]


def modifiers_for(
    books: Books, character: Character, actions: Iterable[str], *, boost: bool = False
) -> list[ActionModifier]:
    """Read the catalogue and the character's gear once, however many actions there are."""
    with_tools = {match_key(row.action) for row in EQUIPMENT.rows(books) if row.needs_tools}
    gear_by_action: defaultdict[str, list[Gear]] = defaultdict(list)
    for stack in books.owned(Gear, character.id):
        gear_by_action[match_key(stack.action)].append(stack)
    modifiers = []
    for action in actions:
        key = match_key(action)
        gear = gear_by_action[key]
        total = book.equipment_modifier(_bonuses(gear), needs_tools=key in with_tools, boost=boost)
        modifiers.append(ActionModifier(action, total, gear, boost))
    return modifiers


def idle_among(books: Books, buyer: Character, wanted: Iterable[Gear]) -> list[Gear]:
    """Pick out the pieces that would raise no modifier, were these bought one after another."""
    bonuses: defaultdict[str, list[int]] = defaultdict(list)
    for stack in books.owned(Gear, buyer.id):
        bonuses[match_key(stack.action)] += _bonuses([stack])
    idle = []
    for stack in wanted:
        owned = bonuses[match_key(stack.action)]
        left = stack.quantity
        while left and not book.adds_nothing(stack.bonus, owned):
            owned.append(stack.bonus)
            left -= 1
        if left:
            idle.append(Gear(stack.name, stack.action, stack.bonus, left))
    return idle


def known_actions(books: Books, character: Character) -> list[str]:
    things: list[Equipment | Gear] = [*EQUIPMENT.rows(books), *books.owned(Gear, character.id)]
    return list(dict.fromkeys(each.action for each in things if each.action))


def action_called(books: Books, character: Character, text: str) -> str:
    known = known_actions(books, character)
    if fits := all_named(text, known):
        return fits[0]
    raise unknown_name("equipment for the action", text, known)


def find_equipment(books: Books, name: str) -> Equipment:
    """Find an item by name or, given an action, the first item on sale that helps it."""
    if found := EQUIPMENT.meant_by(books, name):
        return found
    rows = EQUIPMENT.having(books, _also_called(name))
    if helping := all_named(name, rows, lambda row: row.action):
        return next((row for row in helping if is_on_sale(books, row)), helping[0])
    if labelled := find_named(name, rows, lambda row: row.label):
        return labelled
    return EQUIPMENT.get(books, name)


def read_version(books: Books, text: str, otherwise: int = LISTED_BONUS) -> tuple[Equipment, int]:
    """Read `Ropes`, or `Ropes +2` as cards write it. A row's own name may end in a bonus too."""
    name, plus, bonus = text.rpartition("+")
    is_a_rows_name = EQUIPMENT.find(books, text) and not EQUIPMENT.find(books, name)
    if plus and bonus.strip().isdigit() and not is_a_rows_name:
        return find_equipment(books, name), BONUS.read(books, bonus)
    return find_equipment(books, text), otherwise


def _also_called(text: str) -> str:
    return f"also {loose_key(text)}"


def _bonuses(gear: Iterable[Gear]) -> list[int]:
    return [stack.bonus * stack.quantity for stack in gear]
