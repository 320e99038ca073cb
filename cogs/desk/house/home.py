"""The desk's House rules page, which leads to each of the three sheets."""

from collections.abc import Iterator, Sequence

from cogs.desk.files.pages import DOWNLOAD, UPLOAD
from cogs.desk.house.activities import ABOUT_ACTIVITIES, ActivitiesPage
from cogs.desk.house.counters import ABOUT_COUNTERS, CountersPage
from cogs.desk.house.tables import ABOUT_TABLES, TablesPage
from cogs.desk.setup.ready_made import ready_made_menu
from cogs.render.markup import shortened
from cogs.ui.forms import Picking
from cogs.ui.pages import DeskPage, Link, Pick, Row, Screen, ToCog, View
from rules.house.records import Activity, Counter, RollTable
from rules.house.sheets.uses import Rule
from rules.text.icons import Icon
from rules.values.reader import Choice

_LONGEST_NOTE = 70
_SHEETS = (
    Choice("Counters", "counters", "To edit, and upload again"),
    Choice("Activities", "activities", "To edit, and upload again"),
    Choice("Tables", "tables", "To edit, and upload again"),
)


class HouseRulesPage(DeskPage, frozen=True, tag="d.house"):
    """What the table has of its own."""

    def open(self, view: View) -> Screen:
        return Screen(
            "House rules",
            rows=[
                _row("Counters", ABOUT_COUNTERS, view.books.owned(Counter)),
                _row("Activities", ABOUT_ACTIVITIES, view.books.owned(Activity)),
                _row("Tables", ABOUT_TABLES, view.books.owned(RollTable)),
            ],
            links=list(_links(view)),
            menus=[
                Pick("Download a spreadsheet…", ToCog(DOWNLOAD), Picking(_SHEETS)),
                ready_made_menu(view, "d.house"),
            ],
            menus_last=True,
            icon=Icon.SETTINGS,
        )


def _row(sheet: str, about: str, rules: Sequence[Rule]) -> Row:
    names = ", ".join(each.name for each in rules)
    return Row(sheet, about, shortened(names, _LONGEST_NOTE) or "None yet")


def _links(view: View) -> Iterator[Link]:
    yield Link("Counters", CountersPage(), "primary")
    yield Link("Activities", ActivitiesPage())
    if view.books.has_any(RollTable):
        yield Link("Tables", TablesPage())
    yield Link("Upload a spreadsheet", ToCog(UPLOAD))
