"""Copies of the whole database: taking one, reading one, and putting one back."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from data.sqlite.atomic import whole_or_absent
from data.sqlite.database import (
    MIGRATIONS,
    Unusable,
    apply_migrations,
    backups_of,
    claim,
    copy_checked,
    read_only,
    require_sound,
    version_of,
)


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


@contextmanager
def at_current_version(database: Path) -> Iterator[Path]:
    """Yield a path to read: the database's own or, if it is older, a migrated temporary copy's."""
    with opened(database) as connection:
        version = version_of(connection, database)
        if version == len(MIGRATIONS):
            yield database
            return
        with TemporaryDirectory() as folder:
            migrated = Path(folder, database.name)
            with closing(sqlite3.connect(migrated, isolation_level=None)) as target:
                connection.backup(target)
                apply_migrations(target, version)
            yield migrated


def take(database: Path, destination: Path) -> None:
    with opened(database) as connection:
        copy_checked(connection, destination)


def is_sound(snapshot: Path) -> bool:
    try:
        with opened(snapshot) as connection:
            require_sound(connection, str(snapshot))
    except Unusable:
        return False
    return True


def put_back(snapshot: Path, database: Path, *, replace: bool) -> Path | None:
    """Restore a copy. A database that it replaces is set aside, and its new path returned.

    Wherever this stops, the database's path holds all of the old one or all of the new.
    """
    with claim(database), opened(snapshot) as connection:
        require_sound(connection, str(snapshot))
        if database.is_dir():
            raise Unusable(f"{database} is a folder. LEDGERDEMAIN_DATABASE must name a file.")
        if database.exists() and not replace:
            raise Unusable(f"{database} already exists. Add --replace to set it aside and go on.")
        aside = _copy_aside(database)
        _remove_log(database)
        copy_checked(connection, database)
        return aside


def _copy_aside(database: Path) -> Path | None:
    """Copy the files as they are, since a database is often replaced for being damaged."""
    aside = backups_of(database) / f"replaced-{datetime.now(UTC):%Y-%m-%dT%H%M%S%f}.db"
    for suffix in ("-wal", ""):  # The log comes first: without it the database is not whole.
        source = Path(f"{database}{suffix}")
        if source.exists():
            with whole_or_absent(Path(f"{aside}{suffix}")) as partial:
                shutil.copyfile(source, partial)
    return aside if aside.exists() else None


def _remove_log(database: Path) -> None:
    """Fold the log into its database. Left behind, SQLite would apply it to the restored file."""
    if database.exists():
        # A damaged database cannot take its log, which has been copied aside with it.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
