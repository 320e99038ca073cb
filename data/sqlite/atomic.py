"""Writing a file so that it is either whole or absent, whenever the process dies."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole_or_absent(destination: Path) -> Iterator[Path]:
    """Yield a private file to fill, which takes its final name once it is safely on disk."""
    descriptor, name = tempfile.mkstemp(".partial", f"{destination.name}.", destination.parent)
    os.close(descriptor)
    partial = Path(name)
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(destination)
        _sync_folder(destination.parent)
    finally:
        partial.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlive a power cut, since the original may be deleted next."""
    if os.name == "posix":  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
