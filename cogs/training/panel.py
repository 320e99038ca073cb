"""The cogs of Training, and what it adds to the shared pages."""

from collections.abc import Iterable

from cogs.training.commands import MentorCog, TrainingCog
from cogs.training.pages.desk import MentorsPage
from cogs.training.pages.plan import PlanPage, task_row
from cogs.training.pages.setup import ProfileForm
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from rules.text.icons import Icon
from rules.text.words import join_words
from rules.training.book import HOURS_IN_A_BLOCK
from rules.training.sheet import TrainingSheet
from rules.training.trainee import Trainee


class TrainingPanel(GamePanel):
    """Leads to its own pages."""

    system = "training"
    cogs = (TrainingCog, MentorCog)

    def set_up_page(self, view: View) -> Page | None:
        if TrainingSheet.opened(view.books, view.character).classes:
            return None
        return ProfileForm()

    def home_rows(self, view: View) -> Iterable[Row]:
        trainee = Trainee.opened(view.books, view.character)
        if trainee.sheet.classes:
            yield _plan_row(trainee)
        else:
            yield Row("Training", "not set up yet")

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Mentors", MentorsPage())]


def _plan_row(trainee: Trainee) -> Row:
    link = Link("Train", PlanPage())
    tasks = list(filter(None, trainee.day))
    if not tasks:
        note = "Your free time could be improving a skill."
        return Row("Training", "nothing yet", note, link, Icon.TRAINING)
    first, *others = tasks
    notes = [f"also {join_words(map(str, others))}"] if others else []
    if idle := trainee.day.count(None):
        notes.append(f"{idle * HOURS_IN_A_BLOCK} hours of your day unused")
    row = task_row(trainee, first, *notes)
    return row._replace(link=link, icon=row.icon or Icon.TRAINING)
