"""What a forecast says."""

from collections.abc import Sequence

from rules.engine import Character, Report, Section
from rules.text.words import plural
from rules.training.odds import SURE, Estimate
from rules.training.sheet import Task
from rules.training.trainee import Course


def forecast(who: Character, sections: Sequence[Section]) -> Report:
    return Report(f"{who.name}: training forecast", [], sections)


def heading(task: Task, course: Course, imp_needed: int, xp: int) -> str:
    if not course.cost:
        return f"{task}: {xp:,} XP"
    goal = f"{task} to {task.measure} {course.goal}" if course.goal else str(task)
    return f"{goal}: {max(0, imp_needed):,} training points to go"


def alone(estimate: Estimate | None) -> str:
    return f"Alone: {_show_estimate(estimate)}"


def with_mentor(mentor: str, classmates: int, estimate: Estimate | None, *, teaches: bool) -> str:
    company = f" and {plural(classmates, 'classmate')}" if classmates else ""
    proviso = "" if teaches else ", once they teach it"
    return f"With {mentor}{company}{proviso}: {_show_estimate(estimate)}"


def unknown(mentor: str) -> str:
    return f"With {mentor}: unknown, until they teach it."


def unqualified(mentor: str, why: str) -> str:
    return f"With {mentor}: not qualified. {why}"


def _show_estimate(estimate: Estimate | None) -> str:
    if estimate is None:
        return "more than ten years, if ever"
    likely = f"{SURE:.0%} likely within {plural(estimate.sure_by, 'day')}"
    if estimate.sure_by <= estimate.expected:
        return likely  # Rare bad luck drags the average past it, which reads as a mistake.
    return f"{estimate.expected:,.1f} days on average, {likely}"
