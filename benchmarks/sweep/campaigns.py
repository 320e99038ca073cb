"""The campaigns to sweep: one small start, and copies of it filled to a share of the limits."""

import time
from itertools import chain, cycle, product
from random import Random

from msgspec.structs import replace

from benchmarks.seeding import CELLS, repeat_entries
from cogs.options.members import MOST_PLAYERS
from data.files.spreadsheets import MOST_ROWS
from data.store.moves import Caller
from data.store.requests import MOST_WAITING_EACH
from data.tables import records
from data.tables.people import User
from rules.assets.property import BuyProperty, GrantProperty
from rules.assets.titles import MOST_PROPERTY
from rules.calendar.planning import SetSchedule
from rules.campaign.characters import MOST_PER_PLAYER
from rules.campaign.parties import SaveParty
from rules.characters.naming import character_named
from rules.economy.catalogue import Catalogue
from rules.economy.charges.orders import MOST_ORDERS
from rules.economy.inventory import MOST_KINDS, Inventory
from rules.economy.money import Money
from rules.economy.sharing.funds import all_funds
from rules.economy.sharing.trades import Bundle, Trade
from rules.economy.shops.keeping import OpenShop
from rules.economy.shops.records import MOST_SHOPS, MOST_WARES, Stock, find_shop, stock_key
from rules.engine import Character
from rules.imports.actions import ImportRoster
from rules.imports.table import ROSTER, FileRow, Table
from rules.records.records import CAMPAIGN
from rules.training.bounds import MOST_FEATS
from rules.wealth.readers import MOST_PURSES
from tests.support.crowded import Crowded, longest
from tests.support.driver import open_driver
from tests.support.samples import BAZAAR, HERO, NEIGHBOUR
from tests.support.shortcut import CHANNEL, USERS

CHARACTERS = 4000
PARTIES = 100
ENTRIES = 100_000
"""These have no limit of their own, short of the one on records."""

_LOOKS = "Ashen Brass Cursed Dwarven Elder Fine Gilded Heavy Iron Jade Keen Lunar Mossy Noble Oaken"
_THINGS = "sword lantern rope cloak ration buckler flask saddle compass dagger tome hammer whistle"
_ROOM = 30
"""Left under a limit, for what the start holds and what a step adds."""


def _names(count, first=0):
    kinds = list(product(_LOOKS.split(), _THINGS.split()))
    Random(0).shuffle(kinds)
    return [f"{' '.join(kinds[each % len(kinds)])} {each}" for each in range(first, first + count)]


async def _type(driver, name, /, **options):
    answer = await driver.slash(USERS.gm, driver.commands[name], options)
    await driver.see_through(USERS.gm, answer)


class _Start(Crowded):
    """Holds what leads to every page, but little of anything that has a limit."""

    purses = titles = feats = 3
    odds = 12


async def write_start(path):
    async with open_driver(path) as driver:
        await _Start(driver.campaign, USERS).fill()
        in_a_channel = Caller(USERS.gm, True, None, channels=[CHANNEL])
        schedule = SetSchedule(int(time.time()), "every Sunday 20:00")
        await driver.campaign.play(in_a_channel, schedule)
        await _type(driver, "gm catalogue good", name="Comlink", cost="25")


