"""Buying, keeping, selling and granting Property."""

from rules.assets import cards
from rules.assets.catalogues import AssetPrice, listing_called
from rules.assets.currencies import forfeit, move_unspent, pay_for_property, require_room
from rules.assets.market import PROPERTY_MARKET, ask_to_change_hands
from rules.assets.sheet import AssetsSheet
from rules.assets.titles import (
    give_up,
    grant_title,
    require_saleable,
    take_over,
    take_title,
    title_called,
)
from rules.assets.vehicles.finding import vehicle_by_key
from rules.assets.vehicles.records import Scenario
from rules.economy.cards import asks_to_buy, bought
from rules.economy.catalogue import require_on_sale
from rules.economy.market import Order, Ware
from rules.engine import GM_ONLY, Action, Id, Policy, Refusal, Report, Terms, Turn, Typed
from rules.records.records import Key
from rules.text.icons import Icon
from rules.text.names import read_name

_CHANGES_HANDS = Policy("player", "property")


class BuyProperty(Action, frozen=True, tag="assets.buy"):
    """Buys a Holding or a Vehicle, with a GM's approval."""

    policy = _CHANGES_HANDS
    icon = Icon.PURCHASE

    character: Id
    what: Typed
    price: AssetPrice | None = None
    """With none, the catalogue's."""
    name: Typed | None = None

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        row = listing_called(turn.books, self.what)
        require_on_sale(turn.books, row)
        AssetsSheet.of(turn.books, buyer)
        price = row.assets if self.price is None else self.price
        # Buying first, in the draft, means that no GM is asked for what would be refused.
        card = PROPERTY_MARKET.buy(turn, buyer, Order(Ware(row.name, price)), self.name).card
        what = read_name(self.name or row.name)
        request = asks_to_buy(buyer.name, what, card.figure, lines=card.lines)
        ask_to_change_hands(turn, Terms(request, (price, row)))
        return card


class KeepPrize(Action, frozen=True, tag="assets.keep"):
    """Buys a captured vehicle at its model's price."""

    policy = _CHANGES_HANDS
    icon = Icon.VEHICLE

    character: Id
    vehicle: Key

    def run(self, turn: Turn) -> Report:
        books = turn.books
        buyer = turn.acting(self.character)
        prize = vehicle_by_key(books, self.vehicle)
        AssetsSheet.of(books, buyer)
        if not prize.is_prize:
            raise Refusal(f"{prize.name} is not a captured vehicle.")
        if books.find(Scenario):
            raise Refusal("A captured vehicle is kept once the scenario has ended.")
        price = prize.model.assets
        pay_for_property(turn, buyer, price)
        take_over(books, take_title(turn, buyer, prize.model, price, prize.name), prize)
        request = asks_to_buy(buyer.name, prize.name, cards.glossed(price))
        ask_to_change_hands(turn, Terms(request, (price,)))
        return bought(buyer.name, prize.name, cards.glossed(price))


class SellProperty(Action, frozen=True, tag="assets.sell"):
    """Sells Property, with a GM's approval."""

    policy = _CHANGES_HANDS
    icon = Icon.SALE

    character: Id
    what: Typed
    price: AssetPrice | None = None
    """With none, what was paid."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        seller = turn.acting(self.character)
        title = title_called(books, seller, self.what)
        require_saleable(books, seller, title)
        if title.locked_below:
            books.rely_on(seller)  # It was their level that unlocked it.
        price = title.paid if self.price is None else self.price
        profit = price - title.paid
        # A profit first makes up for earlier losses, and only the rest is a gain.
        require_room(books, seller, profit - AssetsSheet.opened(books, seller).forfeited)
        terms = Terms(cards.asks_to_sell(seller.name, title, price), (price, title.key))
        ask_to_change_hands(turn, terms)
        turn.confirm_sale(terms)
        give_up(books, title)
        forfeit(books, seller, -profit)
        move_unspent(books, seller, price)
        return cards.sold(seller.name, title, price)


class GrantProperty(Action, frozen=True, tag="assets.grant"):
    """Gives Property for nothing. It is locked against sale until the cap covers it."""

    policy = GM_ONLY
    icon = Icon.PROPERTY

    character: Id
    what: Typed
    name: Typed | None = None

    def run(self, turn: Turn) -> Report:
        taker = turn.character(self.character)
        title = grant_title(turn, taker, listing_called(turn.books, self.what), self.name)
        return cards.granted(taker, title, AssetsSheet.of(turn.books, taker))
