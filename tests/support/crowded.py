"""A campaign with every system on, full sheets, lists of several pages, and the longest names."""

import time
from typing import NamedTuple

from data.store.moves import Caller
from data.tables.people import User
from rules.assets import property as estate
from rules.assets import refunds, setup
from rules.assets.sheet import MOST_NOTES, MOST_VALUABLES
from rules.assets.titles import MOST_PROPERTY
from rules.assets.vehicles import play, riding, scenarios
from rules.assets.vehicles.records import Vehicle
from rules.calendar.planning import SetSchedule
from rules.campaign.awards import GiveAward
from rules.campaign.characters import Create, SetStatus, Use
from rules.campaign.columns import SetValue
from rules.campaign.parties import SaveParty
from rules.characters.groups import Group
from rules.characters.naming import character_named
from rules.economy.charges.charge import Charge
from rules.economy.charges.orders import AddOrder
from rules.economy.enlisting import Enlist
from rules.economy.grants import Grant
from rules.economy.inventory import MOST_ALIKE, MOST_KINDS
from rules.economy.lots import Lot
from rules.economy.money import Money
from rules.economy.sharing.drawing import Deposit, Stash
from rules.economy.sharing.funds import all_funds
from rules.economy.sharing.payouts import THOSE_PAID, Payout
from rules.economy.sharing.trades import Bundle, DraftTrade, Trade
from rules.economy.shops.keeping import CloseShop, OpenShop, StockShop
from rules.economy.shops.records import find_shop
from rules.house.activities.actions import DoActivity, Repeat
from rules.house.counters import counter_currencies
from rules.house.sheets.checking import LONGEST_COUNTER_NAME
from rules.house.sheets.keeping_activities import SaveActivity
from rules.house.sheets.upkeep import AddCounter
from rules.house.shops.rolling import DrawWares
from rules.imports.actions import ImportRegister, ImportRoster
from rules.imports.table import ROSTER, FileRow, Table
from rules.points.actions import PointsSetUp
from rules.resources.buying.preparing import RollHaggle
from rules.resources.investing import Invest
from rules.resources.loans import Lend
from rules.resources.organisations import Authorise, Found
from rules.resources.purchase import Purchase
from rules.resources.setup import ResourcesSetUp
from rules.text.names import LONGEST_NAME
from rules.training.actions.planning import PlanBlock
from rules.training.actions.setup import Learn, TrainingSetUp
from rules.training.actions.teaching import MakeMentor
from rules.training.book import ABILITIES
from rules.training.bounds import MOST_FEATS
from rules.training.catalogues import SKILLS
from rules.wealth.goods import Wanted
from rules.wealth.profession.actions import WealthSetUp
from rules.wealth.readers import MOST_PURSES
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.gm import GrantItem, ShiftPrice

SECRET = "Hush"
"""It is in the name of all that the neighbour must never see, and nowhere else."""

JOB = "Odd jobs"

_AWKWARD = "**_`|<@1>[a](b) مرحبا שלום 龍 "
_NEED_A_SPECIALITY = ("Craft", "Knowledge", "Perform", "Profession")
_MORE_THAN_A_MENU = 27
_MORE_THAN_A_PAGE = 9


def longest(start):
    """Make a name that is long to Discord both as markup, which is escaped, and as a label."""
    return f"{start} {_AWKWARD}".ljust(LONGEST_NAME, "🐉")


class Users(NamedTuple):
    """Who is at the table. The newcomer has no character, and the neighbour a modest one."""

    gm: User
    player: User
    neighbour: User
    newcomer: User


