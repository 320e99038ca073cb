"""A server's campaigns, and which of them a channel belongs to."""

import asyncio
import secrets
from collections.abc import Iterable

from data.campaign import Campaign, Database
from rules.core import Refusal
from rules.core.words import plain, read_name, unknown

FIRST_CAMPAIGN = "Main campaign"
MOST_CAMPAIGNS = 25

_CREATE = """
    INSERT INTO campaigns (id, server, name, position)
    SELECT ?1, ?2, ?3, coalesce(max(position), 0) + 1 FROM campaigns WHERE server = ?2
"""


class Server:
    def __init__(self, database: Database, server: int) -> None:
        self.id = server
        self.campaigns: dict[int, Campaign] = {}
        self.bindings: dict[int, int] = {}
        self._database = database
        self._lock = asyncio.Lock()

    @property
    def size(self) -> int:
        return sum(campaign.shelf.size for campaign in self.campaigns.values())

    async def ready(self) -> None:
        """Load the list of campaigns. The first is made on first use."""
        if self.campaigns:
            return
        async with self._lock:
            if not self.campaigns:
                await self._load()
            if not self.campaigns:
                await self._create(FIRST_CAMPAIGN)

    def at(self, places: Iterable[int | None]) -> Campaign:
        """Find the campaign of the first place that is bound: thread, channel, then category."""
        bound = (self.bindings[place] for place in places if place in self.bindings)
        return self.campaigns[next(bound, next(iter(self.campaigns)))]

    def called(self, name: str) -> Campaign:
        for campaign in self.campaigns.values():
            if plain(campaign.name) == plain(name):
                return campaign
        raise unknown("campaign called", name, [each.name for each in self.campaigns.values()])

    async def create(self, name: str) -> Campaign:
        async with self._lock:
            if len(self.campaigns) >= MOST_CAMPAIGNS:
                raise Refusal(f"A server can have {MOST_CAMPAIGNS} campaigns. Delete one first.")
            return await self._create(self._free(name))

    async def rename(self, campaign: Campaign, name: str) -> None:
        async with self._lock:
            name = self._free(name, campaign)
            await self._commit("UPDATE campaigns SET name = ? WHERE id = ?", name, campaign.id)
            campaign.name = name

    async def bind(self, place: int, campaign: Campaign) -> None:
        async with self._lock:
            await self._commit("INSERT OR REPLACE INTO bindings VALUES (?, ?)", place, campaign.id)
            self.bindings[place] = campaign.id

    async def unbind(self, place: int) -> None:
        async with self._lock:
            await self._commit("DELETE FROM bindings WHERE channel = ?", place)
            self.bindings.pop(place, None)

    async def delete(self, campaign: Campaign, backed_up_to: int | None = None) -> None:
        """Delete a campaign, unless it has entries that its backup lacks."""

        async def delete() -> None:
            if backed_up_to not in (None, campaign.last_entry):
                raise Refusal("There has been play since that backup. Use /campaign delete again.")
            await self._commit("DELETE FROM campaigns WHERE id = ?", campaign.id)
            campaign.deleted = True
            del self.campaigns[campaign.id]
            self.bindings = {place: to for place, to in self.bindings.items() if to != campaign.id}

        async with self._lock:
            await campaign.alone(delete)

    async def _load(self) -> None:
        fetch = self._database.reader.execute_fetchall
        sql = "SELECT channel, id FROM bindings JOIN campaigns ON campaign = id WHERE server = ?"
        self.bindings = {row[0]: row[1] for row in await fetch(sql, (self.id,))}
        sql = "SELECT id, name FROM campaigns WHERE server = ? ORDER BY position"
        rows = await fetch(sql, (self.id,))
        self.campaigns = {number: Campaign(self._database, number, name) for number, name in rows}

    async def _create(self, name: str) -> Campaign:
        # A random id is never reused, so a deleted campaign's buttons can reach no other.
        campaign = Campaign(self._database, secrets.randbits(47), name)
        await self._commit(_CREATE, campaign.id, self.id, name)
        self.campaigns[campaign.id] = campaign
        return campaign

    def _free(self, name: str, claimant: Campaign | None = None) -> str:
        name = read_name(name)
        others = (each for each in self.campaigns.values() if each is not claimant)
        if any(plain(each.name) == plain(name) for each in others):
            raise Refusal(f"This server already has a campaign called {name}.")
        return name

    async def _commit(self, sql: str, *values: object) -> None:
        await self._database.writer.commit({sql: [values]})
