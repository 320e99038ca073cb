"""What a record tells a reader about itself, when an entry or an undo changes it."""

from typing import Final, NamedTuple

Facts = dict[str, object]
"""Values by the game's words for them. The label of a yes or no reads after "now"."""

BOOKKEEPING: Final = ""
"""What a record is called when it means nothing at the table, and so is never shown."""


class Labels(dict[str, str]):
    """The game's words for the fields that are shown just as they are stored."""


class Unsaid(NamedTuple):
    """An id that no reader could use. They are told only that it is there, or has changed."""

    value: object
    instead: str

    def __str__(self) -> str:
        return self.instead if self.value else "none"
