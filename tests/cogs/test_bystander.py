"""Two campaigns that differ only in their secrets look the same to someone who is in none."""

import re
from random import Random

import pytest

from tests.support.table import Server, text_of

HIDDEN_NAMES = ("Vex", "Morrow")


class Campaign:
    """Plays open moves from one seed, which its twin shares, and secret ones from its own."""

    def __init__(self, server, seed, side):
        self.server, self.gm, self.ana, self.bystander = server, server.gm, server.ana, server.ben
        self.open, self.secret = Random(seed), Random(f"{seed} {side}")
        self.hidden = HIDDEN_NAMES[side]
        self.log = server.guild.create_text_channel("log")

    async def begin(self):
        gm = self.gm
        await gm("campaign set", setting="log_channel", value="log")
        await self.ana("character create", name="Mara")
        await self.bystander("character create", name="Dex")
        await gm("character create", name="Baron", npc=True, level=self.secret.randint(1, 20))
        await gm("character create", name=self.hidden, hidden=True)
        await gm("gm award", to="Mara, Dex", wealth="+17", balance="50")
        await gm("gm award", to=f"Baron, {self.hidden}", wealth="+25", balance="-100")

    async def move(self):
        """Which command is typed is open, so that both campaigns take the same entry numbers."""
        self.server.table.dice.otherwise = lambda sides: self.secret.randint(1, sides)
        gm, secret = self.gm, self.secret
        npc = secret.choice(["Baron", self.hidden])
        anyone = secret.choice(["Baron", self.hidden, "Mara"])
        sum_, why = f"${secret.randint(100, 999)}", f"plot {secret.randint(100, 999)}"
        item = secret.choice(["Katana", "Uzi"])
        moves = [
            lambda: gm("gm award", to=npc, balance=str(-5 * secret.randint(1, 9)), reason=why),
            lambda: gm("gm award", to=anyone, wealth=sum_, reason=why, secret=True),
            lambda: gm("gm grant", to=anyone, item=item, secret=True),
            lambda: gm("gm property grant", character=npc, property="Covered Wagon"),
            lambda: gm("wealth check", item=item, character=npc),
            lambda: self.ana("wealth check", item=item, secret=True),
            lambda: self.ana("wealth give", to="Baron", amount=sum_, secret=True),
            lambda: gm("wealth give", character="Baron", to="Dex", amount="$100"),
            lambda: gm("gm award", to="Dex, Baron", balance="-5"),
            lambda: self.bystander("wealth give", to="Baron", amount="$1"),
            lambda: self.bystander("resources give", to="Mara", amount="5"),
            lambda: self.confirm("gm undo", "Undo"),
            lambda: self.confirm("cycle end", "End cycle"),
        ]
        await self.open.choice(moves)()

    async def confirm(self, command, label):
        await self.gm.click(await self.gm(command), label)

    async def views(self):
        look = self.bystander
        last = (await self.server.campaign()).last_entry
        commands = [("ledger entry", {"number": number}) for number in range(1, last + 1)]
        commands += [("ledger show", {"search": word}) for word in ("plot", "Katana", "Balance −1")]
        for name in ("Mara", "Baron", *HIDDEN_NAMES, "Vax"):
            about = (
                "ledger show",
                "ledger dice",
                "ledger chart",
                "character sheet",
                "cycle status",
            )
            commands += [(command, {"character": name}) for command in about]
        bare = ("ledger show", "ledger dice", "character list", "cycle end", "vehicle show")
        commands += [(command, {}) for command in (*bare, "campaign show")]
        views = [(await look.slash(command, **options)).text for command, options in commands]
        views.append(await look.suggestions("wealth give", "to"))
        views.append(await look.suggestions("ledger chart", "character"))
        views.append((await (await look("privacy export")).file())[1])
        for channel in (self.server.channel, self.log):
            public = (message for message in channel.history() if not message.flags.ephemeral)
            views += map(text_of, public)
        return [re.sub(r"\d{15,}|<t:\d+|\d\d:\d\d|\"time\": \d+", "", str(view)) for view in views]


@pytest.mark.parametrize("seed", range(3))
async def test_a_bystanders_every_view_is_the_same(table, seed):
    views = []
    for side in range(2):
        campaign = Campaign(Server(table, "Twin"), seed, side)
        await campaign.begin()
        for _ in range(20):
            await campaign.move()
        views.append(await campaign.views())
    assert views[0] == views[1]
    assert any("is not public" in view for view in views[0])
