"""Two campaigns that differ only in their secrets look the same to someone who is in none."""

import csv
import io
import re
from random import Random

import pytest

from tests.support.table import Server, text_of

HIDDEN_NAMES = ("Vex", "Morrow")


PROBES = [
    *(("wealth pool", {"partners": "{}", "pdc": pdc}) for pdc in (12, 39, 42, 48, 60)),
    *(("wealth pool", {"partners": "{} " + bonus, "pdc": 30}) for bonus in ("+17", "+25", "+30")),
    *(
        (command, {"task": task, role: "{}"})
        for command, role in (
            ("training forecast", "mentor"),
            ("training plan", "mentor"),
            ("training teach", "student"),
        )
        for task in ("Climb", "hard feat: dodge", "STR", "simEXP")
    ),
    ("training teach", {"task": "Alertness", "student": "{}"}),
    ("training teach", {"task": "soft feat: Alertness", "student": "{}"}),
    ("trade", {"with": "{}", "give_money": "$1", "get_items": "Katana"}),
    ("trade", {"with": "{}", "give_money": "$1", "get_money": "$400,000"}),
    ("resources lend", {"to": "{}", "amount": "5"}),
    ("resources give", {"to": "{}", "amount": "5"}),
    ("resources repay", {"to": "{}"}),
    ("resources odds", {"cost": "500", "organisation": "{}"}),
    ("wealth give", {"to": "{}", "amount": "$1"}),
    ("character retire", {"heir": "{}"}),
]
"""Whatever a player can ask that names someone else, whose name goes in the braces."""
SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)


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
            lambda: gm.confirms("gm undo", "Undo"),
            lambda: gm.confirms("cycle end", "End cycle"),
        ]
        await self.open.choice(moves)()

    async def pay_a_copper(self):
        await self.gm("gm award", to="Mara", coins=f"{self.secret.randint(2, 99)} gp", secret=True)
        await self.ana("coins spend", amount="1 cp")

    async def run_up_arrears(self):
        debt = f"{self.secret.randint(500, 999)} gp"
        await self.gm.confirms("gm charge", "Charge", to="Mara", amount=debt, secret=True)
        await self.gm("gm award", to="Mara", coins=f"{self.secret.randint(2, 99)} gp", secret=True)
        await self.ana("cycle pay")

    async def sit_out_a_cycle(self):
        await self.ana("character pause")
        await self.gm.confirms("cycle end", "End cycle")
        await self.ana("character resume")

    async def import_a_stale_export(self):
        header, *rows = csv.reader(io.StringIO((await self.gm.exports()).decode("utf-8-sig")))
        await self.pay_a_copper()
        (dex,) = (row for row in rows if row[header.index("name")] == "Dex")
        dex[header.index("level")] = "2"
        edited = io.StringIO()
        csv.writer(edited).writerows([header, *rows])
        await self.gm.click(await self.gm.imports(edited.getvalue()), "Import")

    async def forget_maras_player(self):
        await self.ana.confirms("privacy forget", "Forget me")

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


async def test_a_bribe_stays_unseen_through_a_pause_a_stale_import_and_a_forgetting(table):
    views = []
    for side in range(2):
        campaign = Campaign(Server(table, "Twin"), 0, side)
        await campaign.begin()
        await campaign.gm("gm award", to="Mara", balance=("5", "-95")[side], secret=True)
        await campaign.import_a_stale_export()
        await campaign.run_up_arrears()
        await campaign.sit_out_a_cycle()
        await campaign.forget_maras_player()
        await campaign.gm.confirms("cycle end", "End cycle")
        views.append(await campaign.views())
    for ours, theirs in zip(*views, strict=True):
        assert ours == theirs
    assert any("Imported" in view for view in views[0])


