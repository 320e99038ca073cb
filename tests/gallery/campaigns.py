"""The campaigns on show: one table of five players, which plays one or two games in each."""

from itertools import cycle
from types import SimpleNamespace
from typing import NamedTuple

from data.tables.people import User
from tests.support.crowded import longest
from tests.support.files import workbook
from tests.support.samples import BAZAAR, HERO, NEIGHBOUR
from tests.support.shortcut import USERS

GM, ANA, BEN, NEWCOMER = USERS
CHLOE, DEV, ELI = (User(number << 22, "") for number in (5, 6, 7))
NAMES = {
    GM: "Sam",
    ANA: "Ana",
    BEN: "Ben",
    NEWCOMER: "Noor",
    CHLOE: "Chloe",
    DEV: "Dev",
    ELI: "Eli",
}

MARA, DEX, TILDA, ORRIN, PIP = "Mara Voss", "Dex Orlan", "Tilda Reed", "Orrin Hale", "Pip Marlow"
_PLAYED = {ANA: MARA, BEN: DEX, CHLOE: TILDA, DEV: ORRIN, ELI: PIP}
_READY = (MARA, DEX, TILDA, ORRIN)
"""Pip has set nothing up yet."""
_PARTY, _SHOP, _STALL = "The Night Owls", "Harbour Outfitters", "Corner Market"
_GUILD, _WAGON = "Pilots' Guild", "Covered Wagon"
_SCORES = {"str": 12, "dex": 17, "con": 10, "int": 14, "wis": 14, "cha": 8}
EMPORIUM = "The Emporium"
_DEPARTMENTS = """
    armour baskets books boots candles cheese cloth dyes fish furs glass grain herbs ink lamps
    locks maps nails oils pottery rope salt spices timber tools wine
"""
"""More than one menu holds."""

_WAGES = (-20, -10, 0, 50, 55, 66, 86, 121, 182, 292)
_HOUSE_RULES = (
    "counter,start,each_cycle,tradeable\nDowntime,7,7,no\nFavour,2,,yes",
    "table,from,gives\n"
    + "\n".join(f"Wages,{1 + 10 * band},{pay} gp" for band, pay in enumerate(_WAGES)),
    "table,gives\nTrinkets,Candle\nTrinkets,Bell",
    """
activity,about,asks,needs,limit,cost,roll,goal,upfront,gives
Odd jobs,A week of whatever the docks offer,,level >= 2,2 a cycle,1 downtime,d100,,,table Wages
Busk,Play for coppers in the square,skill -2 to 12,,1 a day,,d20 + skill,,,(roll)d4 / 2 sp
Craft,Make gear for half its price,item,,,1 downtime,2d6,price,price / 2 gp,item
Learn Elvish,Lessons with the harbour scribe,,,,1 gp,,25,,
Fine living,A suite at the Gilded Heron,,level >= 9; Signet ring,,700 gp,,,,
""",
)

_THREE_SHEETS = {
    "Counters": [["counter", "start"], ["Renown", "1"]],
    "Tables": [["table", "from", "gives"], ["Pay", "1", "-5 gp"], ["", "6", "roll * level sp"]],
    "Activities": [
        ["activity", "cost", "roll", "gives"],
        ["Job", "7 downtime", "d20", "table Pay; 1 renown"],
    ],
}


class Typed(NamedTuple):
    """A command in a campaign's past. Unless it `waits`, each of its questions gets a yes."""

    user: User
    command: str
    options: dict
    waits: bool = False


def _gm(command, /, **options):
    return Typed(GM, command, options)


def _ana(command, /, **options):
    return Typed(ANA, command, options)


def _waiting(user, command, /, **options):
    return Typed(user, command, options, waits=True)


