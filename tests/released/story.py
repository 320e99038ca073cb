"""The play that every released version stored. It runs only in that release's checkout."""

SCORES = {"str": 12, "dex": 15, "con": 10, "int": 10, "wis": 10, "cha": 10}
SETTINGS = {
    "cycle_days": "20",
    "starting_xp": "9000",
    "starting_asset": "on",
    "waive_small": "on",
    "gambling_table": "10: 1, 15: 3, 20: 5",
    "upkeep": "off",
}
ROSTER = "name,level,wealth,balance,points\nIvo,2,+12,10,2xR2\nJun,4,+9,0,\nKit,1,,0,\n"


class Story:
    """One campaign's play, which leaves cards open and names entries to undo."""

    def __init__(self, server):
        self.server = server
        self.gm, self.ana, self.ben, self.cy, self.di, self.quentin, *_ = server.people.values()
        self.cards = {}
        self.undoable = {}
        self.failed_check = None
        self.noted = {}

    async def play(self):
        await self.prepare()
        await self.play_wealth()
        await self.play_resources()
        await self.play_points()
        await self.play_assets()
        await self.play_training()
        await self.make_corrections()
        await self.pass_time()
        await self.play_a_scenario()
        await self.leave_checks_open()
        await self.leave_questions_open()
        await self.leave_requests_waiting()
        await self.leave_previews_open()
        await self.leave_campaign_cards_open()

    def keep(self, name, reply, by, label, picks=(), then=None):
        """Store a card, with whose press is to be tried on which of its controls."""
        (control,) = (
            control
            for control in reply.controls
            if control.get("label", control.get("placeholder")).startswith(label)
        )
        self.cards[name] = {
            "by": by,
            "custom_id": control["custom_id"],
            "picks": picks,
            "then": then,
            "embed": next((embed.to_dict() for embed in reply.message.embeds), None),
            "components": reply.message.components,
        }

    async def approve(self, request):
        return await self.gm.click(request, "Approve")

    async def prepare(self):
        gm = self.gm
        for setting, value in SETTINGS.items():
            await gm("campaign set", setting=setting, value=value)
        await gm("gm catalogue item", name="Jetpack", pdc="28", category="Vehicle")
        await gm("gm catalogue item", name="Mistake", pdc="2")
        await gm("gm catalogue remove", catalogue="item", name="Mistake")
        await gm("gm catalogue equipment", name="Kite", action="Gliding", level="2", points="1")
        await gm("gm catalogue holding", name="Tavern", assets="1", benefit="Rumours")
        sled = {"assets": "1", "capacity": "2", "hp": "9", "ep": "6", "repair": "1"}
        await gm("gm catalogue vehicle", name="Sled", type="Wagon", **sled)
        await gm("gm catalogue skill", name="Sail", ability="WIS", trained_only="yes")
        pirate = {"hit_die": "8", "skill_points": "6", "class_skills": "Sail, Swim"}
        await gm("gm catalogue class", name="Pirate", **pirate)
        await gm("gm catalogue race", name="Ogre", str="+2")
        await gm.click(await gm.imports("name,pdc,category\nLantern,6,gear\n"), "Import")
        await self.ana("character create", name="Mara Voss", level=3)
        await self.ben("character create", name="Dex Órlan", level=12)
        await self.cy("character create", name="Brannoch", level=9)
        await self.di("character create", name="Lia", level=3)
        await self.quentin("character create", name="Quill", level=2)
        await gm.click(await gm.imports(ROSTER), "Import")
        await gm("gm party save", name="Raiders", members="Mara, Dex, Lia")
        await gm("gm party save", name="Strays", members="Ivo, Jun")
        await gm("gm party remove", name="Strays")
        await self.quentin("wealth setup", ranks="2")
        await self.quentin.click(await self.quentin("privacy forget"), "Forget me")

    async def play_wealth(self):
        gm, ana = self.gm, self.ana
        await ana("wealth setup", ranks="6", wisdom=2)
        await gm("gm award", to="Mara, Dex", wealth="+17", reason="The vault job")
        occupation = await ana("wealth occupation")
        await ana.pick(occupation, "Skills A", "Drive")
        await ana.click(occupation, "Confirm")
        await self.approve(await ana("wealth windfall"))
        await ana("wealth profession", dc=15)
        await ana("wealth split", bonus="+8", into="-3 -3")
        await ana("wealth fold", bonuses="5, 5")
        await gm("gm region price", region="Alaska", goods="Gear", by=2)
        await gm("gm region move", region="Alaska", who="Mara")
        await gm("gm grant", to="Mara", item="Katana", quantity=4)
        await ana("wealth give", to="Dex", item="Katana")
        await ana("wealth give", to="Lia", amount="$500")
        await ana.click(await ana("wealth discard", item="Katana"), "Discard")
        await ana.click(await ana("wealth check", item="Lantern", take=10, uncommon=True), "Pay ex")
        await ana.click(await ana("wealth upgrade", item="Lantern", take=10), "Pay exactly")
        await self.approve(await ana("wealth sell", item="Gold watch", pdc=18))
        pool = await ana("wealth pool", partners="Dex", item="Jetpack", take=10)
        await ana.click(await self.ben.click(pool, "Accept"), "Pay exactly")
        found = await gm("wealth check", item="Cell phone", take=10, character="Jun")
        self.undoable["a purchase"] = (await gm.click(found, "Pay exactly")).entry

    async def play_resources(self):
        gm, ben = self.gm, self.ben
        await ben("resources setup", charisma=6, trained=True, focus=True)
        await ben("resources outfit", item="Blaster", cost="500", quantity=3)
        await ben.click(await ben("resources discard", item="Blaster"), "Discard")
        await ben.click(await ben("resources check", item="Speeder", cost="71k"), "Buy anyway")
        await gm("gm award", to="Dex", balance="60")
        await self.approve(await ben("resources invest", amount="10"))
        await ben("resources withdraw", amount="5")
        loan = await ben("resources lend", to="Mara", amount="15", interest="5")
        await self.ana.click(loan, "Accept")
        await gm("resources repay", amount="5", character="Mara")
        await ben.click(await ben("resources forgive", borrower="Mara", amount="5"), "Forgive")
        await gm("gm organisation create", name="The Rebellion", skill=60, balance="20")
        await gm("gm organisation authority", name="The Rebellion", to="Dex")
        await gm("character rename", name="The Alliance", character="The Rebellion")
        await ben("resources check", item="Cruiser", cost="1m", organisation="Alliance")
        await gm("character create", name="The Guild", npc=True)
        await gm("gm set", character="The Guild", field="organisation", value="yes")
        await gm("gm set", character="The Guild", field="resources_skill", value="30")
        await gm("gm organisation authority", name="The Guild", to="Mara")
        await self.server.undo((await gm("gm organisation create", name="Cartel", skill=40)).entry)

    async def play_points(self):
        gm, di = self.gm, self.di
        await di("points setup", points="2xR2")
        await gm("gm award", to="Lia", points="4xR3")
        await di("points buy", item="Kite")
        await di("points buy", item="Ropes")
        await di("points spend", cost="1xR1", on="Lodging")
        await di("points convert", points="1xR3", to="R2")
        await di("points give", to="Mara", item="Ropes")
        await di("points give", to="Mara", amount="1xR2")

    async def play_assets(self):
        gm, cy = self.gm, self.cy
        await cy("assets setup", roles="Brute, Hunter")
        await cy("assets backstory", note="Family farm")
        for bought in ("Scout Tank", "Tavern", "Sled"):
            await self.approve(await cy("assets buy", property=bought))
        await self.approve(await cy("assets sell", property="Sled"))
        await gm("gm award", to="Brannoch", valuables="3")
        await gm("gm property grant", character="Dex", property="Smithy")
        await gm("gm property lose", character="Dex", property="Smithy", per_cycle=1)
        await gm("gm property refund", character="Dex", amount=1)
        await gm("vehicle mount", equipped=True, character="Quill")
        await gm("gm scenario start", kind="exploration")
        await gm("gm scenario allow", repairs=True)
        await gm("gm scenario end")
        await gm("gm scenario start", kind="combat")
        raft = await gm("gm scenario enemy", vehicle="Raft")
        await cy.click(raft, "Board")
        await cy.click(raft, "Resolve")
        await gm("gm scenario end")
        await self.approve(await cy("vehicle keep", vehicle="Raft"))

    async def play_training(self):
        gm, di, cy = self.gm, self.di, self.cy
        await di("training setup", race="Elf", age=110, **{"class": "Rogue"}, **SCORES)
        await di("training learn", skills="Hide 2", feats="Alertness")
        teacher = {"class": "Pirate", "skills": "Swim 6, Profession (Mentor) 4"}
        await cy("training setup", race="Ogre", age=30, **teacher, **SCORES)
        await cy("training teach", task="Swim")
        await cy("training plan", task="Sail", block=1)
        await gm("gm mentor", name="Old Teague", task="Climb", ranks=6, take=10)
        lesson = await di("training plan", task="Climb", mentor="Teague")
        await gm.click(lesson, lesson.buttons[0])
        await gm("gm award", to="Lia", xp="4000")
        await di("training spend", task="Dodge", kind="soft feat", imp=30)

    async def make_corrections(self):
        gm = self.gm
        failed = await self.ana("wealth check", item="Lab rig", pdc=29)
        await gm("gm rejudge", entry=failed.entry, modifier=3, reason="Her contact")
        wrong = await gm("gm award", to="Ivo, Kit", balance="20")
        await gm("resources give", to="Jun", amount="5", character="Ivo")
        await gm.click(await gm("gm undo", entry=wrong.entry), "Undo, leaving out")
        right = await gm("gm award", to="Kit", wealth="+4")
        await self.server.undo((await self.server.undo(right.entry)).entry)
        await self.approve(await self.di("character level"))
        await gm("character pause", character="Quill")
        await gm("character create", name="Old Tom")
        await gm("character retire", character="Old Tom")
        await gm("gm assign", character="Kit", player=self.ana.member)
        await self.ana("character use", name="Mara")
        gift = await gm("points give", to="Jun", amount="1xR2", character="Ivo")
        self.undoable["a gift"] = gift.entry
        self.undoable["an award"] = (await gm("gm award", to="Ivo, Quill", wealth="+11")).entry

    async def pass_time(self):
        gm = self.gm
        await gm.click(await gm("cycle advance", days=6, duty="travel", who="Brannoch"), "Advance")
        await gm.click(await gm("cycle end"), "End cycle")
        await gm("resources invest", amount="10", character="Dex")
        await gm("gm set", character="Dex", field="gambling_wisdom", value="5")
        await gm("gm set", character="Jun", field="balance", value="-15")
        self.undoable["a cycle's end"] = (await gm.click(await gm("cycle end"), "End cycle")).entry

    async def play_a_scenario(self):
        await self.gm("gm scenario start", kind="combat")
        await self.gm("gm scenario enemy", vehicle="Cog", name="Petrel", passengers="Mate, Cook")
        await self.ana.click(await self.cy("vehicle enter", vehicle="Scout Tank"), "Enter")
        await self.cy("vehicle track", track="Defense", change=-2)
        await self.cy("vehicle move")
        await self.gm("gm scenario round")
        tank = await self.cy("vehicle hit", damage=30)
        self.keep("a vehicle's hit menu", tank, "cy", "Take a hit", picks=["12"])

    async def leave_checks_open(self):
        gm, ana, ben = self.gm, self.ana, self.ben
        found = await ana("wealth check", item="Van", pdc=27, take=20)
        self.keep("pay exactly", found, "ana", "Pay exactly")
        self.keep("pay by the table", found, "ana", "Pay by the table")
        # A newcomer, so that these checks owe nothing to the last cycle's end.
        await ben("character create", name="Rex", level=6)
        await gm("resources setup", charisma=4, trained=True, character="Rex")
        await gm("gm award", to="Rex", balance="10")
        self.server.table.dice.load(20)
        await ben("resources haggle", item="Droid", cost="4k", persuasion=10)
        failed = await ben("resources check", item="Skiff", cost="10k")
        self.keep("buy anyway", failed, "ben", "Buy anyway")
        self.failed_check = failed.entry
        hopeless = await ben("resources check", item="Frigate", cost="5m", take=10)
        request = await ben.click(hopeless, "Buy anyway")
        self.keep("request: a hopeless purchase", request, "gm", "Approve")
        occupation = await ben("wealth occupation", feat="Alertness")
        await ben.pick(occupation, "Skills A", "Drive")
        self.keep("an Occupation's button", occupation, "ben", "Confirm")
        self.keep("an Occupation's menu", occupation, "ben", "Skills A", ["Climb"], "Confirm")

    async def leave_questions_open(self):
        ana, ben = self.ana, self.ben
        pool = await ana("wealth pool", partners="Dex", item="Boat", pdc=25, take=10)
        self.keep("a pool's consent", pool, "gm", "Accept", then="Pay exactly")
        loan = await ben("resources lend", to="Lia", amount="5", interest="5", character="Dex")
        self.keep("a loan's consent", loan, "di", "Accept")
        lesson = await self.di("training plan", task="Swim", mentor="Brannoch")
        self.keep("a mentor's consent", lesson, "cy", "Accept")
        self.keep("a discard", await ana("wealth discard", item="Katana"), "ana", "Discard")
        self.keep("forget me", await self.di("privacy forget"), "di", "Forget me")

    async def leave_requests_waiting(self):
        ana, ben = self.ana, self.ben
        requests = {
            "a set-up": await ana("wealth setup", ranks="3", character="Kit"),
            "a level": await self.di("character level"),
            "a loot sale": await ana("wealth sell", item="Painting", pdc=22),
            "a transfer": await ben("wealth give", to="Rex", amount="$200", character="Dex"),
            "an investment": await ben("resources invest", amount="5", character="Dex"),
            "property": await self.cy("assets buy", property="Sled", name="Rosebud"),
            "retiring with a debt": await ana("character retire"),
        }
        for name, request in requests.items():
            self.keep(f"request: {name}", request, "gm", "Approve")
        self.keep("the queue", await self.gm("gm requests"), "gm", "Approve all")

    async def leave_previews_open(self):
        gm = self.gm
        days = await gm("cycle advance", days=10, duty="guard duty", who="Lia")
        self.keep("passing days", days, "gm", "Advance")
        self.keep("a cycle's end", await gm("cycle end"), "gm", "End cycle")
        roster = await gm.imports("name,player,level,balance\nIvo,cy,5,15\nNia,di,2,5\n")
        self.keep("an import", roster, "gm", "Import")
        undo = await gm("gm undo", entry=self.undoable["an award"])
        self.keep("an undo", undo, "gm", "Undo")

    async def leave_campaign_cards_open(self):
        gm = self.gm
        annex = gm.at(self.server.guild.create_text_channel("annex"))
        await annex("campaign create", name="Spare")
        await annex("campaign bind", name="Spare")
        upload = await annex.imports(await gm.exports("backup"), "backup.json.gz")
        self.keep("restore", upload, "gm", "Import")
        self.keep("older", await gm("ledger show"), "gm", "Older")
        self.keep("delete", await gm("campaign delete"), "gm", "Delete")
