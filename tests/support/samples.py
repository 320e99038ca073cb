"""What is typed into each command, so that it reaches its real work.

A required option that is not here takes its first choice, its first suggestion, or its least value.
"""

from types import SimpleNamespace

from cogs.render.modals import question_in
from tests.support.crowded import JOB, longest
from tests.support.shortcut import USERS

HERO, NEIGHBOUR, BAZAAR = "Hero", "Neighbour", longest("Bazaar")

_PARTY, _GUILD, _DROID, _ODD = map(longest, ("Party 0", "Guild", "A droid", "Odd 1"))
_WAGON, _ENEMY = map(longest, ("Title 1", "Enemy"))
_FRESH = "Spare 20"
_ROSTER = b"name,level,coins\nNewcomer,3,5 gp\n"
_SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 12)


async def _read_roster():
    return _ROSTER


BY_OPTION = {"name": "Something new", "to": NEIGHBOUR, "character": HERO}
"""For a required option that its command's sample leaves out."""

BY_COMMAND = {
    "character use": {"name": _FRESH},
    "character retire": {"heir": NEIGHBOUR},
    "party show": {"party": "everyone"},
    "party deposit": {"item": _ODD, "party": "everyone"},
    "party withdraw": {"amount": "1 gp", "party": "everyone"},
    "party claim": {"item": _ODD, "party": "everyone"},
    "trade": {"with": NEIGHBOUR, "give_items": "Backpack; Katana", "get_money": "1 cp"},
    "cycle pay": {"character": NEIGHBOUR},
    "cycle advance": {"days": 1},
    "shop browse": {"search": "sword"},
    "shop buy": {"item": "Backpack"},
    "shop basket": {"add": "coins: Backpack; 3 x coins: Torch"},
    "shop sell": {"item": "Backpack", "shop": BAZAAR},
    "shop open": {"system": "coins"},
    "shop stock": {"shop": BAZAAR, "item": "Torch"},
    "shop close": {"shop": BAZAAR},
    "shop rename": {"shop": BAZAAR},
    "shop delete": {"shop": BAZAAR},
    "activity do": {"name": JOB},
    "ledger show": {"search": "Katana"},
    "ledger entry": {"number": 5},
    "wealth setup": {"ranks": "4", "character": _FRESH},
    "wealth check": {"item": "Katana"},
    "wealth odds": {"item": "Katana"},
    "wealth split": {"bonus": "+17"},
    "wealth sell": {"item": "Katana"},
    "wealth upgrade": {"item": "Katana"},
    "wealth give": {"item": "Katana"},
    "wealth discard": {"item": "Katana"},
    "wealth pool": {"partners": NEIGHBOUR, "item": "Katana"},
    "wealth convert": {"value": "$500"},
    "resources setup": {"charisma": 2, "character": _FRESH},
    "resources price": {"cost": "500"},
    "resources check": {"item": "Comlink"},
    "resources odds": {"item": "Comlink"},
    "resources haggle": {"item": "Comlink", "persuasion": 5},
    "resources outfit": {"item": "Comlink"},
    "resources discard": {"item": _DROID},
    "resources invest": {"amount": "5"},
    "resources withdraw": {"amount": "5"},
    "resources give": {"item": _DROID},
    "resources lend": {"amount": "5", "to": longest("Spare 2")},
    "resources repay": {"character": NEIGHBOUR},
    "resources forgive": {"borrower": NEIGHBOUR},
    "vehicle mount": {"equipped": True},
    "vehicle keep": {"vehicle": _ENEMY},
    "vehicle repair": {"vehicle": _WAGON},
    "points setup": {"points": "2xR3", "character": _FRESH},
    "points buy": {"item": "Leash"},
    "points spend": {"cost": "2xR4"},
    "points convert": {"points": "3xR2", "to": "R3"},
    "points give": {"item": "Ropes"},
    "points discard": {"item": "Ropes"},
    "points bonus": {"action": "Climbing"},
    "assets setup": {"character": _FRESH},
    "assets buy": {"property": "Raft"},
    "assets sell": {"property": "Raft", "character": NEIGHBOUR},
    "assets backstory": {"note": "The family farm"},
    "vehicle enter": {"vehicle": _WAGON},
    "vehicle hit": {"damage": 3},
    "vehicle track": {"track": "Speed", "change": -1},
    "vehicle board": {"vehicle": _ENEMY},
    "training setup": {"race": "Elf", "class": "Rogue", "age": 120, "character": _FRESH, **_SCORES},
    "training learn": {"skills": "Climb 5"},
    "training plan": {"task": "Jump"},
    "training teach": {"task": "Swim"},
    "training spend": {"task": "Alertness", "kind": "soft feat", "imp": 5},
    "training forecast": {"task": "Climb"},
    "coins spend": {"amount": "2 gp"},
    "coins give": {"item": "Backpack"},
    "coins discard": {"item": "Backpack"},
    "gm payout": {"to": "everyone", "amount": "9000 gp"},
    "session log": {"to": "everyone", "each": "300 xp", "shared": "9000 gp"},
    "gm award": {"to": "everyone", "coins": "1 gp"},
    "gm party save": {"members": "everyone"},
    "gm party remove": {"name": _PARTY},
    "gm assign": {"player": USERS.newcomer},
    "gm catalogue item": {"pdc": "12"},
    "gm catalogue good": {"cost": "500"},
    "gm catalogue equipment": {"action": "Climbing", "level": "2"},
    "gm catalogue holding": {"assets": "2"},
    "gm catalogue vehicle": {"name": "Raft", "hp": "30"},
    "gm catalogue skill": {"ability": "int"},
    "gm catalogue class": {"hit_die": "8", "skill_points": "4"},
    "gm catalogue ware": {"price": "5 gp"},
    "gm catalogue show": {"catalogue": "item"},
    "gm catalogue remove": {"catalogue": "item", "name": "Katana"},
    "gm charge": {"to": "everyone", "amount": "1 sp"},
    "gm standing add": {"to": "everyone", "pay": "1 gp"},
    "gm standing remove": {"name": longest("Wage 0")},
    "gm set": {"field": "level", "value": "7"},
    "gm grant": {"to": "everyone", "item": "Torch", "system": "coins"},
    "gm import": {
        "file": SimpleNamespace(filename="roster.csv", size=len(_ROSTER), read=_read_roster)
    },
    "gm region price": {"region": "The coast", "goods": "Katana", "by": 3},
    "gm region move": {"region": longest("Region"), "who": "everyone"},
    "gm organisation create": {"skill": 60},
    "gm organisation authority": {"name": _GUILD, "to": "everyone"},
    "gm property grant": {"property": "Raft"},
    "gm property lose": {"property": _WAGON},
    "gm scenario allow": {"repairs": True},
    "gm scenario enemy": {"vehicle": "Raft"},
    "gm mentor": {"task": "Climb", "ranks": 8},
    "campaign set": {"setting": "cycle_days", "value": "28"},
    "campaign bind": {"name": "Something new"},
    "campaign rename": {"name": "Ashen Crown"},
    "privacy pings": {"on": False},
}

