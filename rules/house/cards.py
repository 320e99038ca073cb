"""The wording of activities."""

from collections.abc import Sequence
from fractions import Fraction

from rules.engine import Character, Refusal, Report, Section
from rules.house.records import Activity, Project, Repeating
from rules.house.trying import Attempt
from rules.records.report import Confidential, sections_about, whisper
from rules.text.icons import Icon
from rules.text.words import bar, capitalised, join_words, with_minus

_LONGEST_FIGURE = 40
_MOST_FACES_SHOWN = 12


def show_figure(number: Fraction) -> str:
    """Write a number to two places at most."""
    return with_minus(f"{float(number):,.2f}".rstrip("0").rstrip("."))


def show_progress(project: Project) -> str:
    return f"{bar(project.progress, project.goal)} {project.progress:,} of {project.goal:,}"


def tried(character: Character, result: Attempt) -> Report:
    gains = [line for line in result.gains if not isinstance(line, Confidential)]
    private = [str(line) for line in result.gains if isinstance(line, Confidential)]
    lines = list(result.texts)
    figure = " · ".join(gains)
    if result.project and not result.project.is_finished:
        figure = show_progress(result.project)
    elif len(figure) > _LONGEST_FIGURE:
        figure, lines = "", [*lines, *gains]
    elif result.activity.gives and not gains:
        figure = "No gain"
    return Report(
        f"{character.name} {_deed(result)}",
        lines,
        [whisper("Only for you", private, character.id)] if private else [],
        "bad" if figure.startswith("−") else "good",
        figure,
        _working(result),
    )


def repeated(result: Attempt) -> list[str]:
    """Tell a try in one line of a digest, and whatever is confidential in others."""
    told = [*result.texts, *(each for each in result.gains if not isinstance(each, Confidential))]
    if result.project and not result.project.is_finished:
        told.append(show_progress(result.project))
    if result.paid:
        told.append(f"paid {join_words(result.paid)}")
    private = [each for each in result.gains if isinstance(each, Confidential)]
    return [f"{result.activity.name}: {' · '.join(told) or 'no gain'}", *private]


def skipped(name: str, refusal: Refusal) -> list[str]:
    """The reason can tell what is held."""
    return [f"{name} was skipped", Confidential(f"Why {name} was skipped: {refusal}")]


def sections_for(character: Character, lines: Sequence[str]) -> list[Section]:
    return sections_about(character.name, lines, character.id)


def to_be_repeated(repeating: Sequence[Repeating]) -> str:
    return f"Repeats {join_words(each.name for each in repeating)}"


def request(title: str, activity: Activity, item: str, declared: Sequence[str]) -> Report:
    terms = {"Costs": activity.cost, "To start": activity.upfront, "Gives": activity.gives}
    working = [f"{label}: {text}" for label, text in terms.items() if text]
    answers = capitalised(", ".join(filter(None, [item, *declared])))
    return Report(title, [answers] if answers else [], working=working, icon=Icon.ACTIVITY)


def will_repeat(character: Character, activity: Activity, declared: Sequence[str]) -> Report:
    line = "It is tried at each cycle's end, and skipped if it cannot be paid for."
    title = f"{character.name} will repeat {activity.name}"
    return Report(title, [line], working=[capitalised(each) for each in declared])


def giving_up(project: Project) -> Report:
    line = "The work so far is lost, with all that it has cost."
    return Report(f"Give up {project.title}?", [line], figure=show_progress(project))


def _deed(result: Attempt) -> str:
    name = f"{result.activity.name}: {result.item}" if result.item else result.activity.name
    if result.project is None:
        return f"did {name}"
    return f"{'finished' if result.project.is_finished else 'worked on'} {name}"


def _working(result: Attempt) -> list[str]:
    parts = list(result.declared)
    if result.roll is not None:
        rolled = f"rolled {show_figure(result.roll)}"
        if 0 < len(result.faces) <= _MOST_FACES_SHOWN and result.faces != [result.roll]:
            rolled += f" (dice: {', '.join(map(str, result.faces))})"
        parts.insert(0, rolled)
    if result.paid:
        parts.append(f"paid {join_words(result.paid)}")
    return [capitalised(" · ".join(parts))] if parts else []
