"""Pairing a mentor with a student, with the consent of both."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec.structs import replace

from rules.characters.character import refuse_same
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
from rules.text.icons import Icon
from rules.text.names import read_name
from rules.text.words import join_words
from rules.training import book, cards
from rules.training.actions.blocks import ask_before_lessons, assign_block, choose_block
from rules.training.bounds import NPC_EXPERTISE, NPC_RANKS, Block
from rules.training.mentors import (
    is_open_about,
    lesson_in,
    lessons_on_offer,
    mentor_at_work,
    why_unqualified,
)
from rules.training.reading import read_task
from rules.training.sheet import Task, TaskKind, TrainingSheet, full_plan
from rules.training.trainee import Trainee

_TOP_NPC_SCORE = 40


class Teach(Action, frozen=True, tag="training.teach"):
    """Gives a block of each day to teaching, and may invite a student."""

    policy = UNCHECKED
    icon = Icon.TRAINING

    character: Id
    task: Typed
    student: Id | None = None
    block: Block | None = None
    takes_ten: bool = False
    kind: TaskKind | None = None

    def run(self, turn: Turn) -> Report:
        mentor = Trainee.of(turn.books, turn.acting(self.character))
        # A mentor's own block is the same whichever kind a feat is.
        kind = "soft feat" if mentor.sheet.has_feat(self.task) else self.kind
        task = read_task(turn.books, mentor.sheet, self.task, kind)
        _require_qualified(mentor, None, task)
        lesson = replace(task, teaching=True, takes_ten=self.takes_ten)
        block = choose_block(mentor, lesson, self.block)
        if not self.block:
            ask_before_lessons(turn, mentor, lesson, block)
        line = assign_block(mentor, lesson, block)
        if self.student is None:
            return cards.teaching_begun(mentor.character, lesson, line)
        student = turn.character(self.student)
        refuse_same(mentor.character, student)
        subject = self._as_typed(task, guessed=kind)
        proposal = cards.lessons_proposed(turn.books, mentor.character, student, subject)
        with _refusing_once_accepted(turn, student, proposal):
            return self._invite(turn, mentor, Trainee.of(turn.books, student), proposal, line)

    def _as_typed(self, task: Task, guessed: TaskKind | None) -> str:
        """Leave out a feat's kind if it is to come from the student's sheet."""
        if guessed and not self.kind:
            return task.subject_name
        return str(replace(task, kind=self.kind or task.kind))

    def _invite(
        self, turn: Turn, mentor: Trainee, student: Trainee, proposal: Report, line: str
    ) -> Report:
        typed = read_task(turn.books, student.sheet, self.task, self.kind)
        task = next(student.sheet.blocks_studying(typed.topic), typed)
        with _discreetly(turn, student, f"cannot take lessons in {task} now"):
            student.require_course(task)
            block = choose_block(student, task)
        return _enrol(turn, mentor, student, task, block, proposal, line)


class MakeMentor(Action, frozen=True, tag="training.make_mentor"):
    """Makes an NPC who teaches one subject, or changes how well they teach it."""

    policy = Policy("gm", seen_by="table")
    icon = Icon.TRAINING

    name: Typed
    task: Typed
    ranks: Annotated[int, NPC_RANKS.bounds]
    """In Profession (Mentor)."""
    kind: TaskKind | None = None
    expertise: Annotated[int, NPC_EXPERTISE.bounds] | None = None
    """Their ranks, score or ECL in the subject."""
    takes_ten: bool = False

    def run(self, turn: Turn) -> Report:
        name = read_name(self.name)
        task = read_task(turn.books, TrainingSheet(), self.task, self.kind)
        npc = _npc_to_teach(turn, name, task)
        _require_teachable(task)
        lesson = replace(task, teaching=True, takes_ten=self.takes_ten)
        turn.books.put(self._sheet(npc, task), plan=full_plan([lesson]))
        return cards.mentor_made(npc, lesson, self.ranks)

    def _sheet(self, npc: Character, task: Task) -> TrainingSheet:
        ranks = {book.MENTORING: self.ranks}
        # Any class will do, since an NPC makes no learning checks.
        sheet = TrainingSheet(owner=npc.id, classes=("Bard",), ranks=ranks, rest=0)
        if task.is_feat:
            return replace(sheet, feats=(task.subject,))
        if task.kind == "ability":
            return sheet.improved(task, min(self.expertise or book.NATURAL_MAXIMUM, _TOP_NPC_SCORE))
        expertise = self.expertise or self.ranks
        if task.kind == "simEXP":
            return replace(sheet, level_adjustment=expertise - npc.level)
        return replace(sheet, ranks={task.subject: expertise} | ranks)


def ask_for_lessons(
    turn: Turn, mentor: Character, student: Trainee, task: Task, block: int
) -> Report:
    books = turn.books
    refuse_same(mentor, student.character)
    _require_teachable(task)
    wanted = replace(task, mentor=mentor.id)
    if student.sheet.plan[block - 1] == wanted and mentor_at_work(books, wanted):
        raise Refusal(f"{student.character.name} already takes these lessons.")
    proposal = cards.lessons_proposed(books, mentor, student.character, str(task))
    if is_open_about(books, mentor, task):
        return _enrol(turn, Trainee.of(books, mentor), student, task, block, proposal)
    subjects = [each.task.subject_name for each in lessons_on_offer(books, mentor.id)]
    if mentor.npc and subjects:
        raise Refusal(f"{mentor.name} does not offer that. They teach {join_words(subjects)}.")
    with _refusing_once_accepted(turn, mentor, proposal):
        return _enrol(turn, Trainee.of(books, mentor), student, task, block, proposal)


def _enrol(
    turn: Turn,
    mentor: Trainee,
    student: Trainee,
    task: Task,
    block: int,
    proposal: Report,
    mentors_line: str = "",
) -> Report:
    """Give the student's block to the lesson, and one of the mentor's if none teaches it yet."""
    if task.topic not in student.progress and task.kind != "ability":
        task = replace(task, subject=mentor.sheet.spelling_of(task.subject))
    with _discreetly(turn, student, f"cannot learn {task} from this mentor"):
        _require_qualified(mentor, student, task)
    if not lesson_in(mentor.day, task):
        lesson = Task(task.kind, task.subject, teaching=True)
        with _discreetly(turn, mentor, "has no time to teach"):
            mentors_line = assign_block(mentor, lesson, choose_block(mentor, lesson))
    students_line = assign_block(student, replace(task, mentor=mentor.character.id), block)
    lines = {mentor.character: mentors_line, student.character: students_line}
    plans = [_plan_section(turn, who, line) for who, line in lines.items() if line]
    question = replace(proposal, sections=[each for each in plans if each.private])
    turn.ask_consent(lines, Terms(question, _blocks_given_up(turn.books)))
    return cards.lessons_agreed(turn.books, mentor.character, student.character, task, plans)


def _plan_section(turn: Turn, who: Character, line: str) -> Section:
    return Section(who.name, [line], who.id, private=not turn.actor.may_act_for(who))


def _blocks_given_up(books: Books) -> tuple[object, ...]:
    """Give each task that the lesson would replace, with its block."""
    given_up: list[object] = []
    for before, after in books.changes():
        if isinstance(before, TrainingSheet) and isinstance(after, TrainingSheet):
            blocks = enumerate(zip(before.plan, after.plan, strict=True))
            given_up += [(before.owner, block, old) for block, (old, new) in blocks if old != new]
    return tuple(given_up)


@contextmanager
def _refusing_once_accepted(turn: Turn, other: Character, proposal: Report) -> Iterator[None]:
    """Refusing at once would let anyone find out another's ranks and feats by asking."""
    try:
        yield
    except Refusal:
        turn.ask_consent([other], Terms(proposal))
        raise


@contextmanager
def _discreetly(turn: Turn, other: Trainee, instead: str) -> Iterator[None]:
    """Reword a refusal that would quote the figures of someone else's character."""
    try:
        yield
    except Refusal:
        if turn.actor.may_act_for(other.character):
            raise
        raise Refusal(f"{other.character.name} {instead}.") from None


def _require_teachable(task: Task) -> None:
    if task.kind in ("work", "duty"):
        raise Refusal("Work and duties have no mentor. Plan the skill itself instead.")


def _require_qualified(mentor: Trainee, student: Trainee | None, task: Task) -> None:
    _require_teachable(task)
    if why := why_unqualified(mentor, student, task):
        raise Refusal(why)


def _npc_to_teach(turn: Turn, name: str, task: Task) -> Character:
    """Find the NPC of this name, if they are free to teach the task, or else make one."""
    found = find_character(turn.books, name)
    npc = found if found and found.npc else None
    sheet = npc and turn.books.find(TrainingSheet, npc.id)
    if sheet and not lesson_in(sheet.plan, task):
        raise Refusal(f"{name} is busy with another subject. Give the new mentor another name.")
    claim_name(turn.books, name, npc)
    return turn.books.put(npc or Character(name, npc=True, owner=turn.new_id()))
