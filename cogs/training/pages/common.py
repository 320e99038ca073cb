"""What the pages for planning, mentoring and spending share."""

from cogs.ui.pages import Page, View, page_tagged
from rules.training.bounds import DAYS_PER_CHECK
from rules.training.courses import Course
from rules.training.sheet import Task, TrainingSheet
from rules.training.trainee import Trainee


def plan_page(view: View) -> Page:
    """Find the plan by its tag, since it imports the pages that lead back to it."""
    return page_tagged("training.plan")()


def trainee_in(view: View) -> Trainee:
    return Trainee(view.books, view.character, TrainingSheet.of(view.books, view.character))


def show_next_step(trainee: Trainee, task: Task) -> str:
    course = trainee.course(task)
    if not isinstance(course, Course):
        return course
    if not course.cost:
        return f"{course} XP every {DAYS_PER_CHECK} days"
    needed = course.cost - trainee.standing(task).imp
    return f"{needed:,} IMP to {show_goal(task, course)}, at {course} every {DAYS_PER_CHECK} days"


def show_goal(task: Task, course: Course) -> str:
    if task.is_feat:
        return "learn it"
    return f"{'score' if task.kind == 'ability' else 'rank'} {course.goal}"
