"""Stored values as text, in and out: settings, roster columns, `/gm set` and catalogue rows."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.text.amounts import read_choice, read_switch, read_whole
from rules.text.refusal import Refusal, require_range
from rules.text.words import join_words, match_key, quoted, read_list, read_name, show_list

OFF_ON = ("off", "on")
NONE = "none"
"""Empties a value. An empty cell cannot, since it means "leave as it is"."""
ANY = "any"


class Choice(NamedTuple):
    """One value in a menu."""

    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class Field:
    """One attribute of a record. `read` takes whatever `show` writes, and refuses bad text."""

    name: str
    about: str
    read: Callable[[str], Any]
    show: Callable[[Any], str] = str
    examples: tuple[str, ...] = ()
    stored_as: str = ""
    choices: tuple[Choice, ...] = ()
    """Every value that it takes, in plain words, if there are only a few."""

    @property
    def attribute(self) -> str:
        return self.stored_as or self.name

    def text(self, record: object) -> str:
        return self.show(getattr(record, self.attribute))


def number(name: str, about: str, low: int, high: int, stored_as: str = "") -> Field:
    what = name.replace("_", " ").capitalize()
    return Field(name, about, lambda text: read_whole(text, low, high, what), stored_as=stored_as)


def switch(
    name: str, about: str, words: tuple[str, str] = ("no", "yes"), stored_as: str = ""
) -> Field:
    choices = tuple(Choice(word.capitalize(), word) for word in words)
    return Field(name, about, read_switch, lambda value: words[value], words, stored_as, choices)


def choice(name: str, about: str, *choices: str) -> Field:
    return explained_choice(name, about, {each: each.capitalize() for each in choices})


def explained_choice(name: str, about: str, meanings: Mapping[str, str]) -> Field:
    """Make a choice whose values, as they are typed, would not explain themselves in a menu."""
    values = tuple(meanings)
    choices = tuple(Choice(meaning, value) for value, meaning in meanings.items())
    return Field(
        name, about, lambda text: read_choice(text, values), examples=values, choices=choices
    )


def optional(field: Field) -> Field:
    return Field(
        field.name,
        field.about,
        lambda text: None if is_none(text) else field.read(text),
        lambda value: NONE if value is None else field.show(value),
        (NONE, *field.examples),
        field.stored_as,
    )


def limit(name: str, about: str, low: int, high: int) -> Field:
    """Make a number that `any` or `none` lifts, by raising it to the highest there is."""
    bounded = number(name, about, low, high)
    return Field(
        name,
        about,
        lambda text: high if match_key(text) in (ANY, NONE) else bounded.read(text),
        lambda value: ANY if value == high else str(value),
        (str(low), ANY),
    )


def is_none(text: str) -> bool:
    return match_key(text) == NONE


def read_parts(text: str) -> list[str]:
    return [] if is_none(text) else read_list(text)


def read_counted(text: str) -> Iterator[tuple[int, str]]:
    """Read a list such as `Rope; 2 x Torch`."""
    for part in read_parts(text):
        if found := re.fullmatch(r"([\d,]{1,20})(?: ?[x×]| X) (.+)", part):
            yield read_whole(found[1], 1, 10**12, "A quantity"), found[2]
        else:
            yield 1, part


def read_marked(text: str, *allowed: str) -> tuple[str, dict[str, str]]:
    """Read a name and its marks, as in `Uzi [PDC 18 / stolen]`. A mark's first word names it."""
    words = rf"(?:{'|'.join(allowed)})\b"
    # A bracket or a slash inside a name is not followed by a mark's word.
    found = text.endswith("]") and re.fullmatch(rf"(.*) \[({words}.*|)\]", text, re.IGNORECASE)
    if not found:
        return text, {}
    marks = {}
    for piece in filter(None, re.split(rf" / (?={words})", found[2], flags=re.IGNORECASE)):
        word, _, value = piece.partition(" ")
        marks[match_key(word)] = value
    if marks.keys() - allowed or any(value.startswith("/") for value in marks.values()):
        raise Refusal(f"In {quoted(text)}, the marks can be {join_words(allowed)}.")
    return found[1], marks


def show_marked(name: str, marks: Sequence[str]) -> str:
    return f"{name} [{' / '.join(marks)}]" if marks or name.endswith("]") else name


def names(name: str, about: str, most: int, stored_as: str = "") -> Field:
    def read(text: str) -> tuple[str, ...]:
        parts = read_parts(text)
        require_range(len(parts), 0, most, "The length of that list")
        return tuple(map(read_name, parts))

    return Field(name, about, read, show_list, stored_as=stored_as)
