"""What the cards of funds, payouts, trades and estates say."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.economy.inventory import Item
from rules.economy.lots import Lot
from rules.economy.money import Currency, Money
from rules.economy.sharing.funds import Fund, holdings
from rules.engine import Books, Character, Report, Section
from rules.features.feature import Bequest
from rules.records.report import parted, sections_about, whisper
from rules.text.icons import Icon
from rules.text.words import join_words, plural

# Funds and stashes


def asks_to_deposit(payer: Character, fund: Fund, amount: str) -> Report:
    return Report(f"{payer.name} asks to pay into {fund.title}", figure=amount)


def deposited(books: Books, payer: Character, fund: Fund, amount: str) -> Report:
    title = f"{payer.name} paid {amount} into {fund.title}"
    return Report(title, [_fund_holds(books, fund)])


def asks_to_withdraw(taker: Character, fund: Fund, amount: str) -> Report:
    return Report(f"{taker.name} asks to draw on {fund.title}", figure=amount)


def withdrew(books: Books, taker: Character, fund: Fund, amount: str, to_arrears: str) -> Report:
    title = f"{taker.name} took {amount} from {fund.title}"
    paid = [whisper(taker.name, [f"{to_arrears} pays arrears"], taker.id)] if to_arrears else []
    return Report(title, [_fund_holds(books, fund)], paid)


def asks_to_stash(giver: Character, fund: Fund, item: Item) -> Report:
    return Report(f"{giver.name} asks to add to {fund.stash_title}", figure=str(item))


def put_in_stash(giver: Character, fund: Fund, item: Item) -> Report:
    title = f"{giver.name} put {item.counted} in {fund.stash_title}"
    return Report(title, working=["Any member can take it out."])


def asks_to_claim(taker: Character, fund: Fund, item: Item) -> Report:
    return Report(f"{taker.name} asks to claim from {fund.stash_title}", figure=str(item))


def claimed(taker: Character, fund: Fund, item: Item, left: int) -> Report:
    title = f"{taker.name} claimed {item.counted} from {fund.stash_title}"
    return Report(title, working=[f"{left:,} more left there."] if left else [], tone="good")


def show_funds(books: Books, funds: Sequence[Fund]) -> Report:
    sections = []
    for fund in funds:
        money, items = holdings(books, fund)
        amounts = [each.text(books) for each in money]
        if amounts or not fund.sharers:  # A payout leaves only a stash.
            sections.append(Section(f"In {fund.title}", amounts or ["No money."]))
        sections.append(Section(f"In {fund.stash_title}", [str(each) for each in items]))
    return Report("Party funds", [], sections, icon=Icon.PARTY)


def _fund_holds(books: Books, fund: Fund) -> str:
    money, _ = holdings(books, fund)
    amounts = [each.text(books) for each in money]
    return f"{join_words(amounts) if amounts else 'No money'} in the fund now"


# Payouts


class Division(NamedTuple):
    """How one amount was shared out."""

    currency: Currency
    shares: Sequence[int]
    """In the order of the payees, with the odd units in the first."""
    changes: Mapping[Character, str]
    """What moved for each who got any."""


def on_show(payees: Sequence[Character]) -> Sequence[Character]:
    """Leave out the hidden, since the others can read the entry."""
    return [each for each in payees if not each.hidden] or payees


def paid_out(
    books: Books,
    payees: Sequence[Character],
    retired: int,
    divisions: Sequence[Division],
    fund: Fund,
    items: Sequence[Item],
) -> Report:
    lines = [_divided(books, payees, each) for each in divisions]
    if retired:
        lines.append(f"Left out, having retired: {plural(retired, 'character')}.")
    sections = [Section(f"In {fund.stash_title}, for the taking", [str(each) for each in items])]
    for payee in payees:
        changes = [each.changes[payee] for each in divisions if payee in each.changes]
        sections.append(Section(payee.name, changes, payee.id, private=True))
    title = f"Payout to {_how_many_are_paid(payees, divisions, items)}"
    working = [line for each in divisions for line in each.currency.explain()]
    return Report(title, lines, sections, "good", working=working)


def _how_many_are_paid(
    payees: Sequence[Character], divisions: Sequence[Division], items: Sequence[Item]
) -> str:
    shown = on_show(payees)
    everyone = plural(len(shown), "character")
    shares = (pair for each in divisions for pair in zip(payees, each.shares, strict=True))
    paid = {payee for payee, share in shares if share}.intersection(shown)
    return everyone if items or len(paid) == len(shown) else f"{len(paid):,} of {everyone}"


def _divided(books: Books, payees: Sequence[Character], division: Division) -> str:
    currency = division.currency
    share_of = dict(zip(payees, division.shares, strict=True))
    payees = on_show(payees)
    shares = [share_of[each] for each in payees]
    least = shares[-1]
    # Where sizes are exchanged, the total would not look like the sum of the shares.
    total = "" if currency.exchange else f"{currency.show(books, sum(shares))} in all: "
    even = f"{total}{currency.show(books, least)} each"
    with_more = sum(share > least for share in shares)
    if not with_more:
        return even
    step = currency.show(books, currency.step)
    names = join_words(each.name for each in payees[:with_more])
    if least:
        return f"{even}, and {step} more for {names}"
    return f"{total}{step} apiece for {names}. It cannot be split smaller, so the rest get none."


# Trades


def gives(
    books: Books, trader: Character, money: Iterable[Money], items: Iterable[Item | Lot]
) -> Section:
    amounts = [each.text(books) for each in money]
    return Section(f"{trader.name} gives", [*amounts, *map(str, items)])


def offers_a_trade(proposer: Character, other: Character, sides: Sequence[Section]) -> Report:
    return Report(f"{proposer.name} offers {other.name} a trade", [], sides, icon=Icon.DEAL)


def invites_a_trade(proposer: Character, other: Character, offered: Section) -> Report:
    note = "What is given for it is still to be chosen. Nothing moves until both agree."
    return replace(offers_a_trade(proposer, other, [offered]), working=[note])


def answers_an_offer(replier: Character, proposer: Character, sides: Sequence[Section]) -> Report:
    return Report(f"{replier.name} answers {proposer.name}'s offer", [], sides)


def accepts_with(proposer: Character, other: Character, sides: Sequence[Section]) -> Report:
    line = "See that these are the very things that you asked for."
    return Report(f"{other.name} accepts {proposer.name}'s trade, with these", [line], sides)


def asks_to_trade(proposer: Character, other: Character, sides: Sequence[Section]) -> Report:
    return Report(f"{proposer.name} asks to trade with {other.name}", [], sides)


def traded(proposer: Character, other: Character, sides: Sequence[Section]) -> Report:
    lines = [
        f"{trader.name} gave {join_words(side.lines)}"
        for trader, side in zip((proposer, other), sides, strict=True)
    ]
    return Report(f"{proposer.name} traded with {other.name}", lines, tone="good")


# Estates


def asks_to_retire(giver: Character, heir: Character, estate: Sequence[Bequest]) -> Report:
    title = f"{giver.name} asks to retire, with {heir.name} as heir"
    note = f"{heir.name} would also get the money, and take on any debts."
    return Report(title, [note], _estate(giver, heir, estate))


def inherited(giver: Character, heir: Character, estate: Sequence[Bequest]) -> Report:
    title = f"{giver.name} retires, and {heir.name} inherits"
    return Report(title, [], _estate(giver, heir, estate))


def _estate(giver: Character, heir: Character, estate: Sequence[Bequest]) -> list[Section]:
    """The sums are all that the giver holds and owes, so they are for the heir and the GMs."""
    passed = [each.line for each in estate if each.passes]
    things, sums = parted(passed)
    kept = [each.line for each in estate if not each.passes]
    return [
        *sections_about(f"Not passed on to {heir.name}", kept, giver.id),
        Section(f"To {heir.name}", things, giver.id),
        Section("Money and debts", sums, heir.id, private=True),
    ]
