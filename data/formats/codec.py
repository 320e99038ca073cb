"""Records, actions and offers to and from JSON."""

import pkgutil
from collections.abc import Callable, Iterator
from functools import reduce
from importlib import import_module
from operator import or_
from typing import Any

import msgspec

import rules
from rules.core import Action, Record, Report
from rules.core.action import Rule
from rules.core.entries import Roll
from rules.core.offers import Offer
from rules.core.records import Change, Stored

Json = str | msgspec.Raw


def _tagged(base: type[Stored]) -> Iterator[type[Stored]]:
    for kind in base.__subclasses__():
        if "." in kind.tag():
            yield kind
        yield from _tagged(kind)


# Every module is loaded, so that a new kind of record or action needs no registration.
for _module in pkgutil.walk_packages(rules.__path__, "rules."):
    import_module(_module.name)

_AnyRecord: Any = reduce(or_, _tagged(Record))
_AnyAction: Any = reduce(or_, _tagged(Action))


def _decode_rule(kind: type, value: object) -> object:
    assert kind is Rule
    return msgspec.convert(value, _AnyAction)


_encoder = msgspec.json.Encoder()
_changes = msgspec.json.Decoder(list[tuple[_AnyRecord | None, _AnyRecord | None]])

record: Callable[[Json], Record] = msgspec.json.Decoder(_AnyRecord).decode
records: Callable[[Json], list[Record]] = msgspec.json.Decoder(list[_AnyRecord]).decode
action: Callable[[Json], Action] = msgspec.json.Decoder(_AnyAction).decode
offer = msgspec.json.Decoder(Offer, dec_hook=_decode_rule).decode
report = msgspec.json.Decoder(Report).decode
rolls = msgspec.json.Decoder(list[Roll]).decode
numbers = msgspec.json.Decoder(list[int]).decode


def changes(text: Json) -> list[Change]:
    return [Change(*pair) for pair in _changes.decode(text) if any(pair)]


def encode(value: object) -> str:
    return _encoder.encode(value).decode()
