"""Pairing a mentor with a student, with the consent of both."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import public_name, refuse_same
from rules.characters.naming import claim_name, find_character
from rules.engine import (
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
)
from rules.text.names import read_name
from rules.text.words import join_words, plural
from rules.training.blocks import assign_block, choose_block
from rules.training.bounds import MOST_BLOCKS, MOST_NPC_RANKS, Block
from rules.training.catalogues import MENTORING, NATURAL_MAXIMUM
from rules.training.courses import course_for
from rules.training.mentors import (
    Person,
    is_open_about,
    lesson_in,
    lessons_on_offer,
    why_unqualified,
)
from rules.training.sheet import Kind, Task, TrainingSheet, time_budget
from rules.training.tasks import read_task

_TOP_NPC_SCORE = 40


class Teach(Action, frozen=True, tag="training.teach"):
    """Gives a block of each day to teaching, and may invite a student."""

    policy = UNCHECKED

    character: Id
    task: Typed
    student: Id | None = None
    block: Block | None = None
    takes_ten: bool = False
    kind: Kind | None = None

    def run(self, turn: Turn) -> Report:
        books = turn.books
        mentor = turn.acting(self.character)
        sheet = TrainingSheet.of(books, mentor)
        # A mentor's own block is the same whichever kind a feat is.
        kind = "soft feat" if sheet.has_feat(self.task) else self.kind
        task = read_task(books, sheet, self.task, kind)
        _require_qualified(Person(mentor, sheet), None, task)
        lesson = replace(task, teaching=True, takes_ten=self.takes_ten)
        block = choose_block(books, mentor, sheet, self.block, lesson)
        line = assign_block(books, mentor, block, lesson)
        if self.student is None:
            return Report(f"{mentor.name}'s plan", [line, "Students join with /training plan."])
        student = turn.character(self.student)
        proposal = _proposal(books, mentor, student, self._as_typed(task, guessed=kind))
        with _refusing_once_accepted(turn, student, proposal):
            return self._invite(turn, mentor, student, proposal, line)

    def _as_typed(self, task: Task, guessed: Kind | None) -> str:
        """Leave out a feat's kind if it is to come from the student's sheet."""
        if guessed and not self.kind:
            return task.subject_name
        return str(replace(task, kind=self.kind or task.kind))

    def _invite(
        self, turn: Turn, mentor: Character, student: Character, proposal: Report, news: str
    ) -> Report:
        sheet = TrainingSheet.of(turn.books, student)
        task = read_task(turn.books, sheet, self.task, self.kind)
        planned = (each for each in sheet.plan if each and each.studies(task.topic))
        task = next(planned, task)
        with _discreetly(turn, student, f"cannot take lessons in {task} now"):
            course_for(turn.books, student, sheet, task)
            block = choose_block(turn.books, student, sheet, None, task)
        return _enrol(turn, mentor, student, task, block, proposal, news)


class MakeMentor(Action, frozen=True, tag="training.make_mentor"):
    """Makes an NPC who teaches one subject, or changes how well they teach it."""

    policy = Policy("gm", seen_by="table")

    name: Typed
    task: Typed
    ranks: Annotated[int, Meta(ge=1, le=MOST_NPC_RANKS)]
    """In Profession (Mentor)."""
    kind: Kind | None = None
    expertise: Annotated[int, Meta(ge=1, le=MOST_NPC_RANKS)] | None = None
    """Their ranks, score or ECL in the subject."""
    takes_ten: bool = False

    def run(self, turn: Turn) -> Report:
        books = turn.books
        name = read_name(self.name)
        task = read_task(books, TrainingSheet(), self.task, self.kind)
        old = find_character(books, name)
        if old and not old.npc:
            old = None
        sheet = old and books.find(TrainingSheet, old.id)
        if sheet and not lesson_in(sheet, MOST_BLOCKS, task):
            raise Refusal(f"{name} has other work. An NPC teaches one subject, so make another.")
        claim_name(books, name, old)
        npc = books.put(old or Character(name, npc=True, owner=turn.new_id()))
        sheet = books.put(self._sheet(npc, task))
        _require_qualified(Person(npc, sheet), None, task)
        lesson = replace(task, teaching=True, takes_ten=self.takes_ten)
        books.put(sheet, plan=(lesson, *[None] * (MOST_BLOCKS - 1)))
        lines = [
            f"{lesson}, with {plural(self.ranks, 'rank')} in {MENTORING}.",
            "Students join with /training plan.",
        ]
        return Report(f"{npc.name} is a mentor", lines, tone="good")

    def _sheet(self, npc: Character, task: Task) -> TrainingSheet:
        ranks = {MENTORING: self.ranks}
        # Any class will do, since an NPC makes no learning checks.
        sheet = TrainingSheet(owner=npc.id, classes=("Bard",), ranks=ranks, rest=0)
        if task.is_feat:
            return replace(sheet, feats=(task.subject,))
        if task.kind == "ability":
            score = min(self.expertise or NATURAL_MAXIMUM, _TOP_NPC_SCORE)
            return replace(sheet, scores=sheet.scores | {task.subject: score})
        expertise = self.expertise or self.ranks
        if task.kind == "simEXP":
            return replace(sheet, level_adjustment=expertise - npc.level)
        return replace(sheet, ranks={task.subject: expertise} | ranks)


def enrol_student(
    turn: Turn, mentor: Character, student: Character, task: Task, block: int
) -> Report:
    """Ask a mentor for lessons, on the student's behalf."""
    proposal = _proposal(turn.books, mentor, student, str(task))
    _require_teachable(task)
    if is_open_about(turn.books, mentor, task):
        return _enrol(turn, mentor, student, task, block, proposal)
    _refuse_other_subject(turn.books, mentor)
    with _refusing_once_accepted(turn, mentor, proposal):
        return _enrol(turn, mentor, student, task, block, proposal)


