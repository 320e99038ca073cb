"""The catalogues that come with the bot, read through the same fields as a GM's own rows."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files

from rules.economy.catalogue import Catalogue, Listing
from rules.engine import Books
from rules.records.actors import THE_TABLE, Actor
from rules.records.index import RecordIndex
from rules.systems import REGISTRY


def _rows(catalogue: Catalogue[Listing], edition: str) -> Iterator[Listing]:
    stem = "-".join(filter(None, [catalogue.name, edition]))
    text = files("data.catalogues").joinpath(f"{stem}.csv").read_text("utf-8")
    new_campaign = Books(RecordIndex(), {}, REGISTRY, THE_TABLE)
    for row in csv.DictReader(text.splitlines()):
        yield catalogue.build(new_campaign, row["name"], row)


def _by_edition() -> dict[str, RecordIndex]:
    rows: defaultdict[str, list[Listing]] = defaultdict(list)
    for catalogue in REGISTRY.all(Catalogue).values():
        for edition in catalogue.editions:
            rows[edition] += _rows(catalogue, edition)
    return {edition: RecordIndex(listed) for edition, listed in rows.items()}


BUNDLED = _by_edition()


def open_books(saved: RecordIndex, viewer: Actor) -> Books:
    """Start a draft over a campaign's records, with the bundled rows and every system."""
    return Books(saved, BUNDLED, REGISTRY, viewer)
