"""Reading and writing a campaign's values through its spreadsheets."""

import csv
import io

from tests.support.imports import Preview


async def exported(gm, what):
    return list(csv.DictReader(io.StringIO((await gm.exports(what)).decode("utf-8-sig"))))


async def cell(gm, name, column):
    return next(row[column] for row in await exported(gm, "roster") if row["name"] == name)


async def imported(gm, header, *row):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), row])
    await (await Preview(gm).of(text.getvalue())).accept()
