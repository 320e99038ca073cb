"""The limits on a backup's length, and sizing one up before it is decoded."""

import msgspec
from msgspec import Raw, Struct

from data.backups.damage import damaged_at
from data.backups.footprint import ASK_THE_HOST, Footprint, TooLong, count_in, decoded_size
from data.formats import codec

MOST_UPLOADED = 25_000_000
MOST_UNPACKED_UPLOAD = 250_000_000
MOST_UNPACKED_FILE = 4_000_000_000


class _Outline(Struct):
    """Where a file's parts lie, so that each can be sized before it is decoded."""

    records: Raw = Raw(b"[]")
    entries: Raw = Raw(b"[]")


_decode_records = codec.decoder_for(list[Raw])


def require_short(length: int, most: int) -> None:
    if length > most:
        raise TooLong(f"That backup unpacks to over {most // 10**6:,} MB. {ASK_THE_HOST}")


def size_up(text: bytes | bytearray, footprint: Footprint) -> None:
    """Count what decoding the file's head, and listing its records and entries, would take."""
    outline = msgspec.json.decode(text, type=_Outline)
    rest = decoded_size(text) - decoded_size(outline.records) - decoded_size(outline.entries)
    footprint.hold(len(text) + rest, entries=most_entries_in(outline.entries))
    footprint.require_room_to_list(count_in(outline.records, b",") + 1)
    with damaged_at("its records"):
        listed = _decode_records(outline.records)
    footprint.hold(records=len(listed))
    footprint.require_room_for_records(len(listed))
    for record in listed:
        footprint.decode(record)


def most_entries_in(text: bytes | Raw) -> int:
    """Each has the key `parts`, which an editor could have spelt with escapes."""
    return count_in(text, b'"parts"') + count_in(text, b"\\u00")
