"""The desk's pages for tables. They are written in their sheet, and only removed here."""

from cogs.desk.files.pages import EXPORT, UPLOAD
from cogs.ui.menus import with_short_id
from cogs.ui.pages import DeskPage, Do, Link, Option, Page, Screen, ToCog, View, short_id
from cogs.ui.paging import Start, paged_menu
from rules.engine import Books
from rules.house.records import RollTable
from rules.house.sheets.dependents import resting_on_table
from rules.house.sheets.registers import TABLES_SHEET
from rules.house.sheets.upkeep import MOST_NAMED, RemoveTable
from rules.text.icons import Icon
from rules.text.words import join_first, plural


class TablesPage(DeskPage, frozen=True, tag="d.tables"):
    """Lists them, by name."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        tables = view.books.owned(RollTable)
        options = [Option(each.name, TablePage(short_id(each.key)), _size(each)) for each in tables]
        return Screen(
            "Tables",
            lines=["To add or change one, download their sheet, edit it and upload it."],
            menus=[paged_menu("Open or remove one…", options, self.start, TablesPage)],
            links=[
                Link("Download", ToCog(EXPORT, [TABLES_SHEET.name]), "primary"),
                Link("Upload", ToCog(UPLOAD)),
            ],
            icon=Icon.SETTINGS,
        )


class TablePage(DeskPage, frozen=True, tag="d.roll_table"):
    """What uses one."""

    bulk = True

    table: str

    def fallback(self) -> Page:
        return TablesPage()

    def open(self, view: View) -> Screen:
        table = _table_at(view.books, self.table)
        screen = Screen(table.name, _size(table), back=TablesPage(), icon=Icon.SETTINGS)
        if resting := resting_on_table(view.books, table):
            screen.lines = [
                f"It cannot be removed while used by {join_first(resting, MOST_NAMED)}."
            ]
        else:
            screen.lines = ["Nothing uses it."]
            screen.links = [Link("Remove", RemoveTablePage(self.table), "danger")]
        return screen


class RemoveTablePage(DeskPage, frozen=True, tag="d.remove_table"):
    """Asks first."""

    table: str

    def fallback(self) -> Page:
        return TablesPage()

    def open(self, view: View) -> Do:
        return Do(RemoveTable(_table_at(view.books, self.table).name), TablesPage())


def _table_at(books: Books, address: str) -> RollTable:
    gone = "That table has been removed."
    return with_short_id(address, books.owned(RollTable), lambda each: each.key, gone)


def _size(table: RollTable) -> str:
    return plural(len(table.rows), "row")
