"""The outbox's rows: letters that are held, ready or waiting, and the channels that refuse them."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, cast

import aiosqlite

from data.formats import codec
from data.mail.letters import Closing, Letter
from data.sqlite.writer import SqlRow, Statements, Writer
from data.tables import offers
from rules.engine import Refusal

Trouble = Literal["gone", "forbidden", "refused", "archived", "absent"]
"""Why a channel took no mail.

`forbidden` is what its permissions say, and `refused` what Discord said in spite of them.
`absent` is when the bot's user is not on the server at all.
"""

MOST_CLOSINGS_EACH = 20
"""For one offer. Any further card says how it ended only when pressed."""

ADD = """
    INSERT INTO outbox (id, campaign, channel, message, awaits, held_by, standby, time, letter)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
HOLD_CLOSING = "UPDATE outbox SET held_by = ?, standby = 1 WHERE message = ?"
HAND_OVER_CLOSINGS = """
    UPDATE outbox SET campaign = ?2, awaits = NULL, time = ?4, letter = json_insert(
        json_remove(letter, '$.entry'),
        '$.ended', coalesce((SELECT done FROM offers WHERE id = awaits), ?3)
    )
    WHERE campaign = ?1 AND message IS NOT NULL
"""

# The campaign may have been deleted since the card was sent, or a quick press may have replaced it.
_ADD_UNLESS_OUTDATED = f"""
    INSERT INTO outbox (id, campaign, channel, message, awaits, held_by, standby, time, letter)
    SELECT ?1, id, ?3, ?4, ?5, ?6, ?7, ?8, ?9 FROM campaigns WHERE id = ?2
    AND NOT EXISTS (SELECT 1 FROM outbox WHERE message = ?4 AND awaits > ?5)
    AND (SELECT count(*) FROM outbox WHERE awaits = ?5) < {MOST_CLOSINGS_EACH}
"""
_DROP_STANDBY = """
    DELETE FROM outbox WHERE held_by = ? AND standby
    AND (? AND message IS NULL OR ? AND message IS NOT NULL)
"""
_RELEASE = "UPDATE outbox SET held_by = NULL WHERE held_by = ?"
_RELEASE_ALL = "UPDATE outbox SET held_by = NULL WHERE held_by IS NOT NULL"
_DELETE = "DELETE FROM outbox WHERE id = ?"
_READY = """
    FROM outbox JOIN campaigns ON campaigns.id = outbox.campaign
    WHERE server AND held_by IS NULL
    AND NOT EXISTS (SELECT 1 FROM offers WHERE offers.id = awaits AND done IS NULL)
"""
_NOTE_TROUBLE = "REPLACE INTO closed_channels SELECT id, ?2, ?3 FROM campaigns WHERE id = ?1"
_CLEAR_TROUBLE = "DELETE FROM closed_channels WHERE campaign = ? AND channel = ?"
_REFUSALS = "FROM closed_channels WHERE channel = ? AND trouble = 'refused'"
_LETTERS_AT_ONCE = 100

_decode_letter = codec.decoder_for(cast("Any", Letter))


class Addressed(NamedTuple):
    """A letter on its way into the outbox."""

    channel: int
    letter: Letter
    standby: bool = False
    """It is sent only if the interaction's own reply does not arrive."""
    message: int | None = None
    """The card that a `Closing` edits."""
    held: bool = True
    """It waits until the interaction has replied."""


class Envelope(NamedTuple):
    """A letter that is ready to be sent."""

    id: int
    server: int
    campaign: int
    channel: int
    message: int | None
    letter: Letter


def rows(campaign: int, mail: Iterable[Addressed], held_by: int | None = None) -> list[SqlRow]:
    """Give the values that `ADD` takes. Held letters wait until that interaction has replied."""
    return [_row(campaign, each, held_by) for each in mail]


def _row(campaign: int, mail: Addressed, held_by: int | None) -> SqlRow:
    awaits = mail.letter.offer if isinstance(mail.letter, Closing) else None
    address = (offers.new_id(), campaign, mail.channel, mail.message)
    holder = held_by if mail.held else None
    return (*address, awaits, holder, mail.standby, int(time.time()), codec.encode(mail.letter))


