"""Opening the database file: one owner, private to its user, and migrated to this version."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from data.formats import upgrades
from data.sqlite.atomic import whole_or_absent

APPLICATION_ID = 0x4C646D6E

_SCRIPTS = files("data.sqlite").joinpath("migrations").iterdir()
MIGRATIONS = sorted((each for each in _SCRIPTS if each.name.endswith(".sql")), key=str)
"""In order. A database's version is the number of these that it has had."""


class Unusable(Exception):
    """Says, for whoever hosts the bot, why a database cannot be used."""


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Own the database, whose records this process will keep in memory."""
    lock = FileLock(f"{path.resolve()}.lock", timeout=0, mode=0o600, thread_local=False)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Unusable(f"Another Ledgerdemain is using {path}. Stop it first.") from None
    except OSError as error:
        raise Unusable(f"Cannot write the database {path}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def migrate(path: Path) -> None:
    try:
        path.touch(mode=0o600)  # SQLite gives its other files the same mode.
        path.open("r+b").close()  # Fail before those are made, or they would stay read-only too.
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = version_of(connection, path)
            path.chmod(0o600)
            connection.execute("PRAGMA journal_mode = WAL")
            if 0 < version < len(MIGRATIONS):
                copy_checked(connection, backups_of(path) / f"before-version-{version + 1}.db")
            apply_migrations(connection, version)
            if version == 0:
                connection.execute("INSERT INTO notes VALUES ('created', ?)", (int(time.time()),))
            # Find out now, rather than at the first command, if it cannot be written.
            connection.executescript("BEGIN IMMEDIATE; DELETE FROM notes WHERE 0; COMMIT;")
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Cannot write the database {path}: {_cause(error)}.") from None


def apply_migrations(connection: sqlite3.Connection, version: int) -> None:
    """Bring a database from its version to this release's, one transaction for each step."""
    for function in upgrades.FOR_MIGRATIONS:
        connection.create_function(function.__name__, 1, function)
    connection.execute("PRAGMA secure_delete = ON")
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        connection.executescript(f"BEGIN; {script.read_text('utf-8')} {stamp} COMMIT;")


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    if has_tables and application != APPLICATION_ID:
        raise Unusable(f"{path} is some other program's database.")
    if version > len(MIGRATIONS):
        known = f"it is version {version}, and this release knows {len(MIGRATIONS)}"
        raise Unusable(f"{path} was written by a newer Ledgerdemain: {known}. Upgrade to open it.")
    return int(version)


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def backups_of(path: Path) -> Path:
    """Give the backup folder, ready to be written to."""
    folder = backup_folder(path)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)


def copy_checked(source: sqlite3.Connection, destination: Path) -> None:
    """Write a consistent copy, which takes its name only once it is whole and found sound."""
    with (
        reporting_write_failure(destination),
        whole_or_absent(destination) as partial,
        closing(sqlite3.connect(partial)) as target,
    ):
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
        require_sound(target, "The database")


def require_sound(connection: sqlite3.Connection, name: str) -> None:
    try:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Unusable(f"{name} is damaged: {verdict.splitlines()[-1]}.")


@contextmanager
def reporting_write_failure(destination: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Could not write {destination}: {_cause(error)}.") from None


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
