"""The standing plan: which block a task goes in, and how it is worded."""

from rules.core import Books, Character, Refusal
from rules.core.characters import name_of
from rules.core.words import true_phrases
from rules.training.courses import Course
from rules.training.mentors import lesson_in
from rules.training.sheet import Task, TrainingSheet, budget
from rules.training.trainee import Trainee


def choose_block(
    books: Books, who: Character, sheet: TrainingSheet, asked: int | None, task: Task | None
) -> int:
    """Take the block asked for; or else this topic's, a free one, a stopped one, or the last."""
    time = budget(books, sheet)
    if not 1 <= (1 if asked is None else asked) <= time.blocks:
        raise Refusal(f"{who.name} has no block {1 if asked is None else asked}. {time}.")
    plan = sheet.plan[: time.blocks]
    same = [
        n
        for n, t in enumerate(plan, 1)
        if t and task and (t.topic, t.teaching) == (task.topic, task.teaching)
    ]
    if asked and task and task.teaching and set(same) - {asked}:
        raise Refusal(f"{who.name} already teaches that in block {same[0]}.")
    free = [n for n, t in enumerate(plan, 1) if t is None]
    trainee = Trainee(books, who, sheet)
    stopped = [n for n, t in enumerate(plan, 1) if t and trainee.stoppage(t)]
    return asked or (same or free or stopped or [time.blocks])[0]


def assign(books: Books, who: Character, block: int, task: Task | None) -> str:
    sheet = TrainingSheet.of(books, who)
    old, plan = sheet.plan[block - 1], (*sheet.plan[: block - 1], task, *sheet.plan[block:])
    sheet = books.put(sheet, plan=plan)
    instead = f", instead of {old}" if old and str(old) != str(task) else ""
    return f"Block {block}: {describe(books, who, sheet, task)}{instead}"


def mentor_is_absent(books: Books, task: Task) -> bool:
    if task.mentor is None:
        return False
    mentor, sheet = books.find(Character, task.mentor), books.get(TrainingSheet, task.mentor)
    return not (
        mentor and mentor.status == "active" and lesson_in(sheet, budget(books, sheet).blocks, task)
    )


def describe(books: Books, who: Character, sheet: TrainingSheet, task: Task | None) -> str:
    if task is None:
        return "no plan"
    due = Trainee(books, who, sheet).course(task) if task.has_course else None
    details = {
        f" to {task.until}": task.until,
        f" with {name_of(books, task.mentor or 0)}": task.mentor,
        ", who is not teaching it now": mentor_is_absent(books, task),
        ", taking 10": task.takes_ten,
        f", {due} every 5 days": isinstance(due, Course),
        f", stopped: {due}": isinstance(due, str),
    }
    return str(task) + "".join(true_phrases(details))
