"""Cutting a backup's JSON into pieces as it is unpacked, so that it is never in memory whole."""

import codecs
import io
import json
import re
import zlib
from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

from data import slow_work
from data.backups.damage import damaged
from data.backups.limits import Limits, values_in

T = TypeVar("T")

_CHUNK = 1 << 18
_LONGEST_VALUE = 8 << 20
_SPACE = re.compile(r"[ \t\r\n]*")
# Each byte is one character in this, so a piece is cut out as it came, and checked when decoded.
_BYTEWISE = "latin-1"
# It only finds where a value ends. The hook keeps nothing, and lets other threads run.
_skipper = json.JSONDecoder(object_hook=lambda _: None)


class Cutter:
    """Reads JSON from a file, a whole value at a time. Raises ValueError where it is malformed."""

    def __init__(self, file: io.BufferedIOBase, limits: Limits) -> None:
        self._file = file
        self._limits = limits
        self._text = file.read(len(codecs.BOM_UTF8)).removeprefix(codecs.BOM_UTF8).decode(_BYTEWISE)
        self._place = 0

    def next_mark(self) -> str:
        """Give the next character that is not a space, or nothing at the file's end."""
        while True:
            space = _SPACE.match(self._text, self._place)
            assert space is not None
            self._place = space.end()
            if self._place < len(self._text) or not self._read_more():
                return self._text[self._place : self._place + 1]

    def expect(self, mark: str) -> None:
        if self.next_mark() != mark:
            raise ValueError(f"expected {mark or 'the end'} in its JSON")
        self._place += len(mark)

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Stop before each member of a list or an object, for the caller to take it."""
        self.expect(opening)
        if self.next_mark() != closing:
            yield
            while self.next_mark() == ",":
                self.expect(",")
                yield
        self.expect(closing)

    def value(self) -> bytes:
        slow_work.give_way()
        self.next_mark()
        end = self._end_of_value()
        piece = self._text[self._place : end].encode(_BYTEWISE)
        self._place = end
        self._limits.require_small_piece(values_in(piece))
        return piece

    def _end_of_value(self) -> int:
        while True:
            try:
                end = _skipper.raw_decode(self._text, self._place)[1]
            except json.JSONDecodeError as error:
                if len(self._text) - error.pos > _LONGEST_VALUE:
                    raise damaged("one value in it is malformed, or megabytes long") from None
                if not self._read_more():
                    raise ValueError("its JSON is malformed, or cut short") from None
            else:
                # A number may go on in what has not been read.
                if end < len(self._text) or not self._read_more():
                    return end

    def _read_more(self) -> bool:
        slow_work.give_way()
        chunk = self._file.read(max(_CHUNK, (len(self._text) - self._place) // 4))
        if not chunk:
            return False
        self._limits.require_short(self._file.tell())
        unfinished = self._text[self._place :]
        self._limits.require_small_piece(values_in(unfinished.encode(_BYTEWISE)))
        self._text = unfinished + chunk.decode(_BYTEWISE)
        self._place = 0
        return True


class PackedList(Collection[T]):
    """A long JSON list, kept compressed in blocks, of which one is decoded at a time."""

    def __init__(self, cutter: Cutter, limits: Limits, decode: Callable[[bytes], list[T]]) -> None:
        self._decode = decode
        self._blocks: list[bytes] = []
        self._length = 0
        block = bytearray()
        for _ in cutter.members("[", "]"):
            block += cutter.value()
            block += b","
            self._length += 1
            limits.require_short_list(self._length)
            if len(block) > _CHUNK:
                self._pack(block)
        self._pack(block)

    def _pack(self, block: bytearray) -> None:
        self._blocks.append(zlib.compress(b"[%b]" % bytes(block[:-1]), 1))
        block.clear()

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        for block in self._blocks:
            yield from self._decode(zlib.decompress(block))

    def __contains__(self, wanted: object) -> bool:
        return any(each == wanted for each in self)
