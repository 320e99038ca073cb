"""What a reader is told of a record. Most need only their `called` and their `labels`."""

from collections.abc import Iterator
from typing import Any, Protocol, runtime_checkable

from rules.records.books import Books
from rules.records.records import Record
from rules.records.report import Section
from rules.text.facts import Facts, changed_facts
from rules.text.icons import Icon
from rules.text.words import capitalised
from rules.values.fields import Setting


@runtime_checkable
class HasHeading(Protocol):
    """A record that takes more than its own fields to name."""

    def heading(self, books: Books) -> str: ...


@runtime_checkable
class HasFacts(Protocol):
    """A record with values that do not read well as they are stored."""

    def facts_in(self, books: Books) -> Facts: ...


@runtime_checkable
class Countable(Protocol):
    """A record of some things. When it comes or goes, it is told only how many, and where."""

    @property
    def quantity(self) -> int: ...

    def whereabouts(self) -> str:
        """Give any words that follow its heading."""


@runtime_checkable
class Advancing(Protocol):
    """A record whose steps forward, such as a level or a rank, are news."""

    def advances_since(self, before: Any) -> Iterator[tuple[Icon, str]]: ...


def heading_of(books: Books, record: Record) -> str:
    if isinstance(record, HasHeading):
        return record.heading(books)
    return record.called.format(record)


def facts_of(books: Books, record: Record) -> Facts:
    if isinstance(record, HasFacts):
        return record.facts_in(books)
    return plain_facts(books, record)


def plain_facts(books: Books, record: Record) -> Facts:
    """Give its labelled fields, and any settings that it holds."""
    facts: Facts = {}
    for name, label in record.labels.items():
        value = getattr(record, name)
        facts[label] = list(value) if isinstance(value, tuple) else value
    for setting in books.declared(Setting).values():
        # A preset stands for several settings, and has no field of its own.
        if setting.record is type(record) and hasattr(record, setting.field.attribute):
            facts[setting.label] = setting.in_words(setting.field.text(books, record))
    return facts


def changes_section(books: Books, old: Record, new: Record) -> Section:
    """Show a GM what a second set-up would change."""
    changes = changed_facts(facts_of(books, old), facts_of(books, new))
    return Section("Changes", [capitalised(each) for each in changes], new.owner)
