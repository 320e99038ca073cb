"""What is left of an upgrade after its steps, each of which sees one record at a time."""

from data.formats.spares import spares_that_counted
from rules.campaign.upgrading import FinishUpgrade
from rules.economy.older_stacks import older_stacks
from rules.engine import Books


def left_to_do(books: Books, last_played_in: int) -> FinishUpgrade | None:
    """It is one entry, since any entry marks the books as played in today's version."""
    if last_played_in > 2:
        return None
    kept = spares_that_counted(books) if last_played_in == 2 else ()
    return FinishUpgrade(kept) if kept or any(older_stacks(books)) else None
