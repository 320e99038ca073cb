"""A GM's changes to prices by place, and to who shops where."""

from typing import Annotated

from rules.engine import GM_ONLY, Action, Books, Id, Refusal, Report, Turn, Typed
from rules.text.lists import is_none
from rules.text.names import all_named, find_named, read_name
from rules.text.words import join_words
from rules.wealth.cards import prices as cards
from rules.wealth.catalogue import ITEMS, Shift, categories, regions, shift_key
from rules.wealth.readers import SHIFT
from rules.wealth.sheet import WealthSettings, WealthSheet


class ShiftPrice(Action, frozen=True, tag="wealth.shift_price"):
    """Sets a region's change to the PDC of an item or a category."""

    policy = GM_ONLY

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
        raise Refusal(f"No prices are set for {name}. Start with /gm region price.")


def describe_regions(books: Books) -> Report:
    return cards.regions(books.owned(Shift), books.get(WealthSettings).region)
