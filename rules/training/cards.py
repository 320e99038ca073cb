"""What Training's cards say."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.characters.character import public_name
from rules.engine import Books, Character, Report, Section
from rules.features.time import Days
from rules.text.words import (
    bar,
    join_words,
    plural,
    show_modifiers,
    signed,
    true_phrases,
    with_minus,
)
from rules.training import book
from rules.training.mentors import Lesson, has_students, mentor_at_work, taught_in, why_unqualified
from rules.training.odds import SURE, Estimate, days_to_improve, likely_gains
from rules.training.reading import read_duty
from rules.training.sheet import Task, TrainingSheet
from rules.training.trainee import Course, Trainee

_HOW_OFTEN = f"every {book.DAYS_PER_CHECK} days"
_WHAT_IMP_ARE = "IMP are improvement points. Generic ones come with XP, for a feat or an ability."
_HOW_TO_JOIN = "Students find the lessons under Train."

# The sheet


def sheet_sections(trainee: Trainee) -> list[Section]:
    sheet = trainee.sheet
    xp = f"{trainee.experience.xp:,} XP · {trainee.generic_imp:,} generic IMP"
    if not sheet.classes:
        return [Section("Training", [xp, "Not set up yet."])]
    profile = f"{_race_and_class(sheet)}, {_age_and_ecl(trainee)}"
    left = [to_learn_with(sheet)] if sheet.has_more_to_learn else []
    return [
        Section(
            "Training",
            [profile, _scores(sheet), *_skills_and_feats(sheet), *left, xp, _WHAT_IMP_ARE],
        ),
        Section("Plan", [show_budget(trainee.budget), *_plan_lines(trainee)]),
        Section("Also begun", list(_set_aside(trainee))),
    ]


def show_budget(budget: book.TimeBudget) -> str:
    working = f"A day has {book.HOURS_IN_A_DAY} − {budget.rest} rest"
    if budget.upkeep > 0:
        working += f" − {budget.upkeep:g} upkeep"
    elif budget.upkeep < 0:
        working += f" + {-budget.upkeep:g} upkeep"
    if budget.meals:
        working += f" − {budget.meals} meals"
    free = with_minus(f"{budget.free:g}")
    blocks = f"{plural(budget.blocks, 'block')} of {book.HOURS_IN_A_BLOCK} to train in"
    return f"{working} = {free} free hours: {blocks}"


def generic_imp_moved(imp: int) -> str:
    return f"{with_minus(f'{imp:+,}')} generic IMP"


def _race_and_class(sheet: TrainingSheet) -> str:
    return f"{sheet.race} {'/'.join(sheet.classes)}"


def _age_and_ecl(trainee: Trainee) -> str:
    return f"age {trainee.sheet.age}, effective level {trainee.ecl}"


def _scores(sheet: TrainingSheet) -> str:
    return " · ".join(f"{ability.upper()} {sheet.scores[ability]}" for ability in book.ABILITIES)


def _skills_and_feats(sheet: TrainingSheet) -> list[str]:
    skills = [f"{name} {ranks}" for name, ranks in sorted(sheet.ranks.items()) if ranks]
    known: Mapping[str, Sequence[str]] = {"Skills": skills, "Feats": sheet.feats}
    return [f"{what}: {', '.join(names)}" for what, names in known.items() if names]


def _plan_lines(trainee: Trainee) -> Iterator[str]:
    for block, task in enumerate(trainee.day, start=1):
        yield block_line(trainee, block, task)
        if task and (imp := gauge(trainee, task)):
            spare = trainee.standing(task).days
            yield f"{imp} IMP · {plural(spare, 'spare day')}" if spare else f"{imp} IMP"


def _set_aside(trainee: Trainee) -> Iterator[str]:
    planned = {task.topic for task in trainee.day if task and not task.teaching}
    for topic, progress in trainee.progress.items():
        if topic not in planned and progress.imp:
            yield f"{progress.task}: {gauge(trainee, progress.task) or progress.imp} IMP"


# Setting up


def set_up_request(trainee: Trainee, changes: Sequence[Section]) -> Report:
    sheet = trainee.sheet
    return Report(
        f"{trainee.character.name} asks to set up Training",
        [_age_and_ecl(trainee), *_skills_and_feats(sheet)],
        changes,
        figure=_race_and_class(sheet),
        working=[_scores(sheet), show_budget(trainee.budget)],
    )


def set_up(who: Character, request: Report, sheet: TrainingSheet) -> Report:
    working = list(request.working)
    if sheet.rest > (needed := book.rest_needed(sheet.race)):
        working.append(f"This race needs only {needed} hours of rest.")
    return replace(
        request, title=f"{who.name} is set up for Training", working=working, tone="good"
    )


def learning_request(
    who: Character, old_ranks: Mapping[str, int], ranks: Mapping[str, int], feats: Sequence[str]
) -> Report:
    """Lead with what is learnt if it is one thing, and otherwise with how much."""
    title = f"{who.name} asks to learn"
    skills = [_rank_learnt(name, ranks[name], old) for name, old in old_ranks.items()]
    if len(skills) + len(feats) == 1:
        return Report(title, ["a feat"] if feats else [], figure=[*skills, *feats][0])
    counts = {plural(len(skills), "skill"): skills, plural(len(feats), "feat"): feats}
    sections = [Section("Skills", skills), Section("Feats", feats)]
    return Report(title, [], sections, figure=join_words(true_phrases(counts)))


def _rank_learnt(skill: str, rank: int, old: int) -> str:
    return f"{skill} {rank} (was {old})" if old else f"{skill} {rank}"


def learnt(who: Character, request: Report, sheet: TrainingSheet) -> Report:
    left = [to_learn_with(sheet)] if sheet.has_more_to_learn else []
    note = "As declared by the player, not earned by training."
    return replace(request, title=f"{who.name} learns", tone="good", working=[note, *left])


def to_learn_with(sheet: TrainingSheet) -> str:
    return to_spend(sheet.skill_points, sheet.bonus_feats)


def to_spend(points: int, feats: int) -> str:
    counts = {plural(points, "skill point"): points, plural(feats, "bonus feat"): feats}
    return f"{join_words(true_phrases(counts))} to spend"


# The plan


def plan_changed(who: Character, task: Task | None, *lines: str) -> Report:
    if task is None:
        return Report(f"{who.name} frees a block", lines)
    verb = "teaches" if task.teaching else "now works on"
    return Report(f"{who.name} {verb} {task.subject_name}", lines)


def asks_to_replace(block: int, old: str) -> Report:
    lines = [f"No block of the day is free, so the lessons would take block {block}."]
    return Report(f"Give up {old}?", lines, working=["What was earned toward it is kept."])


def block_line(trainee: Trainee, block: int, task: Task | None, old: Task | None = None) -> str:
    doing = describe_task(trainee, task) if task else "nothing planned"
    line = f"Block {block} ({book.HOURS_IN_A_BLOCK} hours a day): {doing}"
    if old and str(old) != str(task):
        return f"{line}, instead of {old}"
    return line


def describe_task(trainee: Trainee, task: Task) -> str:
    words = ", ".join(filter(None, [name_as_done(trainee, task), _pace(trainee, task)]))
    absence = _mentor_lost(trainee, task)
    return f"{words} ({absence})" if absence else words


def name_as_done(trainee: Trainee, task: Task) -> str:
    """Name a block's task, leaving out a mentor who adds nothing to it."""
    if _mentor_lost(trainee, task):
        task = replace(task, mentor=None)
    return task.in_full(trainee.books)


