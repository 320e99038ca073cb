"""Every stored shape as lines of text. `make shapes` writes them to tests/data/shapes.txt."""

import sys
from typing import NamedTuple

import msgspec
from msgspec import inspect

from data.backups.shape import Backup, StoredPart
from rules.engine.entries import Entry
from rules.engine.offers import Offer
from rules.records.patches import Patch
from rules.records.stored import Stored
from rules.systems import REGISTRY

_BOUNDS = ("ge", "le", "multiple_of", "min_length", "max_length", "pattern", "values")
_SEQUENCES = (inspect.ListType, inspect.VarTupleType, inspect.FrozenSetType, inspect.CollectionType)


class Leaf(NamedTuple):
    """One place in a stored value. Classes are not named, since only the JSON is stored."""

    path: str
    info: inspect.Type
    default: str = ""

    @property
    def kind(self):
        return type(self.info).__name__.removesuffix("Type").lower()

    def __str__(self):
        bounds = {name: getattr(self.info, name, None) for name in _BOUNDS}
        shown = [f"{name}={bound}" for name, bound in bounds.items() if bound is not None]
        return " ".join(filter(None, [f"{self.path}:", self.kind, *shown, self.default]))


def leaves(path, info, default=""):
    """Yield a place and all that is within it."""
    if isinstance(info, inspect.Metadata):
        info = info.type
    if isinstance(info, inspect.UnionType):
        for member in info.types:
            tag = getattr(member, "tag", None)
            yield from leaves(f"{path}<{tag}>" if tag else path, member, default)
        return
    yield Leaf(path, info, default)
    for name, inner, inner_default in _children(info):
        yield from leaves(path + name, inner, inner_default)


def _children(info):
    by_position = isinstance(info, inspect.NamedTupleType) or getattr(info, "array_like", False)
    for position, field in enumerate(getattr(info, "fields", ())):
        name = f"[{position}]" if by_position else f".{field.encode_name}"
        yield name, field.type, _default(field)
    for position, item in enumerate(getattr(info, "item_types", ())):
        yield f"[{position}]", item, ""
    if isinstance(info, _SEQUENCES):
        yield "[]", info.item_type, ""
    if isinstance(info, inspect.DictType):
        yield "{key}", info.key_type, ""
        yield "{}", info.value_type, ""


def _default(field):
    if field.required:
        return ""
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f"= {msgspec.json.encode(value).decode()}"


def leaves_of(kinds):
    """Give the places of several types, each under its name."""
    return [leaf for name in sorted(kinds) for leaf in leaves(name, inspect.type_info(kinds[name]))]


def stored_kinds():
    frames = {"backup": Backup, "part": StoredPart, "entry": Entry, "offer": Offer, "patch": Patch}
    return dict(REGISTRY.tagged(Stored)) | frames


def snapshot():
    return "".join(f"{leaf}\n" for leaf in leaves_of(stored_kinds()))


if __name__ == "__main__":
    sys.stdout.buffer.write(snapshot().encode())
