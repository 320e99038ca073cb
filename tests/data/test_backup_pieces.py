"""A backup is cut into the same pieces wherever its chunks happen to end."""

import io
import json

import pytest

from data.backups import pieces
from data.backups.limits import Limits

VALUES = [123456, 'é𝄞 "},{" \\', {"a": [{"b": None}, []]}, [], True, {}]


def cut(text):
    limits = Limits(10**6)
    return pieces.PackedList(pieces.Cutter(io.BytesIO(text), limits), limits, json.loads)


@pytest.mark.parametrize("indent", [None, 2])
def test_any_size_of_chunk_gives_the_same_values(monkeypatch, indent):
    text = json.dumps(VALUES, indent=indent, ensure_ascii=False).encode()
    for size in range(1, len(text)):
        monkeypatch.setattr(pieces, "_CHUNK", size)
        listed = cut(text)
        assert (len(listed), list(listed)) == (len(VALUES), VALUES)


@pytest.mark.parametrize("text", [b"[1,]", b"[1 2]", b'[{"a":1}', b'["a', b"[{]}]", b""])
def test_malformed_json_is_named(text):
    with pytest.raises(ValueError, match="its JSON"):
        cut(text)