def _pace(trainee: Trainee, task: Task) -> str:
    """Say what a task rolls, or why it has stopped."""
    if course := trainee.course(task):
        unit = "points" if course.cost else "XP"
        return f"earning {_show_check(course.check)} {unit} {_HOW_OFTEN}"
    why = trainee.stoppage(task)
    return why and f"stopped: {why}"


def earnings(trainee: Trainee, task: Task) -> str:
    course = trainee.course(task)
    if not course or not course.cost:
        return _pace(trainee, task)
    return f"{trainee.standing(task).imp}/{course.cost} IMP, {_pace(trainee, task)}"


def hitch(trainee: Trainee, task: Task) -> str:
    """Say what keeps a block's lessons from taking place, if anything does."""
    if task.teaching and not has_students(trainee, task):
        return "no student yet"
    return _mentor_lost(trainee, task)


def _mentor_lost(trainee: Trainee, task: Task) -> str:
    if not (task.mentor and trainee.course(task)):
        return ""
    name = public_name(trainee.books, task.mentor)
    mentor = mentor_at_work(trainee.books, task)
    if mentor is None:
        return f"alone, as {name} is not teaching it now"
    if why_unqualified(mentor, trainee, task):
        return f"alone, as {name} has no more to teach"
    return ""


def _show_check(check: book.LearningCheck) -> str:
    roll = f"d{check.die}{show_modifiers((check.modifier, ''))}"
    return f"({roll}) × {check.times}" if check.times > 1 else roll


