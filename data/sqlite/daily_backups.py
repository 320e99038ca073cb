"""The daily backup. Old copies expire only once a sound one has been made to succeed them."""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from data.sqlite import snapshots
from data.sqlite.database import backup_folder, backups_of

log = logging.getLogger(__name__)

_DAILY = "????-??-??.db"


def back_up_and_expire(database: Path, days: int, now: int) -> None:
    """Make sure of today's copy, then delete what is `days` old. 0 days turns both off."""
    _clear_unfinished(database)
    if not days:
        return
    folder = backups_of(database)
    today = folder / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    cutoff = now - timedelta(days).total_seconds()
    files = filter(Path.is_file, folder.iterdir())
    expired = [each for each in files if each.stat().st_mtime <= cutoff and each != today]
    # A check reads the whole file, so an earlier hour's copy gets one only when it matters.
    if not today.exists() or (expired and not snapshots.is_sound(today)):
        snapshots.take(database, today)
        log.info("Wrote and checked the daily backup %s", today)
    if expired and _created_at(database) > cutoff:
        log.warning(
            "The database is newer than some backups in %s, so those are kept for now. "
            "If campaigns are missing, stop the bot and see `ledgerdemain restore`.",
            folder,
        )
        return
    for path in expired:
        path.unlink()


def newest_first(database: Path) -> list[Path]:
    return sorted(backup_folder(database).glob(_DAILY), reverse=True)


def newest_sound_backup(database: Path) -> Path | None:
    return next(filter(snapshots.is_sound, newest_first(database)), None)


def fallback_note(sound: Path | None) -> str:
    """Tell the host which backup there is to go back to."""
    return f"The newest sound one is {sound}." if sound else "There is no sound one."


def _clear_unfinished(database: Path) -> None:
    """Delete the copies that a killed bot left, and SQLite's files beside them."""
    for name in (_DAILY, "before-version-*.db"):
        for path in backup_folder(database).glob(f"{name}.*.partial*"):
            path.unlink()
            log.info("Deleted the unfinished backup %s", path)


def _created_at(database: Path) -> int:
    """Tell when the database began. A lost one is replaced by an empty one, which is sound too."""
    with snapshots.opened(database) as connection:
        row = connection.execute("SELECT value FROM notes WHERE name = 'created'").fetchone()
    return int(row[0]) if row else 0
