"""Paying into a party's fund or stash, and drawing on it.

Each entry moves just one thing, so that an undo of what is left rounds alike on both sides.
"""

from msgspec.structs import replace

from rules.economy.arrears import owed_by
from rules.economy.charges.charge import pay_arrears
from rules.economy.inventory import Item
from rules.economy.lots import Lot, address, find_item, hand_over, inventory_of
from rules.economy.money import Money, currency_in_play, explain_sums, pay_out
from rules.economy.sharing import cards
from rules.economy.sharing.funds import (
    Fund,
    change_fund,
    fund_by_key,
    is_member,
    stash,
    stashed,
)
from rules.economy.sharing.stakes import Draw, allow_drawing, pay_in, raise_stake
from rules.engine import Action, Books, Character, Id, Policy, Refusal, Report, Terms, Turn
from rules.ledger.reveal import withhold_if_secret
from rules.records.records import Key
from rules.text.icons import Icon
from rules.text.names import unknown_name

_DRAWING = Policy("player", "withdrawals", seen_by="table")


class FundAction(Action, frozen=True):
    """Something that a member does with a fund."""

    policy = Policy("player", "transfers", seen_by="table")

    character: Id
    fund: Key

    def member_and_fund(self, turn: Turn) -> tuple[Character, Fund]:
        character = turn.acting(self.character)
        fund = fund_by_key(turn.books, self.fund)
        if not (turn.actor.gm or is_member(turn.books, fund, character)):
            advice = (
                "A GM can add them to a party."
                if character.approved
                else "A GM has yet to approve them."
            )
            raise Refusal(f"{character.name} has no share in {fund.title}. {advice}")
        return character, fund


class Deposit(FundAction, frozen=True, tag="party.deposit"):
    """Pays money into a fund."""

    icon = Icon.PARTY

    money: Money

    def run(self, turn: Turn) -> Report:
        payer, fund = self.member_and_fund(turn)
        books = turn.books
        amount = self.money.text(books)
        terms = Terms(cards.asks_to_deposit(payer, fund, amount))
        pay_out(turn, payer, self.money, terms)
        turn.ask_gm_if_strict(terms)
        pay_in(books, fund, self.money, payer.id)
        card = cards.deposited(books, payer, fund, amount)
        card = replace(card, working=explain_sums(books, [self.money]))
        return _conclude(turn, fund, card)


class Withdraw(FundAction, frozen=True, tag="party.withdraw"):
    """Takes money from a fund."""

    policy = _DRAWING
    icon = Icon.PARTY

    money: Money

    def run(self, turn: Turn) -> Report:
        taker, fund = self.member_and_fund(turn)
        books = turn.books
        currency = currency_in_play(books, self.money)
        now = change_fund(books, fund, currency.name, -self.money.units)
        amount = self.money.text(books)
        terms = Terms(cards.asks_to_withdraw(taker, fund, amount))
        allow_drawing(turn, taker, Draw(fund, currency.name, self.money.units, now.units), terms)
        currency.receive(books, taker, self.money.units)
        # A fund is out of reach of a charge, so what leaves it is collected at once.
        owed = owed_by(books, taker, currency.name)
        if due := min(owed, self.money.units, currency.held(books, taker)):
            pay_arrears(books, taker, currency, due)
        to_arrears = currency.show(books, due) if due else ""
        card = cards.withdrew(books, taker, fund, amount, to_arrears)
        card = replace(card, working=currency.explain())
        return _conclude(turn, fund, card)


class Stash(FundAction, frozen=True, tag="party.stash"):
    """Puts items in a stash."""

    icon = Icon.PARTY

    lot: Lot

    def run(self, turn: Turn) -> Report:
        giver, fund = self.member_and_fund(turn)
        item = hand_over(turn, giver, self.lot)
        turn.ask_gm_if_strict(Terms(cards.asks_to_stash(giver, fund, item), (address(item),)))
        stash(turn.books, fund, item)
        raise_stake(turn.books, fund, address(item), giver.id, item.quantity)
        return _conclude(turn, fund, cards.put_in_stash(giver, fund, item))


class Claim(FundAction, frozen=True, tag="party.claim"):
    """Takes items from a stash."""

    policy = _DRAWING
    icon = Icon.PARTY

    lot: Lot

    def run(self, turn: Turn) -> Report:
        taker, fund = self.member_and_fund(turn)
        stack = _stashed_item(turn.books, fund, self.lot.item)
        inventory = inventory_of(turn.books, stack)
        item = inventory.remove(turn.books, stack, self.lot.quantity)
        terms = Terms(cards.asks_to_claim(taker, fund, item), (address(item),))
        left = stack.quantity - item.quantity
        allow_drawing(turn, taker, Draw(fund, address(item), item.quantity, left), terms)
        inventory.add(turn.books, taker, item)
        return _conclude(turn, fund, cards.claimed(taker, fund, item, left))


def _conclude(turn: Turn, fund: Fund, card: Report) -> Report:
    """A GM's secret waits to be revealed, unless the fund is one character's alone."""
    return card if len(fund.sharers) == 1 else withhold_if_secret(turn, card)


def _stashed_item(books: Books, fund: Fund, text: str) -> Item:
    if stack := find_item(books, fund.stash_place, text):
        return stack
    titles = [each.title for each in stashed(books, fund)]
    raise unknown_name(
        f"item in {fund.stash_title} called", text, titles, for_typists="See /party show."
    )