def gauge(trainee: Trainee, task: Task) -> str:
    course = trainee.course(task)
    if not course or not course.cost:
        return ""
    imp = trainee.standing(task).imp
    return f"{bar(imp, course.cost)} {imp}/{course.cost}"


def next_step(trainee: Trainee, task: Task) -> str:
    """Say what a task would take, for someone who is choosing one."""
    course = trainee.require_course(task)
    roll = _show_check(course.check)
    if not course.cost:
        return f"{roll} XP {_HOW_OFTEN}"
    needed = course.cost - trainee.standing(task).imp
    return f"{needed:,} IMP to {_goal(task, course)}, at {roll} {_HOW_OFTEN}"


def headway(trainee: Trainee, task: Task) -> str:
    """Say what a block's task is heading for, and when average rolls would get there."""
    course = trainee.course(task)
    if not course:
        return "Stopped" if task.has_course else ""
    if not course.cost:
        return "Earns XP"
    goal = "Learnt" if task.is_feat else _goal(task, course).capitalize()
    days = days_to_improve(trainee, task)
    return f"{goal} in about {plural(days, 'day')}" if days else f"{goal} in over a year"


def _goal(task: Task, course: Course) -> str:
    return "learn it" if task.is_feat else f"{_measure(task)} {course.goal}"


def _measure(task: Task) -> str:
    return "score" if task.kind == "ability" else "rank"


def upkeep_warning(task: Task, score: int, budget: book.TimeBudget) -> Report:
    lines = [
        f"At {task} {score}, upkeep leaves one block fewer each day.",
        show_budget(budget),
        "A goal on its block stops the training short of that.",
    ]
    return Report(f"{task} {score} takes a block away", lines)


def imp_spent(trainee: Trainee, task: Task, imp: int) -> Report:
    lines = [*gains(trainee, task, imp), *blocks_lost(trainee)]
    return Report(
        f"{trainee.character.name} spends {imp:,} generic IMP",
        lines,
        tone="good",
        working=[_WHAT_IMP_ARE],
    )


# Mentors


def teaching_begun(mentor: Character, lesson: Task, line: str) -> Report:
    return replace(plan_changed(mentor, lesson, line), working=[_HOW_TO_JOIN])


def mentor_made(npc: Character, lesson: Task, ranks: int) -> Report:
    lines = [f"{lesson}, with {plural(ranks, 'rank')} in {book.MENTORING}."]
    return Report(f"{npc.name} is a mentor", lines, tone="good", working=[_HOW_TO_JOIN])


def lessons_proposed(books: Books, mentor: Character, student: Character, subject: str) -> Report:
    """The subject is as it was typed, so that the question tells nothing of either sheet."""
    question = f"Will {public_name(books, mentor.id)} teach {public_name(books, student.id)}?"
    small_print = "With no block free, it replaces another task."
    return Report(question, [f"{subject}, for one block of each day."], working=[small_print])


def lessons_agreed(
    books: Books, mentor: Character, student: Character, task: Task, plans: Sequence[Section]
) -> Report:
    name = mentor.as_subject
    return Report(f"{name} teaches {public_name(books, student.id)}", [str(task)], plans, "good")


def lesson_offered(lesson: Lesson) -> str:
    return f"{lesson.mentor.character.name} teaches {lesson.task}"


def subjects_taught(books: Books, npc: Character) -> Iterator[str]:
    if lessons := taught_in(TrainingSheet.opened(books, npc).plan):
        yield f"teaches {join_words(each.subject_name for each in lessons)}"


# Days that have passed


def gains(trainee: Trainee, task: Task, earned: int, share: int | None = None) -> Iterator[str]:
    """`share` is how much of it came from a mentor, if any did."""
    headline = f"{task}: +{earned:,} {_unit(task)}"
    if share is not None:
        headline += f" (mentor {signed(share)})"
    yield " · ".join(
        filter(None, [headline, _improvement(trainee, task, "rose to"), gauge(trainee, task)])
    )
    course = trainee.course(task)
    if course and trainee.score_that_takes_a_block(task, course.goal):
        yield f"{task} {course.goal} would take a block away."


