"""The cards of an Occupation, and of Profession."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.engine import Report, Section
from rules.engine.checks import Attempt
from rules.text.amounts import dollars
from rules.text.words import (
    join_words,
    plural,
    show_modifiers,
    show_number,
    signed,
    true_phrases,
    with_quantity,
)
from rules.wealth.book import OCCUPATION_DIE
from rules.wealth.notation import show_bonus, show_sum
from rules.wealth.sheet import Figure, Figures, Occupation

PAID_AT_SET_UP = "Setting up Wealth will pay for every level."
WHAT_FAVOURED_MEANS = "Favoured: it becomes a class skill (cheaper to raise), or else gets +1."

_BESIDES_RANKS: dict[Figure, str] = {
    "Wisdom": "Wisdom",
    "occupation": "occupation",
    "Windfall": "Windfall",
    "business": "business",
    "other": "other",
}


def profession(change: int) -> str:
    return f"Profession {signed(change)}"


def two_skill_feat(name: str | None) -> str:
    return f"{name} (+2 to two skills)" if name else "A feat that gives +2 to two skills"


def describe_occupation(choice: Occupation) -> list[str]:
    lines = {
        f"Favoured skills: {join_words(choice.skills)}": choice.skills,
        f"Feat: {choice.feat}": choice.feat,
        profession(choice.profession): choice.profession,
        f"Reputation {signed(choice.reputation)}": choice.reputation,
    }
    return true_phrases(lines)


def rolled(name: str, points: int) -> Report:
    return Report(f"{name} rolls for an Occupation", [_roll(points)])


def choosing(name: str, choice: Occupation, problem: str | None) -> Report:
    left = choice.points - choice.cost
    advice = f"Spend {left} more, or {'it is' if left == 1 else 'they are'} lost for good."
    return Report(
        f"{name}'s Occupation",
        [problem or (advice if left else "Ready to confirm."), *describe_occupation(choice)],
        tone="waiting",
        figure=f"{show_number(choice.cost)} of {plural(choice.points, 'point')} spent",
        working=[
            "Chosen once. Profession sets pay.",
            WHAT_FAVOURED_MEANS,
        ],
    )


def confirm_and_lose(left: int) -> str:
    return f"Confirm, and lose {plural(left, 'point')}"


def chosen(name: str, choice: Occupation, repaid: Sequence[str], *, set_up: bool) -> Report:
    lines = [*describe_occupation(choice), *repaid]
    if set_up and choice.profession > 0:
        lines.append("It raises their pay from the next level.")
    return Report(f"{name}'s Occupation", lines, tone="good", working=[WHAT_FAVOURED_MEANS])


def explain_profession(figures: Figures) -> str:
    terms = show_modifiers(*((figures[key], words) for key, words in _BESIDES_RANKS.items()))
    return f"Profession {_modifier(figures)} = {plural(figures['ranks'], 'rank')}{terms}"


def asks_to_set_up(
    name: str, purses: Sequence[int], figures: Figures, occupation: Occupation | None
) -> Report:
    """`occupation` is one that is chosen in the same step."""
    paid = [with_quantity(count, show_sum(purse)) for purse, count in Counter(purses).items()]
    taken = describe_occupation(occupation) if occupation else []
    return Report(
        f"{name} asks to set up Wealth",
        [f"in {plural(len(purses), 'purse')}"],
        [Section("A purse for each level", paid)],
        figure=dollars(sum(purses)),
        working=[explain_profession(figures), *taken],
    )


def set_up(name: str, request: Report, occupation: Occupation) -> Report:
    advice = [] if occupation.chosen else ["An Occupation is still to be chosen."]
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
    return Report(title, lines, figure=_change(before, after), working=[explain_profession(after)])


def corrected(name: str, request: Report) -> Report:
    return replace(request, title=f"{name} changed Profession")


def asks_for_windfall(name: str, purse: int, before: Figures, after: Figures) -> Report:
    gains = [f"a new Wealth Bonus of {show_bonus(purse)}", _change(before, after)]
    return Report(f"{name} asks to take the Windfall feat", gains, figure=dollars(purse))


def took_windfall(name: str, request: Report) -> Report:
    return replace(request, title=f"{name} took the Windfall feat", tone="good")


def level_paid(figures: Figures, purse: int) -> str:
    return f"Profession {_modifier(figures)} brings {show_sum(purse)}"


def checked(name: str, tried: Attempt, dc: int | None) -> Report:
    result = show_number(tried.total)
    if dc is None:
        return Report(f"{name} made a Profession check", figure=result, working=[str(tried)])
    title = f"{name} {'passed' if tried.succeeded else 'failed'} a Profession check"
    return Report(title, [f"against DC {dc}"], [], tried.tone, result, [str(tried)])


def _roll(points: int) -> str:
    return f"d{OCCUPATION_DIE} ({points}): {plural(points, 'Occupation Point')}"


def _modifier(figures: Figures) -> str:
    return signed(sum(figures.values()))


def _change(before: Figures, after: Figures) -> str:
    return f"Profession {_modifier(after)}, from {_modifier(before)}"
