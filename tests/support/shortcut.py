"""Presses that go straight to the panel's routes, on a real store that can be wound back.

It leaves out only Discord and the dispatcher, which makes it quick enough to try every control.
"""

import sqlite3
from contextlib import asynccontextmanager, closing
from copy import deepcopy
from itertools import count
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import discord

import cogs.desk.home  # noqa: F401  It imports every page.
from cogs.dispatch.context import Context
from cogs.dispatch.routes import routes_of
from cogs.play.commands import PanelCog
from cogs.render.addresses import OFFER, split_route
from data.store.store import open_store
from data.tables.people import User
from rules.engine import Record
from rules.records.index import RecordIndex
from rules.systems import REGISTRY
from tests.support.crowded import Users, longest
from tests.support.limits import nodes
from tests.support.rewinding import Bookmark
from tests.support.table import as_read

USERS = Users(*(User(number << 22, name * 3) for number, name in enumerate(Users._fields, 1)))
ROUTES = {route.name: route for route in routes_of(PanelCog(None)) if route.name != OFFER}
GUILD, CHANNEL, ROLE = 101 << 22, 102 << 22, 103 << 22


class Tap(NamedTuple):
    """Someone's press on a button, choice in a menu, or submission of a form."""

    user: User
    custom_id: str
    values: tuple = ()
    fields: tuple = ()
    """A form's, as Discord sends them."""


class Seen:
    """Stands in for the responder, and holds all that one tap was answered with."""

    def __init__(self):
        self.commands = {}
        self.campaign = 0
        self.messages = []
        self.form = None
        self.changed = False

    async def send(self, card):
        self.messages.append(card.render(self.campaign, self.commands).view.to_components())

    replace = send

    async def open_form(self, modal):
        self.form = modal.to_dict()
        return True

    @property
    def controls(self):
        """Those of the panel, which is the first message."""
        return [each for each in nodes(self.messages[:1]) if "custom_id" in each]

    @property
    def text(self):
        return as_read("\n".join(each.get("content", "") for each in nodes(self.messages[:1])))

    @property
    def title(self):
        return self.form["title"] if self.form else self.text.strip().partition("\n")[0]


class _Journal(RecordIndex):
    """Records that remember what they replaced."""

    def __init__(self, records):
        self.replaced = []
        super().__init__(records)
        self.replaced.clear()

    def place(self, ref, record):
        self.replaced.append((ref, self.get(ref)))
        super().place(ref, record)

    def place_all(self, writes):
        self.replaced += [(ref, self.get(ref)) for ref in writes]
        super().place_all(writes)

    def rewind(self):
        while self.replaced:
            super().place(*self.replaced.pop())


class Shortcut:
    """One campaign, to tap at. `rewind` returns it to where it was at `mark`."""

    def __init__(self, store, server, connection, random):
        self.store = store
        self.server = server
        self.campaign = server.at([])
        self._connection = connection
        self._random = random
        self._events = count(1 << 40)
        self._dispatcher = SimpleNamespace(refused_answers={}, trails={})

    def mark(self):
        campaign = self.campaign
        campaign.records = _Journal(self.records())
        self._bookmark = Bookmark(self._connection)
        self._last_entry = campaign.last_entry
        self._people = deepcopy(campaign.people)
        self._random.seed(0)

    def rewind(self):
        campaign = self.campaign
        self._bookmark.rewind()
        campaign.last_entry = self._last_entry
        campaign.records.rewind()
        campaign.people = deepcopy(self._people)
        self._dispatcher.refused_answers.clear()
        self._random.seed(0)

    def records(self):
        return [
            each for kind in REGISTRY.tagged(Record) for each in self.campaign.records.every(kind)
        ]

    async def send(self, tap):
        name, values = split_route(tap.custom_id)
        _, *arguments = ROUTES[name].read_values(values)
        seen = Seen()
        self._dispatcher.trails.clear()  # Taps come in any order, as after a restart.
        before = self._version()
        ctx = Context(self._interaction(tap), self.store, self.server, self.campaign, seen)
        await ROUTES[name].method(ctx, *arguments)
        seen.changed = self._version() != before
        return seen

    def _version(self):
        """Count only entries and offers as changes, since home also notes that it was seen."""
        return self.campaign.last_entry, self._connection.execute("SELECT * FROM offers").fetchall()

    def _interaction(self, tap):
        entered = str([tap.values, tap.fields])
        picked = [each for each in USERS if f"'{each.id}'" in entered]
        users = {str(each.id): {"id": each.id, "username": each.name} for each in picked}
        place = SimpleNamespace(name=longest("Place"))
        return SimpleNamespace(
            id=next(self._events),
            user=tap.user,
            permissions=discord.Permissions(manage_guild=tap.user == USERS.gm),
            guild=SimpleNamespace(get_role=lambda _: place, get_channel_or_thread=lambda _: None),
            channel=None,
            channel_id=CHANNEL,
            message=SimpleNamespace(id=1, flags=discord.MessageFlags(ephemeral=True)),
            client=SimpleNamespace(dispatcher=self._dispatcher, get_guild=lambda _: None),
            data={
                "values": tap.values,
                "components": [{"component": each} for each in tap.fields],
                "resolved": {"users": users},
            },
        )


@asynccontextmanager
async def open_shortcut(path, kind=Shortcut):
    random = Random(0)
    async with open_store(path, lambda sides: random.randint(1, sides)) as store:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA synchronous = OFF")
            shortcut = kind(store, await store.server(GUILD), connection, random)
            await shortcut.campaign.ready()
            yield shortcut
