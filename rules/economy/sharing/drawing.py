"""Paying into a party's fund or stash, and drawing on it.

Each entry moves just one thing, so that an undo of what is left rounds alike on both sides.
"""

from collections.abc import Sequence

from rules.economy.arrears import owed_by
from rules.economy.charges.collecting import pay_arrears
from rules.economy.inventory import Item
from rules.economy.lots import Lot, address, find_among, hand_over, inventory_of
from rules.economy.money import Money
from rules.economy.passing import currency_in_play, pay_out
from rules.economy.sharing.funds import (
    Fund,
    change_fund,
    fund_by_key,
    holdings,
    is_member,
    stash,
    stashed,
)
from rules.economy.sharing.stakes import allow_drawing, raise_stake
from rules.engine import Action, Books, Character, Id, Policy, Refusal, Report, Section, Terms, Turn
from rules.records.records import Key
from rules.text.names import unknown_name


class FundAction(Action, frozen=True):
    """Something that a member does with a fund."""

    policy = Policy("player", "transfers", seen_by="table")

    character: Id
    fund: Key

    def member_and_fund(self, turn: Turn) -> tuple[Character, Fund]:
        character = turn.acting(self.character)
        fund = fund_by_key(turn.books, self.fund)
        if not (turn.actor.gm or is_member(turn.books, fund, character)):
            advice = "A GM can add them to a party, or approve their set-up."
            raise Refusal(f"{character.name} has no share in {fund.title}. {advice}")
        return character, fund


class Deposit(FundAction, frozen=True, tag="party.deposit"):
    """Pays money into a fund."""

    money: Money

    def run(self, turn: Turn) -> Report:
        payer, fund = self.member_and_fund(turn)
        books = turn.books
        what = f"{self.money.text(books)} into {fund.title}"
        terms = _money_terms(books, f"{payer.name} asks to pay into {fund.title}", self.money)
        paid = pay_out(turn, payer, self.money, terms)
        turn.ask_gm_if_strict(terms)
        now = change_fund(books, fund, self.money.currency, self.money.units)
        raise_stake(books, fund, self.money.currency, payer, self.money.units)
        return Report(f"{payer.name} pays {what}", [now], [Section(payer.name, [paid], payer.id)])


class Withdraw(FundAction, frozen=True, tag="party.withdraw"):
    """Takes money from a fund."""

    money: Money

    def run(self, turn: Turn) -> Report:
        taker, fund = self.member_and_fund(turn)
        books = turn.books
        currency = currency_in_play(books, self.money)
        now = change_fund(books, fund, currency.name, -self.money.units)
        what = f"{self.money.text(books)} from {fund.title}"
        terms = _money_terms(books, f"{taker.name} asks to draw on {fund.title}", self.money)
        allow_drawing(turn, fund, currency.name, taker, self.money.units, terms)
        figures = [currency.receive(books, taker, self.money.units)]
        # A fund is out of reach of a charge, so what leaves it is collected at once.
        owed = owed_by(books, taker, currency.name)
        if due := min(owed, self.money.units, currency.held(books, taker)):
            paid = pay_arrears(books, taker, currency, due)
            figures.append(f"{currency.show(books, due)} pays arrears: {paid}")
        return Report(f"{taker.name} takes {what}", [now], [Section(taker.name, figures, taker.id)])


class Stash(FundAction, frozen=True, tag="party.stash"):
    """Puts items in a stash."""

    lot: Lot

    def run(self, turn: Turn) -> Report:
        giver, fund = self.member_and_fund(turn)
        item = hand_over(turn.books, giver, self.lot)
        what = f"{item.counted} in {fund.stash_title}"
        turn.ask_gm_if_strict(_item_terms(f"{giver.name} asks to add to {fund.stash_title}", item))
        stash(turn.books, fund, item)
        raise_stake(turn.books, fund, address(item), giver, item.quantity)
        return Report(
            f"{giver.name} puts {what}", working=["Any member can take it with /party claim."]
        )


class Claim(FundAction, frozen=True, tag="party.claim"):
    """Takes items from a stash."""

    lot: Lot

    def run(self, turn: Turn) -> Report:
        taker, fund = self.member_and_fund(turn)
        stacks = stashed(turn.books, fund)
        stack = find_among(stacks, self.lot.item)
        if stack is None:
            what = f"item in {fund.stash_title} called"
            titles = [each.title for each in stacks]
            raise unknown_name(what, self.lot.item, titles, "See /party show.")
        inventory = inventory_of(turn.books, stack)
        item = inventory.remove(turn.books, stack, self.lot.quantity)
        what = f"{item.counted} from {fund.stash_title}"
        terms = _item_terms(f"{taker.name} asks to claim from {fund.stash_title}", item)
        allow_drawing(turn, fund, address(item), taker, item.quantity, terms)
        inventory.add(turn.books, taker, item)
        left = stack.quantity - item.quantity
        return Report(f"{taker.name} claims {what}", [f"{left:,} left in the stash."], tone="good")


def _money_terms(books: Books, title: str, money: Money) -> Terms:
    return Terms(Report(title, figure=money.text(books)))


def _item_terms(title: str, item: Item) -> Terms:
    return Terms(Report(title, figure=item.counted), (address(item),))


def show_funds(books: Books, funds: Sequence[Fund]) -> Report:
    sections = []
    for fund in funds:
        money, items = holdings(books, fund)
        amounts = [each.text(books) for each in money]
        sections.append(Section(f"In {fund.title}", amounts or ["No money."]))
        sections.append(Section(f"In {fund.stash_title}", [str(each) for each in items]))
    advice = "Pay in with /party deposit. Take money with /party withdraw, items with /party claim."
    return Report("Party funds", [advice], sections)