class Filling:
    """Brings a copy of the start to a share of every limit at once."""

    def __init__(self, driver, share):
        self._driver = driver
        self._share = share
        self._campaign = driver.campaign
        self._gm = Crowded(driver.campaign, USERS).gm
        self._hero = character_named(self._books, HERO).id

    async def fill(self):
        await self._sheet()
        await self._questions()
        await self._characters()
        await self._parties()
        await self._orders()
        await self._write([*await self._wares(), *self._items(), *self._catalogue_rows()])
        await self._ledger()

    @property
    def _books(self):
        return self._campaign.books

    def _part_of(self, limit, room=0):
        return round((limit - room) * self._share)

    async def _import(self, rows, named=()):
        call = Caller(USERS.gm, True, None, named=named)
        table = Table(ROSTER, [FileRow(*each) for each in enumerate(rows)], [], [])
        preview = await self._campaign.play(call, ImportRoster(table, frozenset()))
        assert (await self._campaign.press(call, preview.offer_id, 0)).entry

    async def _sheet(self):
        purses = [f"+{1 + each % 40}" for each in range(self._part_of(MOST_PURSES, _ROOM))]
        feats = _names(self._part_of(MOST_FEATS, _ROOM))
        wealth = ", ".join(["+17", "+17", "+20", *purses])
        await self._import([{"name": longest(HERO), "wealth": wealth, "feats": "; ".join(feats)}])
        for name in _names(self._part_of(MOST_PROPERTY, 10)):
            await self._gm(GrantProperty(self._hero, "Covered Wagon", name))

    async def _questions(self):
        call = Caller(USERS.player, False, None)
        neighbour = character_named(self._books, NEIGHBOUR).id
        for number, name in enumerate(_names(self._part_of(MOST_WAITING_EACH, 12))):
            await self._campaign.play(call, BuyProperty(self._hero, "Raft", 0, name))
            gives, gets = Bundle((Money("coins", 2 + number),)), Bundle((Money("coins", 1),))
            await self._campaign.play(call, Trade(self._hero, neighbour, gives, gets))

    async def _characters(self):
        count = self._part_of(MOST_PLAYERS, _ROOM)
        others = [User((1000 + each) << 22, f"member{each}") for each in range(count)]
        players = [USERS.player] * self._part_of(MOST_PER_PLAYER, _ROOM + 5)
        rows = [
            {"name": f"Sir {name}", **CELLS, "coins": "50 gp"}
            for name in _names(self._part_of(CHARACTERS))
        ]
        for row, player in zip(rows, chain(players, cycle(others)), strict=False):
            row["player"] = str(self._campaign.people.number(player.id))
        await self._import(rows, [USERS.player, *others])

    async def _parties(self):
        everyone = [each.id for each in self._books.every(Character) if each.name.startswith("Sir")]
        count = self._part_of(PARTIES)
        for number in range(count):
            await self._gm(SaveParty(f"Band {number}", (self._hero, *everyone[number::count])))

    async def _orders(self):
        for number in range(self._part_of(MOST_ORDERS, 10)):
            way = "charge" if number % 2 else "pay"
            options = {"name": f"Order {number}", "to": "everyone", way: "1 sp"}
            await _type(self._driver, "gm standing add", **options)

    async def _wares(self):
        """Give each new shop one ware, and the bazaar all the rest."""
        stalls = [f"Stall of {name}" for name in _names(self._part_of(MOST_SHOPS, 15))]
        for name in stalls:
            await self._gm(OpenShop(name, "coins"))
        names = _names(self._part_of(MOST_WARES, 2 * _ROOM))
        stock = {name: [ware] for name, ware in zip(stalls, names, strict=False)}
        stock[BAZAAR] = names[len(stalls) :]
        made = []
        for name, wares in stock.items():
            shop = find_shop(self._books, name)
            made.append(replace(shop, wares=shop.wares + len(wares)))
            made += [_on_shelf(shop, ware) for ware in wares]
        return made

    def _items(self):
        """Fill each of the hero's inventories, and two stashes."""
        inventories = self._books.declared(Inventory).values()
        names = _names(self._part_of(MOST_KINDS, _ROOM))
        funds = all_funds(self._books)[:2]
        for inventory in inventories:
            model = self._books.owned(inventory.kind, self._hero)[0]
            items = [replace(model, name=name) for name in names]
            yield from (replace(item, key=item.stack_key()) for item in items)
            for fund, item in product(funds, items[:: len(inventories)]):
                yield replace(item, owner=CAMPAIGN, key=fund.key_for(item.stack_key()))

    def _catalogue_rows(self):
        for number, catalogue in enumerate(self._books.declared(Catalogue).values(), 1):
            names = _names(self._part_of(MOST_ROWS), first=number * MOST_ROWS)
            model = catalogue.rows(self._books)[0]
            yield from (replace(model, name=name, key=catalogue.key_for(name)) for name in names)

    async def _write(self, made):
        """Put records straight in the file, where the next load finds them."""
        rows = records.rows(self._campaign.id, {each.ref: each for each in made})
        await self._campaign.database.writer.commit(rows)

    async def _ledger(self):
        """Repeat a round of play that leaves the books as it found them."""
        first = self._campaign.last_entry + 1
        await _type(self._driver, "gm award", to=HERO, coins="1 gp")
        await _type(self._driver, "coins spend", character=HERO, amount="1 gp")
        await _type(self._driver, "wealth check", character=HERO, pdc=60)
        last = self._campaign.last_entry
        repeat_entries(self._campaign.database.path, first, last, self._part_of(ENTRIES))


def _on_shelf(shop, name):
    key = stock_key(shop.id, name)
    return Stock(shop.id, name, 500, name.split()[1], limited=True, left=3, restock=5, key=key)


async def fill(path, share):
    async with open_driver(path) as driver:
        await Filling(driver, share).fill()
