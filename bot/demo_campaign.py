"""The campaign that the demo opens on, played through the same commands as any other."""

from typing import Any

GM = "GM"
ANA = "Ana"
BEN = "Ben"
NEWCOMER = "Newcomer"
PLAYERS = (ANA, BEN, NEWCOMER)

Command = tuple[str, str, dict[str, Any]]
"""Who types it, its name, and its options."""

_SHOP = "Harbour Outfitters"
_SCORES = {"str": 12, "dex": 17, "con": 10, "int": 14, "wis": 14, "cha": 8}

# Played in a channel of its own, so that the one on show stays short.
BACKSTORY: tuple[Command, ...] = (
    (GM, "campaign set", {"setting": "starting_level", "value": "8"}),
    (GM, "campaign set", {"setting": "gm_roles", "value": GM}),
    (GM, "campaign set", {"setting": "gm_channel", "value": "backstory"}),
    (ANA, "character create", {"name": "Mara Voss", "level": 3}),
    (ANA, "wealth setup", {"ranks": "6", "wisdom": 2}),
    (BEN, "character create", {"name": "Dex Órlan", "level": 8}),
    (BEN, "wealth setup", {"ranks": "4"}),
    (BEN, "resources setup", {"charisma": 3, "trained": True, "focus": True}),
    (ANA, "points setup", {"xp": "20"}),
    (ANA, "points buy", {"item": "Ropes"}),
    (BEN, "assets setup", {"roles": "Brute"}),
    (GM, "assets buy", {"property": "Smithy", "character": "Dex"}),
    (GM, "assets buy", {"property": "Covered Wagon", "character": "Dex"}),
    (GM, "gm scenario start", {"kind": "combat"}),
    (BEN, "vehicle enter", {}),
    (ANA, "training setup", {"race": "Elf", "class": "Rogue", "age": 120, **_SCORES}),
    (GM, "gm mentor", {"name": "Old Teague", "task": "Climb", "ranks": 6}),
    (ANA, "training plan", {"task": "Climb"}),
    (GM, "gm award", {"to": "Mara", "wealth": "+17", "reason": "Sold the patent"}),
    (GM, "shop open", {"name": _SHOP, "system": "wealth", "buys_back": 50, "anywhere": True}),
    (GM, "shop stock", {"shop": _SHOP, "item": "Hot pie", "price": "$4"}),
    (GM, "shop stock", {"shop": _SHOP, "item": "Storm lantern", "price": "$18", "restock": "5"}),
    (GM, "shop stock", {"shop": _SHOP, "item": "Smuggler's map", "price": "$250", "stock": "1"}),
    (GM, "shop stock", {"shop": _SHOP, "item": "Speedboat", "price": "$28,000", "stock": "1"}),
)

# Ben's other sheets are kept, so that switching a game on shows it in play.
TWO_GAMES: tuple[Command, ...] = (
    (GM, "gm award", {"to": "Dex", "wealth": "+14", "reason": "An inheritance"}),
    (GM, "campaign set", {"setting": "systems", "value": "wealth, training"}),
    (GM, "campaign set", {"setting": "starting_level", "value": "3"}),
    (BEN, "character level", {}),
)

ON_SHOW: tuple[Command, ...] = (
    (GM, "campaign set", {"setting": "table_channel", "value": "campaign"}),
    (ANA, "shop buy", {"shop": _SHOP, "item": "Storm lantern"}),
)

ACTIVITIES = {
    "Courier work": {
        "about": "A week on the road",
        "limit": "1 a cycle",
        "gives": "$(level)d6 * 40",
    },
    "Poker night": {
        "about": "Double or nothing",
        "asks": "stake 10 to 500",
        "cost": "$stake",
        "roll": "d20",
        "gives": "$(roll > 11) * 2 * stake",
    },
    "Learn to fly": {
        "about": "Lessons at the airfield",
        "cost": "$150",
        "roll": "2d6",
        "goal": "40",
    },
}
"""The cells of each, which no command can write."""

PANELS = {ANA: "play", BEN: "play", NEWCOMER: "play", GM: "gm desk"}
"""The command whose private panel each viewer finds open."""

SUGGESTIONS = f"""\
Choose who you are at the top of the page, and tap. Each has a panel open:

  Ana       Shop, then enter {_SHOP}
  Ben       Activities, to see a job's odds; or Money, to give some away
  Newcomer  Make a character, set up Wealth, and buy something
  GM        Answer, for Ben's request; Pay or charge; or Pass time, to end the cycle

This table plays Wealth and Training. The GM turns on others under More…, Settings, Games.
After a fresh /play, Ben then has Resources and Assets ready, and Ana has Points.

Or type / in the message box, pick a command from the list, and fill in its options:

  Ana       /wealth check item:Katana    then press a Pay button
  Anyone    /play or /help

Nothing is kept. Ctrl-C stops the demo."""
