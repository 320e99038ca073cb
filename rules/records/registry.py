"""The registry: everything that the rules declare, by its kind and its name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from rules.records.stored import Stored


class Declared:
    """Something that a feature brings, such as a currency or a column. It has a `name`."""


class Misdeclared(Exception):
    """Says, for whoever is changing the rules, why the bot will not start."""


D = TypeVar("D", bound=Declared)
S = TypeVar("S", bound=Stored)


class Registry:
    """It knows no kind of thing itself, so a feature can add one of its own."""

    def __init__(self, declared: Iterable[Any], stored: Iterable[type[Stored]]) -> None:
        self._by_kind: defaultdict[type, dict[str, Any]] = defaultdict(dict)
        for thing in declared:
            self._add(thing.name, thing, type(thing), Declared)
        for kind in stored:
            self._add(kind.tag(), kind, kind, Stored)

    def all(self, kind: type[D]) -> Mapping[str, D]:
        """Give each declaration of a kind by its name, in the order in which they were made."""
        return self._by_kind[kind]

    def tagged(self, base: type[S]) -> Mapping[str, type[S]]:
        """Give each class of record or action that derives from a base, by its tag."""
        return self._by_kind[base]

    def _add(self, name: str, thing: object, kind: type, root: type) -> None:
        for base in kind.__mro__:
            if issubclass(base, root) and base is not Declared:
                if name in self._by_kind[base]:
                    raise Misdeclared(f"{name} is declared twice.")
                self._by_kind[base][name] = thing
