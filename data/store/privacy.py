"""Erasing a person."""

import time
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from data.sqlite.writer import Statements
from data.store import news, notices
from data.store.campaign import Campaign, CampaignDeleted
from data.store.moves import Caller
from data.store.server import Server, shred_leftovers
from data.store.store import Store
from data.tables import offers, people
from data.tables.people import User
from rules.campaign.admission import RetireForgotten, characters_had

_SERVERS_KNOWING = """
    SELECT DISTINCT server FROM campaigns WHERE server AND id IN (
        SELECT campaign FROM people WHERE user = :user
        UNION SELECT campaign FROM uploads WHERE user = :user
        UNION SELECT campaign FROM offers, json_each(pending_people)
            WHERE pending_people IS NOT NULL AND json_extract(value, '$[0]') = :user
    )
"""
_WITHDRAWN = "Withdrawn."
# Anyone's spreadsheet could name them. Its Import button works without the file.
_ERASE_UPLOADS = "DELETE FROM uploads WHERE campaign = ? AND (user = ? OR draft IS NOT NULL)"
_ERASE_REASONS = """
    DELETE FROM reasons WHERE campaign = ?1 AND ?2 = (
        SELECT person FROM entries WHERE (entries.campaign, number) = (?1, reasons.entry)
    )
"""


async def servers_knowing(store: Store, user: int) -> list[int]:
    rows = await store.database.reader.execute_fetchall(_SERVERS_KNOWING, {"user": user})
    return [server for (server,) in rows]


async def forget(
    store: Store, servers: Collection[int], user: int, asked_in: Mapping[int, int | None] = {}
) -> None:
    """Erase who a person is and their own words. Their entries stay, so the books still add up.

    `asked_in` gives the channel where they asked, by the id of its campaign.
    """
    await shred_leftovers(store.database)
    for server_id in servers:
        await _forget_on_server(await store.load_server(server_id), user, asked_in)


async def _forget_on_server(server: Server, user: int, asked_in: Mapping[int, int | None]) -> None:
    """Holding the server keeps it in memory, so no second copy can load the person meanwhile."""
    done: set[int] = set()
    # The campaigns are listed afresh each time, since a backup may take one's place meanwhile.
    while remaining := server.campaigns.keys() - done:
        campaign = server.campaigns[remaining.pop()]
        done.add(campaign.id)
        await campaign.ready()
        try:
            await _forget_in_campaign(campaign, user, asked_in.get(campaign.id))
        except CampaignDeleted:
            continue


async def _forget_in_campaign(campaign: Campaign, user: int, channel: int | None) -> None:
    async def erase() -> None:
        rows: Statements = {_ERASE_UPLOADS: [(campaign.id, user)]}
        own_offers = []
        person = campaign.people.stored_number(user)
        if person is not None:
            await _retire_characters(campaign, user, channel)
            own_offers = await campaign.offers.personal_to(person)
            rows = {**rows, **_erasing_rows(campaign, person, own_offers)}
        await campaign.database.writer.commit(rows, erases=True)
        campaign.people.forget(user)
        for offer_id in own_offers:
            campaign.people.release_pending(offer_id)

    await campaign.locked(erase)


async def _retire_characters(campaign: Campaign, user: int, channel: int | None) -> None:
    """The entry is the person's own last one, and so is tied to no one a moment later."""
    person = campaign.people.number(user)
    if not characters_had(campaign.books, person):
        return
    call = Caller(User(user), gm=True, event=None)
    channel = channel or await campaign.offers.last_channel_of(person)
    if home := channel or notices.stand_in_home(campaign.books, call):
        call = replace(call, channels=(home,))
    await campaign.play_under_lock(call, RetireForgotten(person, int(time.time())))


def _erasing_rows(campaign: Campaign, person: int, own_offers: list[int]) -> Statements:
    previews_naming_them = campaign.people.pending_without(person)
    return {
        people.ERASE: [(campaign.id, person)],
        news.ERASE_LAST_LOOKS: [(campaign.id, person)],
        _ERASE_REASONS: [(campaign.id, person)],
        offers.CLOSE: [(_WITHDRAWN, offer_id) for offer_id in own_offers],
        offers.SET_PENDING_PEOPLE: [
            (offers.encode_pending_people(others), offer_id)
            for offer_id, others in previews_naming_them.items()
        ],
    }
