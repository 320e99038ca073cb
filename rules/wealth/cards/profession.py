"""The cards of an Occupation, and of Profession."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine import Report, Section
from rules.engine.checks import Attempt
from rules.text.amounts import dollars
from rules.text.words import (
    dotted,
    join_words,
    plural,
    show_modifiers,
    show_number,
    signed,
    true_phrases,
    with_quantity,
)
from rules.wealth.book import OCCUPATION_DIE
from rules.wealth.sheet import Figure, Figures, Occupation

PAID_AT_SET_UP = "Setting up Wealth will pay for every level."
WHAT_FAVOURED_MEANS = "Favoured skills cost less to raise, or get +1 if already a class skill."
WHAT_PROFESSION_IS = "Profession is skill at a job. The higher it is, the more each level pays."

_BESIDES_RANKS: dict[Figure, str] = {
    "Wisdom": "Wisdom",
    "occupation": "from their Occupation",
    "Windfall": "Windfall feat",
    "business": "business",
    "other": "other",
}


def profession(change: int) -> str:
    return f"Profession {signed(change)}"


def two_skill_feat(name: str | None) -> str:
    return f"{name} (+2 to two skills)" if name else "A feat that gives +2 to two skills"


def describe_occupation(choice: Occupation) -> list[str]:
    pay = "better" if choice.profession > 0 else "worse"
    lines = {
        f"Favoured skills: {join_words(choice.skills)}": choice.skills,
        f"Feat: {choice.feat}": choice.feat,
        f"{profession(choice.profession)} ({pay} pay)": choice.profession,
        f"Reputation {signed(choice.reputation)} (fame)": choice.reputation,
    }
    return true_phrases(lines)


def rolled(name: str, points: int) -> Report:
    roll = f"The d{OCCUPATION_DIE} gives {plural(points, 'point')} to spend on their job's perks."
    return Report(f"{name} rolls for an Occupation", [roll])


def choosing(name: str, choice: Occupation, problem: str | None) -> Report:
    left = choice.points - choice.cost
    advice = f"Spend {left} more, or {'it is' if left == 1 else 'they are'} lost for good."
    return Report(
        f"{name}'s Occupation",
        [problem or (advice if left else "Ready to confirm."), *describe_occupation(choice)],
        tone="waiting",
        figure=_spent(choice),
        working=[
            "Choose your job's perks. It is final.",
            WHAT_FAVOURED_MEANS,
        ],
    )


def confirm_and_lose(left: int) -> str:
    return f"Confirm, and lose {plural(left, 'point')}"


def chosen(name: str, choice: Occupation, repaid: Sequence[str], *, set_up: bool) -> Report:
    lines = [*describe_occupation(choice), *repaid]
    if set_up and choice.profession > 0:
        lines.append("It raises their pay from the next level.")
    if not set_up:  # A longer card would stand between a newcomer and their next step.
        lines = [dotted(*lines)]
    return Report(f"{name} chose an Occupation", lines, tone="good", working=[WHAT_FAVOURED_MEANS])


def explain_profession(figures: Figures) -> str:
    terms = show_modifiers(*((figures[key], words) for key, words in _BESIDES_RANKS.items()))
    return f"Profession {_modifier(figures)} = {plural(figures['ranks'], 'skill rank')}{terms}"


def asks_to_set_up(
    name: str, purses: Sequence[int], figures: Figures, occupation: Occupation | None
) -> Report:
    """`occupation` is one that is chosen in the same step."""
    paid = [with_quantity(count, dollars(purse)) for purse, count in Counter(purses).items()]
    taken = describe_occupation(occupation) if occupation else []
    return Report(
        f"{name} asks to set up Wealth",
        ["to start with"],
        [Section("Pay for each level so far", paid)],
        figure=dollars(sum(purses)),
        working=[WHAT_PROFESSION_IS, explain_profession(figures), *taken],
    )


def set_up(name: str, request: Report, occupation: Occupation) -> Report:
    advice = (
        [] if occupation.chosen else ["An Occupation (their job's perks) is still to be chosen."]
    )
    lines = [*request.lines, *advice]
    return replace(request, title=f"{name} is set up for Wealth", lines=lines, tone="good")


def taken_back(owed: int, *, is_there: bool) -> list[str]:
    if not owed:
        return []
    if is_there:
        return [f"The higher figure paid {dollars(owed)}, which is taken back."]
    return [f"The higher figure paid {dollars(owed)}. That is not all there, so every purse goes."]


def asks_to_correct(name: str, before: Figures, after: Figures, repaid: Sequence[str]) -> Report:
    title = f"{name} asks to change Profession"
    lines = repaid or ["Their money stays as it is."]
    change = f"Profession goes from {_modifier(before)} to {_modifier(after)}"
    return Report(title, lines, figure=change, working=[explain_profession(after)])


def corrected(name: str, request: Report) -> Report:
    return replace(request, title=f"{name} changed Profession")


def asks_for_windfall(name: str, purse: int, before: Figures, after: Figures) -> Report:
    skill = f"Their job skill rises from {_modifier(before)} to {_modifier(after)}"
    gains = [f"{skill}, so each new level pays more."]
    return Report(
        f"{name} asks to take the Windfall feat", gains, figure=f"Brings {dollars(purse)}"
    )


def took_windfall(name: str, request: Report) -> Report:
    return replace(request, title=f"{name} took the Windfall feat", tone="good")


def level_paid(figures: Figures, purse: int) -> str:
    return f"The new level pays {dollars(purse)} (job skill {_modifier(figures)})"


def checked(name: str, tried: Attempt, dc: int | None) -> Report:
    result = show_number(tried.total)
    if dc is None:
        return Report(
            f"{name} made a Profession check",
            ["for skill at their job"],
            figure=result,
            working=[str(tried)],
        )
    title = f"{name} {'passed' if tried.succeeded else 'failed'} a Profession check"
    return Report(title, [f"needed {dc}"], [], tried.tone, result, [str(tried)])


def _spent(choice: Occupation) -> str:
    if choice.cost > choice.points:
        return f"Your picks cost {choice.cost} points, but you have {choice.points}"
    return f"{show_number(choice.cost)} of {plural(choice.points, 'point')} spent"


def _modifier(figures: Figures) -> str:
    return signed(sum(figures.values()))
