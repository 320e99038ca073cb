"""A GM adds, edits or removes one activity, without a spreadsheet."""

from typing import Annotated

from msgspec import Meta

from rules.engine import GM_ONLY, Action, Books, Character, Name, Report, Terms, Turn
from rules.house.activities import cards
from rules.house.activities.actions import activity_called
from rules.house.records import Activity, Project, Repeating, Written
from rules.house.sheets.registers import ACTIVITIES_SHEET
from rules.house.sheets.review import review
from rules.text.icons import Icon


class SaveActivity(Action, frozen=True, tag="gm.save_activity"):
    """Writes some cells of its row. The others stay as they are."""

    policy = GM_ONLY
    icon = Icon.SETTINGS

    name: Name
    cells: Annotated[dict[Name, Written], Meta(max_length=20)]

    def run(self, turn: Turn) -> Report:
        ACTIVITIES_SHEET.write(turn, {**self.cells, "activity": self.name})
        turn.routine = True  # Its card can warn of free money, which is not for the table.
        activity = activity_called(turn.books, self.name)
        return Report(f"Activity saved: {activity.name}", [], list(review(turn.books)))


class RemoveActivity(Action, frozen=True, tag="gm.remove_activity"):
    """Projects are kept, and go on if it comes back. Repeats stop at the cycle's end."""

    policy = GM_ONLY
    icon = Icon.SETTINGS

    name: Name

    def run(self, turn: Turn) -> Report:
        books = turn.books
        activity = activity_called(books, self.name)
        working = owners_of(books, Project, activity)
        repeating = owners_of(books, Repeating, activity)
        card = cards.removing(activity, working, repeating)
        turn.confirm("Remove it", Terms(card, tuple(each.id for each in [*working, *repeating])))
        books.drop(activity)
        turn.routine = activity.who == "GMs"
        return Report(f"Activity removed: {activity.name}")


def owners_of(books: Books, kind: type[Project | Repeating], activity: Activity) -> list[Character]:
    characters = books.every(Character) if books.has_any(kind) else []
    return [each for each in characters if books.find(kind, each.id, activity.key)]
