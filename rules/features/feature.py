"""A feature: one game, or one part of the rules that all games share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.engine import Action, Books, Character, Record, Section
from rules.features.awards import Award
from rules.features.columns import Column
from rules.records.registry import Declared
from rules.records.setting_fields import Setting


class TitleSet(NamedTuple):
    """Synonyms that go together. Beside another of its set, one outranks a column of its name."""

    columns: dict[str, str]
    """The column that each title means."""
    suits: Callable[[Sequence[str]], bool]
    """Tells whether the first values under such a title bear that out."""


@dataclass(frozen=True)
class CycleStep(Declared):
    """A feature's part in a cycle's end, such as paying wages. It comes before any system's.

    It is given the characters, of any status, whom this end has yet to reach. It rolls no dice and
    never refuses. A preview runs it on a draft that is thrown away, so its lines must suit both.
    """

    name: str
    run: Callable[[Books, Sequence[Character]], Iterable[Section]]


class Feature(Declared):
    """All that one part of the rules puts in the registry."""

    name: ClassVar[str]
    records: ClassVar[Sequence[type[Record]]] = ()
    actions: ClassVar[Sequence[type[Action]]] = ()
    settings: Sequence[Setting] = ()
    awards: ClassVar[Sequence[Award]] = ()
    columns: ClassVar[Sequence[Column]] = ()
    """In the order in which they are written: a later column may build on an earlier one."""
    parts: ClassVar[Sequence[Declared]] = ()
    """Whatever else it brings: currencies, a market, catalogues, registers, steps of a cycle."""
    leading_columns: ClassVar[Sequence[str]] = ()
    """The columns that most GMs keep, which come first in an export."""
    synonyms: ClassVar[Sequence[tuple[str, str]]] = ()
    """Other headings that people's spreadsheets have, each with the column that it means."""
    title_sets: ClassVar[Sequence[TitleSet]] = ()
