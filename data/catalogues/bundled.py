"""The catalogues that come with the bot, read through the same fields as a GM's own rows."""

import csv
from collections.abc import Iterator
from importlib.resources import files

from rules.campaign.catalogues import CATALOGUES
from rules.core.catalogue import Listing
from rules.core.records import RecordIndex


def _rows() -> Iterator[Listing]:
    for name, catalogue in CATALOGUES.items():
        text = files("data").joinpath("catalogues", f"{name}.csv").read_text("utf-8")
        for row in csv.DictReader(text.splitlines()):
            yield catalogue.build(row["name"], row)


BUNDLED = RecordIndex(_rows())
