"""Values that are saved, and the check that each keeps within its declared bounds."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from rules.core.minus import show_number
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

Json = str | bytes | bytearray | msgspec.Raw

_LONGEST_SHOWN = 60
_LONGEST_EXPLAINED = 1_000_000  # Finding the value takes many times the text's size in memory.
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
        raise Refusal(explain_fault(error, text, type(value))) from None


class _Place(NamedTuple):
    """Where in a document a fault lies."""

    field: str
    key: str | None
    """The key of the last mapping on the way there, if there was one."""
    value: Any


def explain_fault(error: msgspec.ValidationError, text: Json, kind: Any) -> str:
    """Word a failed decoding so that it names the field, its value and the bound."""
    if len(text) > _LONGEST_EXPLAINED:
        return f"{error!s:.300}."
    fault, _, path = str(error).partition(" - at ")
    document = msgspec.json.decode(text)
    place = _follow(path, document, lambda: _fault_in(document, kind) == str(error))
    if not place.field:
        return f"{fault}."
    subject = place.field.replace("_", " ").capitalize()
    if path.startswith("`key`"):
        subject = f"A name in {subject.lower()}"
    elif place.key is not None:
        subject += f" for {_shown(place.key)}"
    return f"{subject} {_complaint(fault, _shown(place.value))}"


def _complaint(fault: str, shown: str) -> str:
    for pattern, words in _PLAIN_WORDS:
        if found := re.fullmatch(pattern, fault):
            sentence = f"{found.expand(words)}, so it cannot be {shown}."
            return _NUMBER.sub(_as_cards_write_it, sentence)
    return f"cannot be {shown}: {fault}."


def _shown(value: object) -> str:
    return msgspec.json.encode(value).decode()[:_LONGEST_SHOWN]


def _as_cards_write_it(number: re.Match[str]) -> str:
    return show_number(int(number[0]))


def _fault_in(document: Any, kind: Any) -> str | None:
    try:
        msgspec.json.decode(msgspec.json.encode(document), type=kind)
    except msgspec.ValidationError as error:
        return str(error)
    return None


def _follow(path: str, document: Any, still_fails: Callable[[], bool]) -> _Place:
    """Follow one of msgspec's paths."""
    field = ""
    key = None
    value = document
    for step in _STEP.finditer(path):
        if step["field"]:
            field = step["field"]
            value = value[field]
        elif step["index"]:
            value = value[int(step["index"])]
        else:
            key = _key_at_fault(value, still_fails)
            value = value[key]
    if path.startswith("`key`"):
        value = _key_at_fault(value, still_fails)
    return _Place(field, key, value)


def _key_at_fault(mapping: dict[str, Any], still_fails: Callable[[], bool]) -> str:
    """Find the key that msgspec leaves out of its path, by cutting the mapping short after it."""
    items = list(mapping.items())

    def fails_by(last: int) -> bool:
        mapping.clear()
        mapping.update(items[: last + 1])
        return still_fails()

    last = bisect_left(range(len(items) - 1), True, key=fails_by)
    key, value = items[last]
    mapping.clear()
    mapping[key] = value  # So that a search further in cannot meet another key's fault.
    return key