def blocks_lost(trainee: Trainee) -> Iterator[str]:
    if trainee.blocks < trainee.first_blocks:
        yield f"Upkeep has taken a block; {trainee.blocks} left."


def went_on_alone(task: Task, why: str) -> str:
    return f"{task} went on alone: {why}"


def mentor_was_away(books: Books, mentor: int) -> str:
    return f"{public_name(books, mentor)} was not teaching it."


def unused_blocks(trainee: Trainee, days: Days) -> Iterator[str]:
    """Point out the blocks that go to a duty, or to nothing."""
    if trainee.character.npc or not trainee.sheet.classes or not trainee.blocks:
        return
    if on_duty := trainee.blocks_on_duty(days):
        yield f"Block 1: {read_duty(days)}"
    blocks = enumerate(trainee.day, start=1)
    if idle := sum(task is None and block > on_duty for block, task in blocks):
        yield f"No training planned for {idle * book.HOURS_IN_A_BLOCK} free hours a day"


def birthday(trainee: Trainee) -> Iterator[str]:
    if trainee.sheet.age > trainee.first_sheet.age and not trainee.character.npc:
        yield f"Turns {trainee.sheet.age}"


def downtime(days: int) -> str:
    return f"{plural(days, 'day')} of downtime"


def _unit(task: Task) -> str:
    return "XP" if task.kind == "simEXP" else "IMP"


def _improvement(trainee: Trainee, task: Task, verb: str) -> str:
    if task.is_feat:
        return "learnt" if trainee.sheet.has_feat(task.subject) else ""
    after = trainee.sheet.attained(task)
    return f"{verb} {_measure(task)} {after}" if after > trainee.first_sheet.attained(task) else ""


# Days to come


def duty_set(days: Days) -> Iterator[str]:
    if duty := read_duty(days):
        yield f"Duty for {plural(len(days.chosen), 'character')}: {duty}."


def outlook(books: Books, who: Character, days: Days) -> Iterator[str]:
    """Say where average rolls would take someone. What they earn here is never put."""
    trainee = Trainee.opened(books, who)
    for task, gain in likely_gains(trainee, days):
        if gain is None:
            yield f"{task}: no progress yet, as a roll takes {plural(book.DAYS_PER_CHECK, 'day')}"
            continue
        trainee.earn(task, gain)
        line = f"{task}: about +{gain:,} {_unit(task)}"
        improvement = _improvement(trainee, task, "to reach")
        yield f"{line}, likely {improvement}" if improvement else line
    yield from hold_ups(Trainee.opened(books, who), days)


def hold_ups(trainee: Trainee, days: Days) -> Iterator[str]:
    """Point out each block that will not do what it was planned for."""
    yield from unused_blocks(trainee, days)
    for task in trainee.daily_tasks(days):
        if why := trainee.stoppage(task):
            yield why
        elif trouble := hitch(trainee, task):
            yield f"{task}: {trouble}"


def forecast(who: Character, sections: Sequence[Section]) -> Report:
    return Report(f"{who.name}: training forecast", [], sections)


def forecast_heading(task: Task, course: Course, imp_needed: int, xp: int) -> str:
    if not course.cost:
        return f"{task}: {xp:,} XP"
    goal = f"{task} {course.goal}" if course.goal else str(task)
    return f"{goal}: {max(0, imp_needed):,} improvement points to go"


def forecast_alone(estimate: Estimate | None) -> str:
    return f"Alone: {_show_estimate(estimate)}"


def forecast_with(mentor: str, classmates: int, estimate: Estimate | None, *, teaches: bool) -> str:
    company = f" and {plural(classmates, 'classmate')}" if classmates else ""
    proviso = "" if teaches else ", once they teach it"
    return f"With {mentor}{company}{proviso}: {_show_estimate(estimate)}"


def forecast_unknown(mentor: str) -> str:
    return f"With {mentor}: unknown, until they teach it."


def forecast_unqualified(mentor: str, why: str) -> str:
    return f"With {mentor}: not qualified. {why}"


def _show_estimate(estimate: Estimate | None) -> str:
    if estimate is None:
        return "more than ten years, if ever"
    return f"{estimate.expected:,.1f} days expected, {SURE:.0%} sure by day {estimate.sure_by:,}"