class Crowded:
    """Fills a campaign by running actions. `secrets` are the ids and entries of what is hidden."""

    purses = MOST_PURSES - 5
    titles = MOST_PROPERTY - 3
    feats = MOST_FEATS - 1
    odds = MOST_KINDS - 9

    def __init__(self, campaign, users):
        self.campaign = campaign
        self.users = users
        self.secrets = []

    async def fill(self):
        await self._characters()
        await self._wealth()
        await self._resources()
        await self._assets()
        await self._training()
        await self._counters()
        await self._belongings()
        await self._parties()
        await self._shops()
        await self._activities()
        await self._hidden_things()
        await self._requests()
        await self._trades()
        await self._finds()
        note = Grant((self.hero,), f"A {SECRET} note", 1, "coins")
        self.secret_entry = await self.gm(note, secret=True)
        self.secrets.append(self.secret_entry)
        await self.gm(SetSchedule(int(time.time()), "every Sunday 20:00"))
        return self

    async def gm(self, action, reason="", *, secret=False):
        """Run an action, and say yes to whatever it asks."""
        named = [self.users.player, self.users.neighbour]
        call = Caller(self.users.gm, True, None, reason, named, secret)
        result = await self.campaign.play(call, action)
        while not result.entry:
            result = await self.campaign.press(call, result.offer_id, 0)
        return result.entry

    async def _import(self, **cells):
        """Fill in more of the hero's sheet than a command could hold."""
        row = FileRow(1, {"name": longest("Hero"), **cells})
        assert await self.gm(ImportRoster(Table(ROSTER, [row], [], []), frozenset()))

    async def _as_player(self, action):
        return await self.campaign.play(Caller(self.users.player, False, None), action)

    @property
    def _books(self):
        return self.campaign.books.scratch(self.campaign.books.viewer._replace(gm=True))

    async def _create(self, name, user=None, **marks):
        player = user and self.campaign.people.number(user.id)
        await self.gm(Create(longest(name), 19, player, **marks), secret=bool(marks))
        return character_named(self._books, longest(name)).id

    async def _characters(self):
        self.campaign.people.number(self.users.gm.id)
        self.hero = await self._create("Hero", self.users.player)
        self.neighbour = await self._create("Neighbour", self.users.neighbour)
        self.spares = [
            await self._create(f"Spare {number}", self.users.player)
            for number in range(_MORE_THAN_A_MENU)
        ]
        await self.gm(SetStatus(self.spares[0], "retired"))
        await self.gm(SetStatus(self.spares[1], "paused"))
        await self._as_player(Use(self.hero))

    async def _wealth(self):
        for character in (self.hero, self.neighbour):
            await self.gm(WealthSetUp(character, "4"))
        purses = ", ".join(f"+{1 + number % 40}" for number in range(self.purses))
        await self.gm(SetValue(self.hero, "wealth", purses))
        await self.gm(SetValue(self.hero, "windfalls", "1"))
        await self.gm(ShiftPrice(longest("Region"), "Katana", 2))
        await self.gm(Charge((self.neighbour,), (Money("wealth", 10**9),)))
        await self.gm(GiveAward((self.neighbour,), {"wealth": "+5"}))

    async def _resources(self):
        borrowers = [self.neighbour, *self.spares[2 : 2 + _MORE_THAN_A_PAGE]]
        for character in (self.hero, *borrowers):
            await self.gm(ResourcesSetUp(character, {"charisma": 9, "trained": True}))
        await self.gm(GiveAward((self.hero,), {"balance": "900000"}))
        await self.gm(Invest(self.hero, 10))
        await self.gm(RollHaggle(self.hero, Purchase(longest("Ship"), 71_000), 20, "helpful", 10))
        for borrower in borrowers:
            await self.gm(Lend(self.hero, borrower, 50, 5))
        await self.gm(Found(longest("Guild"), 60, 1000))
        guild = character_named(self._books, longest("Guild")).id
        await self.gm(Authorise(guild, (self.hero, *self.spares[2:])))

    async def _assets(self):
        hero = self.hero
        await self.gm(setup.AssetsSetUp(self.neighbour))
        await self.gm(estate.BuyProperty(self.neighbour, "Raft"))
        await self.gm(setup.AssetsSetUp(hero, "Brute"))
        await self.gm(GiveAward((hero,), {"valuables": str(MOST_VALUABLES // 2)}))
        await self.gm(estate.BuyProperty(hero, "Smithy"))
        await self.gm(refunds.LoseProperty(hero, "Smithy", "in parts"))
        for number in range(self.titles):
            await self.gm(estate.GrantProperty(hero, "Covered Wagon", longest(f"Title {number}")))
        await self.gm(estate.GrantProperty(hero, "Smithy"))
        for number in range(MOST_NOTES - 1):
            await self.gm(setup.Backstory(hero, longest(f"Note {number}")))
        await self.gm(scenarios.StartScenario("combat"))
        wagon = self._books.owned(Vehicle, hero)[1]
        await self.gm(play.PlayVehicle(wagon.key, riding.Enter(character=hero)))
        await self.gm(play.AddEnemy("Raft", longest("Enemy")))

    async def _training(self):
        hero = self.hero
        names = [each.name for each in SKILLS.rows(self._books)]
        skills = ", ".join(f"{name} 4" for name in names if name not in _NEED_A_SPECIALITY)
        scores = dict.fromkeys(ABILITIES, 18)
        await self.gm(TrainingSetUp(hero, "Human", "Rogue", 20, scores, rest=0, skills=skills))
        await self.gm(Learn(hero, "Profession (Mentor) 9, Swim 20"))
        feats = "; ".join(longest(f"Feat {number}") for number in range(self.feats))
        await self._import(feats=feats)
        await self.gm(SetValue(hero, "generic_imp", "5000"))
        await self.gm(GiveAward((hero,), {"xp": "700"}))
        for number in range(_MORE_THAN_A_MENU):
            await self.gm(MakeMentor(longest(f"Mentor {number}"), "Climb", 20))
        mentor = character_named(self._books, longest("Mentor 0")).id
        await self.gm(PlanBlock(hero, "Climb", mentor=mentor))

    async def _counters(self):
        """Nothing uses the last of them, or the table, so each can be removed."""
        for letter in "ABCDE":
            name = f"{letter} standing".ljust(LONGEST_COUNTER_NAME, "w")
            await self.gm(AddCounter(name, {"start": "9", "each_cycle": "9", "tradeable": "yes"}))
        counter = next(iter(counter_currencies(self._books)))
        await self.gm(Deposit(self.hero, "everyone", Money(counter, 2)))
        row = FileRow(2, {"table": longest("Zoo"), "gives": "1 gp"})
        await self.gm(ImportRegister(Table("tables", [row], [], [])))

    async def _belongings(self):
        hero = self.hero
        await self.gm(PointsSetUp(hero, 5))
        await self.gm(GiveAward((hero,), {"points": "9xR2, 900xR4, 9xR9", "coins": "900000 gp"}))
        odds = "; ".join(f"5 x {longest(f'Odd {number}')}" for number in range(self.odds))
        await self._import(inventory=odds)
        await self.gm(Grant((hero,), longest("A coin"), MOST_ALIKE, "coins"))
        await self.gm(Grant((hero,), longest("A droid"), 2, "resources"))
        await self.gm(GrantItem(hero, longest("A jewel"), 20, 2))
        for name in ("An awl", "An axe", "An urn"):  # A menu's last option is the first one tried.
            await self.gm(GrantItem(hero, name, 5, 2))
        await self.gm(Grant((hero,), "Katana", 1, "wealth"))
        await self.gm(Grant((hero,), "Ropes", 2, "points"))
        await self.gm(Grant((hero,), "Backpack", 3, "coins"))

    async def _parties(self):
        hero = self.hero
        for number in range(_MORE_THAN_A_PAGE):
            name = longest(f"Party {number}")
            await self.gm(SaveParty(name, (hero, *self.spares[1:])))
            wage = (Money("wealth", 50_000),)
            await self.gm(AddOrder(longest(f"Wage {number}"), Group((hero,)), wage))
        for fund in all_funds(self._books)[:2]:
            await self.gm(Deposit(hero, fund.key, Money("coins", 500)))
            for number in range(_MORE_THAN_A_PAGE):
                await self.gm(Stash(hero, fund.key, Lot(longest(f"Odd {number}"), 2)))
        loot = (Lot(longest("Loot"), 2),)
        await self.gm(Payout((hero, *self.spares[2:7]), (), loot, THOSE_PAID, "coins"))

    async def _shops(self):
        await self.gm(Enlist("ware", longest("A listing"), {"price": "5 gp"}))
        wares = {
            "coins": (longest("Ware"), "5 gp"),
            "wealth": ("Katana", "$100"),
            "resources": (longest("Ware"), "500"),
            "points": ("Ropes", ""),
            "assets": ("Raft", ""),
        }
        for system, (ware, price) in wares.items():
            shop = await self._shop(f"Shop of {system}", system)
            await self.gm(StockShop(shop, ware, price, "9"))
        bazaar = await self._shop("Bazaar", "coins")
        await self.gm(OpenShop(longest("Bazaar"), buys_back=50))
        for number in range(_MORE_THAN_A_MENU):
            ware = longest(f"Ware {number}")
            await self.gm(StockShop(bazaar, ware, "1 gp", category=longest(f"Kind {number}")))
        await self.gm(StockShop(bazaar, "Backpack"))
        await self.gm(DrawWares(bazaar, "rare weapon", 2, "price * 2 gp"))
        for number in range(3):
            await self._shop(f"Stall {number}", "coins")

    async def _shop(self, name, system):
        await self.gm(OpenShop(longest(name), system), secret=SECRET in name)
        return find_shop(self._books, longest(name)).id

    async def _activities(self):
        bands = [
            {"table": "Pay", "from": str(1 + 4 * band), "gives": f"{band - 3} gp"}
            for band in range(25)
        ]
        for sheet, rows in (("counters", [{"counter": "Vigour", "start": "9"}]), ("tables", bands)):
            table = Table(sheet, [FileRow(*each) for each in enumerate(rows, start=2)], [], [])
            await self.gm(ImportRegister(table))
        job = {"about": longest("About"), "cost": "1 vigour", "roll": "d100", "gives": "table Pay"}
        craft = {"asks": "item; tool bonus 0 to 20", "goal": "500", "roll": "d20", "gives": "item"}
        sheet = {
            JOB: job | {"limit": "3 a day", "needs": "level >= 2"},
            longest("A craft"): craft,
            longest("A wager"): {"asks": "stake 1 to 350", "cost": "stake cp", "gives": "d4 cp"},
            longest("A study"): {"goal": "250", "cost": "1 cp"},
            longest("Lodging"): {"cost": "1 cp", "approval": "yes"},
            longest(f"{SECRET} reward"): {"who": "GMs", "gives": "5 gp"},
        }
        for name, cells in sheet.items():
            await self.gm(SaveActivity(name, cells), secret=SECRET in name)
        await self.gm(DoActivity(self.hero, longest("A study")))
        await self.gm(Repeat(self.hero, longest("A study")))

    async def _hidden_things(self):
        spy = await self._create(f"{SECRET} spy", npc=True, hidden=True)
        shop = await self._shop(f"{SECRET} shop", "coins")
        self.secrets = [spy, shop, self.hero]
        actions = [
            GiveAward((spy,), {"wealth": "+20", "coins": "5 gp"}),
            setup.AssetsSetUp(spy),
            estate.GrantProperty(spy, "Covered Wagon", f"{SECRET} wagon"),
            MakeMentor(longest(f"{SECRET} spy"), "Climb", 20),
            Grant((self.hero,), f"A {SECRET} letter", 1, "coins"),
            StockShop(shop, f"{SECRET} ware", "1 cp", category=f"{SECRET} goods"),
            CloseShop(shop),
        ]
        self.secrets += [await self.gm(each, f"{SECRET} reason", secret=True) for each in actions]
        self.secrets += [each.key for each in self._books.owned(Vehicle, spy)]

    async def _requests(self):
        for number in range(_MORE_THAN_A_PAGE):
            asked = await self._as_player(
                estate.BuyProperty(self.hero, "Raft", 0, longest(f"{SECRET} {number}"))
            )
            assert asked.offer.request
        self.secrets.append(asked.offer_id)

    async def _finds(self):
        for number in range(2):
            wanted = Wanted(longest(f"Find {number}"), 15)
            assert (await self._as_player(WealthCheck(self.hero, wanted, take=20))).offer_id

    async def _trades(self):
        """Leave two for the neighbour to answer, so that one leads to the next."""
        await self.gm(GiveAward((self.neighbour,), {"coins": "1 gp"}))
        gets = Bundle((Money("coins", 1),))
        for number in range(2):
            gives = Bundle(items=(Lot(longest(f"Odd {number}"), 1),))
            asked = await self._as_player(Trade(self.hero, self.neighbour, gives, gets))
            assert asked.offer_id
        invitation = Trade(self.hero, self.neighbour, gives, Bundle())
        await self._as_player(invitation)
        await self._as_player(DraftTrade(invitation))
