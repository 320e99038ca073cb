"""What is said of a sheet: as it is shown or set up, and at a level, a cycle's end or an estate."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.characters.character import known_name, public_name
from rules.engine import Books, Character, Report, Section
from rules.features.feature import Bequest
from rules.records.report import Confidential
from rules.resources import book
from rules.resources.account import Account
from rules.resources.cards.figures import (
    balance_change,
    explain_ban,
    show_balance,
    show_starting_credits,
)
from rules.resources.purchase import Tries
from rules.resources.sheet import Authority, Belonging, Loan, ResourcesSheet
from rules.text.words import join_words, plural, show_modifiers, signed

COVERED_BY_A_FUND = "No recovery, since what they paid into a fund would clear the debt"


def explain_skill(account: Account) -> list[str]:
    sheet = account.sheet
    skill = f"Buying skill {signed(account.skill)}"
    terms = show_modifiers(
        (sheet.charisma, "Charisma"),
        (book.TRAINED_BONUS * sheet.trained, "trained"),
        (book.FOCUS_BONUS * sheet.focus, "Skill Focus"),
        (sheet.other, "other"),
    )
    if not account.organisation:
        skill += f" = {book.level_bonus(account.holder.level)} for level{terms}"
    lines = [skill]
    if account.ascetic:
        lines.append(f"Jedi asceticism: −{book.ASCETIC_PENALTY} on checks")
    if sheet.wealth_talent:
        lines.append("Wealth talent")
    if sheet.wisdom or sheet.gambler:
        talents = plural(sheet.gambler, "Gambler talent")
        lines.append(f"Gambling: Wisdom {signed(sheet.wisdom)}, {talents}")
    return lines


def whole_sheet(books: Books, account: Account, pot_outlook: list[str]) -> Iterator[Section]:
    holder, sheet = account.holder, account.sheet
    lines = [*explain_skill(account), *_notes(books, account)]
    standing = "a debt" if sheet.balance < 0 else "savings"
    yield Section(f"Resources: Balance {signed(sheet.balance)} ({standing})", lines)
    yield Section(
        f"{show_balance(sheet.pot)} invested, to be gambled at the cycle's end",
        pot_outlook if sheet.pot else [],
    )
    claims = books.having(Loan, str(holder.id))
    owed = [
        f"is owed {show_balance(loan.owed)} by {known_name(books, loan.owner)}" for loan in claims
    ]
    yield Section("Loans", [f"{holder.name} {loan}" for loan in debts(books, holder) + owed])
    yield Section("Belongings", [str(each) for each in books.owned(Belonging, holder.id)])


def glance(sheet: ResourcesSheet) -> str:
    pot = f", {sheet.pot:,} more invested" if sheet.pot else ""
    return f"Balance {signed(sheet.balance)}{pot}"


def debts(books: Books, character: Character) -> list[str]:
    loans = books.owned(Loan, character.id)
    return [f"owes {known_name(books, loan.other)} {show_balance(loan.owed)}" for loan in loans]


def all_owing(books: Books, account: Account) -> str:
    owing = [f"Balance {signed(account.sheet.balance)}"] if account.sheet.balance < 0 else []
    if account.stopped:
        owing.append("no purchases")
    return ", ".join(owing + debts(books, account.holder))


def asks_to_set_up(account: Account, starting: int) -> Report:
    return Report(
        f"{account.name} asks to set up Resources",
        ["to spend this cycle"],
        figure=show_starting_credits(starting),
        working=explain_skill(account),
    )


def set_up(account: Account, asked: Report) -> Report:
    return replace(asked, title=f"{account.name} is set up for Resources", tone="good")


def asks_to_correct(old: Account, new: Account, shortfall: int, changes: Section) -> Report:
    lines = []
    if taken := old.sheet.credits - new.sheet.credits:
        lines.append(f"{show_starting_credits(taken)} are taken back.")
    if shortfall:
        lines.append(f"{shortfall:,} credits were spent that these figures would not have paid.")
    if new.sheet.balance != old.sheet.balance:
        change = balance_change(new.sheet.balance - old.sheet.balance)
        lines.append(f"Wealth talent taken back: {change}")
    title = f"{new.name} asks to change their Resources"
    skill = f"Buying skill {signed(new.skill)}"
    return Report(title, lines, [changes], figure=skill, working=explain_skill(new))


def corrected(account: Account, asked: Report) -> Report:
    return replace(asked, title=f"{account.name} changed their Resources")


def level_gained(was: Account, now: Account) -> Iterator[str]:
    if now.skill != was.skill:
        yield f"Resources skill rises to {signed(now.skill)}"
    if now.ascetic != was.ascetic:
        yield f"Jedi asceticism {'begins' if now.ascetic else 'ends'}"
    if now.sheet.wealth_talent:
        yield f"Wealth talent: {balance_change(now.sheet.balance - was.sheet.balance)}"


def cycle_to_come(sheet: ResourcesSheet, drift: int) -> Iterator[str]:
    if sheet.pot:
        yield Confidential(f"The {show_balance(sheet.pot)} invested is gambled")
    if drift:
        yield drifted(sheet, drift)
    if sheet.credits:
        yield Confidential(f"{show_starting_credits(sheet.credits)} lapse")


def drifted(sheet: ResourcesSheet, drift: int) -> str:
    """Even its direction would tell whether there is a debt."""
    verb = "recovers" if drift > 0 else "falls"
    return Confidential(f"Balance {verb} by {abs(drift):,}, to {signed(sheet.balance + drift)}")


def credits_lapsed(amount: int) -> str:
    return Confidential(f"{show_starting_credits(amount)} lapsed")


def retries(counts: Sequence[Tries]) -> str:
    return ", ".join(f"{each.count} tries at DC {each.key}" for each in counts)


def estate(
    books: Books, sheet: ResourcesSheet, loans: Sequence[Loan], heir: Character
) -> Iterator[Bequest]:
    """List what is about to pass to an heir, and what cannot."""
    if sheet.pot:
        yield Bequest(Confidential(f"{show_balance(sheet.pot)} invested"), ("pot", sheet.pot))
    if sheet.balance < 0:
        debt = -sheet.balance
        yield Bequest(Confidential(f"A debt of {show_balance(debt)}"), ("debt", debt))
    for loan in loans:
        yield Bequest(_loan_left(books, loan, sheet, heir), (loan.owner, loan.other, loan.owed))
    if sheet.credits:
        yield Bequest(Confidential(show_starting_credits(sheet.credits)))
    if books.owned(Authority, sheet.owner):
        yield Bequest("The right to buy for an organisation")


def _loan_left(books: Books, loan: Loan, sheet: ResourcesSheet, heir: Character) -> str:
    borrower, lender = public_name(books, loan.owner), public_name(books, loan.other)
    owed = show_balance(loan.owed)
    if heir.id in (loan.owner, loan.other):
        return f"{borrower}'s debt of {owed} to {lender} is cancelled"
    if loan.owner == sheet.owner:
        return f"A debt of {owed}, to be repaid to {lender}"
    return f"The right to collect {owed} from {borrower}"


def _notes(books: Books, account: Account) -> Iterator[str]:
    if not account.sheet.set_up:
        yield "Not set up yet."
    if account.stopped:
        yield explain_ban(account)
    if most := book.most_overspend(account.skill):
        yield f"May spend up to {most} Balance on a roll to buy, for +1 each (Overspend)"
    if account.sheet.credits:
        yield f"{show_starting_credits(account.sheet.credits)}, to spend this cycle"
    if over := books.owned(Authority, account.holder.id):
        yield f"May buy on behalf of {join_words(known_name(books, each.other) for each in over)}"
    if agents := books.having(Authority, str(account.holder.id)):
        yield f"{join_words(known_name(books, each.owner) for each in agents)} may buy for it"
