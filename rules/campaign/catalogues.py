"""The GM's own rows in each system's catalogues."""

from typing import ClassVar

from rules.core import Action, Books, Refusal, Report, Section, Turn
from rules.core.catalogue import Catalogue, Listing
from rules.core.words import plural
from rules.systems import SYSTEMS

CATALOGUES = {each.name: each for system in SYSTEMS for each in system.catalogues}


class Enlist(Action, frozen=True, tag="gm.enlist"):
    gm_only: ClassVar[bool] = True

    catalogue: str
    name: str
    cells: dict[str, str]

    def run(self, turn: Turn) -> Report:
        catalogue = CATALOGUES[self.catalogue]
        old = catalogue.find(turn.books, self.name)
        row = turn.books.put(catalogue.build(self.name, self.cells, old))
        title = (
            f"{row.name} is {'changed in' if old else 'added to'} the {catalogue.name} catalogue"
        )
        return Report(title, [figures(catalogue, row)])


class Delist(Action, frozen=True, tag="gm.delist"):
    gm_only: ClassVar[bool] = True

    catalogue: str
    name: str

    def run(self, turn: Turn) -> Report:
        catalogue = CATALOGUES[self.catalogue]
        row = catalogue.get(turn.books, self.name)
        if turn.books.at(row.ref) is None:
            raise Refusal(f"{row.name} is bundled, so it stays. You can change its figures.")
        turn.books.drop(row)
        bundled = catalogue.find(turn.books, self.name)
        effect = "The bundled figures apply again." if bundled else "Whoever has one keeps it."
        return Report(f"Your {row.name} is out of the {catalogue.name} catalogue", [effect])


def browse(books: Books, catalogue: Catalogue[Listing]) -> Report:
    rows = catalogue.rows(books)
    own, bundled = (
        [
            f"{row.name}: {figures(catalogue, row)}"
            for row in rows
            if bool(books.at(row.ref)) == ours
        ]
        for ours in (True, False)
    )
    sections = [Section("This campaign's", own), Section("Bundled", bundled)]
    return Report(f"The {catalogue.name} catalogue", [plural(len(rows), "row")], sections)


def figures(catalogue: Catalogue[Listing], row: Listing) -> str:
    shown = ((field.name.replace("_", " "), field.text(row)) for field in catalogue.fields)
    return " · ".join(f"{name} {text}" for name, text in shown if text)
