"""Records, actions and offers to and from JSON, in today's format. Decoding is strict."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Any, TypeVar

import msgspec

from rules.engine import Action, Record, Refusal, Report
from rules.engine.entries import Entry, Roll
from rules.engine.offers import Offer
from rules.engine.policy import AnyAction
from rules.records.patches import Patch
from rules.records.stored import Id, Json, misfit
from rules.systems import REGISTRY

T = TypeVar("T")

_AnyRecord: Any = reduce(or_, REGISTRY.tagged(Record).values())
_AnyAction: Any = reduce(or_, REGISTRY.tagged(Action).values())


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decoder_for(kind: type[T]) -> Callable[[Json], T]:
    decoder = msgspec.json.Decoder(kind, dec_hook=_decode_runnable)

    def decode(text: Json) -> T:
        try:
            return decoder.decode(text)
        except msgspec.ValidationError as error:
            raise Refusal(misfit(error)) from None

    return decode


def decode_record(text: Json) -> Record:
    record = _decode_record(text)
    record.validate()
    return record


def _decode_runnable(kind: type, value: object) -> object:
    assert kind is AnyAction
    return msgspec.convert(value, _AnyAction)


_decode_record: Callable[[Json], Record] = decoder_for(_AnyRecord)
decode_action: Callable[[Json], Action] = decoder_for(_AnyAction)
decode_offer = decoder_for(Offer)
decode_entry = decoder_for(Entry)
decode_report = decoder_for(Report)
decode_patches: Callable[[Json], Sequence[Patch]] = decoder_for(list[Patch])
decode_rolls = decoder_for(list[Roll])
decode_ids = decoder_for(list[Id])