class Story(NamedTuple):
    """What one campaign has of its own. Its shops and wages are in the first of its games."""

    games: tuple[str, ...]
    sums: tuple[str, str, str]
    """A small one, a wage and a large one."""
    debt: str
    """What Tilda is charged. In some games it leaves her in arrears."""
    award: dict
    goods: tuple[str, str]
    wares: dict[str, str]
    terms: dict
    """Its shops' own."""
    start: list[Typed]
    lately: list[Typed]

    @property
    def name(self):
        return self.games[0]

    def past(self):
        yield _gm("campaign rename", name="Saltmarsh Nights")
        yield _gm("campaign set", setting="starting_level", value="any")
        for user, name in _PLAYED.items():
            yield Typed(user, "character create", {"name": name, "level": 5})
        yield Typed(BEN, "character create", {"name": "Juno Orlan", "level": 2})
        yield Typed(BEN, "character use", {"name": DEX})
        yield from self.start
        yield from self._economy()
        yield from self._sessions()
        yield from self.lately
        yield _gm("gm charge", to=TILDA, amount=self.debt, reason="Wrecked the ferry")
        yield _gm("gm award", to=TILDA, reason="A quiet favour", secret=True, **self.award)
        yield _waiting(ANA, "character level")
        yield _waiting(CHLOE, "character level")
        swap = {"with": MARA, "give_items": self.goods[1], "get_items": self.goods[0]}
        yield _waiting(BEN, "trade", **swap)
        yield _waiting(BEN, "trade", **swap | {"get_items": ""})

    def _economy(self):
        small, wage, _ = self.sums
        yield _gm("gm party save", name=_PARTY, members=", ".join(_READY))
        yield _gm("gm standing add", name="Wages", to=_PARTY, pay=wage)
        yield _gm("gm standing add", name="Rent", to=_PARTY, charge=small)
        for shop in (_SHOP, _STALL):
            yield _gm("shop open", name=shop, system=self.name, anywhere=True, **self.terms)
        for (ware, price), category in zip(self.wares.items(), cycle(("Gear", "Supplies"))):
            terms = {"stock": "5", "category": category, **_priced(price)}
            yield _gm("shop stock", shop=_SHOP, item=ware, **terms)
        ware, price = next(iter(self.wares.items()))
        yield _gm("shop stock", shop=_STALL, item=ware, **_priced(price))
        for item in self.goods:
            yield _gm("gm grant", to=f"{MARA}, {DEX}", item=item, quantity=3, system=self.name)

    def _sessions(self):
        _, wage, large = self.sums
        for reason in ("The lighthouse job", "Rescued the ferryman", "Session 3: the salt mine"):
            yield _gm("gm award", to=_PARTY, reason=reason, **self.award)
            yield _gm("cycle end")
        yield _ana("shop buy", shop=_SHOP, item=next(iter(self.wares)))
        yield _ana("party deposit", amount=wage, party=_PARTY)
        yield _ana("party deposit", item=self.goods[1], party=_PARTY)
        takings = {"each": f"{wage}; level * 60 xp", "shared": large}
        yield _gm("session log", name="The drowned bell", to=_PARTY, **takings)
        yield _ana("play")
        yield _gm("gm payout", to=_PARTY, amount=large, reason="The smugglers' cache")

    def instead(self, command):
        """Give the options that a command's sample cannot, being written for another campaign."""
        options = {"cycle pay": {"character": TILDA}}
        options |= {each: {"name": name} for each, name in _NEW_NAMES.items()}
        if self.name == "coins":
            options["gm import"] = {"file": _attached("house.xlsx", workbook(**_THREE_SHEETS))}
        return options.get(command, {})

    def recast(self, sample):
        """Put this table's people, things and money in place of those in a command's sample."""
        small, wage, large = self.sums
        cast = {
            HERO: MARA,
            NEIGHBOUR: DEX,
            BAZAAR: _SHOP,
            "Spare 20": PIP,
            "Something new": "Silver Heron",
            "everyone": _PARTY,
            "coins": self.name,
            "Climb 5": "Jump 2",
            "Backpack": self.goods[0],
            "Torch": self.goods[1],
            "Backpack; Katana": self.goods[0],
            "coins: Backpack; 3 x coins: Torch": "; ".join(self.goods),
            "9000 gp": large,
            "1 gp": wage,
            **dict.fromkeys(("1 sp", "1 cp"), small),
            longest("Party 0"): _PARTY,
            longest("Guild"): _GUILD,
            longest("A droid"): self.goods[0],
            longest("Odd 1"): self.goods[1],
            longest("Title 1"): _WAGON,
            longest("Enemy"): "Bandits' raft",
            longest("Spare 2"): TILDA,
            longest("Wage 0"): "Wages",
            longest("Region"): "The coast",
        }
        return cast.get(sample, sample) if isinstance(sample, str) else sample


_NEW_NAMES = {
    "gm catalogue class": "Corsair",
    "gm catalogue equipment": "Grappling hook",
    "gm catalogue good": "Jet pack",
    "gm catalogue holding": "Lighthouse",
    "gm catalogue item": "Diving helmet",
    "gm catalogue race": "Islander",
    "gm catalogue skill": "Navigation",
    "gm catalogue ware": "Sea chart",
    "gm party save": "Night Watch",
    "gm standing add": "Guard duty",
    "session log": "The salt mine",
}


def _imported(sheet):
    return _gm("gm import", file=_attached("house.csv", f"{sheet.strip()}\n".encode()))


def _attached(name, content):
    async def read():
        return content

    return SimpleNamespace(filename=name, size=len(content), read=read)


def _priced(price):
    return {"price": price} if price else {}


def _each(command, /, **options):
    return [_gm(command, character=name, **options) for name in _READY]


