"""What Training adds to the shared pages."""

from collections.abc import Iterable

from cogs.training.pages.desk import MentorList
from cogs.training.pages.plan import home_rows
from cogs.training.pages.setup import ProfileForm
from cogs.ui.game_panel import GamePanel
from cogs.ui.pages import Link, Page, Row, View
from rules.training.sheet import TrainingSheet


class TrainingPanel(GamePanel):
    """Leads to its own pages."""

    system = "training"

    def set_up_page(self, view: View) -> Page | None:
        if TrainingSheet.opened(view.books, view.character).classes:
            return None
        return ProfileForm()

    def home_rows(self, view: View) -> Iterable[Row]:
        return home_rows(view)

    def desk_links(self, view: View) -> Iterable[Link]:
        return [Link("Mentors", MentorList())]
