"""The state of the database and of its daily backups."""

import os
from pathlib import Path

from bot.doctor.findings import Finding, Verdict
from data.sqlite import daily_backups, snapshots
from data.sqlite.database import MIGRATIONS, Unusable, require_sound, version_of
from data.store.retention import DAY

_STALE = 2 * DAY
_MADE_DAILY = "The running bot makes one each day. If it is running, its log says why it could not."
_ELSEWHERE = "Run this as the bot's user, or set LEDGERDEMAIN_DATABASE to a file that it may write."


def examine_database(database: Path) -> Finding:
    nearest = next(each for each in (database, *database.parents) if os.path.lexists(each))
    if not _may_write(database, nearest):
        return Finding(Verdict.FAULT, f"The database {database} cannot be written.", _ELSEWHERE)
    if nearest != database:
        return _examine_absence(database)
    try:
        with snapshots.opened(database) as connection:
            require_sound(connection, str(database))
            version = version_of(connection, database)
    except Unusable as problem:
        return Finding(Verdict.FAULT, str(problem), _way_back(database))
    if version < len(MIGRATIONS):
        return Finding(Verdict.OK, f"The database {database} is sound. The next start upgrades it.")
    return Finding(Verdict.OK, f"The database {database} is sound.")


def examine_backups(database: Path, days: int, now: int) -> Finding:
    if not days:
        remedy = "Set LEDGERDEMAIN_BACKUP_DAYS, or run `ledgerdemain backup FILE` on a schedule."
        return Finding(Verdict.WARNING, "Daily backups are turned off.", remedy)
    copies = daily_backups.newest_first(database)
    if not copies:
        return Finding(Verdict.WARNING, "There is no daily backup yet.", _MADE_DAILY)
    sound = daily_backups.newest_sound_backup(database)
    if sound != copies[0]:
        fallback = daily_backups.fallback_note(sound)
        remedy = "Check the disk, and delete that file. The running bot then makes today's."
        return Finding(Verdict.FAULT, f"The backup {copies[0]} is not sound. {fallback}", remedy)
    age = now - sound.stat().st_mtime
    if age > _STALE:
        text = f"The newest sound backup, {sound}, is {age // DAY:.0f} days old."
        return Finding(Verdict.WARNING, text, _MADE_DAILY)
    return Finding(Verdict.OK, f"The newest sound backup is {sound}.")


def _may_write(database: Path, nearest: Path) -> bool:
    """SQLite makes files beside the database, so its folder must be writable too."""
    if nearest != database:
        return nearest.is_dir() and os.access(nearest, os.W_OK)
    return database.is_file() and all(os.access(p, os.W_OK) for p in (database, database.parent))


def _examine_absence(database: Path) -> Finding:
    if daily_backups.newest_first(database):
        text = f"The database {database} is gone, though it has backups."
        return Finding(Verdict.FAULT, text, _way_back(database))
    return Finding(Verdict.OK, f"The first start will make the database {database}.")


def _way_back(database: Path) -> str:
    backup = daily_backups.newest_sound_backup(database)
    if backup is None:
        return "Check LEDGERDEMAIN_DATABASE, or restore a copy of your own: it has no sound backup."
    return (
        f'To go back to a backup, stop the bot and run: ledgerdemain restore "{backup}" --replace'
    )
