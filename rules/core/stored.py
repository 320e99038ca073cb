"""Values that are saved, and the check that each keeps within its declared bounds."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rules.core.refusal import Refusal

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

_LONGEST_SHOWN = 60
_STEP = re.compile(r"\.(?P<field>\w+)|\[(?P<index>\d+)\]|\[\.\.\.\]")
_NUMBER = re.compile(r"(?<= )-?\d+(?=[,.])")
_PLAIN_WORDS = (
    (r"Expected `int` >= (\S+)", r"must be at least \1"),
    (r"Expected `int` <= (\S+)", r"must be at most \1"),
    (r"Expected `int` that's a multiple of (\S+)", r"must be a multiple of \1"),
    (r"Expected `\w+` of length >= (\S+)", r"must have a length of at least \1"),
    (r"Expected `\w+` of length <= (\S+)", r"must have a length of at most \1"),
    (r"Invalid enum value .*", "must be one of its choices"),
)


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Anything that is saved. An unknown field is an error, so a rename cannot lose data."""


class Stored(Value, frozen=True, tag_field="is"):
    """A value that is saved under its class's tag, `group.name`."""

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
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
        raise Refusal(explain_fault(error, msgspec.json.decode(text))) from None


def explain_fault(error: msgspec.ValidationError, document: Any) -> str:
    """Word a failed decoding so that it names the field, its value and the bound."""
    fault, _, path = str(error).partition(" - at ")
    field, value = _follow(path, document)
    if not field:
        return f"{fault}."
    shown = msgspec.json.encode(value).decode()[:_LONGEST_SHOWN]
    subject = field.replace("_", " ").capitalize()
    for pattern, words in _PLAIN_WORDS:
        if found := re.fullmatch(pattern, fault):
            sentence = f"{subject} {found.expand(words)}, so it cannot be {shown}."
            return _NUMBER.sub(_as_cards_write_it, sentence)
    return f"{subject} cannot be {shown}: {fault}."


def _as_cards_write_it(number: re.Match[str]) -> str:
    return f"{int(number[0]):,}".replace("-", "−")


def _follow(path: str, document: Any) -> tuple[str, Any]:
    """Give the last field on one of msgspec's paths, and the value that the path leads to."""
    field = ""
    for step in _STEP.finditer(path):
        if step["field"]:
            field = step["field"]
            document = document[field]
        elif step["index"]:
            document = document[int(step["index"])]
        else:
            break  # msgspec does not say which key of a mapping was at fault.
    return field, document
