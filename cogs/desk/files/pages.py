"""Files in and out. Only Discord can move one, so these buttons go to the cogs' own routes."""

from collections.abc import Iterable

from cogs.ui.forms import Form, Picking, Question, Uploading
from cogs.ui.pages import DeskPage, Link, Pick, Screen, ToCog, View
from rules.economy.catalogue import catalogues_on
from rules.economy.money import currencies_on
from rules.engine import Books
from rules.features.registers import Register
from rules.imports.kinds import REGISTER_TITLES, Kind, kinds_on
from rules.text.words import capitalised
from rules.values.reader import Choice

EXPORT = "export"
DOWNLOAD = "download"
TEMPLATE = "template"
UPLOAD = "upload"


class Files(DeskPage, frozen=True, tag="d.files"):
    """Import, and each kind of download."""

    def open(self, view: View) -> Screen:
        downloads = [
            Choice("Roster", "roster", "Every character, to edit and upload again"),
            Choice("Ledger", "ledger", "All that has happened"),
            Choice("Backup", "backup", "The whole campaign, for safe keeping"),
        ]
        lists = {each.name for each in catalogues_on(view.books) if each.lists_items}
        registers = view.books.declared(Register).values()
        lists |= {each.name for each in registers if not each.linked or any(each.rows(view.books))}
        downloads += [_choice(each) for each in kinds_offered(view.books) if each.name in lists]
        return Screen(
            "Files",
            lines=["Upload a spreadsheet of characters or prices, or a backup."],
            working=["You see a preview before anything changes."],
            links=[Link("Upload", ToCog(UPLOAD), "primary"), Link("Blank templates", Templates())],
            menus=[Pick("Download…", ToCog(DOWNLOAD), Picking(downloads))],
            menus_last=True,
        )


class Templates(DeskPage, frozen=True, tag="d.templates"):
    """A header to fill in, for each kind of spreadsheet."""

    def open(self, view: View) -> Screen:
        choices = [_choice(each) for each in kinds_offered(view.books)]
        line = "Each is an empty spreadsheet with the right columns."
        menus = [Pick("What is it for?", ToCog(TEMPLATE), Picking(choices))]
        return Screen("Blank templates", lines=[line], menus=menus, back=Files())


def upload_form(kinds: Iterable[str]) -> Form:
    holds = Picking([Choice(_label(kind), kind) for kind in kinds], least=0)
    questions = [
        Question("file", "File", Uploading(), "A spreadsheet or a backup"),
        Question("holds", "What it holds", holds, "Leave it empty, and the bot will guess"),
    ]
    return Form("Import a file", questions)


def kinds_offered(books: Books) -> list[Kind]:
    """The campaign's lists, but for its rules, are of money and goods, which some games lack."""
    unused = () if currencies_on(books) else books.declared(Register)
    return [each for each in kinds_on(books) if each.is_linked or each.name not in unused]


def _choice(kind: Kind) -> Choice:
    return Choice(_label(kind.name), kind.name, capitalised(kind.about))


def _label(kind: str) -> str:
    return REGISTER_TITLES.get(kind, kind).capitalize()
