"""Looking at a database behind the bot's back, as rows or as bytes, and spoiling it."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

_PRINT_FILES = (
    "import sys\nfor name in sys.argv[1:]: sys.stdout.buffer.write(open(name, 'rb').read())"
)

UNSENT = "SELECT 1 FROM outbox WHERE NOT (standby AND held_by NOTNULL)"
"""Letters still to go. A reply's stand-in stays, held, until a later commit drops it."""


def sql(database, query, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(query, values).fetchall()


def bytes_on_disk(database):
    """Read in another process: closing a file here would drop the locks that SQLite has on it."""
    files = database.parent.glob(f"{database.name}*")
    command = [sys.executable, "-c", _PRINT_FILES, *(each for each in files if each.is_file())]
    return subprocess.check_output(command)


@contextmanager
def long_read(database):
    """Hold a snapshot open, as a backup or an export does."""
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM entries").fetchall()
        yield connection


def damage(database):
    """Overwrite the first page of the ledger, which still lets the file be opened and copied."""
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        sql = "SELECT rootpage FROM sqlite_master WHERE name = 'parts'"
        (page,) = connection.execute(sql).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