_PEACE = ("gm scenario end", {})
_WRECK = ("vehicle hit", {"character": HERO, "damage": 500})
_GET_OUT = ("vehicle leave", {"character": HERO})
FIRST = {
    "character resume": [("character pause", {"character": HERO})],
    "character retire": [_PEACE],
    "assets sell": [_PEACE],
    "resources invest": [
        ("gm set", {"character": HERO, "field": "invested_this_cycle", "value": "0"})
    ],
    "vehicle enter": [_GET_OUT],
    "vehicle mount": [_GET_OUT],
    "vehicle repair": [_WRECK, _PEACE],
    "vehicle keep": [
        ("vehicle board", {"character": HERO, "vehicle": _ENEMY}),
        ("vehicle board", {"character": HERO, "vehicle": _ENEMY, "step": "resolve"}),
        _PEACE,
    ],
    "gm reveal": [("gm award", {"to": HERO, "coins": "1 gp", "secret": True})],
    "gm rejudge": [("wealth check", {"character": HERO, "item": "Yacht", "pdc": 45})],
    "gm scenario start": [_PEACE],
}
"""A GM's commands that are run, untimed, to give a command something to do."""

BY_QUESTION = {
    "value": "$500",
    "what": "Raft",
    "skills": "Climb 5",
    "cost": "500",
    "for_money": "1 cp",
    "amount": "1 gp",
    "pay": "1 gp",
    "names": "everyone",
    "shared": "9000 gp",
}
"""What goes in a form's box, where following its example is refused."""

FOR_GOOD = (
    "campaign create",
    "campaign bind",
    "campaign unbind",
    "campaign rename",
    "privacy forget",
    "campaign delete",
)
"""These change more than a rewind puts back, so they run last, in this order."""


async def options_for(driver, user, command):
    options = dict(BY_COMMAND.get(command.qualified_name, {}))
    for option in command.parameters:
        name = option.display_name
        if name in options:
            continue
        if option.required:
            options[name] = await _guess(driver, user, command, option, options)
        elif name == "character" and user == USERS.gm:
            options[name] = HERO
    return options


async def _guess(driver, user, command, option, options):
    if option.display_name in BY_OPTION:
        return BY_OPTION[option.display_name]
    if option.display_name == "entry":
        return driver.campaign.last_entry
    choices = option.choices
    if option.autocomplete:
        choices = await driver.suggest(user, command, option, "", options)
    return choices[0].value if choices else max(option.min_value or 1, 1)


def with_sample(field):
    sample = BY_QUESTION.get(question_in(field["custom_id"]))
    return field | {"value": sample} if sample and "value" in field else field
