"""The registry: every record, action, award, column and setting, checked when the bot starts."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter, methodcaller
from typing import TypeVar

from rules.core.action import Action
from rules.core.books import Books
from rules.core.characters import Character
from rules.core.market import Market
from rules.core.records import Record
from rules.core.refusal import Moot
from rules.core.screens import Page
from rules.core.settings import is_on
from rules.core.stored import Stored
from rules.core.system import Declarations, System

T = TypeVar("T")
S = TypeVar("S", bound=Stored)

_TAG = re.compile(r"[a-z]+\.[a-z_]+")
_REQUIRED_PARTS = ("name", "title", "about", "sheet", "fortune", "records", "actions")
_REQUIRED_HOOKS = ("describe", "glance")


class Misdeclared(Exception):
    """Says, for whoever is changing the rules, why the bot will not start."""


class Registry:
    """Everything that the shared rules and the systems declare, each by its one name."""

    def __init__(
        self, shared: Declarations, systems: Sequence[System], pages: Sequence[type[Page]] = ()
    ) -> None:
        for system in systems:
            _require_complete(system)
        self.shared = shared
        self.systems = tuple(_by_name("system", systems, attrgetter("name")).values())
        parts = (shared, *systems)
        self.records = _by_tag(each for part in parts for each in part.records)
        self.actions = _by_tag(each for part in parts for each in part.actions)
        _by_tag([*self.records.values(), *self.actions.values()])  # Nor may the two share a tag.
        self.awards = _by_name("award", (each for part in parts for each in part.awards))
        self.columns = _by_name("column", (each for part in parts for each in part.columns))
        self.settings = _by_name("setting", (each for part in parts for each in part.settings))
        self.catalogues = _by_name("catalogue", (c for part in parts for c in part.catalogues))
        self.registers = _by_name("register", (r for part in parts for r in part.registers))
        all_pages = [*pages, *(page for system in systems for page in system.pages)]
        self.pages = _by_name("page", all_pages, methodcaller("tag"))
        self.currencies = _by_name("currency", (c for s in systems for c in s.currencies))
        self.cycle_steps = [step for part in parts for step in part.cycle_steps]
        self.markets = {system.name: system.market for system in systems if system.market}
        self.level_options = _by_name("option", (o for s in systems for o in s.level_options))
        self.day_options = _by_name("option", (o for s in systems for o in s.day_options))
        self.leading_columns = [name for part in parts for name in part.leading_columns]
        self.synonyms = dict(pair for part in parts for pair in part.synonyms)
        self.title_sets = [each for part in parts for each in part.title_sets]
        for action in self.actions.values():
            if not hasattr(action, "policy"):
                raise Misdeclared(f"{action.tag()} declares no policy.")

    def system(self, name: str) -> System | None:
        return next((system for system in self.systems if system.name == name), None)

    def require_all_listed(self, package: str) -> None:
        """Refuse a record or action that a package defines, but that nothing has declared."""
        listed = {*self.records.values(), *self.actions.values(), *self.pages.values()}
        for kind in [*_most_derived(Record), *_most_derived(Action), *_most_derived(Page)]:
            if kind.__module__.startswith(f"{package}.") and kind not in listed:
                name = f"{kind.__module__}.{kind.__name__}"
                raise Misdeclared(f"{name} is not among any system's records, actions or pages.")


def systems_on(books: Books) -> list[System]:
    return [system for system in books.registry.systems if is_on(books, system.name)]


def markets_on(books: Books) -> list[Market]:
    return [system.market for system in systems_on(books) if system.market]


def systems_of(books: Books, character: Character) -> list[System]:
    """List the systems that are on and in which the character has a sheet."""
    return [system for system in systems_on(books) if books.find(system.sheet, character.id)]


def require_system(books: Books, name: str) -> None:
    """Refuse a system that is off. Any other name is a shared group's, and passes."""
    if not is_on(books, name) and books.registry.system(name):
        advice = "A GM can turn it on with /campaign systems."
        raise Moot(f"{name.title()} is off here. {advice}", f"{name.title()} is off")


def require_system_of(books: Books, page: Page) -> None:
    """Refuse a system's own page while that system is off, before anything is typed into it."""
    for system in books.registry.systems:
        if type(page) in system.pages:
            require_system(books, system.name)


def _require_complete(system: System) -> None:
    kind = type(system)
    missing = [part for part in _REQUIRED_PARTS if not hasattr(kind, part)]
    missing += [hook for hook in _REQUIRED_HOOKS if getattr(kind, hook) is getattr(System, hook)]
    if missing:
        raise Misdeclared(f"The system {kind.__name__} lacks {', '.join(missing)}.")
    for stored in (*system.records, *system.actions):
        if stored.group() != system.name:
            raise Misdeclared(f'{stored.__name__} needs a tag that starts with "{system.name}.".')
    used: list[type[Record]] = [system.sheet]
    used += [setting.record for setting in system.settings]
    used += [catalogue.kind for catalogue in system.catalogues]
    for record in used:
        if record not in system.records:
            raise Misdeclared(f"{record.__name__} is not among the records of {system.name}.")


def _by_tag(kinds: Iterable[type[S]]) -> dict[str, type[S]]:
    return _by_name("tag", kinds, _declared_tag)


def _declared_tag(kind: type[Stored]) -> str:
    """Refuse the tag that msgspec makes up from a class's name, which a rename would change."""
    if not _TAG.fullmatch(kind.tag()):
        raise Misdeclared(f'{kind.__name__} needs a tag, such as tag="group.name".')
    return kind.tag()


def _by_name(
    noun: str, things: Iterable[T], name_of: Callable[[T], str] = attrgetter("name")
) -> dict[str, T]:
    named: dict[str, T] = {}
    for thing in things:
        name = name_of(thing)
        if name in named:
            raise Misdeclared(f"The {noun} {name} is declared twice.")
        named[name] = thing
    return named


def _most_derived(base: type[Stored | Page]) -> Iterator[type[Stored | Page]]:
    """Yield the subclasses that are not themselves only a base for others."""
    for kind in base.__subclasses__():
        if "." in kind.tag() or not kind.__subclasses__():
            yield kind
        yield from _most_derived(kind)
