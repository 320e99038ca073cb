"""The standing plan: which block a task goes in."""

from rules.engine import Refusal, Terms, Turn
from rules.training import cards
from rules.training.sheet import Task
from rules.training.trainee import Trainee


def choose_block(trainee: Trainee, task: Task | None, asked: int | None = None) -> int:
    """Take the block asked for; or else this topic's, a free one, a stopped one, or the last."""
    name = trainee.character.name
    if (asked or 1) > trainee.blocks:
        raise Refusal(f"{name} has no block {asked or 1}. {cards.show_budget(trainee.budget)}.")
    day = dict(enumerate(trainee.day, start=1))
    same = [block for block, planned in day.items() if _are_alike(planned, task)]
    if asked and task and task.teaching and set(same) - {asked}:
        raise Refusal(f"{name} already teaches that in block {same[0]}.")
    free = [block for block, planned in day.items() if planned is None]
    stopped = [block for block, planned in day.items() if planned and trainee.stoppage(planned)]
    best_first = [*same, *free, *stopped, trainee.blocks]
    return asked or best_first[0]


def ask_before_lessons(turn: Turn, trainee: Trainee, lesson: Task, block: int) -> None:
    """Ask before lessons take a block from other work that is still going on."""
    if turn.consents and turn.channels is None:
        return  # The other side is answering, and this question is not for them.
    old = trainee.sheet.plan[block - 1]
    if old and not _are_alike(old, lesson) and not trainee.stoppage(old):
        card = cards.asks_to_replace(old.in_full(turn.books))
        turn.confirm("Replace it", Terms(card, (block, old.kind, old.subject, old.teaching)))


def assign_block(trainee: Trainee, task: Task | None, block: int) -> str:
    """Change the plan, and give the card's line for it."""
    plan = list(trainee.sheet.plan)
    old = plan[block - 1]
    plan[block - 1] = task
    trainee.put(plan=tuple(plan))
    return cards.block_line(trainee, block, task, old)


def _are_alike(one: Task | None, other: Task | None) -> bool:
    if one is None or other is None:
        return False
    return one.topic == other.topic and one.teaching == other.teaching
