"""Putting the features into one registry, and refusing to start if any is incomplete."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rules.engine import Action, Record
from rules.features.feature import Feature
from rules.features.system import System
from rules.features.time import DayStep
from rules.records.registry import Declared, Misdeclared, Registry
from rules.records.stored import Stored

_TAG = re.compile(r"[a-z]+\.[a-z_]+")
_REQUIRED_PARTS = ("name", "title", "about", "sheet", "fortune")
_REQUIRED_HOOKS = ("describe", "glance")


def assemble(features: Sequence[Feature]) -> Registry:
    systems = [each for each in features if isinstance(each, System)]
    for system in systems:
        _require_complete(system)
    _require_distinct_options(systems)
    stored = [kind for each in features for kind in (*each.records, *each.actions)]
    for kind in stored:
        _require_storable(kind)
    return Registry((part for each in features for part in _declared_by(each)), stored)


def require_all_listed(registry: Registry, package: str) -> None:
    """Refuse a record or action that a package defines, but that nothing has declared."""
    listed = set(registry.tagged(Stored).values())
    for kind in _most_derived(Stored):
        if kind.__module__.startswith(f"{package}.") and kind not in listed:
            name = f"{kind.__module__}.{kind.__name__}"
            raise Misdeclared(f"{name} is not among any feature's records or actions.")


def _declared_by(feature: Feature) -> list[Declared]:
    return [feature, *feature.settings, *feature.awards, *feature.columns, *feature.parts]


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
    for record in used:
        if record not in system.records:
            raise Misdeclared(f"{record.__name__} is not among the records of {system.name}.")


def _require_distinct_options(systems: Sequence[System]) -> None:
    steps = [part for system in systems for part in system.parts if isinstance(part, DayStep)]
    options = [option for system in systems for option in system.level_options]
    options += [option for step in steps for option in step.options]
    for name, count in Counter(option.name for option in options).items():
        if count > 1:
            raise Misdeclared(f"{name} is declared twice.")


def _require_storable(kind: type[Stored]) -> None:
    # msgspec would make a tag up from the class's name, which a rename would change.
    if not _TAG.fullmatch(kind.tag()):
        raise Misdeclared(f'{kind.__name__} needs a tag, such as tag="group.name".')
    if issubclass(kind, Action) and not hasattr(kind, "policy"):
        raise Misdeclared(f"{kind.tag()} declares no policy.")


def _most_derived(base: type[Stored]) -> Iterator[type[Stored]]:
    """Yield the subclasses that are not themselves only a base for others."""
    for kind in base.__subclasses__():
        if "." in kind.tag() or not kind.__subclasses__():
            yield kind
        yield from _most_derived(kind)
