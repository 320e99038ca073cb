"""Selling, giving, discarding and granting."""

from typing import ClassVar

from msgspec.structs import replace

from rules.core import Action, Books, Character, Refusal, Report, Turn
from rules.core.amounts import dollars, read_choice
from rules.core.refusal import within
from rules.core.words import plural, read_name, signed, working
from rules.wealth.goods import UNNAMED
from rules.wealth.market import ITEMS, LICENCE, RESTRICTIONS, listed, regional_shift
from rules.wealth.possessions import MOST_ALIKE, Possession, acquire, held, must_hold, part_with
from rules.wealth.purses import Sum, draw, shrinking
from rules.wealth.scale import HIGHEST_PDC, LOWEST_PDC, cents, worth
from rules.wealth.sheet import exchange, open_sheet, sheet_of, spend_hours

SEEKING_A_BUYER, SOUGHT_BY_A_BUYER = -23, -20


class Sell(Action, frozen=True, tag="wealth.sell"):
    character: int
    item: str | None
    pdc: int | None = None
    quantity: int = 1
    buyer_came: bool = False
    stolen: bool = False
    restriction: str | None = None
    loot: bool = False
    """Settled when it is asked, so that a possession sold meanwhile does not turn into loot."""

    def run(self, turn: Turn) -> Report:
        seller = turn.acting(self.character)
        own = None if self.loot else held(turn.books, seller, self.item or "")
        sheet, goods = sheet_of(turn.books, seller), self._goods(turn.books, seller)
        shift = regional_shift(turn.books, sheet, goods.name, goods.category)
        regional = (shift.by, f"in {shift.region}") if shift else (0, "")
        terms = [regional, *self._bargain(goods)]
        each = goods.pdc + sum(number for number, _ in terms)
        gained = cents(each) * goods.quantity
        if not gained:
            raise Refusal(f"{goods.name} would bring less than a cent. /wealth discard it instead.")
        hours = 0 if self.buyer_came else max(1, goods.pdc + regional[0])
        declared = " (declared)" * (self.pdc is not None)
        lines = [
            f"{goods.counted} for {worth(gained)}",
            f"PDC {goods.pdc}{declared}{working(*terms)} = WB {signed(each)}",
            f"{plural(hours, 'hour')} spent finding a buyer."
            if hours
            else "The buyer came asking.",
        ]
        self._allow(turn, Report(f"{seller.name} asks to sell", lines), gained, goods.paid, own)
        exchange(turn.books, sheet, gained=[gained])
        spend_hours(turn.books, seller, hours)
        return Report(f"{seller.name} sells", lines, tone="good")

    def _goods(self, books: Books, seller: Character) -> Possession:
        if self.loot:
            return found_goods(books, self.item, self.pdc, self.quantity, self.restriction)
        stack = held(books, seller, self.item or "")
        if stack is None:
            raise Refusal(f"{seller.name} no longer has that to sell.")
        _refuse_licence(stack)
        goods = part_with(books, stack, self.quantity)
        restriction = read_choice(self.restriction or goods.restriction, tuple(RESTRICTIONS))
        pdc = goods.pdc if self.pdc is None else _allowed_pdc(self.pdc)
        return replace(goods, pdc=pdc, restriction=restriction)

    def _bargain(self, goods: Possession) -> list[tuple[int, str]]:
        """Whoever seeks out the deal has the worse of it, the more so when it is illicit."""
        stolen = self.stolen or goods.stolen
        rating = goods.rating if stolen or goods.unlicensed else 0
        why = "stolen" if stolen else "unlicensed"
        if self.buyer_came:
            return [(SOUGHT_BY_A_BUYER, ""), (rating, why)]
        return [(SEEKING_A_BUYER, ""), (-rating, why)]

    def _allow(
        self, turn: Turn, terms: Report, gained: int, paid: int, own: Possession | None
    ) -> None:
        if self.buyer_came:
            turn.ask_gm("only they can say that a buyer came", terms)
        elif own is None:
            turn.ask_gm("it is loot, not a possession", terms)
        elif self.pdc is not None and self.pdc > own.pdc:
            turn.ask_gm(f"its own PDC is {own.pdc}", terms)
        elif gained > paid:
            turn.ask_gm(f"it brings more than the {dollars(paid)} paid for it", terms)
        else:
            turn.ask_gm_if_strict(terms)


