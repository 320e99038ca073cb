"""An agent may see the books of an organisation that is an NPC, but the table may not."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine import Character, Report, Section
from rules.resources.sheet import Account


def is_confidential(agent: Character, account: Account) -> bool:
    return account.holder.is_private and account.holder.id != agent.id


def for_agent(agent: Character, account: Account, section: Section) -> Section:
    """Keep a section of the account's figures from the table, if they are confidential."""
    if is_confidential(agent, account):
        return replace(section, about=agent.id, private=True)
    return section


def with_figures(
    report: Report, agent: Character, account: Account, figures: Sequence[str]
) -> Report:
    """Add lines that tell of the account's skill, Balance or pot."""
    if not is_confidential(agent, account):
        return replace(report, lines=[*report.lines, *figures])
    pointer = f"{agent.name}'s player and GMs can see the figures with /ledger entry."
    kept = for_agent(agent, account, Section(account.name, figures))
    return replace(report, sections=[kept, *report.sections], working=[*report.working, pointer])
