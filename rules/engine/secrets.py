"""The record that ends a secret."""

from rules.records.records import Record
from rules.text.refusal import Refusal


class Revealed(Record, frozen=True, tag="campaign.revealed"):
    """Makes public the secret entry whose number is its key."""

    called = "Public view of entry {0.key}"

    def validate(self) -> None:
        if not (self.key.isascii() and self.key.isdecimal() and len(self.key) < 19):
            raise Refusal("What is revealed must be an entry's number.")