def _proposal(books: Books, mentor: Character, student: Character, subject: str) -> Report:
    """Word the question from what was typed, so that it tells nothing of either sheet."""
    refuse_same(mentor, student)
    question = f"Will {public_name(books, mentor.id)} teach {public_name(books, student.id)}?"
    gist = f"{subject}, for one block of each day. It replaces whatever that block held."
    return Report(question, [gist])


@contextmanager
def _refusing_once_accepted(turn: Turn, other: Character, proposal: Report) -> Iterator[None]:
    """Refusing at once would let anyone find out another's ranks and feats by asking."""
    try:
        yield
    except Refusal:
        turn.ask_consent([other], Terms(proposal))
        raise


def _enrol(
    turn: Turn,
    mentor: Character,
    student: Character,
    task: Task,
    block: int,
    proposal: Report,
    mentors_news: str = "",
) -> Report:
    """Give the student's block to the lesson, and one of the mentor's if none teaches it yet."""
    books = turn.books
    teacher = Person(mentor, TrainingSheet.of(books, mentor))
    pupil = Person(student, TrainingSheet.of(books, student))
    if task.topic not in pupil.sheet.progress and task.kind != "ability":
        task = replace(task, subject=teacher.sheet.spelling_of(task.subject))
    with _discreetly(turn, student, f"cannot learn {task} from this mentor"):
        _require_qualified(teacher, pupil, task)
    news = {
        mentor: _open_lesson(turn, teacher, task) or mentors_news,
        student: assign_block(books, student, block, replace(task, mentor=mentor.id)),
    }
    plans = [_plan_section(turn, who, line) for who, line in news.items() if line]
    shown = replace(proposal, sections=[each for each in plans if each.private])
    turn.ask_consent([mentor, student], Terms(shown, _blocks_given_up(books)))
    subject = "Someone" if mentor.hidden else mentor.name
    return Report(f"{subject} teaches {public_name(books, student.id)}", [str(task)], plans, "good")


def _open_lesson(turn: Turn, teacher: Person, task: Task) -> str | None:
    """Give the lesson a block of the mentor's, and word that, unless it has one."""
    mentor, sheet = teacher
    if lesson_in(sheet, time_budget(turn.books, sheet).blocks, task):
        return None
    lesson = Task(task.kind, task.subject, teaching=True)
    with _discreetly(turn, mentor, "has no time to teach"):
        block = choose_block(turn.books, mentor, sheet, None, lesson)
    return assign_block(turn.books, mentor, block, lesson)


def _plan_section(turn: Turn, who: Character, line: str) -> Section:
    return Section(who.name, [line], who.id, private=not turn.actor.may_act_for(who))


@contextmanager
def _discreetly(turn: Turn, other: Character, instead: str) -> Iterator[None]:
    """Reword a refusal that would quote the figures of someone else's character."""
    try:
        yield
    except Refusal:
        if turn.actor.may_act_for(other):
            raise
        raise Refusal(f"{other.name} {instead}.") from None


def _blocks_given_up(books: Books) -> tuple[object, ...]:
    """Give each task that the lesson would replace, with its block."""
    given_up: list[object] = []
    for before, after in books.changes():
        if isinstance(before, TrainingSheet) and isinstance(after, TrainingSheet):
            blocks = enumerate(zip(before.plan, after.plan, strict=True))
            given_up += [(before.owner, block, old) for block, (old, new) in blocks if old != new]
    return tuple(given_up)


def _require_teachable(task: Task) -> None:
    if task.kind in ("work", "duty"):
        raise Refusal("Work and duties have no mentor. Plan the skill itself instead.")


def _require_qualified(mentor: Person, student: Person | None, task: Task) -> None:
    _require_teachable(task)
    if why := why_unqualified(mentor, student, task):
        raise Refusal(why)


def _refuse_other_subject(books: Books, mentor: Character) -> None:
    """Point someone who asked an NPC for the wrong subject to the right one."""
    subjects = [each.task.subject_name for each in lessons_on_offer(books, mentor.id)]
    if mentor.npc and subjects:
        raise Refusal(f"{mentor.name} does not offer that. They teach {join_words(subjects)}.")
