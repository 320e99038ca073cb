"""The catalogues that come with the bot, read through the same fields as a GM's own rows."""

import csv
from collections.abc import Iterator
from importlib.resources import files

from rules.core import Books
from rules.core.catalogue import Listing
from rules.core.characters import Actor
from rules.core.index import RecordIndex
from rules.systems import REGISTRY


def _rows() -> Iterator[Listing]:
    for name, catalogue in REGISTRY.catalogues.items():
        text = files("data.catalogues").joinpath(f"{name}.csv").read_text("utf-8")
        for row in csv.DictReader(text.splitlines()):
            yield catalogue.build(row["name"], row)


BUNDLED = RecordIndex(_rows())


def open_books(saved: RecordIndex, viewer: Actor) -> Books:
    """Start a draft over a campaign's records, with the bundled rows and every system."""
    return Books(saved, BUNDLED, REGISTRY, viewer)
