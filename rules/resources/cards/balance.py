"""The cards of the pot, loans and organisations."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.engine import Character, Report, Section
from rules.engine.checks import Attempt
from rules.resources import book
from rules.resources.account import Account
from rules.resources.cards.figures import for_agent, show_balance, show_savings, show_standing
from rules.text.words import join_words, percent

TYPICAL_SKILLS = f"{book.REBELLION_SKILL} for a rebellion, {book.EMPIRE_SKILL} for an empire"
WHAT_STANDING_IS = "Skill and Balance (savings) both add to its rolls to buy."


def pot_outlook(chances: Mapping[int, Fraction]) -> list[str]:
    return [
        f"{percent(chance)} chance: {f'becomes {show_balance(pot)}' if pot else 'all lost'}"
        for pot, chance in sorted(chances.items())
    ]


def pot_to_come(investor: Account, amount: int, chances: Mapping[int, Fraction]) -> Section:
    heading = f"When the cycle ends, a roll decides what comes of the {show_balance(amount)}"
    return for_agent(investor, Section(heading, pot_outlook(chances)))


def asks_to_invest(investor: Account, amount: int) -> Report:
    return Report(f"{investor.name} asks to invest {show_savings(amount)}")


def invested(investor: Account, amount: int, outlook: Section) -> Report:
    return Report(f"{investor.name} invested", [], [outlook], "good", show_savings(amount))


def withdrew(investor: Account, amount: int) -> Report:
    return Report(f"{investor.name} took back an investment", figure=show_savings(amount))


def gambled(before: int, after: int, rolled: Attempt) -> str:
    outcome = f"became {show_balance(after)}" if after else "was lost"
    return f"The {show_balance(before)} invested {outcome} on {rolled}"


def offers_loan(lender: Character, borrower: Character, amount: int, due: int) -> Report:
    title = f"{lender.as_subject} offers {borrower.public_name} a loan"
    return Report(title, [_terms(amount, due)], figure=show_savings(amount))


def lent(lender: Character, borrower: Character, amount: int, due: int) -> Report:
    title = f"{lender.as_subject} lent to {borrower.public_name}"
    return Report(title, [_terms(amount, due)], [], "good", show_savings(amount))


def asks_to_repay(borrower: Character, lender: Character, amount: int) -> Report:
    return Report(
        f"{borrower.as_subject} asks to repay {lender.public_name} {show_balance(amount)}"
    )


def repaid(borrower: Character, lender: Character, amount: int, left: int) -> Report:
    title = f"{borrower.as_subject} repaid {lender.public_name}"
    return Report(title, [], [_owed_after(borrower, left)], "good", show_savings(amount))


def asks_to_forgive(borrower: Character, amount: int, left: int) -> Report:
    title = f"Forgive {show_balance(amount)} of {borrower.public_name}'s debt?"
    after = f"They would owe you {show_balance(left) if left else 'nothing'}."
    return Report(title, [after])


def forgave(lender: Character, borrower: Character, amount: int, left: int) -> Report:
    title = f"{lender.as_subject} forgave {borrower.public_name} a debt"
    return Report(title, [], [_owed_after(lender, left)], figure=show_savings(amount))


def founded(organisation: Account) -> Report:
    title = f"{organisation.name} was founded"
    advice = "Characters can buy for it once a GM gives them authority."
    return Report(
        title, tone="good", figure=show_standing(organisation), working=[WHAT_STANDING_IS, advice]
    )


def authorised(organisation: Character, agents: Sequence[Character], *, granted: bool) -> Report:
    names = join_words(agent.name for agent in agents)
    return Report(
        f"Authority over {organisation.name}",
        figure=f"Granted to {names}" if granted else f"Taken from {names}",
        working=[f"They can {'now' if granted else 'no longer'} buy on its behalf."],
    )


def _terms(amount: int, due: int) -> str:
    return f"{show_balance(due)} to be repaid" if due > amount else "with no interest"


def _owed_after(character: Character, left: int) -> Section:
    owed = f"{show_balance(left)} still owed" if left else "The loan is settled"
    return Section(character.name, [owed], character.id, private=True)
