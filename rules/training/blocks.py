"""The standing plan: which block a task goes in, and how it is worded."""

from rules.characters.character import public_name
from rules.engine import Books, Character, Refusal
from rules.text.words import true_phrases
from rules.training.courses import Course
from rules.training.mentors import lesson_in
from rules.training.sheet import Task, TrainingSheet, time_budget
from rules.training.trainee import Trainee


def choose_block(
    books: Books, who: Character, sheet: TrainingSheet, asked: int | None, task: Task | None
) -> int:
    """Take the block asked for; or else this topic's, a free one, a stopped one, or the last."""
    time = time_budget(books, sheet)
    if (asked or 1) > time.blocks:
        raise Refusal(f"{who.name} has no block {asked or 1}. {time}.")
    plan = dict(enumerate(sheet.plan[: time.blocks], start=1))
    same = [block for block, planned in plan.items() if _are_alike(planned, task)]
    if asked and task and task.teaching and set(same) - {asked}:
        raise Refusal(f"{who.name} already teaches that in block {same[0]}.")
    free = [block for block, planned in plan.items() if planned is None]
    trainee = Trainee(books, who, sheet)
    stopped = [block for block, planned in plan.items() if planned and trainee.stoppage(planned)]
    best_first = [*same, *free, *stopped, time.blocks]
    return asked or best_first[0]


def assign_block(books: Books, who: Character, block: int, task: Task | None) -> str:
    sheet = TrainingSheet.of(books, who)
    plan = list(sheet.plan)
    old = plan[block - 1]
    plan[block - 1] = task
    sheet = books.put(sheet, plan=tuple(plan))
    line = f"Block {block}: {describe_task(books, Trainee(books, who, sheet), task)}"
    if old and str(old) != str(task):
        line += f", instead of {old}"
    return line


def mentor_is_absent(books: Books, task: Task) -> bool:
    if task.mentor is None:
        return False
    mentor = books.find(Character, task.mentor)
    if mentor is None or mentor.status != "active":
        return True
    sheet = books.get(TrainingSheet, mentor.id)
    return not lesson_in(sheet, time_budget(books, sheet).blocks, task)


def describe_task(books: Books, trainee: Trainee, task: Task | None) -> str:
    if task is None:
        return "no plan"
    course = trainee.course(task) if task.has_course else None
    details = {
        f" to {task.until}": task.until,
        f" with {public_name(books, task.mentor or 0)}": task.mentor,
        ", who is not teaching it now": mentor_is_absent(books, task),
        ", taking 10": task.takes_ten,
        f", {course} every 5 days": isinstance(course, Course),
        f", stopped: {course}": isinstance(course, str),
    }
    return str(task) + "".join(true_phrases(details))


def _are_alike(one: Task | None, other: Task | None) -> bool:
    if one is None or other is None:
        return False
    return one.topic == other.topic and one.teaching == other.teaching
