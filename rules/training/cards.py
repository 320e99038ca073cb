"""What Training's cards say."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.characters.character import public_name
from rules.engine import Books, Character, Report, Section
from rules.features.time import Days
from rules.text.words import (
    bar,
    dotted,
    join_words,
    plural,
    show_modifiers,
    signed,
    true_phrases,
    with_minus,
)
from rules.training import book
from rules.training.mentors import Lesson, has_students, mentor_at_work, taught_in, why_unqualified
from rules.training.odds import days_to_improve, likely_gains, mean_share
from rules.training.reading import read_duty
from rules.training.sheet import Task, TrainingSheet
from rules.training.trainee import Course, Trainee

_HOW_OFTEN = f"every {book.DAYS_PER_CHECK} days"
WHAT_SPARE_POINTS_ARE = (
    f"You get 1 spare training point per {book.XP_PER_IMP} XP, to put toward a feat or an ability."
)
_DAILY = f"{book.HOURS_IN_A_BLOCK} hours a day"
_HOW_TO_JOIN = "To take the lessons, press Train, then Find a mentor."

# The sheet


def sheet_sections(trainee: Trainee) -> list[Section]:
    sheet = trainee.sheet
    xp = f"{trainee.experience.xp:,} XP · {spare_points(trainee.generic_imp)} to spend"
    if not sheet.classes:
        return [Section("Training", [xp, "Not set up yet."])]
    profile = f"{_race_and_class(sheet)}, {_age_and_ecl(trainee)}"
    return [
        Section(
            "Training",
            [profile, _scores(sheet), *_skills_and_feats(sheet), *to_learn_with(sheet), xp],
        ),
        Section("Plan", [show_budget(trainee.budget), *_plan_lines(trainee)]),
        Section("Also begun", list(_set_aside(trainee))),
    ]


def show_budget(budget: book.TimeBudget) -> str:
    working = f"{book.HOURS_IN_A_DAY} hours − {budget.rest} resting"
    if budget.upkeep > 0:
        working += f" − {budget.upkeep:g} keeping fit"
    elif budget.upkeep < 0:
        working += f" + {-budget.upkeep:g} for low scores"
    if budget.meals:
        working += f" − {budget.meals} eating"
    free = with_minus(f"{budget.free:g}")
    tasks = f"{plural(budget.blocks, 'task')} of {book.HOURS_IN_A_BLOCK} hours"
    return f"Time for {tasks} a day ({working} = {free} free)"


def generic_imp_moved(imp: int) -> str:
    return f"{'−' if imp < 0 else '+'}{plural(abs(imp), 'training point')}"


def spare_points(imp: int) -> str:
    """Name generic IMP."""
    return plural(imp, "spare training point")


def _race_and_class(sheet: TrainingSheet) -> str:
    return f"{sheet.race} {'/'.join(sheet.classes)}"


def _age_and_ecl(trainee: Trainee) -> str:
    level = "counts as level" if trainee.sheet.level_adjustment else "level"
    return f"age {trainee.sheet.age}, {level} {trainee.ecl}"


def _scores(sheet: TrainingSheet) -> str:
    return ", ".join(f"{name} {sheet.scores[short]}" for short, name in book.ABILITIES.items())


def _skills_and_feats(sheet: TrainingSheet) -> list[str]:
    skills = [f"{name} {ranks}" for name, ranks in sorted(sheet.ranks.items()) if ranks]
    known: Mapping[str, Sequence[str]] = {"Skill ranks": skills, "Feats": sheet.feats}
    return [f"{what}: {', '.join(names)}" for what, names in known.items() if names]


def _plan_lines(trainee: Trainee) -> Iterator[str]:
    for block, task in enumerate(trainee.day, start=1):
        yield block_line(trainee, block, task)
        if task and (imp := gauge(trainee, task)):
            spare = trainee.standing(task).days
            yield f"{imp} points · {plural(spare, 'spare day')}" if spare else f"{imp} points"


def _set_aside(trainee: Trainee) -> Iterator[str]:
    planned = {task.topic for task in trainee.day if task and not task.teaching}
    for topic, progress in trainee.progress.items():
        if topic not in planned and progress.imp:
            yield f"{progress.task}: {gauge(trainee, progress.task) or progress.imp} points"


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
        working.append(f"This race may cut its rest to {needed} hours: ask under Age and rest.")
    return replace(
        request, title=f"{who.name} is set up for Training", working=working, tone="good"
    )


def learning_request(
    who: Character, old_ranks: Mapping[str, int], ranks: Mapping[str, int], feats: Sequence[str]
) -> Report:
    """Lead with what is learnt if it is one thing, and otherwise with how much."""
    title = f"{who.name} asks to learn without training"
    skills = [_rank_learnt(name, ranks[name], old) for name, old in old_ranks.items()]
    if len(skills) + len(feats) == 1:
        return Report(title, ["a feat"] if feats else [], figure=[*skills, *feats][0])
    counts = {plural(len(skills), "skill"): skills, plural(len(feats), "feat"): feats}
    sections = [Section("Skills", skills), Section("Feats", feats)]
    return Report(title, [], sections, figure=join_words(true_phrases(counts)))


def _rank_learnt(skill: str, rank: int, old: int) -> str:
    return f"{skill} rank {rank} (was {old})" if old else f"{skill} rank {rank}"


def learnt(who: Character, request: Report, sheet: TrainingSheet) -> Report:
    note = "As declared by the player, not earned by training."
    return replace(
        request, title=f"{who.name} learns", tone="good", working=[note, *to_learn_with(sheet)]
    )


def to_learn_with(sheet: TrainingSheet) -> Iterator[str]:
    if sheet.has_more_to_learn:
        yield to_spend(sheet.skill_points, sheet.bonus_feats)


def to_spend(points: int, feats: int) -> str:
    counts = {plural(points, "skill point"): points, plural(feats, "bonus feat"): feats}
    return f"{join_words(true_phrases(counts))} to spend"


# The plan


def plan_changed(who: Character, task: Task | None, *lines: str) -> Report:
    if task is None:
        return Report(f"{who.name} frees {_DAILY}", lines)
    if task.teaching:
        return Report(f"{who.name} teaches {task.taught}", lines)
    return Report(f"{who.name} now works on {task.subject_name}", lines)


def asks_to_replace(old: str) -> Report:
    lines = [f"The lessons take {_DAILY}, and there is no other time for them."]
    return Report(f"Give up {old}?", lines, working=["Any progress so far is kept."])


def block_line(trainee: Trainee, block: int, task: Task | None, old: Task | None = None) -> str:
    when = f"Block {block} ({_DAILY})" if trainee.blocks > 1 else _DAILY
    if task is None:
        return f"{when}: nothing planned" + (f". Stopped: {old}." if old else "")
    line = f"{when}: {describe_task(trainee, task)}"
    if old and str(old) != str(task):
        return f"{line}. This replaces {old}."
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
        roll = _show_check(course.check)
        return f"earning {roll} {_unit(task)} {_HOW_OFTEN}{_help(trainee, task)}"
    why = trainee.stoppage(task)
    return why and f"stopped: {why}"


def earnings(trainee: Trainee, task: Task) -> str:
    course = trainee.course(task)
    if not course or not course.cost:
        return _pace(trainee, task)
    earned = f"{trainee.standing(task).imp}/{course.cost} points"
    return f"{earned}, {_earning(course)}{_help(trainee, task)}"


def _help(trainee: Trainee, task: Task) -> str:
    """Give a mentor's part, without which the forecast would seem to outrun the roll."""
    share = mean_share(trainee, task)
    if not share:
        return ""
    return f", {'plus' if share > 0 else 'less'} about {abs(share)} from the mentor"


