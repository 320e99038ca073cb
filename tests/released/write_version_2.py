"""Writes the version 2 files, and records what the code that wrote them does with them.

Copy this folder into a checkout of bd0a551, and run `python -m tests.released.write_version_2`
there. No later code may write these files: they stand for the campaigns that people already have.
"""

import asyncio

from bot.clock import Clock
from rules.systems import REGISTRY
from tests.released import stage
from tests.released.recorder import record
from tests.released.story import Story
from tests.support import shapes
from tests.support.panels import Tapper

DAY = 24 * 60 * 60
FORGE = "Bree Forge"
LISTS = ("stock", "funds", "standing orders")
NEWCOMERS = """name,player,level,wealth,balance,points,coins
Sable,eve,5,+24,40,6xR3,300 gp
Tuck,fay,5,+22,40,6xR3,200 gp
"""
NEVER_AN_ENTRY = {
    "resources.odds",
    "shop.buy_one_of",
    "shop.edit_basket",
    "training.forecast",
    "wealth.odds",
}
NOT_PLAYED = {
    "campaign.give_up",
    "campaign.time_kept",
    "campaign.pass_over",
    "campaign.pause_schedule",
    "campaign.postpone",
    "campaign.rehouse",
    "campaign.skip",
}


class SecondStory(Story):
    """Adds Coins, the shared economy and a schedule, and campaigns that chose their systems."""

    def __init__(self, server):
        super().__init__(server)
        self.eve, self.fay = server.people["eve"], server.people["fay"]

    async def play(self):
        await super().play()
        self.noted["lists"] = {what: await self.server.rows(what) for what in LISTS}

    async def prepare(self):
        await self.gm("campaign set", setting="hold_setups", value="none")
        await super().prepare()

    async def make_corrections(self):
        await self.welcome_newcomers()
        await self.hand_things_over()
        await self.buy_in_each_game()
        await self.keep_shops()
        await self.share()
        await self.keep_a_schedule(self.gm, put_right=True)
        # The clock serves every campaign, so this one has no schedule while the next uses it.
        await self.gm("campaign set", setting="schedule", value="none")
        await self.play_other_campaigns()
        await self.gm("campaign set", setting="schedule", value="every other Friday 19:30")
        await super().make_corrections()

    async def leave_requests_waiting(self):
        await self.leave_more_offers_open()
        await self.leave_more_requests_waiting()
        await super().leave_requests_waiting()

    async def welcome_newcomers(self):
        gm = self.gm
        await gm("campaign set", setting="price_list", value="3.5")
        await gm("campaign set", setting="price_list", value="5e")
        await gm("gm catalogue good", name="Comlink", cost="250")
        await gm("gm catalogue ware", name="Lodestone", price="3 gp")
        await self.eve("character create", name="Sable", level=5)
        await self.fay("character create", name="Tuck", level=5)
        for name in ("Sable", "Tuck"):
            await gm("wealth setup", ranks="4", character=name)
            await gm("resources setup", charisma=4, trained=True, character=name)
        await gm.click(await gm.imports(NEWCOMERS), "Import")
        await gm("gm party save", name="Crew", members="Sable, Tuck")
        await gm("gm grant", to="Crew", item="Katana", quantity=9, system="wealth")
        await gm("gm grant", to="Crew", item="Comlink", quantity=9, system="resources")
        await gm("gm grant", to="Crew", item="Dagger", quantity=9, system="coins")
        await gm("gm grant", to="Sable", item="Kite", quantity=4, system="points")
        await self.fay("privacy pings", on=False)
        secret = await gm("gm award", to="Tuck", coins="1 gp", secret=True)
        await gm.confirms("gm reveal", "Reveal", entry=secret.entry)
        await gm("gm grant", to="Tuck", item="Holocron", pdc=12, stolen=True)
        await gm("gm catalogue remove", catalogue="item", name="Binoculars, standard")

    async def hand_things_over(self):
        eve = self.eve
        await eve("coins spend", amount="2 gp 5 sp", on="A meal")
        await eve("coins give", to="Tuck", amount="5 gp")
        await eve("coins give", to="Tuck", item="Dagger", quantity=2)
        await eve.confirms("coins discard", "Discard", item="Dagger")
        await eve("resources give", to="Tuck", item="Comlink", quantity=2)
        await eve("points discard", item="Kite")
        gift = await self.di("wealth give", to="Tuck", amount="$20")
        self.undoable["a gift of dollars"] = gift.entry

    async def buy_in_each_game(self):
        eve = self.eve
        await eve("shop buy", item="coins: Torch", quantity=3)
        await eve("shop buy", item="resources: Comlink")
        await eve("shop buy", item="points: Kite")
        await eve("shop buy", item="wealth: Lantern")
        await eve.click(await eve("shop basket", add="coins: Candle; 2 x Lodestone"), "Buy")
        odds = await eve("wealth odds", item="Telescope", pdc=20)
        await eve.click(odds, odds.buttons[0])

    async def keep_shops(self):
        gm, eve = self.gm, self.eve
        await gm("shop open", name=FORGE, system="coins", buys_back=50)
        await gm("shop stock", shop=FORGE, item="Sunsword", price="15 gp", stock="5", restock="5")
        await gm("shop open", name="Pawnbroker", system="wealth", buys_back=50)
        await gm("shop stock", shop="Pawnbroker", item="Lantern", price="$40", stock="3")
        await gm("shop open", name="Bazaar", system="resources")
        await gm("shop stock", shop="Bazaar", item="Comlink", price="700")
        await gm("shop open", name="Stall", system="points", buys_back=50)
        await gm("shop stock", shop="Stall", item="Kite", price="1xR2")
        await eve("shop buy", item="Sunsword", shop=FORGE, quantity=3)
        await eve("shop buy", item="Lantern", shop="Pawnbroker")
        await eve("shop buy", item="Comlink", shop="Bazaar")
        await eve("shop buy", item="Kite", shop="Stall")
        await eve.click(await eve("shop sell", item="Sunsword", shop=FORGE), "Sell")
        await gm("shop close", shop="Stall")

    async def share(self):
        gm, eve, fay = self.gm, self.eve, self.fay
        await gm("gm payout", to="Crew", amount="10 gp", items="3 x Torch", system="coins")
        await eve("party deposit", amount="30 gp")
        await eve("party deposit", amount="10 Balance")
        await eve("party deposit", item="Katana", quantity=2)
        await fay("party withdraw", amount="5 gp")
        await fay("party claim", item="Katana")
        trade = await eve("trade", **{"with": "Tuck"}, give_money="3 gp", get_items="Katana")
        await fay.click(trade, "Accept")
        await gm("gm standing add", name="Guard duty", to="Crew", pay="4 gp")
        await gm("gm standing add", name="Rent", to="Sable", charge="1 gp")
        await gm("gm standing add", name="Tithe", to="Tuck", charge="1 sp")
        await gm("gm standing remove", name="Tithe")
        await gm("character create", name="Wren")
        await gm("gm award", to="Wren", coins="2 gp")
        await gm.click(await gm("gm charge", to="Wren", amount="9 gp"), "Charge")
        await gm("gm award", to="Wren", coins="3 gp")
        await gm("cycle pay", character="Wren")
        await gm("character create", name="Elder")
        await gm("gm award", to="Elder", coins="7 gp")
        await gm("character retire", character="Elder", heir="Tuck")
        await gm.click(await gm.imports("party,name,amount\neveryone,coins,8 gp\n"), "Import")

    async def keep_a_schedule(self, gm, *, put_right):
        """End a cycle years late, as a clock that has leapt does."""
        table = self.server.table
        await gm("campaign set", setting="schedule", value="every Sunday 20:00")
        sql = "SELECT max(value ->> 'due') FROM records WHERE kind = 'campaign.schedule'"
        ((due,),) = table.sql(sql)
        clock = Clock(table.env.bot)
        await clock.tick(due - DAY)
        await clock.tick(due + 30 * DAY)
        if put_right:
            await clock.tick(due + DAY)
        await table.env.settle()

    async def leave_more_offers_open(self):
        gm, eve, fay = self.gm, self.eve, self.fay
        await gm("gm property grant", character="Dex", property="Smithy")
        await gm("gm property lose", character="Dex", property="Smithy", per_cycle=1)
        await fay.click(await eve("resources lend", to="Tuck", amount="5"), "Accept")
        await gm("gm set", character="Tuck", field="balance", value="10")
        await fay("shop basket", add="coins: Candle; 2 x Lodestone")
        basket = await fay("shop basket", add="Sunsword", shop=FORGE)
        self.keep("a basket", basket, "fay", "Buy")
        sale = await eve("shop sell", item="Sunsword", shop=FORGE)
        self.keep("a sale", sale, "eve", "Sell")
        either = await eve("shop buy", item="Longsword")
        self.keep("a choice of system", either, "eve", "Buy with Coins")
        trade = await eve("trade", **{"with": "Tuck"}, give_items="Katana", get_money="2 gp")
        self.keep("a trade", trade, "fay", "Accept")
        discard = await eve("resources discard", item="Comlink")
        self.keep("a Resources discard", discard, "eve", "Discard")
        await gm("campaign set", setting="retries", value="free")
        self.server.table.dice.load(1)
        failed = await fay("resources check", item="Swoop", cost="2k")
        self.keep("Resources: roll again", failed, "fay", "Roll again")
        self.server.table.dice.load(1)
        missed = await eve("wealth check", item="Rare book", pdc=26)
        self.keep("Wealth: roll again", missed, "eve", "Roll again", then="Pay exactly")
        odds = await fay("wealth odds", item="Sextant", pdc=18)
        self.keep("a plan", odds, "fay", odds.buttons[0])
        pool = await eve("wealth pool", partners="Tuck", item="Glider", pdc=22, take=10)
        self.keep("a pool's payment", await fay.click(pool, "Accept"), "eve", "Pay exactly")

    async def leave_more_requests_waiting(self):
        gm, eve, fay = self.gm, self.eve, self.fay
        await gm("campaign set", setting="hold_setups", value="gains")
        denied = await fay("character level")
        await gm.click(denied, "Deny")
        await gm("campaign set", setting="hold_transfers", value="all")
        await gm("campaign set", setting="hold_sales", value="all")
        for name in ("a sale", "a trade", "a pool's consent", "a loan's consent"):
            self.cards[name]["held"] = True
        requests = {
            "a gift of coins": await eve("coins give", to="Tuck", amount="1 gp"),
            "a gift of a Dagger": await eve("coins give", to="Tuck", item="Dagger"),
            "a gift of Balance": await eve("resources give", to="Tuck", amount="5"),
            "a gift of a Comlink": await eve("resources give", to="Tuck", item="Comlink"),
            "a gift of points": await eve("points give", to="Tuck", amount="1xR2"),
            "a gift of a Kite": await eve("points give", to="Tuck", item="Kite"),
            "a gift of a Katana": await eve("wealth give", to="Tuck", item="Katana"),
            "a sale of a Katana": await fay("wealth sell", item="Katana"),
            "a sale to a shop": await fay("shop sell", item="Dagger", shop=FORGE),
        }
        for name, request in requests.items():
            self.keep(f"request: {name}", request, "gm", "Approve")

    async def play_other_campaigns(self):
        chosen = await self.start_campaign("Chosen")
        panel = await Tapper(chosen).open("campaign setup")
        await (await panel.tap("Start")).submit(systems="Coins")
        await (await Tapper(chosen).open("campaign systems")).tap("Turn on")
        narrowed = await chosen("campaign set", setting="systems", value="wealth, coins, points")
        await chosen("character create", name="Odo")
        await self.keep_a_schedule(chosen, put_right=False)
        never = await self.start_campaign("Never chose")
        await never("campaign set", setting="cycle_days", value="7")
        self.noted["choice of systems"] = narrowed.entry

    async def start_campaign(self, name):
        gm = self.gm.at(self.server.guild.create_text_channel(name.lower().replace(" ", "-")))
        await gm("campaign create", name=name)
        await gm("campaign bind", name=name)
        return gm


if __name__ == "__main__":
    kinds = {*REGISTRY.records, *REGISTRY.actions} - NEVER_AN_ENTRY - NOT_PLAYED
    asyncio.run(record(stage.VERSION_2, SecondStory, kinds))
    (stage.FOLDER / "version_2.shapes.txt").write_text(shapes.snapshot(), encoding="utf-8")
