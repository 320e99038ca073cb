"""Finding the campaign that a backup was made of, which knows who has been forgotten since.

No id is kept of them. But a campaign and its backups know each person by the same number.
"""

from typing import NamedTuple

from msgspec.structs import replace

from data import slow_work
from data.backups.reading import entries_in
from data.backups.shape import Backup
from data.store.campaign import Campaign
from data.store.server import Server
from data.tables import people

_BEGAN_ALIKE = """
    SELECT id FROM campaigns JOIN entries ON campaign = id
    WHERE server = ? AND number = 1 AND (time, person, title) = (?, ?, ?)
    ORDER BY id <> ?, position LIMIT 1
"""


class Original(NamedTuple):
    """The campaign of which a backup is a copy, as it is today."""

    id: int
    people: list[tuple[int, int | None, str | None]]

    def forgotten_since(self, backup: Backup) -> set[int]:
        forgotten = {number for number, user, _ in self.people if user is None}
        return {number for number, user, _ in backup.people if user and number in forgotten}

    def with_people_of_today(self, backup: Backup) -> Backup:
        """Erase the forgotten, and keep the newcomers, so that no number changes hands."""
        forgotten = self.forgotten_since(backup)
        kept = [(each[0], None, None) if each[0] in forgotten else each for each in backup.people]
        numbers = {number for number, _, _ in kept}
        users = {user for _, user, _ in kept if user}
        newcomers = [
            (number, user, name)
            for number, user, name in self.people
            if number not in numbers and user not in users
        ]
        requests = [each for each in backup.requests if each.person not in forgotten]
        return replace(backup, people=[*kept, *newcomers], requests=requests)


async def original_of(backup: Backup, server: Server, likeliest: Campaign) -> Original | None:
    """Look on this server for a ledger that has the same first entry."""
    first = await slow_work.run(lambda: next(entries_in(backup), None))
    if first is None:
        return None
    entry, _, _ = first
    fetch = likeliest.database.reader.execute_fetchall
    values = (server.id, entry.time, entry.person, entry.report.title, likeliest.id)
    for (campaign,) in await fetch(_BEGAN_ALIKE, values):
        rows = await fetch(people.LOAD, (campaign,))
        return Original(campaign, [(number, user, name) for number, user, name in rows])
    return None
