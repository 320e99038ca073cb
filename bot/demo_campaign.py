"""The campaign that the demo opens on, played through the same commands as any other."""

from typing import Any

GM, ANA, BEN = "GM", "Ana", "Ben"
PLAYERS = (ANA, BEN)

_SCORES = {"str": 12, "dex": 17, "con": 10, "int": 14, "wis": 14, "cha": 8}

OPENING: tuple[tuple[str, str, dict[str, Any]], ...] = (
    (GM, "campaign set", {"setting": "starting_level", "value": "8"}),
    (ANA, "character create", {"name": "Mara Voss", "level": 3}),
    (ANA, "wealth setup", {"ranks": "6", "wisdom": 2}),
    (BEN, "character create", {"name": "Dex Órlan", "level": 8}),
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
    (GM, "gm award", {"to": "Dex", "balance": "+10", "reason": "The Kessel job"}),
    (BEN, "resources invest", {"amount": "5"}),
    (GM, "gm award", {"to": "Mara", "wealth": "+17", "reason": "Sold the patent"}),
    (ANA, "wealth check", {"item": "BMW M3", "take": 20}),
)

SUGGESTIONS = """\
Switch between Ana, Ben and the GM at the top of the page. Type / in the message box, pick a
command from the list, then pick and fill in its options. Some to try:

  Ana  /wealth check item:Katana      then press a Pay button
  Ana  /wealth odds pdc:31            the cheapest way to buy it
  Ben  /resources check cost:71k      fail, and buy anyway
  Ana  /points bonus action:Climbing  what her equipment adds
  Ben  /vehicle show                  then take a hit from the menu
  Ana  /training forecast mentor:Old Teague
  GM   /cycle end                     preview it, then confirm
  Any  /help

Nothing is kept. Ctrl-C stops the demo."""
