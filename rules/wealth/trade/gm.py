"""What only a GM does: granting possessions, shifting a region's prices, and moving people."""

from typing import Annotated

from msgspec.structs import replace

from rules.economy.handover import grant_to_each
from rules.economy.inventory import Quantity
from rules.engine import GM_ONLY, Action, Books, Character, Id, Refusal, Report, Turn, Typed
from rules.text.icons import Icon
from rules.text.lists import is_none
from rules.text.names import all_named, find_named, read_name
from rules.text.words import join_words
from rules.wealth.book import RestrictionName
from rules.wealth.cards import prices as cards
from rules.wealth.catalogue import ITEMS, Shift, categories, regions, shift_key
from rules.wealth.possessions import POSSESSIONS, as_granted, found_goods
from rules.wealth.readers import SHIFT, Pdc
from rules.wealth.sheet import WealthSettings, WealthSheet


class GrantItem(Action, frozen=True, tag="wealth.grant"):
    """Gives each character the same things, for nothing."""

    policy = GM_ONLY
    icon = Icon.THINGS
    bulk = True
    separable = True

    to: Id
    item: Typed
    pdc: Pdc | None = None
    quantity: Quantity = 1
    stolen: bool = False
    unlicensed: bool = False
    restriction: RestrictionName | None = None
    """With none, the item keeps its own."""
    others: tuple[Id, ...] = ()
    """Who else gets the same."""

    def run(self, turn: Turn) -> Report:
        goods = found_goods(turn.books, self.item, self.pdc, self.quantity, self.restriction)
        goods = replace(goods, stolen=self.stolen, unlicensed=self.unlicensed)
        goods = as_granted(turn.books, goods)

        def grant(taker: Character) -> str:
            POSSESSIONS.add(turn.books, taker, goods)
            return str(goods)

        return grant_to_each(turn, (self.to, *self.others), grant)


class ShiftPrice(Action, frozen=True, tag="wealth.shift_price"):
    """Sets a region's change to the PDC of an item or a category."""

    policy = GM_ONLY
    icon = Icon.SHOP

    region: Typed
    goods: Typed
    by: Annotated[int, SHIFT.bounds]
    """Zero removes the shift."""

    def run(self, turn: Turn) -> Report:
        region = find_named(self.region, regions(turn.books)) or read_name(self.region, "A region")
        goods = self._goods(turn.books)
        shift = Shift(region, goods, self.by, key=shift_key(region, goods))
        turn.books.place(shift.ref, shift if self.by else None)
        return cards.shifted(shift)

    def _goods(self, books: Books) -> str:
        known = categories(books)
        if fits := all_named(self.goods, known):
            return fits[0].lower()
        return ITEMS.get(books, self.goods, f"The categories are {join_words(known[:30])}.").name


class Travel(Action, frozen=True, tag="wealth.travel"):
    """Says in which region some characters shop."""

    policy = GM_ONLY
    bulk = True

    region: Typed
    characters: tuple[Id, ...] = ()
    """With none, everyone moves."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        region = None if is_none(self.region) else self._known_region(books)
        travellers = [turn.character(each) for each in self.characters]
        for traveller in travellers:
            books.put(WealthSheet.opened(books, traveller), region=region)
        if not travellers:
            books.put(books.get(WealthSettings), region=region)
            for sheet in books.every(WealthSheet):
                books.put(sheet, region=None)
        return cards.travelled(region, [each.name for each in travellers])

    def _known_region(self, books: Books) -> str:
        if region := find_named(self.region, regions(books)):
            return region
        name = read_name(self.region)
        raise Refusal(f"No prices are set for {name}.", for_typists="Start with /gm region price.")
