"""Peak memory for the uploads that cost most, each sent to a bot that has just started."""

import asyncio
import gzip
import io
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from openpyxl import Workbook

from benchmarks.harness import Figure, member, running
from benchmarks.seeding import CELLS, GM, seed
from data.backups.limits import MOST_UNPACKED_UPLOAD
from data.backups.writing import write_backup
from data.files import spreadsheets
from data.tables.ledger import Ledger

MOST_MEGABYTES = 500
RECORD = b'{"is":"campaign.character","owner":1000001,"key":"","name":"A"}'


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


def workbook(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def full_roster(**more):
    cells = CELLS | more
    rows = ([f"Hero {number}", *cells.values()] for number in range(spreadsheets.MOST_ROWS))
    return [["name", *cells], *rows]


def wide_workbook():
    rows = full_roster(**{f"note {number}": number for number in range(55)})
    return workbook(rows[:1001])


UPLOADS = {
    "a backup of 3,000,000 empty entries": (
        "a.gz",
        lambda: backup(entries=repeated(b'{"entry":0,"parts":0}', 66_000_000)),
    ),
    "a backup with the longest entry allowed": (
        "a.gz",
        lambda: one_long_entry(b'{"a":0}', 7_900_000),
    ),
    "a roster of 10,000 rows, with the longest lists allowed": (
        "a.csv",
        lambda: spreadsheets.write_csv(full_roster(wealth=",".join(["+1"] * 21))),
    ),
    "a workbook of 1,000 rows and 66 columns": ("a.xlsx", wide_workbook),
}
CHARACTERS, ENTRIES = 4000, 5000


async def measure(folder):
    yield await _ten_servers(folder / "ten.db")
    for number, (what, (name, make)) in enumerate(UPLOADS.items()):
        yield await _upload(folder / f"{number}.db", what, name, make())
    content = await _own_backup(folder / "played.db", CHARACTERS, ENTRIES)
    what = f"the backup of {CHARACTERS:,} characters and {ENTRIES:,} entries"
    figure = await _upload(folder / "restored.db", what, "a.gz", content)
    assert figure.work.endswith("imported"), figure.work
    yield figure


async def _ten_servers(database):
    """Each file is small, and is refused only once all of it has been unpacked."""
    file = ("a.gz", backup(repeated(RECORD.replace(b"A", b"A" * 2000), 40_000_000)))
    async with running("bot", database) as (discord, process):
        discord.patience = 300
        gms = [member(900, server, admin=True) for server in range(10)]
        replies = await asyncio.gather(*(discord.slash(gm, "gm import", file=file) for gm in gms))
        for reply in replies:
            await _past_placeholder(discord, reply)
            assert "damaged" in reply.text, reply.text
        peak = _peak_megabytes(process)
    what = f"Peak memory, ten servers each upload a backup of {len(file[1]) / 1e6:.1f} MB"
    return Figure(what, peak, MOST_MEGABYTES, "MB", "the limit", 1)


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
    """Linux keeps the high-water mark, which sampling could miss.

    It leaves out the process that reads a workbook, which is held to 300 MB.
    """
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
