"""All that a campaign keeps of the players it has forgotten: one byte each.

Without it, being forgotten would earn another free set-up every time. A byte fits one in 256 of
all users, and each campaign has its own salt, so that the bytes of several do not add up to an id.
"""

import secrets
from hashlib import blake2s
from typing import Annotated

from msgspec import Meta

from data.formats import codec
from data.tables.ledger import Ledger
from rules.engine import Value

SAVE = "INSERT OR REPLACE INTO forgotten (campaign, marks) VALUES (?, ?)"

_SALT_BYTES = 16

Mark = Annotated[int, Meta(ge=0, le=255)]


class Forgotten(Value, frozen=True):
    """The marks are sorted, so that their order says nothing of who went when."""

    salt: Annotated[bytes, Meta(max_length=_SALT_BYTES)] = b""
    marks: Annotated[tuple[Mark, ...], Meta(max_length=256)] = ()

    def fits(self, user: int) -> bool:
        return bool(self.marks) and _mark(user, self.salt) in self.marks

    def including(self, user: int) -> "Forgotten":
        salt = self.salt or new_salt()
        return Forgotten(salt, tuple(sorted({*self.marks, _mark(user, salt)})))


_decode = codec.decoder_for(Forgotten)


def new_salt() -> bytes:
    return secrets.token_bytes(_SALT_BYTES)


def load(ledger: Ledger) -> Forgotten:
    row = ledger.select("SELECT marks FROM forgotten WHERE campaign = ?").fetchone()
    return _decode(row[0]) if row else Forgotten()


def _mark(user: int, salt: bytes) -> int:
    return blake2s(str(user).encode(), key=salt).digest()[0]
