"""Setting up; buying, selling, granting and losing Property; refunds."""

from collections.abc import Iterator
from itertools import count
from typing import ClassVar, Literal

from msgspec.structs import replace

from rules.assets.catalogues import MOST_ASSETS, Holding, Model, listed, summary
from rules.assets.sheet import (
    CAPS,
    MOST_PROPERTY,
    Property,
    Refund,
    adjust,
    benefit,
    cap,
    gained,
    open_sheet,
    owed,
    property_of,
    sheet_of,
)
from rules.assets.vehicles import Vehicle, empty, new_vehicle
from rules.core import Action, Books, Character, Refusal, Report, Turn
from rules.core.fields import read_parts
from rules.core.refusal import within
from rules.core.words import listing, plain, plural, read_name

MOST_ROLES, MOST_NOTES = 10, 25


class SetUp(Action, frozen=True, tag="assets.setup"):
    character: int
    roles: str | None = None

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        old, due = open_sheet(turn.books, character), owed(turn.books, character)
        roles = old.roles if self.roles is None else tuple(map(read_name, read_parts(self.roles)))
        within(len(roles), 0, MOST_ROLES, "The number of Roles")
        if old.set_up and roles == old.roles and not due:
            raise Refusal(f"{character.name} is already set up so. Assets come with levels.")
        turn.books.put(old, roles=roles, set_up=True)
        lines = [adjust(turn.books, character, due), f"Roles: {listing(roles)}"]
        terms = Report(f"{character.name} asks to set up Assets", lines)
        if old.set_up:
            turn.ask_gm("this is a second set-up", terms)
        else:
            turn.allow_setup(character, terms)
        return Report(f"{character.name} is set up for Assets", lines, tone="good")


class Backstory(Action, frozen=True, tag="assets.backstory"):
    character: int
    note: str
    remove: bool = False

    def run(self, turn: Turn) -> Report:
        character, note = turn.acting(self.character), read_name(self.note, "A note")
        sheet = sheet_of(turn.books, character)
        others = tuple(each for each in sheet.backstory if plain(each) != plain(note))
        if self.remove and others == sheet.backstory:
            raise Refusal(f"{character.name}'s backstory has no {note}.")
        notes = others if self.remove else (*others, note)
        within(len(notes), 0, MOST_NOTES, "The number of backstory notes")
        turn.books.put(sheet, backstory=notes)
        effect = "is struck out" if self.remove else "has no value and no benefit"
        return Report(f"{character.name}'s backstory Property", [f"{note} {effect}."])


class Buy(Action, frozen=True, tag="assets.buy"):
    character: int
    what: str
    price: int | None = None
    name: str | None = None

    def run(self, turn: Turn) -> Report:
        buyer, row = turn.acting(self.character), listed(turn.books, self.what)
        sheet_of(turn.books, buyer)
        price = row.assets if self.price is None else within(self.price, 0, MOST_ASSETS, "A price")
        bought = take_title(turn, buyer, row, price, self.name)
        lines = [f"{bought.name} for {_priced(price, row.assets)}", gives(turn.books, buyer, row)]
        change = adjust(turn.books, buyer, -price)
        turn.ask_gm("Property changes hands", Report(f"{buyer.name} asks to buy", lines))
        return Report(f"{buyer.name} buys", [*lines, change], tone="good")


class Sell(Action, frozen=True, tag="assets.sell"):
    character: int
    what: str
    price: int | None = None

    def run(self, turn: Turn) -> Report:
        seller = turn.acting(self.character)
        sold = property_of(turn.books, seller, self.what)
        _require_saleable(turn.books, seller, sold)
        if sold.locked_below:
            turn.books.rely_on(seller)  # It was their level that unlocked it.
        price = sold.paid if self.price is None else within(self.price, 0, MOST_ASSETS, "A price")
        require_room(turn.books, seller, price - sold.paid)
        lines = [f"{sold.name} for {_priced(price, sold.paid)}"]
        turn.ask_gm("Property changes hands", Report(f"{seller.name} asks to sell", lines))
        give_up(turn.books, sold)
        return Report(f"{seller.name} sells", [*lines, adjust(turn.books, seller, price)])


class Grant(Action, frozen=True, tag="assets.grant"):
    gm_only: ClassVar[bool] = True

    character: int
    what: str
    name: str | None = None

    def run(self, turn: Turn) -> Report:
        taker, row = turn.character(self.character), listed(turn.books, self.what)
        granted = take_title(turn, taker, row, row.assets, self.name)
        granted = turn.books.put(granted, locked_below=gained(turn.books, taker))
        lines = [
            f"{granted.name}, booked at {plural(row.assets, 'Asset')}",
            gives(turn.books, taker, row),
        ]
        if locked(taker, granted):
            never = f" The cap stops at {CAPS[-1]}." * (granted.locked_below > CAPS[-1])
            lines.append(f"It cannot be sold until the cap reaches {granted.locked_below}.{never}")
        return Report(f"{taker.name} is granted Property", lines, tone="good")


