"""Files in and out. Only Discord can move one, so these buttons go to the cogs' own routes."""

from collections.abc import Iterable

from cogs.ui.forms import Form, Picking, Question, Uploading
from cogs.ui.pages import DeskPage, Link, Pick, Row, Screen, ToCog, View
from rules.economy.catalogue import catalogues_on
from rules.engine import Books
from rules.features.registers import Register
from rules.imports.kinds import kinds_in
from rules.imports.table import ROSTER
from rules.text.words import capitalised
from rules.values.reader import Choice

EXPORT = "export"
TEMPLATE = "template"
UPLOAD = "upload"


class Files(DeskPage, frozen=True, tag="d.files"):
    """Import, and each kind of download."""

    def open(self, view: View) -> Screen:
        upload = Link("Upload", ToCog(UPLOAD), "primary")
        rows = [
            Row("Import", note="A spreadsheet or a backup. You see a preview first", link=upload),
            _export("roster", "Every sheet, to edit and bring back"),
            _export("ledger", "All that has happened"),
            _export("backup", "The whole campaign, for safe keeping"),
        ]
        links = [Link("Other lists", Lists()), Link("Blank templates", Templates())]
        return Screen("Files", rows=rows, links=links)


class Lists(DeskPage, frozen=True, tag="d.lists"):
    """The campaign's smaller spreadsheets."""

    def open(self, view: View) -> Screen:
        registers = view.books.declared(Register).values()
        rows = [_export(each.name, each.about) for each in registers]
        return Screen("Other lists", rows=rows, back=Files())


class Templates(DeskPage, frozen=True, tag="d.templates"):
    """A header to fill in, for each kind of spreadsheet."""

    def open(self, view: View) -> Screen:
        kinds = kinds_in(view.books.registry)
        choices = [
            Choice(name.capitalize(), name, capitalised(kinds[name].about))
            for name in _in_play(view.books)
        ]
        line = "Each is an empty spreadsheet with the right columns."
        menus = [Pick("What is it for?", ToCog(TEMPLATE), Picking(choices))]
        return Screen("Blank templates", lines=[line], menus=menus, back=Files())


def upload_form(kinds: Iterable[str]) -> Form:
    holds = Picking([Choice(kind.capitalize(), kind) for kind in kinds], least=0)
    questions = [
        Question("file", "File", Uploading(), "CSV, TSV or xlsx, or a backup"),
        Question("holds", "What it holds", holds, "Needed only if its columns do not tell"),
    ]
    return Form("Import a file", questions)


def _export(what: str, about: str) -> Row:
    return Row(what.capitalize(), note=about, link=Link("Download", ToCog(EXPORT, [what])))


def _in_play(books: Books) -> list[str]:
    catalogues = [each.name for each in catalogues_on(books)]
    return [ROSTER, *catalogues, *books.declared(Register)]
