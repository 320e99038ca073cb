"""Putting the features into one registry, and refusing to start if any is incomplete."""

import pkgutil
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from types import ModuleType

from rules.engine import Action
from rules.features.feature import Feature
from rules.features.system import System
from rules.features.time import DayStep
from rules.records.registry import Declared, Misdeclared, Registry
from rules.records.stored import Stored

_TAG = re.compile(r"[a-z]+\.[a-z_]+")
_REQUIRED_PARTS = ("name", "title", "about", "sheet", "fortune")
_REQUIRED_HOOKS = ("describe", "glance")


def assemble(features: Sequence[Feature], stored: Sequence[type[Stored]]) -> Registry:
    systems = [each for each in features if isinstance(each, System)]
    for system in systems:
        _require_complete(system)
    _require_distinct_options(systems)
    for kind in stored:
        _require_storable(kind)
    return Registry((part for each in features for part in _declared_by(each)), stored)


def stored_in(package: ModuleType) -> list[type[Stored]]:
    """Find every record and action that a package defines, so that none can be left unlisted."""
    prefix = f"{package.__name__}."
    for module in pkgutil.walk_packages(package.__path__, prefix):
        import_module(module.name)
    found = {kind for kind in _most_derived(Stored) if kind.__module__.startswith(prefix)}
    return sorted(found, key=lambda kind: kind.tag())


def _declared_by(feature: Feature) -> list[Declared]:
    return [feature, *feature.settings, *feature.awards, *feature.columns, *feature.parts]


def _require_complete(system: System) -> None:
    kind = type(system)
    missing = [part for part in _REQUIRED_PARTS if not hasattr(kind, part)]
    missing += [hook for hook in _REQUIRED_HOOKS if getattr(kind, hook) is getattr(System, hook)]
    if missing:
        raise Misdeclared(f"The system {kind.__name__} lacks {', '.join(missing)}.")
    if system.sheet.group() != system.name:
        raise Misdeclared(f'{system.sheet.__name__} needs a tag that starts "{system.name}.".')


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
