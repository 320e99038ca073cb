"""Giving, discarding and granting."""

from msgspec.structs import replace

from rules.core import GM_ONLY, UNCHECKED, Action, Books, Policy, Refusal, Report, Terms, Turn
from rules.core.amounts import dollars, read_choice
from rules.core.refusal import require_range
from rules.core.words import read_name
from rules.wealth.goods import UNNAMED
from rules.wealth.market import ITEMS, LICENCE, RESTRICTIONS, listed
from rules.wealth.possessions import MOST_ALIKE, Possession, acquire, must_hold, part_with
from rules.wealth.purses import Sum, draw, shrinking
from rules.wealth.scale import HIGHEST_PDC, LOWEST_PDC, worth
from rules.wealth.sheet import WealthSheet, exchange


class GiveMoney(Action, frozen=True, tag="wealth.give"):
    policy = Policy("player", "transfers")

    character: int
    to: int
    amount: Sum

    def run(self, turn: Turn) -> Report:
        giver, taker = turn.acting(self.character), turn.character(self.to)
        sheet = WealthSheet.of(turn.books, giver)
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
        terms = Terms(Report(f"{giver.name} asks to give", [line]), (gift,))
        turn.allow_transfer(giver, taker, terms)
        exchange(turn.books, sheet, opened, [change])
        exchange(turn.books, WealthSheet.opened(turn.books, taker), gained=[gift])
        return Report(f"{giver.name} gives", [line, f"{giver.name}: {shrinking(opened, change)}"])


class GiveItem(Action, frozen=True, tag="wealth.give_item"):
    policy = Policy("player", "transfers")

    character: int
    to: int
    item: str
    quantity: int = 1

    def run(self, turn: Turn) -> Report:
        giver, taker = turn.acting(self.character), turn.character(self.to)
        stack = must_hold(turn.books, giver, self.item)
        refuse_licence(stack)
        gift = part_with(turn.books, stack, self.quantity)
        line = f"{gift.counted} to {taker.name}"
        terms = Terms(Report(f"{giver.name} asks to give", [line]), (gift.key,))
        turn.allow_transfer(giver, taker, terms)
        turn.books.put(WealthSheet.opened(turn.books, taker))
        acquire(turn.books, taker, gift)
        return Report(f"{giver.name} gives", [line])


class Discard(Action, frozen=True, tag="wealth.discard"):
    policy = UNCHECKED

    character: int
    item: str
    quantity: int = 1

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        gone = part_with(turn.books, must_hold(turn.books, character, self.item), self.quantity)
        card = Report(f"Discard {gone.counted}?", ["It brings no money."])
        turn.confirm("Discard", Terms(card, (gone.key,)))
        return Report(f"{character.name} discards", [str(gone)])


class GrantItem(Action, frozen=True, tag="wealth.grant"):
    policy = GM_ONLY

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
        turn.books.put(WealthSheet.opened(turn.books, taker))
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
        allowed_pdc(pdc),
        require_range(quantity, 1, MOST_ALIKE, "The quantity"),
        category=item.category if item else "",
        restriction=read_choice(restriction, tuple(RESTRICTIONS)),
        unlicensed=restriction != "none",
    )


def allowed_pdc(pdc: int) -> int:
    return require_range(pdc, LOWEST_PDC, HIGHEST_PDC, "A PDC")


def refuse_licence(stack: Possession) -> None:
    if stack.category == LICENCE:
        raise Refusal("A licence is personal: it cannot be sold or given.")
