"""Figures as every card writes them, and keeping an NPC organisation's from the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine import Report, Section
from rules.resources import book
from rules.resources.account import Account
from rules.text.words import signed


def show_balance(amount: int) -> str:
    return f"{amount:,} Balance"


def balance_moved(before: int, after: int) -> str:
    return f"Balance {signed(before)} → {signed(after)}"


def balance_change(by: int) -> str:
    return f"{signed(by)} Balance"


def show_credits(cost: int) -> str:
    return f"{cost:,} credits"


def show_cost(cost: int) -> str:
    if book.round_cost(cost) == cost:
        return show_credits(cost)
    return f"{show_credits(cost)}, counted as {book.round_cost(cost):,}"


def show_standing(account: Account) -> str:
    return f"Resources {signed(account.skill)}, Balance {signed(account.sheet.balance)}"


def for_agent(account: Account, section: Section) -> Section:
    """Keep a section of the account's figures from the table, if they are confidential."""
    if account.is_confidential:
        return replace(section, about=account.agent.id, private=True)
    return section


def with_figures(report: Report, account: Account, figures: Sequence[str]) -> Report:
    """Add lines that tell of the account's skill, Balance or pot."""
    if not account.is_confidential:
        return replace(report, lines=[*report.lines, *figures])
    pointer = f"{account.agent.name}'s player and GMs can see the figures with /ledger entry."
    kept = for_agent(account, Section(account.name, figures))
    return replace(report, sections=[kept, *report.sections], working=[*report.working, pointer])
