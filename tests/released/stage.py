"""The server that the stored campaign was played on, and the steps that are compared."""

import csv
import gzip
import io
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import discord

from tests.support.limits import nodes
from tests.support.table import Person, Reply, Server, Table

FOLDER = Path(__file__).parent

SERVER_ID = 900_000_000_000_000_000
CHANNEL_ID = 1_456_074_443_980_800_030
"""The one that SimCord gave the table's channel when the stored cards were posted."""
PEOPLE = ("gm", "ana", "ben", "cy", "di", "quentin", "eve", "fay")
WRITTEN_AT = datetime(2027, 1, 1, tzinfo=UTC).timestamp()


@dataclass(frozen=True)
class Release:
    """The files that one released version wrote."""

    version: int

    def __str__(self):
        return f"version_{self.version}"

    @property
    def database(self):
        return FOLDER / f"{self}.sqlite.gz"

    @property
    def backup(self):
        return FOLDER / f"{self}.backup.json.gz"

    @property
    def recording(self):
        return FOLDER / f"{self}.json"

    @cached_property
    def recorded(self):
        """What that version showed of its campaign, and what it did at each step."""
        return json.loads(self.recording.read_text(encoding="utf-8"))


VERSION_1, VERSION_2 = RELEASES = Release(1), Release(2)


class StoredServer(Server):
    """A server whose id, and whose members' ids, are the ones in the stored files."""

    def __init__(self, table):
        self.table = table
        self.guild = table.env.create_guild("Stored", id=SERVER_ID)
        with patch.object(table.env.backend, "snowflake", return_value=CHANNEL_ID):
            self.channel = self.guild.create_text_channel("table")
        staff = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.people = {}
        for user_id, name in enumerate(PEOPLE, start=SERVER_ID + 1):
            with patch.object(table.env.backend, "snowflake", return_value=user_id):
                user = table.env.create_user(name)
            member = self.guild.add_member(user, roles=[staff] if name == "gm" else [])
            self.people[name] = Person(table, member, self.channel)
        self.gm = self.people["gm"]

    async def roster(self):
        """Export the roster, as each character's cells by column name."""
        return {row["name"]: row for row in await self.rows("roster")}

    async def rows(self, what):
        """Export one of the campaign's lists, as each row's cells by column name."""
        text = (await self.gm.exports(what)).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    async def systems(self):
        """List those that are on."""
        lines = (await self.gm("campaign show")).text.splitlines()
        (line,) = (each for each in lines if each.startswith("Games: "))
        return line.removeprefix("Games: ").lower().replace(" and ", ", ").split(", ")

    async def press_stored(self, card):
        """Press an old card, and then whatever the card says is to be pressed next."""
        return await self.follow(card, await self.press_once(card))

    async def press_once(self, card):
        """Put an old card back in the channel, and press its button or menu by custom id."""
        embed = card.get("embed")  # Only version 1's cards were embeds.
        backend = self.table.env.backend
        files = [(each["name"], b"kept") for each in nodes(card["components"]) if "file" in each]
        posted = backend.create_message(
            self.channel.id,
            self.table.env.bot.user.id,
            embeds=[embed] if embed else [],
            flags=discord.MessageFlags(components_v2=not embed).value,
            components=card["components"],
            attachments=backend.store_attachments(self.channel.id, files),
        )
        (message,) = (each for each in self.channel.history() if each.id == posted.id)
        person = self.people[card["by"]]
        if card["picks"]:
            result = await person.member.select(message, card["picks"], custom_id=card["custom_id"])
        else:
            result = await person.member.click(message, custom_id=card["custom_id"])
        reply = Reply(result)
        assert not reply.refused, reply
        return reply

    async def follow(self, card, reply):
        if card.get("held"):
            reply = await self.gm.click(reply, "Approve")
        if card["then"]:
            reply = await self.people[card["by"]].click(reply, card["then"])
        return reply

    async def undo(self, entry):
        return await self.gm.click(await self.gm("gm undo", entry=entry), "Undo")

    async def approve_all(self):
        queue = await self.gm("gm requests")
        label = "Approve all" if "Approve all" in queue.buttons else "Approve"
        return await self.gm.click(queue, label)

    async def restore(self, backup):
        await self.gm.click(await self.gm.imports(backup, "backup.json.gz"), "Import")


def just_over_half(sides):
    """Roll the same on every die of a size, so that the order of the rolls does not matter."""
    return sides // 2 + 1


@asynccontextmanager
async def stored_server(path):
    """Run the bot on this database. Its ledger must replay cleanly at the end."""
    async with Table(path) as table:
        table.dice.otherwise = just_over_half
        server = StoredServer(table)
        yield server
        assert await server.faults() == []


def opened_database(folder, release):
    path = folder / "opened.db"
    path.write_bytes(gzip.decompress(release.database.read_bytes()))
    return stored_server(path)


@asynccontextmanager
async def restored_backup(folder, release):
    """Restore it on the day that it was made: a schedule that is overdue would come in paused."""
    async with stored_server(folder / "restored.db") as server:
        with patch("data.store.restoring.time", SimpleNamespace(time=lambda: WRITTEN_AT)):
            await server.restore(release.backup.read_bytes())
        yield server
