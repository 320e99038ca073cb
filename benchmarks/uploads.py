"""Peak memory for the uploads that cost most, each sent to a bot that has just started."""

import gzip
import io
import re
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

from openpyxl import Workbook

from benchmarks.harness import Figure, running
from benchmarks.seeding import CELLS, GM, seed
from data.backups.sizing import MOST_UNPACKED_UPLOAD
from data.backups.writing import write_backup
from data.files import spreadsheets
from data.tables.ledger import Ledger

MOST_MEGABYTES = 500
RECORD = b'{"is":"campaign.character","owner":1000001,"key":"","name":"A"}'
MAIN = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
SHEET = "xl/worksheets/sheet1.xml"


def backup(records=b"", entries=b""):
    head = b'"format":"ledgerdemain campaign","version":2,"name":"A","server":1'
    lists = b'"people":[[1,null,null]],"requests":[],"records":[%b],"entries":[%b]'
    return gzip.compress(b"{%b,%b}" % (head, lists % (records, entries)), 1)


def repeated(item, size):
    return (item + b",") * (size // (len(item) + 1)) + item


def one_long_entry(value, size):
    change = b'["wealth.sheet","",null,{"purses":[%b]}]' % repeated(value, size)
    part = b'"entry":1,"owner":1,"summary":"","rolls":[],"reverses":[],"follows":null'
    entry = b'"number":1,"time":0,"person":1,"approver":null,"kind":"a","report":{"title":"A"}'
    return backup(entries=b'{"entry":{%b},"parts":[{%b,"changes":[%b]}]}' % (entry, part, change))


def workbook(rows=(["name"], ["A"]), members=None):
    book, plain, file = Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        contents = {name: old.read(name) for name in old.namelist()} | (members or {})
        for name, content in contents.items():
            new.writestr(name, content)
    return file.getvalue()


def one_text_in_every_cell():
    cell = b'<c t="inlineStr"><is><t>%b</t></is></c>' % ("𝄞" + "a" * 4000).encode()
    rows = b'<row><c t="inlineStr"><is><t>name</t></is></c></row>' + b"<row>%b</row>" % cell * 9999
    sheet = b"<worksheet %b><sheetData>%b</sheetData></worksheet>" % (MAIN, rows)
    return workbook(members={SHEET: sheet})


def many_styles():
    lists = b"<fonts>%b</fonts><borders>%b</borders>" % (b"<font/>" * 90_000, b"<border/>" * 90_000)
    return workbook(members={"xl/styles.xml": b"<styleSheet %b>%b</styleSheet>" % (MAIN, lists)})


def full_roster(**more):
    cells = CELLS | more
    rows = ([f"Hero {number}", *cells.values()] for number in range(spreadsheets.MOST_ROWS))
    return [["name", *cells], *rows]


def full_workbook():
    return workbook(full_roster(**{f"note {number}": number for number in range(55)}))


UPLOADS = {
    "a backup of one record repeated": ("a.gz", lambda: backup(repeated(RECORD, 240_000_000))),
    "a backup of 10,000,000 empty entries": (
        "a.gz",
        lambda: backup(entries=repeated(b'{"entry":0,"parts":0}', 220_000_000)),
    ),
    "a backup with the longest entry allowed": (
        "a.gz",
        lambda: one_long_entry(b'{"a":0}', 6_500_000),
    ),
    "5 MB of CSV in one row": ("a.csv", lambda: b"name\n" + repeated(b"\x80", 4_999_000)),
    "a roster of 10,000 rows": ("a.csv", lambda: spreadsheets.write_csv(full_roster())),
    "a roster of 10,000 rows, with 5 MB of lists": (
        "a.csv",
        lambda: spreadsheets.write_csv(full_roster(wealth=",".join(["+1"] * 140))),
    ),
    "a roster of 10,000 rows, with the longest lists allowed": (
        "a.csv",
        lambda: spreadsheets.write_csv(full_roster(wealth=",".join(["+1"] * 21))),
    ),
    "a workbook of 10,000 rows and 66 columns": ("a.xlsx", full_workbook),
    "a workbook with 40 MB of text": ("a.xlsx", one_text_in_every_cell),
    "a workbook with 180,000 styles": ("a.xlsx", many_styles),
}
# Characters and entries. Each is near the most that the bot sends as a backup.
CAMPAIGNS = ((100, 300_000), (10_000, 100_000))


async def measure(folder):
    for number, (what, (name, make)) in enumerate(UPLOADS.items()):
        yield await _upload(folder / f"{number}.db", what, name, make())
    for characters, entries in CAMPAIGNS:
        content = await _own_backup(folder / f"played-{characters}.db", characters, entries)
        what = f"the backup of {characters:,} characters and {entries:,} entries"
        figure = await _upload(folder / f"restored-{characters}.db", what, "a.gz", content)
        assert figure.work.endswith("imported"), figure.work
        yield figure


async def _own_backup(database, characters, entries):
    await seed(database, characters, entries)
    file = io.BytesIO()
    with closing(sqlite3.connect(database)) as connection:
        (campaign,) = connection.execute("SELECT id FROM campaigns").fetchone()
    with Ledger(database, campaign) as ledger:
        write_backup(ledger, file, MOST_UNPACKED_UPLOAD)
    return file.getvalue()


async def _upload(database, what, name, content):
    """Upload a file, and import it if that is offered."""
    async with running("bot", database) as (discord, process):
        discord.patience = 300
        start = time.perf_counter()
        reply = await discord.slash(GM, "gm import", file=(name, content))
        await _past_placeholder(discord, reply)
        outcome = f"refused in {time.perf_counter() - start:.0f} s"
        if reply.button("^Import$"):
            done = await discord.click(GM, reply, "^Import$")
            await _past_placeholder(discord, done)
            assert re.search("Imported|Restored", done.text), done.text
            outcome = "imported"
        peak = _peak_megabytes(process)
    return Figure(f"Peak memory, {what}: {outcome}", peak, MOST_MEGABYTES, "MB", "the limit", 1)


async def _past_placeholder(discord, reply):
    await discord.until(lambda: reply.text != "Done.")


def _peak_megabytes(process):
    """Linux keeps the high-water mark, which sampling could miss."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
