"""Standing orders: the wages and rent that a GM has set, and whom each is for."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import Party
from rules.characters.groups import Group, removed_party, show_party
from rules.characters.naming import EVERYONE, read_lasting_group, unmistakable_name
from rules.characters.players import Players
from rules.characters.secrets import is_unrevealed
from rules.economy.charges import cards
from rules.economy.money import SUMS, Money, explain_sums, require_payable
from rules.engine import (
    GM_ONLY,
    Action,
    Books,
    Character,
    Id,
    Name,
    Record,
    Refusal,
    Report,
    Turn,
    Typed,
)
from rules.engine.audience import entry_if_secret, keep_secret
from rules.features.registers import Cells, Register
from rules.ledger.reveal import with_how_to_reveal
from rules.text.icons import Icon
from rules.text.names import get_named, match_key, read_name

MOST_ORDERS = 50

Sums = Annotated[tuple[Money, ...], Meta(max_length=10)]


class StandingOrder(Record, frozen=True, tag="campaign.standing_order"):
    """Amounts for each of a group, at every cycle's end. Its key is its name's `match_key`."""

    # Only its name is shown, since an undo is public and the order may be for others.
    called = "Regular payment {0.name}"

    name: Name
    to: Group
    pay: Sums = ()
    charge: Sums = ()
    secret_entry: Id | None = None
    """The entry that set it in secret. Nothing tells the table of it until that is revealed."""


class AddOrder(Action, frozen=True, tag="gm.add_standing_order"):
    """Makes a standing order, or replaces the one of that name."""

    policy = GM_ONLY
    icon = Icon.MONEY

    name: Typed
    to: Group
    pay: Sums = ()
    charge: Sums = ()

    def run(self, turn: Turn) -> Report:
        books = turn.books
        require_payable(books, [*self.pay, *self.charge])
        blank = _order_or_blank(books, self.name)
        is_new = books.at(blank.ref) is None
        turn.involved.update(self.to.characters)
        order = replace(blank, to=self.to, pay=self.pay, charge=self.charge)
        _keep_secrets_of(turn, order)
        if not is_unrevealed(books, order.secret_entry):
            order = replace(order, secret_entry=entry_if_secret(turn))
        _save(books, order)
        amounts = cards.order_amounts(books, order.pay, order.charge)
        card = cards.order_saved(order.name, amounts, show_group(books, order.to), is_new=is_new)
        card = replace(card, working=explain_sums(books, [*order.pay, *order.charge]))
        return with_how_to_reveal(books, card, order.secret_entry)


class RemoveOrder(Action, frozen=True, tag="gm.remove_standing_order"):
    """Ends a standing order."""

    policy = GM_ONLY
    icon = Icon.MONEY

    name: Typed

    def run(self, turn: Turn) -> Report:
        orders = turn.books.owned(StandingOrder)
        order = get_named("standing order called", self.name, orders, lambda each: each.name)
        turn.books.drop(order)
        _keep_secrets_of(turn, order)
        turn.involved.update(each.id for each in _characters(turn.books, order.to))
        return cards.order_removed(order.name)


def show_group(books: Books, group: Group) -> str:
    """Write a group so that it reads back, less any character that has gone."""
    names = [EVERYONE] if group.everyone else []
    names += [show_party(books, key) for key in group.parties]
    names += [unmistakable_name(books, each, Players()) for each in _characters(books, group)]
    return "; ".join(names)


def _characters(books: Books, group: Group) -> list[Character]:
    return [found for each in group.characters if (found := books.find(Character, each))]


def _keep_secrets_of(turn: Turn, order: StandingOrder) -> None:
    """Make the entry a secret if the order is one, or if it names one."""
    turn.involved.update(each.id for each in _characters(turn.books, order.to) if each.hidden)
    keep_secret(turn, order.secret_entry)
    for party in turn.books.owned(Party):
        if party.key in order.to.parties:
            keep_secret(turn, party.secret_entry)


def _order_or_blank(books: Books, typed: str) -> StandingOrder:
    name = read_name(typed)
    key = match_key(name)
    return books.find(StandingOrder, key=key) or StandingOrder(name, Group(), key=key)


def _save(books: Books, order: StandingOrder) -> None:
    if order.to == Group():
        raise Refusal("Say whom it is to: names, a party or everyone.")
    if not (order.pay or order.charge):
        raise Refusal("Give an amount to pay, or to charge, or both.")
    if not books.at(order.ref) and len(books.owned(StandingOrder)) >= MOST_ORDERS:
        raise Refusal(f"A campaign has {MOST_ORDERS} standing orders at most. Remove one first.")
    books.put(order)


def _rows(books: Books) -> Iterator[Cells]:
    for order in books.owned(StandingOrder):
        yield {
            "name": order.name,
            "to": show_group(books, order.to),
            "pay": SUMS.write(books, order.pay),
            "charge": SUMS.write(books, order.charge),
        }


def _read_group(books: Books, text: str) -> Group:
    pieces = text.split(";")
    removed = [key for piece in pieces if (key := removed_party(books, piece))]
    if not removed:
        return read_lasting_group(books, text, Players())
    rest = "".join(f"{piece};" for piece in pieces if not removed_party(books, piece))
    group = read_lasting_group(books, rest, Players())
    return replace(group, parties=tuple(dict.fromkeys([*group.parties, *removed])))


def _write_row(turn: Turn, cells: Cells) -> str:
    books = turn.books
    order = _order_or_blank(books, cells.get("name", ""))
    if cells.get("to") and cells["to"] != show_group(books, order.to):
        order = replace(order, to=_read_group(books, cells["to"]))
    if cells.get("pay"):
        order = replace(order, pay=SUMS.read_cell(books, cells["pay"], order.pay))
    if cells.get("charge"):
        order = replace(order, charge=SUMS.read_cell(books, cells["charge"], order.charge))
    _keep_secrets_of(turn, order)
    _save(books, order)
    amounts = cards.order_amounts(books, order.pay, order.charge)
    return f"{amounts}, for {show_group(books, order.to) or 'no one'}"


STANDING_ORDERS = Register(
    "standing orders",
    "What is paid or charged at each cycle's end",
    ("name", "to", "pay", "charge"),
    ("name",),
    _rows,
    _write_row,
)