class Outbox:
    """Knows, without reading the disk, which interactions still have letters held."""

    def __init__(self, reader: aiosqlite.Connection, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer
        self._held: dict[int, set[int]] = {}
        self._to_release: set[int] = set()
        self._is_behind = False

    def hold(
        self, interaction: int, campaign: int, *, has_more: bool, any_held: bool = True
    ) -> None:
        """Note a commit's letters.

        `has_more` is whether any will be ready even after a reply, and `any_held` whether any of
        those waits for it.
        """
        campaigns = self._held.setdefault(interaction, set())
        if has_more:
            campaigns.add(campaign)
        if has_more and any_held:
            self._to_release.add(interaction)

    async def settle(
        self,
        interaction: int,
        campaign: int,
        cards: list[Addressed],
        *,
        replied: bool,
        edited: bool,
    ) -> set[int]:
        """Let an interaction's letters go, and give the campaigns that may now have mail.

        `replied` is whether its result was shown, and `edited` whether the pressed card changed.
        """
        with_mail = self._held.pop(interaction, None)
        if with_mail is None and not cards:
            return set()
        with_mail = with_mail or set()
        frees_letters = interaction in self._to_release or not (replied and edited)
        self._to_release.discard(interaction)
        statements: Statements = {
            _DROP_STANDBY: [(interaction, replied, edited)],
            _RELEASE: [(interaction,)] if frees_letters else [],
            _ADD_UNLESS_OUTDATED: rows(campaign, cards),
        }
        if not (frees_letters or cards):
            # Nothing reads this note but the next start, so it is worth no sync of its own.
            self._writer.ride_along(statements)
            return with_mail
        await self._record(statements)
        return with_mail | {campaign}

    async def catch_up(self) -> None:
        """Save what the disk had no room for, or refuse. Until then, the rows are out of date."""
        if self._is_behind:
            await self._save()

    async def release_all(self) -> None:
        """On starting: whichever replies these were waiting for will never be sent."""
        if await self._reader.execute_fetchall("SELECT 1 FROM outbox WHERE held_by IS NOT NULL"):
            await self._writer.commit({_RELEASE_ALL: [()]})

    async def channels_with_mail(self, campaign: int | None = None) -> list[int]:
        sql = f"SELECT DISTINCT channel {_READY}"
        if campaign is None:
            found = await self._reader.execute_fetchall(sql)
        else:
            found = await self._reader.execute_fetchall(f"{sql} AND campaign = ?", (campaign,))
        return [channel for (channel,) in found]

    async def ready_for(self, channel: int) -> list[Envelope]:
        """Give a channel's oldest letters. Edits go last, as a post reopens an archived thread."""
        sql = f"""
            SELECT outbox.id, server, campaign, message, letter {_READY} AND channel = ?
            ORDER BY message IS NOT NULL, outbox.id LIMIT {_LETTERS_AT_ONCE}
        """
        found = await self._reader.execute_fetchall(sql, (channel,))
        return [
            Envelope(number, server, campaign, channel, message, _decode_letter(letter))
            for number, server, campaign, message, letter in found
        ]

    async def discard(self, envelope: Envelope) -> None:
        await self._record({_DELETE: [(envelope.id,)]})

    async def posted(self, envelope: Envelope, cards: list[Addressed], also: Statements) -> None:
        statements: Statements = {
            _DELETE: [(envelope.id,)],
            _CLEAR_TROUBLE: [(envelope.campaign, envelope.channel)],
            _ADD_UNLESS_OUTDATED: rows(envelope.campaign, cards),
            **also,
        }
        await self._record(statements)

    async def refused(self, envelope: Envelope, trouble: Trouble) -> None:
        noted = (envelope.campaign, envelope.channel, trouble)
        await self._record({_DELETE: [(envelope.id,)], _NOTE_TROUBLE: [noted]})

    async def forget_refusal(self, channel: int) -> None:
        """Its permissions have changed, so Discord may now answer otherwise."""
        if await self._reader.execute_fetchall(f"SELECT 1 {_REFUSALS}", (channel,)):
            await self._record({f"DELETE {_REFUSALS}": [(channel,)]})

    async def troubles(self, campaign: int) -> Mapping[int, Trouble]:
        """Give each channel whose last letter was refused."""
        sql = "SELECT channel, trouble FROM closed_channels WHERE campaign = ?"
        return {row[0]: row[1] for row in await self._reader.execute_fetchall(sql, (campaign,))}

    async def card_of(self, campaign: int, offer: int, channel: int) -> int | None:
        """Find the first message in a channel that has an offer's buttons."""
        sql = "SELECT min(message) FROM outbox WHERE campaign = ? AND awaits = ? AND channel = ?"
        ((message,),) = await self._reader.execute_fetchall(sql, (campaign, offer, channel))
        return cast("int | None", message)

    async def _record(self, statements: Statements) -> None:
        """Save what has happened on Discord. That stays so, even if it cannot be saved yet."""
        self._writer.ride_along(statements)
        await self._save()

    async def _save(self) -> None:
        try:
            await self._writer.flush()
        except Refusal:
            self._is_behind = True
            raise
        self._is_behind = False