class Lose(Action, frozen=True, tag="assets.lose"):
    gm_only: ClassVar[bool] = True

    character: int
    what: str
    refund: Literal["now", "later", "in parts"] | None = None
    per_cycle: int = 1

    def run(self, turn: Turn) -> Report:
        owner = turn.character(self.character)
        lost, title = property_of(turn.books, owner, self.what), f"{owner.name} loses Property"
        give_up(turn.books, lost)
        # Refunding locked Property at once would be a sale in all but name.
        refund_when = self.refund or ("later" if locked(owner, lost) else "now")
        if refund_when == "now" or not lost.paid:
            return Report(
                title, [f"{lost.name}, refunded at once", adjust(turn.books, owner, lost.paid)]
            )
        per_cycle = within(self.per_cycle, 1, MOST_ASSETS, "A part") * (self.refund == "in parts")
        refund = turn.books.put(
            Refund(lost.name, lost.paid, per_cycle, owner=owner.id, key=lost.key)
        )
        return Report(title, [pending(refund)], tone="bad")


class PayRefund(Action, frozen=True, tag="assets.pay_refund"):
    gm_only: ClassVar[bool] = True

    character: int
    amount: int | None = None

    def run(self, turn: Turn) -> Report:
        owner = turn.character(self.character)
        refunds = turn.books.owned(Refund, owner.id)
        if not (due := sum(each.due for each in refunds)):
            raise Refusal(f"No refund is due to {owner.name}.")
        left, lines = within(self.amount or due, 1, due, "The refund"), []
        for refund in refunds:
            if part := min(left, refund.due):
                lines.append(pay_refund(turn.books, owner, refund, part))
                left -= part
        return Report(f"{owner.name} is refunded", lines, tone="good")


def take_title(
    turn: Turn, owner: Character, row: Holding | Model, paid: int, name: str | None = None
) -> Property:
    books, owned = turn.books, turn.books.owned(Property, owner.id)
    if len(owned) >= MOST_PROPERTY:
        raise Refusal(f"A character can own {MOST_PROPERTY} pieces of Property at most.")
    if isinstance(row, Holding) and any(each.row.ref == row.ref for each in owned):
        raise Refusal(f"{owner.name} already has a {row.name}, and a second would give nothing.")
    taken = {plain(each.name) for each in owned}
    name = next(each for each in _names(read_name(name or row.name)) if plain(each) not in taken)
    books.put(open_sheet(books, owner))
    title = books.put(Property(name, row, paid, owner=owner.id, key=str(turn.new_id())))
    if isinstance(row, Model):
        books.put(new_vehicle(name, row), owner=owner.id, key=title.key)
    return title


def give_up(books: Books, title: Property) -> None:
    books.drop(title)
    if vehicle := books.find(Vehicle, title.owner, title.key):
        books.drop(empty(books, vehicle))


def pay_refund(books: Books, owner: Character, refund: Refund, amount: int) -> str:
    left = refund.due - amount
    books.place(refund.ref, replace(refund, due=left) if left else None)
    return f"Refund for {refund.name}: {adjust(books, owner, amount)}"


def pending(refund: Refund) -> str:
    when = f"{refund.per_cycle} at each cycle's end" if refund.per_cycle else "when the GM says"
    return f"{refund.name}: {plural(refund.due, 'Asset')} to be refunded, {when}"


def require_room(books: Books, character: Character, more: int) -> None:
    has, most = gained(books, character), cap(character.level)
    if more > 0 and has + more > most:
        figures = f"{character.name} has gained {has} Assets, and the cap at this level is {most}"
        raise Refusal(f"{figures}. To go beyond that, use /gm property grant.")


def locked(owner: Character, title: Property) -> bool:
    return cap(owner.level) < title.locked_below


def gives(books: Books, owner: Character, row: Holding | Model) -> str:
    return summary(row) if isinstance(row, Model) else benefit(open_sheet(books, owner), row)


def _require_saleable(books: Books, seller: Character, title: Property) -> None:
    if locked(seller, title):
        caps = f"the cap, now {cap(seller.level)}, reaches {title.locked_below}"
        raise Refusal(f"{title.name} was granted, and is locked against sale until {caps}.")
    vehicle = books.find(Vehicle, seller.id, title.key)
    if vehicle and vehicle.damaged:
        raise Refusal(f"{title.name} is Damaged. Use /vehicle repair before you sell it.")
    if vehicle and (vehicle.passengers or vehicle.crew or vehicle.hostile):
        raise Refusal(f"{title.name} is in the middle of a scenario. Sell it afterwards.")


def _priced(price: int, usual: int) -> str:
    return plural(price, "Asset") + f" (changed from {usual})" * (price != usual)


def _names(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[:75]} {number}" for number in count(2))