def _earning(course: Course) -> str:
    return f"earning {_show_check(course.check)} {_HOW_OFTEN}"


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
    return roll if check.times == 1 else f"{roll} × {check.times}"


def gauge(trainee: Trainee, task: Task) -> str:
    course = trainee.course(task)
    if not course or not course.cost:
        return ""
    imp = trainee.standing(task).imp
    return f"{bar(imp, course.cost)} {imp}/{course.cost}"


def next_step(trainee: Trainee, task: Task) -> str:
    """Say what a task would take, for someone who is choosing one."""
    course = trainee.require_course(task)
    if not course.cost:
        return f"{_show_check(course.check)} XP {_HOW_OFTEN}"
    return f"{still_needed(trainee, task)}, {_earning(course)}"


def still_needed(trainee: Trainee, task: Task) -> str:
    needed = plural(trainee.imp_needed(task), "training point")
    return f"{needed} to {_goal(task, trainee.require_course(task))}"


def headway(trainee: Trainee, task: Task) -> str:
    """Say what a block's task is heading for, and when average rolls would get there."""
    if task.kind == "duty":
        return "A duty, which trains nothing"
    course = trainee.course(task)
    if not course:
        return "Stopped" if task.has_course else ""
    if not course.cost:
        return "Earns XP"
    goal = "Learnt" if task.is_feat else _goal(task, course).capitalize()
    days = days_to_improve(trainee, task)
    return f"{goal} in about {plural(days, 'day')}" if days else f"{goal} in over a year"


