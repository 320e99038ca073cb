"""Figures as every card writes them, and keeping an NPC organisation's from the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine import Report, Section
from rules.resources import book
from rules.resources.account import Account
from rules.text.words import plural, signed


def show_balance(amount: int) -> str:
    return f"{amount:,} Balance"


def show_savings(amount: int) -> str:
    """Write the first amount of a card, for a reader who has not met the term."""
    return f"{show_balance(amount)} (savings)"


def balance_change(by: int) -> str:
    return f"{signed(by)} Balance"


def show_credits(cost: int) -> str:
    return plural(cost, "credit")


def show_starting_credits(amount: int) -> str:
    return f"{amount:,} starting credits"


def explain_rounding(cost: int) -> list[str]:
    if (rounded := book.round_cost(cost)) == cost:
        return []
    return [
        f"Its price of {cost:,} is rounded to {rounded:,}: prices go 10, 50, 100, 500 and so on."
    ]


def show_standing(account: Account) -> str:
    return f"Buying skill {signed(account.skill)}, Balance {signed(account.sheet.balance)}"


def ban_in_brief(account: Account) -> str:
    return f"No buying for {_length_of_ban(account)}"


def banning_debt(account: Account) -> str:
    debt = show_balance(-account.sheet.balance)
    return f"a debt of {debt}, which outweighs your skill: no buying for {_length_of_ban(account)}"


def explain_ban(account: Account) -> str:
    """Say why purchases have stopped, and until when. It tells of the debt, so it is private."""
    debt, needed = -account.sheet.balance, account.balance_to_resume
    return (
        f"{account.name} can make no more purchases: a debt of {show_balance(debt)} outweighs a"
        f" skill of {signed(account.skill)}. Each cycle's end repays {book.STEP}, so that lifts in"
        f" {_length_of_ban(account)}, or with a gift or an award of {needed:,}."
    )


def for_agent(account: Account, section: Section) -> Section:
    """Keep a section of the account's figures from the table, if they are confidential."""
    if account.is_confidential:
        return replace(section, about=account.agent.id, private=True)
    return section


def with_figures(report: Report, account: Account, figures: Sequence[str]) -> Report:
    """Add lines that tell of the account's skill, Balance or pot."""
    if not account.is_confidential:
        return replace(report, lines=[*report.lines, *figures])
    pointer = f"Only {account.agent.name}'s player and GMs can see the figures, in History."
    kept = for_agent(account, Section(account.name, figures))
    return replace(report, sections=[kept, *report.sections], working=[*report.working, pointer])


def _length_of_ban(account: Account) -> str:
    return plural(account.balance_to_resume // book.STEP, "cycle")
