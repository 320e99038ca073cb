"""A story played out on a real store, by people with ordinary names."""

import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import AsyncMock

from cogs.loading import load_cogs
from data.formats import codec
from data.mail.letters import Letter
from data.store.moves import Caller
from rules.calendar.planning import SetSchedule
from rules.campaign.settings import ChangeSetting, SwitchSystem
from rules.engine import Refusal
from rules.systems import REGISTRY
from rules.values.fields import Setting
from tests.gallery.campaigns import GAMES, GM, NAMES
from tests.gallery.guild import GM_CHANNEL, GM_MEMBER, Guild
from tests.support.driver import Driver
from tests.support.shortcut import CHANNEL, ROLE, open_shortcut

_BY_ID = {user.id: user._replace(name=name) for user, name in NAMES.items()}
_PLACES = {
    "gm_roles": (ROLE, "@Game Master"),
    "gm_channel": (GM_CHANNEL, "#behind-the-screen"),
    "table_channel": (CHANNEL, "#campaign"),
}


class Stage(Driver):
    """A driver whose people and roles have names that a table would use."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.bot.get_guild = lambda _: Guild()
        self.bot.get_partial_messageable = lambda _: AsyncMock()
        self.followed = set()
        """The labels of each card whose controls have been pressed."""
        self.last_secret = None
        """The number of the latest entry that was made in secret."""

    async def send(self, tap):
        self.trails.clear()  # Taps come in any order, as after a restart.
        return await super().send(tap)

    async def type(self, user, command, options, *, waits=False):
        answer = await self.slash(user, self.commands[command], options)
        if not waits:
            await self.see_through(user, answer)
        if options.get("secret"):
            self.last_secret = self.campaign.last_entry

    def take_letters(self):
        """Empty the outbox, and give each letter that had nothing to wait for, with its channel."""
        with self._connection as connection:
            sql = "SELECT channel, letter FROM outbox WHERE awaits IS NULL ORDER BY id"
            rows = connection.execute(sql).fetchall()
            connection.execute("DELETE FROM outbox")
        return [(channel, codec.decoder_for(Letter)(letter)) for channel, letter in rows]

    def _interaction(self, tap):
        interaction = super()._interaction(tap)
        interaction.user = GM_MEMBER if tap.user.id == GM.id else named(tap.user)
        interaction.guild = Guild()
        for each in interaction.data["resolved"]["users"].values():
            each["username"] = _BY_ID[each["id"]].name
        return interaction


def named(user):
    return _BY_ID[user.id]


@asynccontextmanager
async def open_stage(story, problems):
    """Play a story, adding to `problems` each line of it that is refused."""
    with TemporaryDirectory() as folder:
        async with open_shortcut(Path(folder, "books.db"), Stage) as stage, stage.bot:
            await load_cogs(stage.bot)
            gm = Caller(named(GM), True, None, channels=[CHANNEL])
            for game in sorted(GAMES.difference(story.games)):
                await stage.campaign.play(gm, SwitchSystem(game, on=False))
            for setting, (place, name) in _PLACES.items():
                shown = REGISTRY.all(Setting)[setting].told(name)
                await stage.campaign.play(gm, ChangeSetting(setting, str(place), shown))
            await stage.campaign.play(gm, SetSchedule(int(time.time()), "every Sunday 20:00"))
            for user, command, options, waits in story.past():
                try:
                    await stage.type(user, command, options, waits=waits)
                except Refusal as refusal:
                    problems.append(f"The past of {story.name}: /{command}: {refusal}")
            stage.mark()
            yield stage
