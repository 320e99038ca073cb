"""Copies of the whole database: by hand, daily, and back again."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from data.sqlite.database import Unusable, backups_of, claim, copy, read_only, version_of
from data.store.privacy import DAY


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Read a database that may be in use, turning its failures into plain words."""
    if not path.is_file():
        raise Unusable(f"There is no database at {path}.")
    try:
        with closing(read_only(path)) as connection:
            if not version_of(connection, path):
                raise Unusable(f"{path} holds no books.")
            yield connection
    except sqlite3.Error as error:
        raise Unusable(f"Could not read {path}: {error}.") from None


def take(database: Path, destination: Path) -> None:
    with opened(database) as connection:
        copy(connection, destination)


def put_back(snapshot: Path, database: Path, *, replace: bool) -> Path | None:
    """Restore a copy. A database that it replaces is set aside, and its new path returned."""
    with claim(database), opened(snapshot) as connection:
        if (fault := connection.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
            raise Unusable(f"{snapshot} is damaged: {fault}")
        if database.is_dir():
            raise Unusable(f"{database} is a folder. LEDGERDEMAIN_DATABASE must name a file.")
        if database.exists() and not replace:
            raise Unusable(f"{database} already exists. Add --replace to set it aside and go on.")
        staged = database.with_name(f"{database.name}.restored")
        copy(connection, staged)
        try:
            aside = _set_aside(database)
            staged.replace(database)
        finally:
            staged.unlink(missing_ok=True)
        return aside


def rotate(database: Path, days: int, now: int) -> None:
    """Take today's backup, unless it is there or they are off, and delete the expired ones."""
    folder = backups_of(database)
    for old in folder.iterdir() if days else ():
        if old.is_file() and old.stat().st_mtime <= now - days * DAY:
            old.unlink()
    today = folder / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if days and not today.exists():
        take(database, today)


def _set_aside(database: Path) -> Path | None:
    aside = backups_of(database) / f"replaced-{datetime.now(UTC):%Y-%m-%dT%H%M%S%f}.db"
    # Its log goes with it: left behind, SQLite would apply it to the restored file.
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{aside}{suffix}").touch()
    return aside if aside.exists() else None
