"""A server's campaigns, and which of them a channel belongs to."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from msgspec.structs import replace

from data.mail import outbox
from data.sqlite.writer import Statements
from data.store.campaign import Campaign
from data.store.moves import Caller
from data.store.state import Database
from rules.campaign.settings import Rehouse
from rules.campaign.upgrading import FinishUpgrade
from rules.engine import Refusal
from rules.text.names import find_named, read_name, unknown_name
from rules.text.words import dotted
from rules.values.settings import Settings

FIRST_CAMPAIGN = "Main campaign"
MOST_CAMPAIGNS = 25
ROWS_AT_ONCE = 500

_CREATE = """
    INSERT INTO campaigns (id, server, name, position)
    SELECT ?1, ?2, ?3, coalesce(max(position), 0) + 1 FROM campaigns WHERE server = ?2
"""
_STAGE = "INSERT INTO campaigns (id, server, position, name, removed_at) VALUES (?1, 0, ?1, ?2, ?3)"
_PLACE = "UPDATE campaigns SET (server, position, removed_at) = (?, ?, NULL) WHERE id = ?"
_UNBIND = "DELETE FROM bindings WHERE campaign = ?"
_DETACH = "UPDATE campaigns SET (server, position, removed_at) = (0, id, 0) WHERE id = ?"
_SUCCESSOR = "SELECT campaign FROM successions WHERE former = ?"
_SERVERLESS = "SELECT id, removed_at = 0 FROM campaigns WHERE server = 0"
_DELETED = "Closed: the campaign was deleted."
_LONG_TABLES = {"entries": "number", "offers": "id", "records": "kind, owner, key"}


def _new_id() -> int:
    """Never reuse an id, so that a deleted campaign's buttons can reach no other."""
    return 1 + secrets.randbits(47)


