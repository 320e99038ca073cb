"""Buying, selling and granting Property."""

from collections.abc import Iterable, Iterator
from itertools import count

from rules.assets.catalogues import Holding, Model, Price, listing_called, listing_summary
from rules.assets.sheet import (
    CAPS,
    MOST_PROPERTY,
    AssetsSheet,
    Property,
    adjust_unspent,
    asset_cap,
    assets_gained,
    holding_benefit,
    property_of,
)
from rules.assets.vehicles import Vehicle, empty_vehicle, new_vehicle
from rules.economy.catalogue import require_on_sale
from rules.economy.money import currency_called
from rules.engine import (
    GM_ONLY,
    Action,
    Books,
    Character,
    Id,
    Policy,
    Refusal,
    Report,
    Terms,
    Turn,
    Typed,
)
from rules.text.names import loose_key, read_name
from rules.text.words import plural


class Buy(Action, frozen=True, tag="assets.buy"):
    """Buys a Holding or a Vehicle, with a GM's approval."""

    policy = Policy("player", "property")

    character: Id
    what: Typed
    price: Price | None = None
    """With none, the catalogue's."""
    name: Typed | None = None

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        row = listing_called(turn.books, self.what)
        require_on_sale(turn.books, row)
        AssetsSheet.of(turn.books, buyer)
        price = row.assets if self.price is None else self.price
        bought = take_title(turn, buyer, row, price, self.name)
        lines = [
            f"{bought.name} for {_priced(price, row.assets)}",
            what_it_gives(turn.books, buyer, row),
        ]
        currency_called(turn.books, "assets").guard_arrears(turn, buyer, price)
        change = adjust_unspent(turn.books, buyer, -price)
        card = Report(f"{buyer.name} asks to buy", lines)
        terms = Terms(card.led_by_first_line(), (price, row))
        turn.ask_gm("Property changes hands", terms)
        title = f"{buyer.name} bought {bought.name}"
        figure = _priced(price, row.assets)
        return Report(title, lines[1:], tone="good", figure=figure, working=[change])


class Sell(Action, frozen=True, tag="assets.sell"):
    """Sells Property, with a GM's approval."""

    policy = Policy("player", "property")

    character: Id
    what: Typed
    price: Price | None = None
    """With none, what was paid."""

    def run(self, turn: Turn) -> Report:
        seller = turn.acting(self.character)
        sold = property_of(turn.books, seller, self.what)
        if why_not := why_not_saleable(turn.books, seller, sold):
            raise Refusal(why_not)
        if sold.locked_below:
            turn.books.rely_on(seller)  # It was their level that unlocked it.
        price = sold.paid if self.price is None else self.price
        _book_loss(turn.books, seller, sold.paid - price)
        lines = [f"{sold.name} for {_priced(price, sold.paid)}"]
        card = Report(f"{seller.name} asks to sell", lines)
        terms = Terms(card.led_by_first_line(), (price, sold.key))
        turn.ask_gm("Property changes hands", terms)
        turn.confirm_sale(terms)
        give_up(turn.books, sold)
        change = adjust_unspent(turn.books, seller, price)
        title = f"{seller.name} sold {sold.name}"
        return Report(title, tone="good", figure=_priced(price, sold.paid), working=[change])


class GrantProperty(Action, frozen=True, tag="assets.grant"):
    """Gives Property for nothing. It is locked against sale until the cap covers it."""

    policy = GM_ONLY

    character: Id
    what: Typed
    name: Typed | None = None

    def run(self, turn: Turn) -> Report:
        taker = turn.character(self.character)
        row = listing_called(turn.books, self.what)
        granted = take_title(turn, taker, row, row.assets, self.name)
        granted = turn.books.put(granted, locked_below=assets_gained(turn.books, taker))
        if turn.secret:
            turn.books.put(granted, secret_grant=turn.entry)
        lines = [what_it_gives(turn.books, taker, row)]
        if is_locked(taker, granted):
            never = f" The cap stops at {CAPS[-1]}." if granted.locked_below > CAPS[-1] else ""
            lines.append(f"It cannot be sold until the cap reaches {granted.locked_below}.{never}")
        figure = f"Booked at {plural(row.assets, 'Asset')}"
        return Report(f"{taker.name} was granted {granted.name}", lines, tone="good", figure=figure)


def take_title(
    turn: Turn, owner: Character, row: Holding | Model, paid: int, name: str | None = None
) -> Property:
    books = turn.books
    owned = turn.books.owned(Property, owner.id)
    if len(owned) >= MOST_PROPERTY:
        raise Refusal(f"A character can own {MOST_PROPERTY} pieces of Property at most.")
    if is_second_holding(row, owned):
        raise Refusal(f"{owner.name} already has a {row.name}, and a second would give nothing.")
    taken = {loose_key(each.name) for each in owned}
    name = next(
        each for each in _names(read_name(name or row.name)) if loose_key(each) not in taken
    )
    books.put(AssetsSheet.opened(books, owner))
    title = books.put(Property(name, row, paid, owner=owner.id, key=str(turn.new_id())))
    if isinstance(row, Model):
        books.put(new_vehicle(name, row), owner=owner.id, key=title.key)
    return title


def is_second_holding(row: Holding | Model, owned: Iterable[Property]) -> bool:
    return isinstance(row, Holding) and any(each.row.ref == row.ref for each in owned)


def give_up(books: Books, title: Property) -> None:
    books.drop(title)
    if vehicle := books.find(Vehicle, title.owner, title.key):
        books.drop(empty_vehicle(books, vehicle))


def require_room(books: Books, character: Character, more: int) -> None:
    has = assets_gained(books, character)
    most = asset_cap(character.level)
    if more > 0 and has + more > most:
        figures = f"{character.name} has gained {has} Assets, and the cap at this level is {most}"
        raise Refusal(f"{figures}. To go beyond that, use /gm property grant.")


def is_locked(owner: Character, title: Property) -> bool:
    return asset_cap(owner.level) < title.locked_below


def what_it_gives(books: Books, owner: Character, row: Holding | Model) -> str:
    if isinstance(row, Model):
        return listing_summary(row)
    return holding_benefit(AssetsSheet.opened(books, owner), row)


def _book_loss(books: Books, seller: Character, loss: int) -> None:
    """Remember a sale's loss. A profit makes up for earlier losses, and the rest needs room."""
    sheet = AssetsSheet.opened(books, seller)
    forfeited = sheet.forfeited + loss
    require_room(books, seller, -forfeited)
    books.put(sheet, forfeited=max(0, forfeited))


def why_not_saleable(books: Books, seller: Character, title: Property) -> str | None:
    if is_locked(seller, title):
        caps = f"the cap, now {asset_cap(seller.level)}, reaches {title.locked_below}"
        return f"{title.name} was granted, and is locked against sale until {caps}."
    vehicle = books.find(Vehicle, seller.id, title.key)
    if vehicle and vehicle.damaged:
        return f"{title.name} is Damaged. Use /vehicle repair before you sell it."
    return _why_busy(books, title)


def require_idle(books: Books, title: Property) -> None:
    if why := _why_busy(books, title):
        raise Refusal(why)


def _why_busy(books: Books, title: Property) -> str | None:
    vehicle = books.find(Vehicle, title.owner, title.key)
    if vehicle and (vehicle.occupants or vehicle.hostile):
        return f"{title.name} is in the middle of a scenario. Wait until everyone is out."
    return None


def _priced(price: int, usual: int) -> str:
    if price == usual:
        return plural(price, "Asset")
    return f"{plural(price, 'Asset')} (changed from {usual})"


def _names(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[:75]} {number}" for number in count(2))
