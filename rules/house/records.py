"""The rows of the three sheets. Formulas and amounts are kept as the GM wrote them."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.economy.money import MOST_COUNTED
from rules.engine import Books, Name, Record, Value
from rules.records.stored import NameOrBlank
from rules.text.facts import Facts, Labels, Unsaid

HOUSE = "house"
MOST_ROWS_IN_A_TABLE = 500
LONGEST_WRITTEN = 1000

Written = Annotated[str, Meta(max_length=LONGEST_WRITTEN)]
Figure = Annotated[int, Meta(ge=-MOST_COUNTED, le=MOST_COUNTED)]
Answers = Annotated[dict[Name, Written], Meta(max_length=10)]
"""What a player typed for each of an activity's questions."""


def with_item(activity: str, item: str | None) -> str:
    """Name an activity with the item that was asked for, as in `Craft: Longsword`."""
    return f"{activity}: {item}" if item else activity


class Counter(Record, frozen=True, tag="house.counter"):
    """Something that each character has a number of. Its key is an id, so it can be renamed."""

    called = "Counter {0.name}"

    name: Name
    start: Figure = 0
    least: Figure = 0
    most: Figure = MOST_COUNTED
    each_cycle: Written = ""
    """A formula for its new value at a cycle's end."""
    tradeable: bool = False

    def facts_in(self, books: Books) -> Facts:
        return {
            "start": self.start,
            "min": self.least,
            "max": self.most if self.most < MOST_COUNTED else None,
            "each cycle": self.each_cycle,
            "tradeable": self.tradeable,
            "name": self.name,
        }


class Activity(Record, frozen=True, tag="house.activity"):
    """Something that a character can do with no GM. Its key is its name's `match_key`."""

    called = "Activity {0.name}"
    labels = Labels(
        {
            each: each
            for each in ("asks", "needs", "limit", "cost", "roll", "goal", "upfront", "gives")
        },
        about="description",
        who="for",
        approval="in need of a GM's approval",
    )

    name: Name
    about: Written = ""
    who: Literal["players", "GMs"] = "players"
    asks: Written = ""
    needs: Written = ""
    limit: NameOrBlank = ""
    cost: Written = ""
    roll: Written = ""
    goal: Written = ""
    upfront: Written = ""
    gives: Written = ""
    approval: bool = False


class TableRow(Value, frozen=True, omit_defaults=True):
    """A band that starts at `reached`, or else one lot among others, by its `weight`."""

    when: Written = ""
    reached: Figure | None = None
    weight: Annotated[int, Meta(ge=1, le=MOST_COUNTED)] = 1
    gives: Written = ""
    text: Written = ""


class RollTable(Record, frozen=True, tag="house.table"):
    """Bands, a random draw or a lookup. Its key is its name as a formula writes it."""

    called = "Table {0.name}"

    name: Name
    rows: Annotated[tuple[TableRow, ...], Meta(max_length=MOST_ROWS_IN_A_TABLE)] = ()

    def facts_in(self, books: Books) -> Facts:
        """A card is no place for its rows, which can be many, and a surprise."""
        return {"rows": Unsaid(self.rows, f"{len(self.rows):,}")}

    @property
    def has_bands(self) -> bool:
        return any(row.reached is not None for row in self.rows)


class Project(Record, frozen=True, tag="house.project"):
    """An activity with a goal, which its owner has begun. It shares that one's key."""

    called = "{0.title}"
    labels = Labels(progress="progress")
    undone = "in order"

    name: Name
    answers: Answers
    goal: Annotated[int, Meta(ge=1, le=MOST_COUNTED)]
    progress: Annotated[int, Meta(ge=0, le=MOST_COUNTED)] = 0

    @property
    def title(self) -> str:
        return with_item(self.name, self.answers.get("item"))

    @property
    def is_finished(self) -> bool:
        return self.progress >= self.goal

    def undone_to(self, books: Books, restored: Record | None) -> tuple[str, str] | None:
        return None if restored else ("loses", f"their progress on {self.title}")


class Repeating(Record, frozen=True, tag="house.repeating"):
    """An activity that its owner tries at each cycle's end. It shares that one's key."""

    called = "Repeating {0.name}"
    labels = Labels(vouched="allowed by a GM")

    name: Name
    answers: Answers
    vouched: bool = False
    """A GM set it or approved it."""