class GiveMoney(Action, frozen=True, tag="wealth.give"):
    character: int
    to: int
    amount: Sum

    def run(self, turn: Turn) -> Report:
        giver, taker = turn.acting(self.character), turn.character(self.to)
        sheet = sheet_of(turn.books, giver)
        gift = next(filter(self.amount.fits, sheet.purses), self.amount.cents)
        if self.amount.bare and gift not in sheet.purses:
            bare = self.amount.bonus
            raise Refusal(f"{bare} could be a WB or dollars. Write +{bare} or ${bare}.")
        # The smallest purse that covers the gift is broken, to spare the best one.
        covering = [purse for purse in sheet.purses if purse >= gift]
        opened, change = draw(covering[-1:] or sheet.purses, gift)
        if change < 0:
            raise Refusal(
                f"{giver.name} has {dollars(sum(sheet.purses))}, less than {worth(gift)}."
            )
        line = f"{worth(gift)} to {taker.name}"
        turn.allow_transfer(giver, taker, Report(f"{giver.name} asks to give", [line]))
        exchange(turn.books, sheet, opened, [change])
        exchange(turn.books, open_sheet(turn.books, taker), gained=[gift])
        return Report(f"{giver.name} gives", [line, f"{giver.name}: {shrinking(opened, change)}"])


class GiveItem(Action, frozen=True, tag="wealth.give_item"):
    character: int
    to: int
    item: str
    quantity: int = 1

    def run(self, turn: Turn) -> Report:
        giver, taker = turn.acting(self.character), turn.character(self.to)
        stack = must_hold(turn.books, giver, self.item)
        _refuse_licence(stack)
        gift = part_with(turn.books, stack, self.quantity)
        line = f"{gift.counted} to {taker.name}"
        turn.allow_transfer(giver, taker, Report(f"{giver.name} asks to give", [line]))
        turn.books.put(open_sheet(turn.books, taker))
        acquire(turn.books, taker, gift)
        return Report(f"{giver.name} gives", [line])


class Discard(Action, frozen=True, tag="wealth.discard"):
    character: int
    item: str
    quantity: int = 1

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        gone = part_with(turn.books, must_hold(turn.books, character, self.item), self.quantity)
        turn.confirm("Discard", Report(f"Discard {gone.counted}?", ["It brings no money."]))
        return Report(f"{character.name} discards", [str(gone)])


class Grant(Action, frozen=True, tag="wealth.grant"):
    gm_only: ClassVar[bool] = True

    to: int
    item: str
    pdc: int | None = None
    quantity: int = 1
    stolen: bool = False
    unlicensed: bool = False
    restriction: str | None = None

    def run(self, turn: Turn) -> Report:
        taker = turn.character(self.to)
        goods = found_goods(turn.books, self.item, self.pdc, self.quantity, self.restriction)
        goods = replace(goods, stolen=self.stolen, unlicensed=self.unlicensed)
        turn.books.put(open_sheet(turn.books, taker))
        acquire(turn.books, taker, goods)
        return Report(f"{taker.name} receives", [str(goods)], tone="good")


def found_goods(
    books: Books, name: str | None, pdc: int | None, quantity: int, restriction: str | None = None
) -> Possession:
    """Describe loot: goods that cost nothing and, unless a GM says so, came with no licence."""
    item = listed(books, name) if name else None
    if pdc is None:
        if name is None:
            raise Refusal("Say what it is: an item, or a pdc.")
        item = item or ITEMS.get(books, name, "For anything else, add its pdc.")
        pdc = item.pdc
    restriction = restriction or (item.restriction if item else "none")
    return Possession(
        item.name if item else read_name(name or UNNAMED),
        _allowed_pdc(pdc),
        within(quantity, 1, MOST_ALIKE, "The quantity"),
        category=item.category if item else "",
        restriction=read_choice(restriction, tuple(RESTRICTIONS)),
        unlicensed=restriction != "none",
    )


def _allowed_pdc(pdc: int) -> int:
    return within(pdc, LOWEST_PDC, HIGHEST_PDC, "A PDC")


def _refuse_licence(stack: Possession) -> None:
    if stack.category == LICENCE:
        raise Refusal("A licence is personal: it cannot be sold or given.")