def _goal(task: Task, course: Course) -> str:
    return "learn it" if task.is_feat else f"{task.measure} {course.goal}"


def upkeep_warning(task: Task, score: int, budget: book.TimeBudget) -> Report:
    lines = [
        f"At {task} {score}, keeping fit leaves one block fewer each day.",
        show_budget(budget),
        "A goal on its block stops the training short of that.",
    ]
    return Report(f"{task} {score} takes a block away", lines)


def imp_spent(trainee: Trainee, task: Task, imp: int) -> Report:
    lines = [*gains(trainee, task, imp), *blocks_lost(trainee)]
    return Report(
        f"{trainee.character.name} spends {spare_points(imp)}",
        lines,
        tone="good",
        working=[WHAT_SPARE_POINTS_ARE],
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
    small_print = "A student with no free hours gives up another task for it."
    return Report(question, [f"{subject}, for {_DAILY}."], working=[small_print])


def lessons_agreed(
    books: Books, mentor: Character, student: Character, task: Task, plans: Sequence[Section]
) -> Report:
    name = mentor.as_subject
    return Report(f"{name} teaches {public_name(books, student.id)}", [str(task)], plans, "good")


def lesson_offered(lesson: Lesson) -> str:
    task = lesson.task
    return f"{lesson.mentor.character.name} teaches {task if task.is_feat else task.taught}"


def subjects_taught(books: Books, npc: Character) -> Iterator[str]:
    if lessons := taught_in(TrainingSheet.opened(books, npc).plan):
        yield f"teaches {join_words(each.taught for each in lessons)}"


# Days that have passed


def gains(trainee: Trainee, task: Task, earned: int, share: int | None = None) -> Iterator[str]:
    """`share` is how much of it came from a mentor, if any did."""
    headline = f"{task}: +{earned:,} {_unit(task)}"
    if share is not None:
        headline += f" (mentor {signed(share)})"
    begun = gauge(trainee, task) if trainee.standing(task).imp else ""
    yield dotted(headline, _improvement(trainee, task, "rose to"), begun)
    course = trainee.course(task)
    if course and trainee.score_that_takes_a_block(task, course.goal):
        yield f"{task} {course.goal} would take a block away."


def blocks_lost(trainee: Trainee) -> Iterator[str]:
    if trainee.blocks < trainee.first_blocks:
        yield f"Keeping fit now takes a block of training time; {trainee.blocks} left."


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
    return "XP" if task.kind == "simEXP" else "training points"


def _improvement(trainee: Trainee, task: Task, verb: str) -> str:
    if task.is_feat:
        return "learnt" if trainee.sheet.has_feat(task.subject) else ""
    after = trainee.sheet.attained(task)
    return f"{verb} {task.measure} {after}" if after > trainee.first_sheet.attained(task) else ""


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
