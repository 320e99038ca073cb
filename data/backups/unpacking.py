"""Telling a backup from other files, and getting at its JSON."""

import codecs
import gzip
import io
import re
import zlib

from data.backups.shape import FORMAT
from rules.engine import Refusal

START = 4096
"""How much of a file tells whether it is a backup."""

_GZIP = b"\x1f\x8b"
_LABEL = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
_WRAPPED = (
    "That backup has other text around it, such as a Markdown fence. "
    "Keep only what is from the first { to the last }."
)


def is_backup(content: bytes) -> bool:
    """Tell whether a file is meant as one: gzipped JSON, or a backup that a browser unzipped."""
    if not content.startswith(_GZIP):
        is_json = _first_mark(content) == b"{"
        return bool(_LABEL.search(content)) or (is_json and FORMAT.encode() in content)
    try:
        start = zlib.decompressobj(wbits=31).decompress(content[:START], START)
    except zlib.error:
        return True  # Reading it will name the damage.
    return _first_mark(start) in b"{["


def unpacked(content: bytes) -> io.BufferedIOBase:
    if content.startswith(_GZIP):
        return gzip.GzipFile(fileobj=io.BytesIO(content))
    if _first_mark(content) != b"{" and _LABEL.search(content):
        raise Refusal(_WRAPPED)
    return io.BytesIO(content)


def _first_mark(text: bytes) -> bytes:
    return text[:START].removeprefix(codecs.BOM_UTF8).lstrip()[:1]
