"""One campaign's backup: writing it, and reading it back."""

from data.backups.checking import Contents, read
from data.backups.decoding import entries, offer_in, records_in
from data.backups.shape import Backup
from data.backups.sizing import MOST_UNPACKED_FILE, MOST_UNPACKED_UPLOAD, MOST_UPLOADED
from data.backups.unpacking import START, is_backup
from data.backups.writing import write

__all__ = [
    "MOST_UNPACKED_FILE",
    "MOST_UNPACKED_UPLOAD",
    "MOST_UPLOADED",
    "START",
    "Backup",
    "Contents",
    "entries",
    "is_backup",
    "offer_in",
    "read",
    "records_in",
    "write",
]