class CampaignThatShares(Campaign):
    """Its secrets are in funds, stashes, shops and standing orders."""

    async def begin(self):
        await super().begin()
        await self.gm("gm award", to="Mara", balance="-50")
        await self.gm("shop open", name="Forge", system="wealth")
        await self.gm("shop stock", shop="Forge", item="Rapier")
        await self.ana("party deposit", amount="$500")
        await self.gm("shop open", name=f"{self.hidden}'s", system="wealth", secret=True)

    async def move(self):
        gm, secret, hidden = self.gm, self.secret, self.hidden
        sum_, item = f"${secret.randint(100, 400)}", secret.choice(["Katana", "Uzi"])
        whom = secret.choice(["Mara", hidden])
        shop = secret.choice(["Forge", f"{hidden}'s"])
        wage = f"${secret.choice([1, 9_000_000])}"
        moves = [
            lambda: gm("gm standing add", name=f"plot {wage}", to=whom, pay=wage, secret=True),
            lambda: gm("gm party save", name=f"{hidden} Co {sum_[1:]}", members=f"Mara, {hidden}"),
            lambda: gm("gm payout", to=f"Mara, {hidden}", amount=sum_, items=item),
            lambda: gm("gm payout", to="Mara", items=item, party="everyone", secret=True),
            lambda: gm("party deposit", character=hidden, amount=sum_, party="everyone"),
            lambda: gm("shop stock", shop=shop, item=item, price=sum_, restock="2", secret=True),
            lambda: gm("shop close", shop=shop, secret=True),
            lambda: self.ana("party withdraw", amount=sum_, party="everyone", secret=True),
            lambda: self.bystander("party deposit", amount="$1"),
            lambda: self.ana("party withdraw", amount="$1", party="everyone"),
            lambda: self.ana("shop buy", shop="Forge", item="Rapier"),
            lambda: gm.confirms("cycle end", "End cycle"),
        ]
        for move in [*self.open.sample(moves, len(moves)), moves[-1]]:
            await move()

    async def views(self):
        look = self.bystander
        commands = [("party show", {}), ("shop browse", {}), ("cycle status", {})]
        for name in ("Forge", *(f"{each}'s" for each in HIDDEN_NAMES)):
            commands += [("shop browse", {"shop": name}), ("party show", {"party": name})]
        views = [(await look.slash(command, **options)).text for command, options in commands]
        views.append(await look.suggestions("shop buy", "shop"))
        views.append(await look.suggestions("party claim", "item"))
        views.append(await look.suggestions("gm award", "to"))
        views.append((await look("wealth pool", partners="Mara", pdc=45)).text)
        return [*views, *await super().views()]


@pytest.mark.parametrize("seed", range(3))
async def test_so_it_is_of_funds_stashes_shops_and_standing_orders(table, seed):
    views = []
    for side in range(2):
        campaign = CampaignThatShares(Server(table, "Twin"), seed, side)
        await campaign.begin()
        await campaign.move()
        views.append(await campaign.views())
    assert views[0] == views[1]


async def train(gm, character, **options):
    figures = {"race": "human", "class": "rogue", "age": 20} | SCORES | options
    await gm("training setup", character=character, **figures)


async def probe(server, name):
    answers = []
    for command, options in PROBES:
        filled = {
            option: value.format(name) if isinstance(value, str) else value
            for option, value in options.items()
        }
        reply = await server.ben.slash(command, **filled)
        answers.append((command, filled, reply.text, reply.buttons, reply.private))
    return answers


async def cast_for_probing(server, npc):
    await server.ben("character create", name="Dex", level=2)
    await server.gm("gm award", to="Dex", wealth="+17", balance="50")
    await server.gm("gm property grant", character="Dex", property="Smithy")
    skills = "Climb 2, Profession (Mentor) 4"
    await train(server.gm, "Dex", skills=skills, feats="Alertness", str=12)
    if npc:
        await server.gm("character create", name="Mara", npc=True, level=3)
    else:
        await server.ana("character create", name="Mara", level=3)


@pytest.mark.parametrize("npc", [True, False], ids=["an NPC", "a player's character"])
async def test_no_question_is_answered_from_the_books_of_someone_who_has_not_agreed(table, npc):
    rich, poor, blank = twins = [Server(table, "Twin") for _ in range(3)]
    for server in twins:
        await cast_for_probing(server, npc)
    await rich.gm("gm award", to="Mara", wealth="+30, +25", balance="500", secret=True)
    await rich.gm("gm grant", to="Mara", item="Katana", secret=True)
    skills = "Climb 4, Profession (Mentor) 4"
    await train(rich.gm, "Mara", skills=skills, feats="Dodge, Alertness", str=16)
    await rich.gm("gm property grant", character="Mara", property="Smithy", secret=True)
    await poor.gm("gm property grant", character="Mara", property="Cog", secret=True)
    await poor.gm("gm award", to="Mara", wealth="+1", balance="-50", secret=True)
    await poor.gm("gm grant", to="Mara", item="Uzi", secret=True)
    await train(poor.gm, "Mara")
    for _ in range(4):  # It takes the same entry numbers, and leaves her with no sheet.
        await blank.gm("gm award", to="Dex", xp="1", secret=True)
    answers = [await probe(server, "Mara") for server in twins]
    for seen in zip(*answers, strict=True):
        assert seen[0] == seen[1] == seen[2]


async def test_proposing_a_pool_again_does_not_tell_whether_a_purse_has_changed(mara, dex, gm):
    await gm("gm award", to="Dex", wealth="+10")
    first = await mara("wealth pool", partners="Dex", pdc=12, take=10)
    await gm("gm award", to="Dex", wealth="+20", secret=True)
    second = await mara("wealth pool", partners="Dex", pdc=12, take=10)
    assert second.controls == first.controls
