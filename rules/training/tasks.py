"""Reading a task from what a player typed."""

from typing import get_args

from rules.engine import Books, Refusal
from rules.text.names import loose_key, quoted, read_name, unknown_name
from rules.training.catalogues import (
    ABILITIES,
    SKILLS,
    WORK,
    find_ability,
    find_skill,
    skill_called,
)
from rules.training.sheet import Kind, Task, TrainingSheet

_KINDS: dict[str, Kind] = {loose_key(kind): kind for kind in get_args(Kind)}
_ADVICE = "For a feat, work or another duty, say which with the option kind."


def read_task(books: Books, sheet: TrainingSheet, text: str, kind: Kind | None = None) -> Task:
    """Read `Climb`, `STR`, `simEXP`, or a kind and a subject, as in `hard feat: Dodge`."""
    prefix, colon, rest = text.partition(":")
    if colon and loose_key(prefix) in _KINDS:
        kind = kind or _KINDS[loose_key(prefix)]
        text = rest.strip()
    kind = kind or _guess(books, sheet, text)
    if kind == "simEXP":
        if loose_key(text) not in ("", "simexp"):
            raise Refusal(f"simEXP has no subject. Write simEXP as the task, not {quoted(text)}.")
        return Task(kind)
    if kind == "ability":
        if ability := find_ability(text):
            return Task(kind, ability)
        raise unknown_name("ability called", text, ABILITIES.values())
    if kind not in ("skill", "work"):
        return Task(kind, sheet.spelling_of(read_name(text, "A task")))
    name, row = skill_called(books, text)
    if kind == "work" and not row.name.startswith(WORK):
        raise Refusal(f"Only a Craft or a Profession is work, and {name} is neither.")
    return Task(kind, sheet.spelling_of(name))


def write_task(task: Task) -> str:
    return f"{task.kind}: {task.subject}" if task.subject else task.kind


def _guess(books: Books, sheet: TrainingSheet, text: str) -> Kind:
    if loose_key(text) == "simexp":
        return "simEXP"
    if find_ability(text):
        return "ability"
    if find_skill(books, text):
        return "skill"
    for task in sheet.tasks_begun():
        if loose_key(task.subject) == loose_key(text):
            return task.kind
    raise unknown_name(
        "skill or ability called", text, [row.name for row in SKILLS.rows(books)], _ADVICE
    )
