"""The cogs of Training, and what it adds to the shared pages."""

from collections.abc import Iterable

from cogs.training.commands import MentorCog, TrainingCog
from cogs.training.pages.desk import MentorsPage
from cogs.training.pages.plan import PlanPage
from cogs.training.pages.setup import ProfileForm
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from rules.text.words import plural
from rules.training import cards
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
        elif trainee.sheet.xp:
            yield Row(f"{trainee.sheet.xp:,} XP")

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Mentors", MentorsPage())]


def _plan_row(trainee: Trainee) -> Row:
    link = Link("Train", PlanPage())
    tasks = list(filter(None, trainee.day))
    if not tasks:
        return Row("Training", "nothing yet", "Your free time could be earning ranks.", link)
    first, *others = tasks
    notes = [str(task) for task in others]
    if idle := trainee.day.count(None):
        notes.append(f"{plural(idle, 'block')} of your day unused")
    return Row(str(first), cards.headway(trainee, first), " · ".join(notes), link)
