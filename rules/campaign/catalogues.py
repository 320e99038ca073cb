"""The GM's own rows in each system's catalogues."""

from rules.core import GM_ONLY, Action, Books, Name, Refusal, Report, Section, Turn, Typed
from rules.core.amounts import read_choice
from rules.core.catalogue import Catalogue, Listing
from rules.core.words import plural


class Enlist(Action, frozen=True, tag="gm.enlist"):
    """Adds a row to a catalogue, or changes the cells given in one that it has."""

    policy = GM_ONLY

    catalogue: Typed
    name: Typed
    cells: dict[Name, Typed]

    def run(self, turn: Turn) -> Report:
        catalogue = catalogue_called(turn.books, self.catalogue)
        old = catalogue.find(turn.books, self.name)
        row = turn.books.put(catalogue.build(self.name, self.cells, old))
        verb = "changed in" if old else "added to"
        title = f"{row.name} is {verb} the {catalogue.name} catalogue"
        return Report(title, [figures(catalogue, row)])


class Delist(Action, frozen=True, tag="gm.delist"):
    """Removes one of the campaign's own rows."""

    policy = GM_ONLY

    catalogue: Typed
    name: Typed

    def run(self, turn: Turn) -> Report:
        catalogue = catalogue_called(turn.books, self.catalogue)
        row = catalogue.get(turn.books, self.name)
        if turn.books.at(row.ref) is None:
            raise Refusal(f"{row.name} is bundled, so it stays. You can change its figures.")
        turn.books.drop(row)
        bundled = catalogue.find(turn.books, self.name)
        effect = "The bundled figures apply again." if bundled else "Whoever has one keeps it."
        return Report(f"Your {row.name} is out of the {catalogue.name} catalogue", [effect])


def catalogue_called(books: Books, name: str) -> Catalogue[Listing]:
    catalogues = books.registry.catalogues
    return catalogues[read_choice(name, tuple(catalogues))].as_written_in(books)


def browse(books: Books, catalogue: Catalogue[Listing]) -> Report:
    rows = catalogue.rows(books)
    own: list[str] = []
    bundled: list[str] = []
    for row in rows:
        lines = own if books.at(row.ref) else bundled
        lines.append(f"{row.name}: {figures(catalogue, row)}")
    sections = [Section("This campaign's", own), Section("Bundled", bundled)]
    return Report(f"The {catalogue.name} catalogue", [plural(len(rows), "row")], sections)


def figures(catalogue: Catalogue[Listing], row: Listing) -> str:
    shown = {field.name.replace("_", " "): field.text(row) for field in catalogue.fields}
    return " · ".join(f"{name} {text}" for name, text in shown.items() if text)