class Server:
    """A Discord server's campaigns, in order, and the channels that are bound to them."""

    def __init__(self, database: Database, server: int) -> None:
        self.id = server
        self.campaigns: dict[int, Campaign] = {}
        self.bindings: dict[int, int] = {}
        self._database = database
        self._lock = asyncio.Lock()

    @property
    def size(self) -> int:
        return sum(campaign.records.size for campaign in self.campaigns.values())

    async def ready(self) -> None:
        """Load the list of campaigns. The first is made on first use."""
        if self.campaigns:
            return
        async with self._lock:
            if not self.campaigns:
                await self._load()
            if not self.campaigns:
                await self._create(FIRST_CAMPAIGN)

    def at(self, places: Iterable[int]) -> Campaign:
        """Find the campaign of the first place that is bound: thread, channel, then category."""
        for place in places:
            if place in self.bindings:
                return self.campaigns[self.bindings[place]]
        return next(iter(self.campaigns.values()))

    async def successor_of(self, former: int) -> Campaign | None:
        """Find the campaign that now has the place of one which was replaced."""
        for (campaign,) in await self._database.reader.execute_fetchall(_SUCCESSOR, (former,)):
            return self.campaigns.get(campaign)
        return None

    def footer(self, campaign: Campaign, *parts: str) -> str:
        """Join a card's small print. It names the campaign only where there are several."""
        if len(self.campaigns) > 1:
            parts = (*parts, campaign.name)
        return dotted(*parts)

    def called(self, name: str) -> Campaign:
        if campaign := self._find_by_name(name):
            return campaign
        raise unknown_name("campaign called", name, [each.name for each in self.campaigns.values()])

    async def create(self, name: str) -> Campaign:
        async with self._lock:
            if len(self.campaigns) >= MOST_CAMPAIGNS:
                raise Refusal(f"A server can have {MOST_CAMPAIGNS} campaigns. Delete one first.")
            return await self._create(self._require_free_name(name))

    async def rename(self, campaign: Campaign, name: str) -> None:
        async with self._lock:
            name = self._require_free_name(name, campaign)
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

    async def delete(self, campaign: Campaign, backed_up_to: int, call: Caller) -> None:
        """Delete a campaign, unless it has entries that its backup lacks."""
        following = await campaign.read_ledger(lambda past: past.entry(backed_up_to + 1))
        if following and following.kind == FinishUpgrade.tag():
            backed_up_to = following.number  # It is not play, and a restore would make it again.

        def require_backed_up() -> None:
            if backed_up_to != campaign.last_entry:
                raise Refusal("There has been play since that backup. Use /campaign delete again.")

        async def remove() -> None:
            require_backed_up()
            await self._leave(campaign, call, _DELETED)

        async def leave_empty(successor: Campaign) -> None:
            require_backed_up()
            if roles := campaign.books.get(Settings).gm_roles:
                await successor.play(replace(call, gm=True), Rehouse(roles))

        # Unbound channels must not fall to another group's campaign, so the first is left empty.
        if campaign is self.at([]):
            await self.replace(campaign, leave_empty, call, _DELETED, FIRST_CAMPAIGN)
        else:
            await campaign.locked(remove)

    async def replace(
        self,
        old: Campaign,
        build: Callable[[Campaign], Awaitable[None]],
        call: Caller,
        farewell: str,
        name: str = "",
    ) -> Campaign:
        """Build a campaign aside, then give it the old one's name, place and channels.

        `farewell` is what the old one's open cards then say.
        """

        async def work() -> Campaign:
            new = Campaign(self._database, _new_id(), old.name)
            if name and not self._find_by_name(name):
                new.name = name
            self._database.staged.add(new.id)
            try:
                await self._commit(_STAGE, new.id, new.name, int(time.time()))
                await build(new)
                await self._leave(old, call, farewell, new)
            except Exception:
                self._database.staged.remove(new.id)
                await shred_leftovers(self._database)
                raise
            return new

        return await old.locked(work)

    async def erase(self) -> None:
        """Delete every campaign. They leave memory first, so that no new command finds one."""
        async with self._lock:
            leaving = list(self.campaigns.values())
            for campaign in leaving:
                self._swap_in_memory(campaign, None)
            for campaign in leaving:
                await self._database.writer.commit(detaching(campaign.id))
        for campaign in leaving:
            await shred(self._database, campaign.id)

    async def _leave(
        self, old: Campaign, call: Caller, farewell: str, new: Campaign | None = None
    ) -> None:
        """Take a campaign off the server in one commit. Another is left to close its cards."""
        heir = new or self.at([])
        handover = {outbox.HAND_OVER_CLOSINGS: [(old.id, heir.id, farewell, int(time.time()))]}
        leaving = await self._taking_over(old, new) if new else detaching(old.id)
        await self._database.writer.commit({**handover, **leaving}, in_order=True)
        self._swap_in_memory(old, new)
        if call.interaction:
            self._database.outbox.hold(call.interaction, heir.id, has_more=True)
        with suppress(Refusal):  # It has gone, and a chore shreds whatever is left.
            await shred(self._database, old.id)

    async def _taking_over(self, old: Campaign, new: Campaign) -> Statements:
        sql = "SELECT position FROM campaigns WHERE id = ?"
        ((position,),) = await self._database.reader.execute_fetchall(sql, (old.id,))
        return {
            "UPDATE bindings SET campaign = ?2 WHERE campaign = ?1": [(old.id, new.id)],
            "UPDATE successions SET campaign = ?2 WHERE campaign = ?1": [(old.id, new.id)],
            "INSERT INTO successions VALUES (?, ?)": [(old.id, new.id)],
            **detaching(old.id),
            _PLACE: [(self.id, position, new.id)],
        }

    def _swap_in_memory(self, old: Campaign, new: Campaign | None) -> None:
        """Put a campaign in another's place, or with None just remove that one."""
        old.deleted = True
        in_order = [new if each is old else each for each in self.campaigns.values()]
        self.campaigns = {each.id: each for each in in_order if each}
        its_places = [place for place, bound_to in self.bindings.items() if bound_to == old.id]
        for place in its_places:
            if new:
                self.bindings[place] = new.id
            else:
                del self.bindings[place]

    async def _load(self) -> None:
        fetch = self._database.reader.execute_fetchall
        sql = "SELECT channel, id FROM bindings JOIN campaigns ON campaign = id WHERE server = ?"
        self.bindings = {row[0]: row[1] for row in await fetch(sql, (self.id,))}
        sql = "SELECT id, name FROM campaigns WHERE server = ? ORDER BY position"
        rows = await fetch(sql, (self.id,))
        self.campaigns = {number: Campaign(self._database, number, name) for number, name in rows}

    async def _create(self, name: str) -> Campaign:
        campaign = Campaign(self._database, _new_id(), name)
        await self._commit(_CREATE, campaign.id, self.id, name)
        self.campaigns[campaign.id] = campaign
        return campaign

    def _find_by_name(self, name: str) -> Campaign | None:
        return find_named(name, self.campaigns.values(), lambda each: each.name)

    def _require_free_name(self, name: str, claimant: Campaign | None = None) -> str:
        name = read_name(name)
        if self._find_by_name(name) not in (None, claimant):
            raise Refusal(f"This server already has a campaign called {name}.")
        return name

    async def _commit(self, sql: str, *values: object) -> None:
        await self._database.writer.commit({sql: [values]})


def detaching(campaign: int) -> Statements:
    """Take a campaign off its server. If the bot stops before it is shredded, a chore goes on."""
    return {_UNBIND: [(campaign,)], _DETACH: [(campaign,)]}


async def shred_leftovers(database: Database) -> None:
    """Erase whatever is left of deletions and restores that were cut short."""
    for campaign, is_detached in await database.reader.execute_fetchall(_SERVERLESS):
        if is_detached or campaign not in database.staged:
            await shred(database, campaign)


async def shred(database: Database, campaign: int) -> None:
    """Erase a detached campaign a little at a time, since every server waits for the writer."""
    for table, key in _LONG_TABLES.items():
        batch = f"SELECT {key} FROM {table} WHERE campaign = ?1 LIMIT {ROWS_AT_ONCE}"
        delete = f"DELETE FROM {table} WHERE campaign = ?1 AND ({key}) IN ({batch})"
        while await database.reader.execute_fetchall(batch, (campaign,)):
            await database.writer.commit({delete: [(campaign,)]})
    await database.writer.commit({"DELETE FROM campaigns WHERE id = ?": [(campaign,)]}, erases=True)
