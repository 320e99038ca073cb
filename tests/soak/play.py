"""Mixed play, and a note of each reply that says something was stored."""

import re
from typing import NamedTuple

from tests.support.loopback import GUILD, Person

SERVERS = (GUILD, GUILD + (1 << 22))
NAMES = ("Mara", "Dex", "Kit")
KINDS = ("check", "payment", "purchase", "gift", "request", "approval", "award", "cycle", "undo")

_PAY = {"to": "everyone", "wealth": "+17", "coins": "20 gp"}
_ENTRY = re.compile(r"^-# Entr(?:y|ies [\d, ]+ and) (\d+)", re.MULTILINE)


class Answer(NamedTuple):
    """A reply that showed a new entry or, where `entry` is None, a waiting request."""

    kind: str
    server: int
    event: int
    entry: int | None
    text: str


class Table:
    """One server's GM and players."""

    def __init__(self, discord, server, answers):
        self.discord = discord
        self.answers = answers
        self.gm = Person(2000 << 22, "gm", admin=True, guild=server)
        self.players = [
            Person((2001 + number) << 22, name, guild=server) for number, name in enumerate(NAMES)
        ]
        self._requests = {}
        """Each player's card that waits for the GM, who may answer after any number of kills."""

    async def set_up(self):
        for player in self.players:
            await self._slash("set-up", player, "character create", name=player.name)
        await self._slash("set-up", self.gm, "shop open", name="Forge", system="coins")
        await self._slash("set-up", self.gm, "shop stock", shop="Forge", item="Nail", price="1 sp")
        await self._slash("set-up", self.gm, "gm award", **_PAY)

    async def keep_playing(self, person, chance):
        moves = [self.check_and_pay, self.buy, self.give, self.ask]
        if person is self.gm:
            moves = [self.award, self.approve, self.approve, self.end_cycle, self.undo]
        while True:
            await chance.choice(moves)(person, chance)

    async def check_and_pay(self, player, chance):
        card = await self._slash("check", player, "wealth check", pdc=chance.randint(10, 24))
        await self._click("payment", player, card, "^Pay")

    async def buy(self, player, chance):
        order = {"shop": "Forge", "item": "Nail", "quantity": chance.randint(1, 5)}
        card = await self._slash("purchase", player, "shop buy", **order)
        await self._click("purchase", player, card, "^Buy")

    async def give(self, player, chance):
        friend = chance.choice([name for name in NAMES if name != player.name])
        amount = f"{chance.randint(1, 99)} cp"
        await self._slash("gift", player, "coins give", to=friend, amount=amount)

    async def ask(self, player, chance):
        if player in self._requests:
            return
        loot = {"item": f"Loot {chance.getrandbits(32)}", "pdc": chance.randint(10, 20)}
        card = await self._slash("request", player, "wealth sell", **loot)
        if card.button("^Approve"):
            self._requests[player] = card

    async def award(self, *_):
        await self._slash("award", self.gm, "gm award", **_PAY)

    async def approve(self, gm, chance):
        if card := self._requests.pop(chance.choice(self.players), None):
            await self._click("approval", gm, card, "^Approve")

    async def end_cycle(self, gm, _):
        await self._click("cycle", gm, await self.discord.slash(gm, "cycle end"), "^End cycle")

    async def undo(self, gm, _):
        played = [each for each in self.answers if each.server == gm.guild and each.entry]
        if played[-1].kind != "set-up":
            preview = await self.discord.slash(gm, "gm undo", entry=played[-1].entry)
            await self._click("undo", gm, preview, "^Undo")

    async def _slash(self, kind, person, command, /, **options):
        reply = await self.discord.slash(person, command, **options)
        self._note(kind, person, reply)
        return reply

    async def _click(self, kind, person, card, label):
        if card.button(label):
            self._note(kind, person, await self.discord.click(person, card, label))

    def _note(self, kind, person, reply):
        shown = _ENTRY.search(reply.text)
        if shown or (kind == "request" and reply.button("^Approve")):
            entry = int(shown[1]) if shown else None
            event = int(reply.event["id"])
            self.answers.append(Answer(kind, person.guild, event, entry, reply.text))