STORIES = (
    Story(
        games=("wealth", "training"),
        sums=("$40", "$150", "$2,000"),
        debt="$90,000",
        award={"wealth": "+9", "xp": "300"},
        goods=("Katana", "Backpack"),
        wares={"Storm lantern": "$18", "Hot pie": "$4", "Sea chart": "$250", "Boat": "$28,000"},
        terms={"buys_back": 50},
        start=[
            *_each("wealth setup", ranks="6", wisdom=2),
            *_each("training setup", race="Elf", age=120, **{"class": "Rogue"}, **_SCORES),
            _gm("training learn", character=MARA, skills="Swim 8, Profession (Mentor) 4"),
            _gm("gm mentor", name="Old Teague", task="Climb", ranks=12),
            _gm("gm award", to="Old Teague", wealth="$2,000", secret=True),
            _gm("gm region price", region="The coast", goods="Katana", by=2),
            _gm("gm set", character=MARA, field="windfalls", value="1"),
            _gm("gm set", character=MARA, field="generic_imp", value="120"),
            _ana("training plan", task="Climb", mentor="Old Teague"),
        ],
        lately=[
            _gm("gm award", to=MARA, wealth="+17", reason="Sold the patent"),
            _waiting(ANA, "wealth check", item="Katana", take=10),
        ],
    ),
    Story(
        games=("resources", "assets"),
        sums=("5 Balance", "10 Balance", "80 Balance"),
        debt="10 Balance",
        award={"balance": "+10"},
        goods=("Comlink", "Medpac"),
        wares={"Glow rod": "10", "Blaster pistol": "500", "Speeder": "10000"},
        terms={},
        start=[
            _gm("gm catalogue good", name="Comlink", cost="250"),
            _gm("gm catalogue good", name="Medpac", cost="100"),
            *_each("resources setup", charisma=3, trained=True, focus=True),
            *_each("assets setup", roles="Brute"),
            _gm("assets buy", character=MARA, property="Smithy"),
            _gm("assets buy", character=TILDA, property="Smithy"),
            _gm("assets buy", character=DEX, property="Raft"),
            _gm("gm property grant", character=MARA, property=_WAGON),
            _gm("assets backstory", character=MARA, note="Her mother's orchard"),
            _gm("gm organisation create", name=_GUILD, skill=20, balance=30),
            _gm("gm organisation authority", name=_GUILD, to=MARA),
        ],
        lately=[
            _gm("gm set", character=MARA, field="credits", value="900"),
            _gm("gm award", to=MARA, valuables="3", levels="2", reason="Salvage"),
            _gm("gm award", to=MARA, assets="1"),
            _ana("resources invest", amount="5"),
            _ana("resources haggle", item="Yacht", cost="500m", persuasion=15, take=10),
            _gm("resources lend", character=MARA, to=DEX, amount="5"),
            _gm("gm property lose", character=MARA, property="Smithy", refund="in parts"),
            _gm("gm scenario start", kind="combat"),
            _gm("gm scenario enemy", vehicle="Raft", name="Bandits' raft"),
            _ana("vehicle enter", vehicle=_WAGON),
            _gm("vehicle hit", character=MARA, damage=4),
        ],
    ),
    Story(
        games=("coins",),
        sums=("5 sp", "3 gp", "240 gp"),
        debt="400 gp",
        award={"coins": "25 gp"},
        goods=("Backpack", "Torch"),
        wares={"Storm lantern": "7 gp", "Hot pie": "3 cp", "Sea chart": "25 gp", "Boat": "500 gp"},
        terms={"buys_back": 50},
        start=[
            _gm("shop open", name=EMPORIUM, system="coins", anywhere=True),
            _gm("shop stock", shop=EMPORIUM, item="potion", price="2d6 * 50 gp", picks=3),
            *(
                _gm(
                    "shop stock",
                    shop=EMPORIUM,
                    item=each.title(),
                    price="2 gp",
                    category=each.title(),
                )
                for each in _DEPARTMENTS.split()
            ),
        ],
        lately=[
            _ana("coins spend", amount="2 gp", on="A night at the inn"),
            *map(_imported, _HOUSE_RULES),
            _gm("gm award", to=MARA, xp="14000", reason="The story so far"),
            _gm("gm award", to=TILDA, xp="14000", reason="The story so far"),
            _gm("campaign set", setting="levels", value="5e"),
            _ana("activity do", name="Learn Elvish"),
        ],
    ),
    Story(
        games=("points",),
        sums=("1xR2", "2xR2", "8xR3"),
        debt="1xR2",
        award={"points": "3xR3"},
        goods=("Ropes", "Leash"),
        wares={"Ropes +1": "", "Leash": ""},
        terms={},
        start=_each("points setup", xp="20"),
        lately=[_gm("gm award", to=MARA, points="4xR2", reason="Won the regatta")],
    ),
)
GAMES = {game for story in STORIES for game in story.games}
