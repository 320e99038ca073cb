"""Values that are saved, and the check that each keeps within its declared bounds."""

from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.text.refusal import Refusal

HIGHEST_ID = 2**63 - 1
"""The largest integer that SQLite stores."""

Id = Annotated[int, Meta(ge=1, le=HIGHEST_ID)]
"""A character, a person, an entry, or one of Discord's roles or channels."""
Count = Annotated[int, Meta(ge=0, le=HIGHEST_ID)]
"""A running total, to which the rules set no top."""
PositiveCount = Annotated[int, Meta(ge=1, le=HIGHEST_ID)]
Typed = Annotated[str, Meta(max_length=6000)]
"""Text as someone typed it, up to the longest that Discord sends."""
Name = Annotated[str, Meta(min_length=1, max_length=400)]
"""A name that was accepted. There is room for what the rules add to one."""
NameOrBlank = Annotated[str, Meta(max_length=400)]

Json = str | bytes | bytearray | msgspec.Raw

_LONGEST_FAULT = 300


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Anything that is saved. An unknown field is an error, so a rename cannot lose data."""


class Stored(Value, frozen=True, tag_field="is"):
    """A value that is saved under its class's tag, `group.name`."""

    @classmethod
    @cache
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    @cache
    def group(cls) -> str:
        """Name the system, or the shared group of commands, that this belongs to."""
        return cls.tag().partition(".")[0]

    def validate(self) -> None:
        """Refuse what the fields' own bounds cannot, such as two that disagree."""


def require_valid(value: Stored) -> None:
    """Refuse a value that could be saved, but not read back."""
    try:
        text = msgspec.json.encode(value)
    except UnicodeError:
        raise Refusal("That text holds a broken character. Type it again.") from None
    try:
        msgspec.json.decode(text, type=type(value)).validate()
    except msgspec.ValidationError as error:
        raise Refusal(misfit(error)) from None


def misfit(error: msgspec.ValidationError) -> str:
    """Word a failed decoding. The library's own message names the field and its bound."""
    return f"A value is not one that the books can hold. {str(error)[:_LONGEST_FAULT]}."
