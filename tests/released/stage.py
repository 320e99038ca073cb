"""The server that the stored campaign was played on, and the steps that are compared."""

import csv
import gzip
import io
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

import discord

from tests.support.table import Person, Reply, Server, Table

FOLDER = Path(__file__).parent
DATABASE = FOLDER / "version_1.sqlite.gz"
BACKUP = FOLDER / "version_1.backup.json.gz"
RECORDED = FOLDER / "version_1.json"

SERVER_ID = 900_000_000_000_000_000
PEOPLE = ("gm", "ana", "ben", "cy", "di", "quentin")


class StoredServer(Server):
    """A server whose id, and whose members' ids, are the ones in the stored files."""

    def __init__(self, table):
        self.table = table
        self.guild = table.env.create_guild("Stored", id=SERVER_ID)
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
        text = (await self.gm.exports()).decode("utf-8-sig")
        return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}

    async def press_stored(self, card):
        """Put an old card back in the channel, and press its button or menu by custom id."""
        posted = self.table.env.backend.create_message(
            self.channel.id,
            self.table.env.bot.user.id,
            embeds=[card["embed"]],
            components=card["components"],
        )
        (message,) = (each for each in self.channel.history() if each.id == posted.id)
        person = self.people[card["by"]]
        if card["picks"]:
            result = await person.member.select(message, card["picks"], custom_id=card["custom_id"])
        else:
            result = await person.member.click(message, custom_id=card["custom_id"])
        reply = Reply(result)
        assert not reply.refused, reply
        if card["then"]:
            return await person.click(reply, card["then"])
        return reply

    async def undo(self, entry):
        return await self.gm.click(await self.gm("gm undo", entry=entry), "Undo")

    async def approve_all(self):
        return await self.gm.click(await self.gm("gm requests"), "Approve all")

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


def opened_database(folder):
    path = folder / "opened.db"
    path.write_bytes(gzip.decompress(DATABASE.read_bytes()))
    return stored_server(path)


@asynccontextmanager
async def restored_backup(folder):
    async with stored_server(folder / "restored.db") as server:
        await server.restore(BACKUP.read_bytes())
        yield server
